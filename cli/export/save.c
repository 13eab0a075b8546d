#include "cli/export/save.h"

#include "acpack.h"
#include "cli/failure.h"
#include "cli/files.h"
#include "cli/signals.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool has_extension(const char *path, const char *extension) {
    const char *found = strrchr(path, '.');
    if (!found) return false;
    for (; *extension; extension++, found++)
        if (tolower((unsigned char)*found) != *extension) return false;
    return !*found;
}

/* ---- What may be replaced ---- */

static bool begins_as_export(const char *path) {
    char magic[4] = "";
    uv_file file = open_file(path, UV_FS_O_RDONLY);
    if (file < 0) return false;
    uv_fs_t request;
    uv_buf_t start = uv_buf_init(magic, sizeof magic);
    finish_request(&request, uv_fs_read(NULL, &request, file, &start, 1, 0, NULL));
    close_file(file);
    return memcmp(magic, "glTF", sizeof magic) == 0 || memcmp(magic, "\x89PNG", sizeof magic) == 0;
}

static bool may_be_a_pack(const char *path) {
    acp_error error = {0};
    acp_close(acp_open(path, &error));
    return error.code != ACP_NOT_A_PACK;
}

static bool looks_like_export(const char *path) {
    bool is_named_as_one = has_extension(path, ".glb") || has_extension(path, ".png");
    return begins_as_export(path) || (is_named_as_one && !may_be_a_pack(path));
}

/* ---- Writing. These give 0 or a libuv error. ---- */

static int write_and_close(uv_file file, const pieces *content, bool syncs) {
    if (file < 0) return file;
    int result = 0;
    for (const piece *each = content->first; each && !result; each = each->next)
        result = write_fully(file, each->bytes, each->size);
    uv_fs_t request;
    if (!result && syncs) result = finish_request(&request, uv_fs_fsync(NULL, &request, file, NULL));
    int closed = close_file(file);
    return result ? result : closed;
}

static int write_and_rename(const char *temporary, const char *path, const pieces *content) {
    uv_file file = open_file(temporary, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL);
    if (file < 0) return file;
    int result = write_and_close(file, content, true);
    if (!result && noted_signal()) result = UV_ECANCELED;
    uv_fs_t request;
    if (!result) result = finish_request(&request, uv_fs_rename(NULL, &request, temporary, path, NULL));
    if (result) finish_request(&request, uv_fs_unlink(NULL, &request, temporary, NULL));
    return result;
}

static int write_beside(const char *path, const pieces *content) {
    size_t size = strlen(path) + sizeof ".12345678.part";
    char *temporary = malloc(size);
    if (!temporary) return UV_ENOMEM;
    snprintf(temporary, size, "%s.%08x.part", path, (unsigned)uv_hrtime());
    defer_signals();
    int result = write_and_rename(temporary, path, content);
    free(temporary);
    return result;
}

/* ---- Choosing how ---- */

static int check_write(int result, const char *path, acp_error *error) {
    if (!result) return EXIT_DONE;
    set_message(error, "cannot write %s: %s; choose another --out, or put that right", path,
                uv_strerror(result));
    return noted_signal() ? EXIT_SIGNAL_BASE + noted_signal() : EXIT_FAILED;
}

/* Follows links, so that it is the file judged that is replaced. */
static int replace(const char *path, bool is_empty, const pieces *content, acp_error *error) {
    uv_fs_t request;
    const char *target = uv_fs_realpath(NULL, &request, path, NULL) == 0 ? request.ptr : path;
    int status =
        is_empty || looks_like_export(target)
            ? check_write(write_beside(target, content), path, error)
            : FAILURE(error, "%s exists and is not a .glb or a .png, so it was kept; choose another --out",
                      path);
    return finish_request(&request, status);
}

int save_export(const char *path, const pieces *content, acp_error *error) {
    uv_stat_t facts;
    if (stat_file(path, &facts) != 0) return check_write(write_beside(path, content), path, error);
    uint64_t type = facts.st_mode & S_IFMT;
    if (type == S_IFCHR || type == S_IFIFO)
        return check_write(write_and_close(open_file(path, UV_FS_O_WRONLY), content, false), path, error);
    if (type != S_IFREG) return FAILURE(error, "%s is not a plain file; give --out a file's name", path);
    return replace(path, facts.st_size == 0, content, error);
}
