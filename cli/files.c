#include "cli/files.h"

enum { NEW_FILE_MODE = 0666, LARGEST_WRITE = 1 << 30 };

int finish_request(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result;
}

uv_file open_file(const char *path, int flags) {
    uv_fs_t request;
    return finish_request(&request, uv_fs_open(NULL, &request, path, flags, NEW_FILE_MODE, NULL));
}

int close_file(uv_file file) {
    uv_fs_t request;
    return finish_request(&request, uv_fs_close(NULL, &request, file, NULL));
}

int stat_file(const char *path, uv_stat_t *facts) {
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    *facts = request.statbuf;
    return finish_request(&request, result);
}

int write_fully(uv_file file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t rest = size - done;
        uv_buf_t piece =
            uv_buf_init((char *)bytes + done, rest < LARGEST_WRITE ? (unsigned)rest : LARGEST_WRITE);
        uv_fs_t request;
        int written = finish_request(&request, uv_fs_write(NULL, &request, file, &piece, 1, -1, NULL));
        if (written > 0)
            done += (size_t)written;
        else if (written == UV_EAGAIN) /* a full pipe that our parent made non-blocking */
            uv_sleep(1);
        else
            return written ? written : UV_EIO;
    }
    return 0;
}
