#include "frontend/output.h"

#include "files/io.h"
#include "files/partial_file.h"
#include "files/stamp.h"
#include "format/error.h"

#include <ctype.h>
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

bool has_extension(const char *path, const char *extension) {
    const char *found = strrchr(path, '.');
    if (!found) return false;
    for (; *extension; extension++, found++)
        if (tolower((unsigned char)*found) != *extension) return false;
    return !*found;
}

bool file_starts_with(const char *path, const char magic[4]) {
    char start[4];
    uv_file file = file_open(path, UV_FS_O_RDONLY);
    bool is_read = file >= 0 && file_read(file, 0, start, sizeof start) == 0;
    file_close(&file);
    return is_read && memcmp(start, magic, sizeof start) == 0;
}

bool would_replace_content(const char *path) {
    file_stamp stamp;
    return stamp_of_path(&stamp, path) == 0 && stamp_is_of_regular_file(&stamp) && stamp.size;
}

bool is_stream(const char *path) {
    file_stamp stamp;
    stamp_of_path(&stamp, path);
    return (stamp.mode & S_IFMT) == S_IFCHR || (stamp.mode & S_IFMT) == S_IFIFO;
}

static acp_result write_pieces(uv_file file, const char *path, const pieces *content, acp_error *error) {
    int cause = file < 0 ? file : 0;
    for (const piece *each = content->first; each && !cause; each = each->next)
        cause = stream_write(file, each->bytes, each->size);
    return cause ? io_failure(error, cause, "write", path) : ACP_OK;
}

static acp_result write_stream(const char *path, const pieces *content, acp_error *error) {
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
    if (is_stream(path)) return write_stream(path, content, error);
    file_stamp stamp;
    if (stamp_of_path(&stamp, path) == 0 && !stamp_is_of_regular_file(&stamp))
        return FAIL(error, ACP_BAD_ARGUMENT, "%s is not a plain file; give --out a file's name", path);
    file_path target;
    acp_result result = file_path_follow(&target, path, error);
    return result == ACP_OK ? replace_file(target.text, content, is_cancelled, error) : result;
}
