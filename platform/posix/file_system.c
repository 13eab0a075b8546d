#include "platform/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

bool file_try_lock(intptr_t handle) {
    return flock((int)handle, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

int directory_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int cause = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) close(descriptor);
    /* Some file systems cannot sync a directory, and one may be writable but not readable. */
    return cause == EINVAL || cause == EACCES ? 0 : cause;
}

int64_t file_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

bool open_files_block_rename(void) {
    return false;
}

const char *path_separator(void) {
    return "/";
}

bool path_is_separator(char letter) {
    return letter == '/';
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

const char *system_drive(void) {
    return NULL;
}
