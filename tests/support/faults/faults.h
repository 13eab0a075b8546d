/* Comes between the libraries and the file system, through the linker's --wrap. A program that uses it
 * links the target test_faults. */
#ifndef TESTS_SUPPORT_FAULTS_FAULTS_H
#define TESTS_SUPPORT_FAULTS_FAULTS_H

#include <stdbool.h>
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
    uint64_t clock_tick;     /* files' times are rounded down to this many nanoseconds */
    const char *full_volume; /* paths that start with this have `free_bytes` left */
    uint64_t free_bytes;
    uint32_t longest_write; /* writes are cut short to this */
    bool renames_as_windows;
    bool skips_sleep, skips_sync;
} file_faults;

extern file_faults faults;

#endif
