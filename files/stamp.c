#include "files/stamp.h"

#include "files/io.h"
#include "platform/file_system.h"

#include <string.h>

enum {
    MILLISECOND = 1000 * 1000,
    SECOND = 1000 * MILLISECOND,
    FAT_TICK = 2 * SECOND,
    EXFAT_TICK = 10 * MILLISECOND,
    /* A file may be given a finer time than file_clock_now has reached. */
    CLOCK_LAG = 20 * MILLISECOND,
};

static uint64_t nanoseconds(uv_timespec_t time) {
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static int take_stamp(file_stamp *stamp, uv_fs_t *request, int cause) {
    const uv_stat_t *status = &request->statbuf;
    *stamp = (file_stamp){0};
    if (cause == 0)
        *stamp = (file_stamp){.size = status->st_size,
                              .mode = status->st_mode,
                              .device = status->st_dev,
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
static uint64_t tick_of(const file_stamp *stamp) {
    if (stamp->modified % SECOND == 0 && stamp->changed % SECOND == 0) return FAT_TICK;
    if (stamp->modified % EXFAT_TICK == 0 && stamp->changed % EXFAT_TICK == 0) return EXFAT_TICK;
    return 1;
}

/* A time far in the future is as safe as one in the past: a change made now would not get it. */
static bool is_now(uint64_t time, uint64_t tick) {
    return (uint64_t)file_clock_now() + CLOCK_LAG - time < CLOCK_LAG + tick;
}

void stamp_settle(const file_stamp *stamp) {
    uint64_t tick = tick_of(stamp);
    /* Bounded, because a clock can stand still. */
    for (uint64_t waited = 0; waited < tick + 2 * CLOCK_LAG; waited += MILLISECOND) {
        if (!is_now(stamp->modified, tick) && !is_now(stamp->changed, tick)) return;
        uv_sleep(1);
    }
}
