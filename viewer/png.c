#include "viewer/png.h"

#include "viewer/fail.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void check_output(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return;
    FILE *file = fopen(path, "rb");
    if (!file) fail("%s: %s", path, strerror(errno));
    char magic[4];
    int is_png = fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "\x89PNG", sizeof magic) == 0;
    fclose(file);
    if (!is_png) fail("%s exists and is not a PNG. Remove it, or give another --out.", path);
}

/* stb's own file writer does not notice a full disk. */
static void save_bytes(void *path, void *bytes, int size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, (size_t)size, 1, file) != 1 || fclose(file) != 0)
        fail("could not write %s: %s", (const char *)path, strerror(errno));
}

void write_png(const char *path, uint8_t *pixels, uint32_t width, uint32_t height) {
    for (size_t i = 0; i < (size_t)width * height; i++) memmove(pixels + 3 * i, pixels + 4 * i, 3);
    if (!stbi_write_png_to_func(save_bytes, (void *)path, (int)width, (int)height, 3, pixels, 0))
        fail("out of memory");
}
