/* The hash that a pack records for a DAT, taken a piece at a time so that callers stay responsive. */
#ifndef BAKER_FILE_HASH_H
#define BAKER_FILE_HASH_H

#include "baker/input_file.h"

#include <stdbool.h>

/* Start with `file` set and the rest zeroed. */
typedef struct file_hash {
    const input_file *file;
    uint64_t hashed_size;
    bool finished;
    uint64_t value; /* once finished */
    struct XXH3_state_s *state;
    void *piece;
} file_hash;

/* Hashes the next few megabytes. */
acp_result file_hash_step(file_hash *hash, acp_error *error);

void file_hash_free(file_hash *hash);

#endif
