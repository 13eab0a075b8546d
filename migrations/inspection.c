#include "migrations/inspection.h"

#include "baker/file_hash.h"
#include "baker/pool.h"

enum { CHUNKS_IN_A_JOB = 1024 };

typedef struct inspector {
    const pack_reader *pack;
    uint64_t chunk_count;
    file_hashes hashes;
    progress_span *progress;
    _Atomic uint64_t checked_count;
    _Atomic bool found_damage;
} inspector;

static acp_result check_chunks(void *context, uint32_t job, uint32_t thread, buffer *result,
                               acp_error *error) {
    (void)thread, (void)result, (void)error;
    inspector *state = context;
    uint64_t first = (uint64_t)job * CHUNKS_IN_A_JOB;
    uint64_t end =
        first + CHUNKS_IN_A_JOB < state->chunk_count ? first + CHUNKS_IN_A_JOB : state->chunk_count;
    if (!state->found_damage && !reader_check_chunks(state->pack, first, end)) state->found_damage = true;
    state->checked_count += end - first;
    return ACP_OK;
}

static bool report_progress(void *context, uint32_t committed_count) {
    (void)committed_count;
    inspector *state = context;
    uint64_t done = state->checked_count * PACK_CHUNK_SIZE + file_hashes_progress(&state->hashes);
    uint64_t total = state->chunk_count * PACK_CHUNK_SIZE + state->hashes.total_size;
    return span_report(state->progress, "checking", done, total, NULL) != ACP_OK;
}

static acp_result run_inspector(inspector *state, const inspection *work, pool *threads, acp_error *error) {
    file_hashes_start(&state->hashes, work->files, threads);
    pool_task task = {.context = state,
                      .job_count = (uint32_t)((state->chunk_count + CHUNKS_IN_A_JOB - 1) / CHUNKS_IN_A_JOB),
                      .run = check_chunks,
                      .poll = report_progress,
                      .awaits_errands = true};
    return pool_run(threads, &task, error);
}

acp_result inspect(inspection *work, uint32_t thread_count, progress_span *progress, acp_error *error) {
    bool has_work = work->pack;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) has_work |= work->files[i] != NULL;
    if (!has_work) return ACP_OK;

    inspector state = {.pack = work->pack, .progress = progress};
    if (work->pack) state.chunk_count = work->pack->header->checksums_offset / PACK_CHUNK_SIZE;
    pool *threads;
    acp_result result = pool_create(&threads, thread_count, error);
    if (result == ACP_OK) result = run_inspector(&state, work, threads, error);
    pool_destroy(threads);
    file_hashes_free(&state.hashes);
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) work->hashes[i] = state.hashes.of[i].value;
    /* The chunks are marked as sound by now, so this reads only the table of checksums. */
    uint64_t offset;
    if (result == ACP_OK && work->pack)
        work->pack_is_damaged = state.found_damage || !reader_check_all(work->pack, &offset);
    return result;
}
