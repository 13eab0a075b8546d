#include "tests/support/faults/faults.h"

#include "platform/file_system.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <uv.h>

file_faults faults;

/* Each name here is also in CMakeLists.txt. */
#define WRAP(name)                                                                                           \
    __typeof__(name) real_##name __asm__("__real_" #name);                                                   \
    __typeof__(name) wrapped_##name __asm__("__wrap_" #name)

WRAP(uv_fs_open);
WRAP(uv_fs_read);
WRAP(uv_fs_write);
WRAP(uv_fs_fsync);
WRAP(uv_fs_rename);
WRAP(uv_fs_stat);
WRAP(uv_fs_fstat);
WRAP(uv_fs_statfs);
WRAP(uv_sleep);
WRAP(directory_sync);
WRAP(open_files_block_rename);
WRAP(file_is_held);
WRAP(reads_take_turns);
WRAP(file_system_lacks_change_time);
WRAP(mmap64);
WRAP(posix_madvise);

static int fault_at(file_call call) {
    return faults.before_call ? faults.before_call(call) : 0;
}

/* Leaves the request fit to be cleaned up, as libuv would. */
static int fail_request(uv_fs_t *request, file_call call) {
    *request = (uv_fs_t){0};
    return -fault_at(call);
}

int wrapped_uv_fs_open(uv_loop_t *loop, uv_fs_t *request, const char *path, int flags, int mode,
                       uv_fs_cb done) {
    int cause = fail_request(request, flags & UV_FS_O_DIRECT ? CALL_OPEN_DIRECT : CALL_OPEN);
    return cause ? cause : real_uv_fs_open(loop, request, path, flags, mode, done);
}

int wrapped_uv_fs_read(uv_loop_t *loop, uv_fs_t *request, uv_file file, const uv_buf_t pieces[],
                       unsigned count, int64_t offset, uv_fs_cb done) {
    int cause = fail_request(request, CALL_READ);
    return cause ? cause : real_uv_fs_read(loop, request, file, pieces, count, offset, done);
}

int wrapped_uv_fs_write(uv_loop_t *loop, uv_fs_t *request, uv_file file, const uv_buf_t pieces[],
                        unsigned count, int64_t offset, uv_fs_cb done) {
    int cause = fail_request(request, CALL_WRITE);
    if (cause) return cause;
    if (!faults.longest_write || pieces[0].len <= faults.longest_write)
        return real_uv_fs_write(loop, request, file, pieces, count, offset, done);
    uv_buf_t start = uv_buf_init(pieces[0].base, faults.longest_write);
    return real_uv_fs_write(loop, request, file, &start, 1, offset, done);
}

int wrapped_uv_fs_fsync(uv_loop_t *loop, uv_fs_t *request, uv_file file, uv_fs_cb done) {
    int cause = fail_request(request, CALL_SYNC);
    return cause || faults.skips_sync ? cause : real_uv_fs_fsync(loop, request, file, done);
}

int wrapped_uv_fs_rename(uv_loop_t *loop, uv_fs_t *request, const char *from, const char *to, uv_fs_cb done) {
    int cause = fail_request(request, CALL_RENAME);
    return cause ? cause : real_uv_fs_rename(loop, request, from, to, done);
}

int wrapped_directory_sync(const char *path) {
    int cause = fault_at(CALL_SYNC_DIRECTORY);
    return cause || faults.skips_sync ? cause : real_directory_sync(path);
}

static int coarsen_times(uv_fs_t *request, int cause) {
    if (!cause && faults.lacks_change_time) request->statbuf.st_ctim = request->statbuf.st_mtim;
    if (cause || !faults.clock_tick) return cause;
    request->statbuf.st_mtim.tv_nsec -= request->statbuf.st_mtim.tv_nsec % (long)faults.clock_tick;
    request->statbuf.st_ctim.tv_nsec -= request->statbuf.st_ctim.tv_nsec % (long)faults.clock_tick;
    return 0;
}

int wrapped_uv_fs_stat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done) {
    int cause = real_uv_fs_stat(loop, request, path, done);
    if (faults.widens_devices) request->statbuf.st_dev |= UINT64_C(0xABCD) << 32;
    return coarsen_times(request, cause);
}

int wrapped_uv_fs_fstat(uv_loop_t *loop, uv_fs_t *request, uv_file file, uv_fs_cb done) {
    return coarsen_times(request, real_uv_fs_fstat(loop, request, file, done));
}

int wrapped_uv_fs_statfs(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done) {
    int cause = real_uv_fs_statfs(loop, request, path, done);
    if (!cause && faults.full_volume && strncmp(path, faults.full_volume, strlen(faults.full_volume)) == 0)
        *(uv_statfs_t *)request->ptr =
            (uv_statfs_t){.f_bsize = 1, .f_blocks = 1, .f_bavail = faults.free_bytes};
    return cause;
}

void wrapped_uv_sleep(unsigned milliseconds) {
    faults.slept_milliseconds += milliseconds;
    if (!faults.skips_sleep) real_uv_sleep(milliseconds);
}

bool wrapped_open_files_block_rename(void) {
    return faults.renames_as_windows || real_open_files_block_rename();
}

bool wrapped_file_is_held(const char *path) {
    return faults.holds_new_file || real_file_is_held(path);
}

bool wrapped_reads_take_turns(void) {
    return faults.reads_as_windows || real_reads_take_turns();
}

bool wrapped_file_system_lacks_change_time(const char *path) {
    return faults.says_it_is_fat || real_file_system_lacks_change_time(path);
}

void *wrapped_mmap64(void *address, size_t size, int protection, int flags, int file, off64_t offset) {
    if (!faults.refuses_all_maps && !(faults.refuses_shared_maps && flags & MAP_SHARED))
        return real_mmap64(address, size, protection, flags, file, offset);
    errno = faults.refuses_all_maps ? ENOMEM : ENODEV;
    return MAP_FAILED;
}

int wrapped_posix_madvise(void *bytes, size_t size, int advice) {
    if (faults.before_prefetch) faults.before_prefetch(bytes, size);
    return real_posix_madvise(bytes, size, advice);
}
