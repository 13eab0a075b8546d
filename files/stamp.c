#include "files/stamp.h"

#include "files/io.h"
#include "platform/file_system.h"

#include <string.h>

enum {
    MILLISECOND = 1000 * 1000,
    SECOND = 1000 * MILLISECOND,
    COARSE_TICK = 10 * MILLISECOND, /* exFAT's; FAT and many file servers count whole seconds */
    /* A file may be given a finer time than file_clock_now has reached. */
    CLOCK_LAG = 20 * MILLISECOND,
};

static uint64_t nanoseconds(uv_timespec_t time) {
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static int take_stamp(file_stamp *stamp, uv_fs_t *request, int cause) {
    const uv_stat_t *status = &request->statbuf;
    *stamp = (file_stamp){0};
    /* On Windows, libuv 1.49 and 1.50 give 64 bits of a volume's number for a path and 32 for a descriptor.
     */
    if (cause == 0)
        *stamp = (file_stamp){.size = status->st_size,
                              .mode = status->st_mode,
                              .device = (uint32_t)status->st_dev,
                              .inode = status->st_ino,
                              .modified = nanoseconds(status->st_mtim),
                              .changed = nanoseconds(status->st_ctim)};
    return file_finish(request, cause);
}

int stamp_of_path(file_stamp *stamp, const char *path) {
    uv_fs_t request;
    return take_stamp(stamp, &request, uv_fs_stat(NULL, &request, path, NULL));
}

int stamp_of_file(file_stamp *stamp, uv_file file) {
    uv_fs_t request;
    return take_stamp(stamp, &request, uv_fs_fstat(NULL, &request, file, NULL));
}

bool stamps_are_equal(const file_stamp *a, const file_stamp *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool stamps_are_of_one_file(const file_stamp *a, const file_stamp *b) {
    return a->mode && b->mode && a->device == b->device && a->inode == b->inode;
}

bool stamp_is_of_regular_file(const file_stamp *stamp) {
    return (stamp->mode & S_IFMT) == S_IFREG;
}

bool stamp_is_of_directory(const file_stamp *stamp) {
    return (stamp->mode & S_IFMT) == S_IFDIR;
}

/* No call says how finely a file system keeps time, but round times give a coarse one away. */
static bool is_coarse(const file_stamp *stamp) {
    return stamp->modified % COARSE_TICK == 0 && stamp->changed % COARSE_TICK == 0;
}

bool stamp_can_vouch(const file_stamp *stamp, const char *path) {
    return stamp->changed != 0 && !is_coarse(stamp) && !file_system_lacks_change_time(path);
}

/* A time far in the future is as safe as one in the past: a change made now would not get it. */
static bool is_now(uint64_t time) {
    return (uint64_t)file_clock_now() + CLOCK_LAG - time <= CLOCK_LAG;
}

void stamp_settle(const file_stamp *stamp) {
    if (is_coarse(stamp)) return;
    /* Bounded, because a clock can stand still. */
    for (uint64_t waited = 0; waited <= 2 * CLOCK_LAG; waited += MILLISECOND) {
        if (!is_now(stamp->modified) && !is_now(stamp->changed)) return;
        uv_sleep(1);
    }
}
