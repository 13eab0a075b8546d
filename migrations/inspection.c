#include "migrations/inspection.h"

#include "baker/file_hash.h"
#include "baker/pool.h"

enum { CHUNKS_IN_A_JOB = 1024 };

typedef struct inspector inspector;

typedef struct hash_errand {
    inspector *owner;
    file_hash hash;
} hash_errand;

struct inspector {
    const pack_reader *pack;
    uint64_t chunk_count;
    hash_errand errands[ACP_DAT_COUNT];
    progress_span *progress;
    uint64_t total_size;
    _Atomic uint64_t read_size;
    _Atomic bool found_damage;
};

static acp_result hash_more(void *context, bool *finished, acp_error *error) {
    hash_errand *errand = context;
    uint64_t before = errand->hash.hashed_size;
    acp_result result = file_hash_step(&errand->hash, error);
    errand->owner->read_size += errand->hash.hashed_size - before;
    *finished = errand->hash.finished;
    return result;
}

static acp_result check_chunks(void *context, uint32_t job, uint32_t thread, buffer *result,
                               acp_error *error) {
    (void)thread, (void)result, (void)error;
    inspector *state = context;
    uint64_t first = (uint64_t)job * CHUNKS_IN_A_JOB;
    uint64_t end =
        first + CHUNKS_IN_A_JOB < state->chunk_count ? first + CHUNKS_IN_A_JOB : state->chunk_count;
    if (!state->found_damage && !reader_check_chunks(state->pack, first, end)) state->found_damage = true;
    state->read_size += (end - first) * PACK_CHUNK_SIZE;
    return ACP_OK;
}

static bool report_progress(void *context, uint32_t committed_count) {
    (void)committed_count;
    inspector *state = context;
    return span_report(state->progress, "checking", state->read_size, state->total_size, NULL) != ACP_OK;
}

static acp_result run_inspector(inspector *state, uint32_t thread_count, acp_error *error) {
    acp_error cause;
    pool *threads = pool_create(thread_count, &cause);
    if (!threads) {
        if (error) *error = cause;
        return cause.code;
    }
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (state->errands[i].hash.file)
            pool_add_errand(threads, (pool_errand){&state->errands[i], hash_more});
    pool_task task = {.context = state,
                      .job_count = (uint32_t)((state->chunk_count + CHUNKS_IN_A_JOB - 1) / CHUNKS_IN_A_JOB),
                      .run = check_chunks,
                      .poll = report_progress,
                      .awaits_errands = true};
    acp_result result = pool_run(threads, &task, error);
    pool_destroy(threads);
    return result;
}

acp_result inspect(inspection *work, uint32_t thread_count, progress_span *progress, acp_error *error) {
    inspector state = {.pack = work->pack, .progress = progress};
    bool has_work = work->pack;
    if (work->pack) state.total_size = work->pack->header->checksums_offset;
    state.chunk_count = state.total_size / PACK_CHUNK_SIZE;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) {
        if (!work->files[i]) continue;
        state.errands[i] = (hash_errand){&state, {.file = work->files[i]}};
        state.total_size += work->files[i]->size;
        has_work = true;
    }
    if (!has_work) return ACP_OK;

    acp_result result = run_inspector(&state, thread_count, error);
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) {
        work->hashes[i] = state.errands[i].hash.value;
        file_hash_free(&state.errands[i].hash);
    }
    /* The chunks are marked as sound by now, so this reads only the table of checksums. */
    uint64_t offset;
    if (result == ACP_OK && work->pack)
        work->pack_is_damaged = state.found_damage || !reader_check_all(work->pack, &offset);
    return result;
}
