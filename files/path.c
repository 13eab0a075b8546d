#include "files/path.h"

#include "files/io.h"
#include "format/error.h"
#include "platform/file_system.h"
#include "platform/host.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LINKS = 40 };

static acp_result compose(file_path *path, const char *start, const char *middle, const char *end,
                          acp_error *error) {
    int length = snprintf(path->text, sizeof path->text, "%s%s%s", start, middle, end);
    if (length >= 0 && length < (int)sizeof path->text) return ACP_OK;
    return FAIL(error, ACP_BAD_ARGUMENT, "the path that starts with %.200s is too long; use a shorter one",
                start);
}

acp_result file_path_concatenate(file_path *path, const char *start, const char *end, acp_error *error) {
    return compose(path, start, "", end, error);
}

acp_result file_path_join(file_path *path, const char *directory, const char *name, acp_error *error) {
    return compose(path, directory, *file_path_name(directory) ? path_separator() : "", name, error);
}

acp_result file_path_for_user(file_path *path, const char *shared, acp_error *error) {
    char number[16];
    snprintf(number, sizeof number, "%" PRIu32, host_user_number());
    return compose(path, shared, "-", number, error);
}

const char *file_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !path_is_separator(name[-1])) name--;
    return name;
}

bool is_spelling_of(const char *text, const char *lower_case) {
    for (; *lower_case; text++, lower_case++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower_case) return false;
    return *text == '\0';
}

bool has_extension(const char *path, const char *extension) {
    const char *found = strrchr(path, '.');
    return found && is_spelling_of(found, extension);
}

void file_path_parent(file_path *parent, const file_path *path) {
    size_t length = (size_t)(file_path_name(path->text) - path->text);
    *parent = (file_path){"."};
    memcpy(parent->text, path->text, length);
}

static acp_result follow_link(file_path *link, acp_error *error) {
    uv_fs_t request;
    int cause = uv_fs_readlink(NULL, &request, link->text, NULL);
    acp_result result;
    if (cause < 0) {
        result = io_failure(error, cause, "follow the link", link->text);
    } else if (path_is_absolute(request.ptr)) {
        result = file_path_concatenate(link, request.ptr, "", error);
    } else {
        file_path parent;
        file_path_parent(&parent, link);
        result = file_path_join(link, parent.text, request.ptr, error);
    }
    uv_fs_req_cleanup(&request);
    return result;
}

static bool is_link(const char *path) {
    uv_fs_t request;
    bool link = uv_fs_lstat(NULL, &request, path, NULL) == 0 && (request.statbuf.st_mode & S_IFMT) == S_IFLNK;
    uv_fs_req_cleanup(&request);
    return link;
}

acp_result file_path_follow(file_path *target, const char *path, acp_error *error) {
    acp_result result = file_path_concatenate(target, path, "", error);
    for (int links = 0; result == ACP_OK && is_link(target->text); links++)
        result = links < MAX_LINKS ? follow_link(target, error) : io_failure(error, UV_ELOOP, "follow", path);
    return result;
}
