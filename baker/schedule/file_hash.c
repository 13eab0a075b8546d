#include "baker/schedule/file_hash.h"

#include "format/error.h"
#include "format/hash.h"

#include <stdlib.h>

/* A piece is small enough to stay in the processor's cache between the read and the hash. */
enum { PIECE_SIZE = 256 << 10, PIECES_IN_A_STEP = 16 };

static acp_result hash_more(void *context, bool *finished, acp_error *error) {
    file_hash *hash = context;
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
    *finished = hash->hashed_size == file->size;
    if (*finished) hash->value = XXH3_64bits_digest(hash->state);
    return ACP_OK;
}

void file_hashes_start(file_hashes *hashes, const input_file *const files[ACP_DAT_COUNT], pool *threads) {
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        if (!files[role]) continue;
        hashes->of[role].file = files[role];
        hashes->total_size += files[role]->size;
        pool_add_background_job(threads, (background_job){&hashes->of[role], hash_more});
    }
}

uint64_t file_hashes_progress(const file_hashes *hashes) {
    uint64_t size = 0;
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) size += hashes->of[role].hashed_size;
    return size;
}

void file_hashes_free(file_hashes *hashes) {
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        XXH3_freeState(hashes->of[role].state);
        free(hashes->of[role].piece);
    }
}
