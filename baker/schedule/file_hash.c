#include "baker/schedule/file_hash.h"

#include "format/error.h"
#include "format/hash.h"

/* A piece is small enough to stay in the processor's cache between the read and the hash. Reading takes
 * most of the time, and any number of threads can share that. */
enum { PIECE_SIZE = 256 << 10 };

static acp_result read_piece(void *context, uint32_t piece, uint32_t thread, job_output *output,
                             acp_error *error) {
    (void)thread;
    const input_file *file = ((const file_hash *)context)->file;
    uint64_t offset = (uint64_t)piece * PIECE_SIZE, left = file->size - offset;
    size_t size = left < PIECE_SIZE ? (size_t)left : PIECE_SIZE;
    uint8_t *room = buffer_extend(&output->bulk, READ_ALIGNMENT + size);
    if (!room) return FAIL_OUT_OF_MEMORY(error);
    return size ? file->read(file, offset, aligned_for_reading(room), size, error) : ACP_OK;
}

static acp_result hash_piece(void *context, job_output *output, acp_error *error) {
    file_hash *hash = context;
    if (!hash->state) {
        hash->state = XXH3_createState();
        if (!hash->state) return FAIL_OUT_OF_MEMORY(error);
        XXH3_64bits_reset(hash->state);
    }
    size_t size = output->bulk.size - READ_ALIGNMENT;
    XXH3_64bits_update(hash->state, aligned_for_reading(output->bulk.bytes), size);
    hash->hashed_size += size;
    if (hash->hashed_size == hash->file->size) hash->value = XXH3_64bits_digest(hash->state);
    return ACP_OK;
}

void file_hashes_start(file_hashes *hashes, const input_file *const files[ACP_DAT_COUNT], pool *threads) {
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        if (!files[role]) continue;
        file_hash *hash = &hashes->of[role];
        hash->file = files[role];
        hash->task = (pool_task){hash, (uint32_t)(hash->file->size / PIECE_SIZE + 1), read_piece,
                                 .commit = hash_piece};
        hashes->total_size += hash->file->size;
        pool_start(threads, &hash->task);
    }
}

acp_result file_hashes_await(file_hashes *hashes, pool *threads, pool_watcher watcher, acp_error *error) {
    acp_result result = ACP_OK;
    for (uint32_t role = 0; role < ACP_DAT_COUNT && result == ACP_OK; role++)
        if (hashes->of[role].file) result = pool_await(threads, &hashes->of[role].task, watcher, error);
    return result;
}

uint64_t file_hashes_progress(const file_hashes *hashes) {
    uint64_t size = 0;
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) size += hashes->of[role].hashed_size;
    return size;
}

void file_hashes_free(file_hashes *hashes) {
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) XXH3_freeState(hashes->of[role].state);
}
