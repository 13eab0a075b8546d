/* The hashes that a pack records for its DATs, taken a piece at a time beside a pool's other work. */
#ifndef BAKER_SCHEDULE_FILE_HASH_H
#define BAKER_SCHEDULE_FILE_HASH_H

#include "baker/dat/chain.h"
#include "baker/schedule/thread_pool.h"

#include <stdatomic.h>

typedef struct file_hash {
    const input_file *file;
    _Atomic uint64_t hashed_size;
    uint64_t value; /* once it has been awaited */
    struct XXH3_state_s *state;
    pool_task task;
} file_hash;

/* Start it zeroed. */
typedef struct file_hashes {
    file_hash of[ACP_DAT_COUNT];
    uint64_t total_size;
} file_hashes;

/* Starts a background task for each file that is not NULL. */
void file_hashes_start(file_hashes *hashes, const input_file *const files[ACP_DAT_COUNT], pool *threads);

/* Accepts hashes that were never started. */
acp_result file_hashes_await(file_hashes *hashes, pool *threads, pool_watcher watcher, acp_error *error);

/* How much of total_size is done. Safe from any thread. */
uint64_t file_hashes_progress(const file_hashes *hashes);

/* After the pool is destroyed. The values stay. */
void file_hashes_free(file_hashes *hashes);

#endif
