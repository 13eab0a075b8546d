#include "frontend/output.h"

#include "files/contents.h"
#include "files/io.h"
#include "files/partial_file.h"
#include "files/stamp.h"
#include "format/error.h"
#include "frontend/packs.h"
#include "frontend/values.h"

#include <stdlib.h>
#include <string.h>

void *add_piece(pieces *list, size_t size) {
    piece *added = calloc(1, sizeof *added + size);
    if (!added) return NULL;
    added->size = size;
    join_pieces(list, &(pieces){added, added, size});
    return added->bytes;
}

void join_pieces(pieces *list, pieces *tail) {
    if (!tail->first) return;
    *(list->last ? &list->last->next : &list->first) = tail->first;
    list->last = tail->last;
    list->size += tail->size;
    *tail = (pieces){0};
}

void free_pieces(pieces *list) {
    for (piece *each = list->first, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    *list = (pieces){0};
}

/* ---- Saving ---- */

/* One of the program's own descriptors, or NO_FILE. It is written where it stands, even if a file is
 * behind it: the shell may have opened that file to append. */
static uv_file named_descriptor(const char *path) {
    static const char *const directories[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "/dev/stdout") == 0) return 1;
    if (strcmp(path, "/dev/stderr") == 0) return 2;
    for (size_t i = 0; i < sizeof directories / sizeof *directories; i++) {
        size_t length = strlen(directories[i]);
        uint32_t number;
        if (strncmp(path, directories[i], length) == 0 && parse_count(path + length, 0, INT32_MAX, &number))
            return (uv_file)number;
    }
    return NO_FILE;
}

bool is_stream(const char *path) {
    file_stamp stamp;
    stamp_of_path(&stamp, path);
    return (stamp.mode & S_IFMT) == S_IFCHR || (stamp.mode & S_IFMT) == S_IFIFO ||
           named_descriptor(path) != NO_FILE;
}

static const char *const extensions[] = {
    [OUTPUT_PNG] = ".png", [OUTPUT_GLB] = ".glb", [OUTPUT_BYTES] = ".bin", [OUTPUT_PACK] = ".acpack"};

/* Raw bytes and packs have no one extension, so they are refused only those of other things. */
static bool name_suits(const char *path, output_format format) {
    if (has_extension(path, extensions[format]) || !strchr(file_path_name(path), '.')) return true;
    if (format == OUTPUT_PNG || format == OUTPUT_GLB) return false;
    return !has_extension(path, ".dat") && !has_extension(path, extensions[OUTPUT_PNG]) &&
           !has_extension(path, extensions[OUTPUT_GLB]) && !has_extension(path, extensions[OUTPUT_PACK]);
}

static acp_result fail_as_kept(const char *path, const char *what, acp_error *error) {
    return FAIL(error, ACP_IO_ERROR, "%s exists and is %s, so it was kept; choose another --out", path, what);
}

/* It is the file to be replaced that is judged, and not a link to it. */
static acp_result find_target(file_path *target, const char *path, output_format format, acp_error *error) {
    file_stamp stamp;
    if (stamp_of_path(&stamp, path) == 0 && !stamp_is_of_regular_file(&stamp))
        return FAIL(error, ACP_IO_ERROR, "%s is not a plain file; give --out a file's name", path);
    acp_result result = file_path_follow(target, path, error);
    if (result != ACP_OK) return result;
    file_contents found = contents_of(target->text);
    if (found == CONTENTS_DAT) return fail_as_kept(path, "a DAT file", error);
    if (found == CONTENTS_PACK) return fail_as_kept(path, "a pack", error);
    /* Under the right name, it is taken for an output that was cut short. */
    if (found == CONTENTS_OTHER && format != OUTPUT_BYTES && !has_extension(target->text, extensions[format]))
        return fail_as_kept(path, format == OUTPUT_PNG ? "not a PNG" : "not a .glb", error);
    return ACP_OK;
}

acp_result check_output_path(const char *path, output_format format, acp_error *error) {
    /* What a pack may replace is for libacbake to judge. */
    if (format == OUTPUT_PACK ? contents_of(path) != CONTENTS_NONE : is_stream(path)) return ACP_OK;
    file_path target;
    acp_result result = format == OUTPUT_PACK ? ACP_OK : find_target(&target, path, format, error);
    if (result != ACP_OK || name_suits(path, format)) return result;
    return FAIL(error, ACP_BAD_ARGUMENT, "%s has the wrong extension; give --out a name that ends in %s",
                path, extensions[format]);
}

static acp_result write_pieces(uv_file file, const char *path, const pieces *content, acp_error *error) {
    int cause = file < 0 ? file : 0;
    for (const piece *each = content->first; each && !cause; each = each->next)
        cause = stream_write(file, each->bytes, each->size);
    return cause ? io_failure(error, cause, "write", path) : ACP_OK;
}

static acp_result write_stream(const char *path, const pieces *content, acp_error *error) {
    if (named_descriptor(path) != NO_FILE) return write_pieces(named_descriptor(path), path, content, error);
    uv_file stream = stream_open(path);
    acp_result result = write_pieces(stream, path, content, error);
    file_close(&stream);
    return result;
}

static acp_result replace_file(const char *path, const pieces *content, bool (*is_cancelled)(void),
                               acp_error *error) {
    partial_file partial;
    acp_result result = partial_create(&partial, path, NULL, NULL, error);
    if (result == ACP_OK) result = write_pieces(partial.descriptor, path, content, error);
    if (result == ACP_OK) result = partial_sync(&partial, error);
    if (result == ACP_OK && is_cancelled && is_cancelled())
        result = FAIL(error, ACP_CANCELLED, "cancelled; nothing was changed");
    if (result == ACP_OK) result = partial_commit(&partial, error);
    partial_close(&partial);
    return result;
}

acp_result save_output(const char *path, const pieces *content, bool (*is_cancelled)(void),
                       acp_error *error) {
    acp_result result = confirm_packs(error);
    if (result != ACP_OK) return result;
    if (is_stream(path)) return write_stream(path, content, error);
    file_path target;
    result = find_target(&target, path, OUTPUT_BYTES, error);
    return result == ACP_OK ? replace_file(target.text, content, is_cancelled, error) : result;
}
