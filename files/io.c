#include "files/io.h"

#include "format/error.h"
#include "platform/host.h"

#include <errno.h>

enum { NEW_FILE_MODE = 0666, LARGEST_TRANSFER = 1 << 30, IN_ORDER = -1 };

static void start_libuv(void) {
    uv_hrtime();
}

void files_prepare(void) {
    host_keep_error_mode(start_libuv);
}

int file_finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

int file_open(const char *path, int flags) {
    uv_fs_t request;
    return file_finish(&request,
                       uv_fs_open(NULL, &request, path, flags | UV_FS_O_NONBLOCK, NEW_FILE_MODE, NULL));
}

int stream_open(const char *path) {
    uv_fs_t request;
    return file_finish(&request, uv_fs_open(NULL, &request, path, UV_FS_O_WRONLY, 0, NULL));
}

void file_close(uv_file *file) {
    uv_fs_t request;
    if (*file >= 0) file_finish(&request, uv_fs_close(NULL, &request, *file, NULL));
    *file = NO_FILE;
}

int file_remove(const char *path) {
    uv_fs_t request;
    return file_finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

typedef int transfer_call(uv_loop_t *, uv_fs_t *, uv_file, const uv_buf_t[], unsigned, int64_t, uv_fs_cb);

static int transfer(transfer_call *call, uv_file file, int64_t offset, char *bytes, size_t size) {
    while (size) {
        uv_fs_t request;
        uv_buf_t piece = uv_buf_init(bytes, size < LARGEST_TRANSFER ? (unsigned)size : LARGEST_TRANSFER);
        int moved = file_finish(&request, call(NULL, &request, file, &piece, 1, offset, NULL));
        if (moved == UV_EINTR) continue;
        if (moved == UV_EAGAIN && offset == IN_ORDER) { /* a full pipe that our parent made non-blocking */
            uv_sleep(1);
            continue;
        }
        if (moved <= 0) return moved ? moved : UV_EOF;
        bytes += moved;
        if (offset != IN_ORDER) offset += moved;
        size -= (size_t)moved;
    }
    return 0;
}

int file_read(uv_file file, uint64_t offset, void *bytes, size_t size) {
    return transfer(uv_fs_read, file, (int64_t)offset, bytes, size);
}

int file_write(uv_file file, uint64_t offset, const void *bytes, size_t size) {
    return transfer(uv_fs_write, file, (int64_t)offset, (char *)bytes, size);
}

int stream_write(uv_file file, const void *bytes, size_t size) {
    return transfer(uv_fs_write, file, IN_ORDER, (char *)bytes, size);
}

static const char *advice_for(int cause) {
    switch (cause) {
    case UV_ENOSPC: return "free some space, or use another volume";
    case UV_EFBIG: return "raise the limit on file size, or use another volume";
    case UV_EACCES:
    case UV_EPERM: return "check its permissions and those of its directory";
    case UV_EROFS: return "use a volume that can be written";
    case UV_EBUSY: return "close the program that is using it";
    case UV_EIO: return "check the disk, and try again";
    case UV_EMFILE:
    case UV_ENFILE: return "close some files, and try again";
    default: return "check the path, and try again";
    }
}

acp_result io_failure(acp_error *error, int cause, const char *verb, const char *path) {
#ifdef EDQUOT /* libuv has no name for a quota that is used up */
    if (cause == -EDQUOT) cause = UV_ENOSPC;
#endif
    if (cause == UV_ENOMEM) return FAIL_OUT_OF_MEMORY(error);
    char text[128];
    acp_result result = cause == UV_ENOSPC ? ACP_NO_SPACE : ACP_IO_ERROR;
    return FAIL(error, result, "cannot %s %s: %s; %s", verb, path, uv_strerror_r(cause, text, sizeof text),
                advice_for(cause));
}
