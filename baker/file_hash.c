#include "baker/file_hash.h"

#include "format/error.h"
#include "format/hash.h"

#include <stdlib.h>

/* A piece is small enough to stay in the processor's cache between the read and the hash. */
enum { PIECE_SIZE = 256 << 10, PIECES_IN_A_STEP = 16 };

acp_result file_hash_step(file_hash *hash, acp_error *error) {
    if (!hash->state) {
        hash->state = XXH3_createState();
        hash->piece = malloc(PIECE_SIZE);
        if (!hash->state || !hash->piece) return FAIL_OUT_OF_MEMORY(error);
        XXH3_64bits_reset(hash->state);
    }
    const input_file *file = hash->file;
    for (int i = 0; i < PIECES_IN_A_STEP && hash->hashed_size < file->size; i++) {
        uint64_t left = file->size - hash->hashed_size;
        size_t size = left < PIECE_SIZE ? (size_t)left : PIECE_SIZE;
        acp_result result = file->read(file, hash->hashed_size, hash->piece, size, error);
        if (result != ACP_OK) return result;
        XXH3_64bits_update(hash->state, hash->piece, size);
        hash->hashed_size += size;
    }
    hash->finished = hash->hashed_size == file->size;
    if (hash->finished) hash->value = XXH3_64bits_digest(hash->state);
    return ACP_OK;
}

void file_hash_free(file_hash *hash) {
    XXH3_freeState(hash->state);
    free(hash->piece);
}
