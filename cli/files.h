/* Blocking file calls on libuv. A negative result is a libuv error. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <uv.h>

/* `flags` are UV_FS_O_*. */
uv_file open_file(const char *path, int flags);
int close_file(uv_file file);
int stat_file(const char *path, uv_stat_t *facts);
int write_fully(uv_file file, const void *bytes, size_t size);

/* Releases a request that has been run, and gives its result. */
int finish_request(uv_fs_t *request, int result);

#endif
