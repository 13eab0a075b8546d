#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static path root;

/* Not Check's assertions, which work only within a test: the benchmark uses this file too. */
static void must(bool succeeded, const char *file) {
    if (succeeded) return;
    perror(file);
    abort();
}

void scratch_create(void) {
    const char *temporary = getenv("TMPDIR");
    root = path_join(temporary ? temporary : "/tmp", "acbake-test-XXXXXX");
    must(mkdtemp(root.text), root.text);
}

static int remove_entry(const char *file, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(file);
}

void scratch_remove(void) {
    nftw(root.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

path scratch_directory(void) {
    path directory = path_join(root.text, "XXXXXX");
    must(mkdtemp(directory.text), directory.text);
    return directory;
}

path path_join(const char *directory, const char *name) {
    path joined;
    if (snprintf(joined.text, sizeof joined.text, "%s/%s", directory, name) >= (int)sizeof joined.text)
        abort();
    return joined;
}

buffer read_file(const char *file) {
    enum { PIECE_SIZE = 1 << 16 };
    FILE *stream = fopen(file, "rb");
    must(stream, file);
    buffer contents = {0};
    for (size_t got = 1; got; contents.size += got)
        got = fread(buffer_reserve(&contents, PIECE_SIZE), 1, PIECE_SIZE, stream);
    fclose(stream);
    contents.bytes[contents.size] = 0;
    return contents;
}

void write_file(const char *file, const void *bytes, size_t size) {
    FILE *stream = fopen(file, "wb");
    must(stream, file);
    must(size == 0 || fwrite(bytes, 1, size, stream) == size, file);
    must(fclose(stream) == 0, file);
}
