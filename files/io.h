/* libuv's blocking file calls without their request objects. A negative result is a libuv error. */
#ifndef FILES_IO_H
#define FILES_IO_H

#include "acpack/result.h"

#include <uv.h>

enum { NO_FILE = -1 };

/* Call it before anything else of libuv's in a library call. On Windows, libuv's first call turns off the
 * whole process's error dialogs, which are the host's to decide on. */
void files_prepare(void);

/* Gives a descriptor. It never waits for the other end of a named pipe. */
int file_open(const char *path, int flags);

/* Opens a device or a named pipe for writing, and waits for its other end. */
int stream_open(const char *path);

/* Accepts any negative descriptor, and leaves NO_FILE. */
void file_close(uv_file *file);

int file_remove(const char *path);

/* All of the bytes or an error, which is UV_EOF if the file ends first. */
int file_read(uv_file file, uint64_t offset, void *bytes, size_t size);
int file_write(uv_file file, uint64_t offset, const void *bytes, size_t size);

/* The same at the end of a pipe, a terminal or a file that is written in order. */
int stream_write(uv_file file, const void *bytes, size_t size);

/* Ends a request, for `return file_finish(&request, uv_fs_...(NULL, &request, ...))`. */
int file_finish(uv_fs_t *request, int result);

/* "cannot VERB PATH: the cause; what to do", under the result that fits the cause. */
acp_result io_failure(acp_error *error, int cause, const char *verb, const char *path);

#endif
