#include "platform/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/vfs.h>
#endif

#ifdef CLOCK_REALTIME_COARSE
#define FILE_CLOCK CLOCK_REALTIME_COARSE
#else
#define FILE_CLOCK CLOCK_REALTIME
#endif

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
    clock_gettime(FILE_CLOCK, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

bool open_files_block_rename(void) {
    return false;
}

bool file_is_held(const char *path) {
    (void)path;
    return false;
}

bool reads_take_turns(void) {
    return false;
}

bool file_system_lacks_change_time(const char *path) {
#ifdef __linux__
    enum { FAT = 0x4D44, EXFAT = 0x2011BAB0 };
    struct statfs volume;
    return statfs(path, &volume) == 0 && (volume.f_type == FAT || volume.f_type == EXFAT);
#else
    (void)path;
    return false;
#endif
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
