/* Comes between the libraries and the file system, through the linker's --wrap. A program that uses it
 * links the target test_faults. */
#ifndef TESTS_SUPPORT_FAULTS_FAULTS_H
#define TESTS_SUPPORT_FAULTS_FAULTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Letters, so that a run's calls spell a word. */
typedef enum file_call {
    CALL_OPEN = 'o',
    CALL_OPEN_DIRECT = 'O',
    CALL_READ = 'r',
    CALL_WRITE = 'w',
    CALL_SYNC = 's',
    CALL_RENAME = 'n',
    CALL_SYNC_DIRECTORY = 'd',
} file_call;

/* Zeroed changes nothing. */
typedef struct file_faults {
    /* Runs before each call, on any thread. Returns 0 to let it go ahead, or an errno value. */
    int (*before_call)(file_call call);
    void (*before_prefetch)(const void *bytes, size_t size);
    uint64_t clock_tick;     /* files' times are rounded down to this many nanoseconds */
    const char *full_volume; /* paths that start with this have `free_bytes` left */
    uint64_t free_bytes;
    uint32_t longest_write; /* writes are cut short to this */
    bool renames_as_windows;
    bool holds_new_file;   /* as a virus scanner does */
    bool reads_as_windows; /* reads through one descriptor take turns */
    bool widens_devices; /* stat gives 64 bits of a volume's number and fstat 32, as libuv 1.50 on Windows */
    bool lacks_change_time; /* it is the time of modification, as on FAT */
    bool says_it_is_fat;
    bool refuses_shared_maps; /* as FUSE does with direct_io */
    bool refuses_all_maps;    /* as a full address space does */
    bool skips_sleep, skips_sync;
    _Atomic uint64_t slept_milliseconds; /* counted, whether skipped or not */
} file_faults;

extern file_faults faults;

#endif
