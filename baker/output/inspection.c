#include "baker/output/inspection.h"

#include "acpack/pack.h"
#include "baker/schedule/file_hash.h"
#include "baker/schedule/thread_pool.h"
#include "files/io.h"
#include "files/path.h"
#include "format/error.h"

#include <string.h>

/* ---- Reading whole files, side by side: hashing DATs, and checking every byte of a pack ---- */

enum { CHUNKS_IN_A_JOB = 1024 };

typedef struct reading {
    const input_file *files[ACP_DAT_COUNT]; /* NULL for one that need not be hashed */
    const pack_reader *pack;                /* NULL if it need not be checked */
    uint64_t hashes[ACP_DAT_COUNT];
    bool pack_is_damaged;
} reading;

typedef struct reading_run {
    const pack_reader *pack;
    uint64_t chunk_count;
    file_hashes hashes;
    progress_span *progress;
    _Atomic uint64_t checked_count;
    _Atomic bool found_damage;
} reading_run;

static acp_result check_chunks(void *context, uint32_t job, uint32_t thread, job_output *output,
                               acp_error *error) {
    (void)thread, (void)output, (void)error;
    reading_run *state = context;
    uint64_t first = (uint64_t)job * CHUNKS_IN_A_JOB;
    uint64_t end =
        first + CHUNKS_IN_A_JOB < state->chunk_count ? first + CHUNKS_IN_A_JOB : state->chunk_count;
    if (!state->found_damage && !reader_check_chunks(state->pack, first, end)) state->found_damage = true;
    state->checked_count += end - first;
    return ACP_OK;
}

static bool report_progress(void *context, uint32_t committed_count) {
    (void)committed_count;
    reading_run *state = context;
    uint64_t done = state->checked_count * PACK_CHUNK_SIZE + file_hashes_progress(&state->hashes);
    uint64_t total = state->chunk_count * PACK_CHUNK_SIZE + state->hashes.total_size;
    return span_report(state->progress, "checking", done, total, NULL) != ACP_OK;
}

static acp_result run_reading_run(reading_run *state, const reading *work, pool *threads, acp_error *error) {
    file_hashes_start(&state->hashes, work->files, threads);
    uint32_t job_count = (uint32_t)((state->chunk_count + CHUNKS_IN_A_JOB - 1) / CHUNKS_IN_A_JOB);
    pool_task task = {state, job_count, .run = check_chunks};
    pool_watcher watcher = {state, report_progress};
    pool_start(threads, &task);
    acp_result result = pool_await(threads, &task, watcher, error);
    return result == ACP_OK ? file_hashes_await(&state->hashes, threads, watcher, error) : result;
}

/* With nothing to read, it starts no thread and reports no progress. */
static acp_result read_whole_files(reading *work, uint32_t thread_count, progress_span *progress,
                                   acp_error *error) {
    bool has_work = work->pack;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) has_work |= work->files[i] != NULL;
    if (!has_work) return ACP_OK;

    reading_run state = {.pack = work->pack, .progress = progress};
    if (work->pack) state.chunk_count = work->pack->header->checksums_offset / PACK_CHUNK_SIZE;
    pool *threads;
    acp_result result = pool_create(&threads, thread_count, error);
    if (result == ACP_OK) result = run_reading_run(&state, work, threads, error);
    pool_destroy(threads);
    file_hashes_free(&state.hashes);
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) work->hashes[i] = state.hashes.of[i].value;
    /* The chunks are marked as valid by now, so this reads only the table of checksums. */
    uint64_t offset;
    if (result == ACP_OK && work->pack)
        work->pack_is_damaged = state.found_damage || !reader_check_all(work->pack, &offset);
    return result;
}

acp_result hash_dats(const game_install *install, uint64_t hashes[ACP_DAT_COUNT], uint32_t thread_count,
                     progress_span *progress, acp_error *error) {
    reading work = {0};
    memcpy(work.files, install->files, sizeof work.files);
    acp_result result = read_whole_files(&work, thread_count, progress, error);
    memcpy(hashes, work.hashes, sizeof work.hashes);
    return result;
}

/* ---- Reading no more than the stamps require ---- */

/* A pack that is gone takes its choice with it, and one that is too damaged to tell leaves it to the stamp.
 */
static bool declined_highres_before(const stored_pack *pack, const known_files *saved) {
    pack_notes notes;
    if (stored_pack_notes(pack, &notes)) return notes.declines_highres;
    bool has_no_notes = pack->reader.header && !reader_has(&pack->reader, SECTION_NOTES);
    return pack->file.size && !has_no_notes && saved->declines_highres;
}

static acp_result open_files(pack_inspection *inspection, const inspection_request *request,
                             known_files *saved, acp_error *error) {
    if (!request->pack_path || !*request->pack_path)
        return FAIL(error, ACP_BAD_ARGUMENT, "no path was given for the pack");
    files_prepare();
    acp_result result = check_thread_count(request->thread_count, error);
    if (result == ACP_OK) result = file_path_follow(&inspection->pack_path, request->pack_path, error);
    if (result == ACP_OK) result = stored_pack_open(&inspection->pack, inspection->pack_path.text, error);
    if (result != ACP_OK) return result;

    stamp_file_load(saved, inspection->pack_path.text);
    inspection->known.declines_highres = declined_highres_before(&inspection->pack, saved);
    bool declines = request->highres == HIGHRES_AS_BEFORE ? inspection->known.declines_highres
                                                          : request->highres == HIGHRES_DECLINED;
    inspection->install.declines_highres = declines;
    if (!request->dat_directory) return ACP_OK;
    return install_open_as_chosen(&inspection->install, request->dat_directory, declines, error);
}

static bool is_unchanged(const file_stamp *earlier, const file_stamp *now, const file_path *path) {
    return stamps_are_equal(earlier, now) && stamp_can_vouch(now, path->text);
}

static void recall(pack_inspection *inspection, const known_files *earlier) {
    if (is_unchanged(&earlier->pack.stamp, &inspection->pack.stamp, &inspection->pack_path))
        inspection->known.pack = earlier->pack;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) {
        const installed_dat *dat = &inspection->install.dats[i];
        if (inspection->install.files[i] && is_unchanged(&earlier->dats[i].stamp, &dat->stamp, &dat->path))
            inspection->known.dats[i] = earlier->dats[i];
    }
}

/* Valid checksums do not rule out a pack that was written wrong. */
static acp_result verify_references(const stored_pack *stored, bool *is_damaged, acp_error *error) {
    acp_error cause = {0};
    acp_pack *pack = acp_open_memory(stored->file.bytes, stored->file.size, &cause);
    acp_result result = pack ? acp_verify(pack, &cause) : cause.code;
    acp_close(pack);
    *is_damaged = result == ACP_DAMAGED;
    return result == ACP_OUT_OF_MEMORY ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
}

static acp_result read_the_unknown(pack_inspection *inspection, const inspection_request *request,
                                   progress_span *progress, acp_error *error) {
    known_files *known = &inspection->known;
    reading work = {0};
    if (!stamps_are_equal(&known->pack.stamp, &inspection->pack.stamp)) {
        stamp_settle(&inspection->pack.stamp);
        work.pack = &inspection->pack.reader;
    }
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (!stamps_are_equal(&known->dats[i].stamp, &inspection->install.dats[i].stamp))
            work.files[i] = inspection->install.files[i];

    acp_result result = read_whole_files(&work, request->thread_count, progress, error);
    if (result == ACP_OK && work.pack && !work.pack_is_damaged && request->trusts_no_stamp)
        result = verify_references(&inspection->pack, &work.pack_is_damaged, error);

    if (work.pack) known->pack = (known_pack){inspection->pack.stamp, work.pack_is_damaged};
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (work.files[i]) known->dats[i] = (known_dat){inspection->install.dats[i].stamp, work.hashes[i]};
    return install_confirm(&inspection->install, stored_pack_confirm(&inspection->pack, result, error),
                           error);
}

acp_result inspection_open(pack_inspection *inspection, const inspection_request *request,
                           const known_files *evidence, progress_span *progress, acp_error *error) {
    *inspection = (pack_inspection){0};
    known_files saved;
    acp_result result = open_files(inspection, request, &saved, error);
    if (result != ACP_OK) return result;

    if (!request->dat_directory) memcpy(inspection->known.dats, saved.dats, sizeof saved.dats);
    if (!request->trusts_no_stamp) recall(inspection, &saved);
    recall(inspection, evidence);
    if (!inspection->pack.reader.header) return ACP_OK;

    result = read_the_unknown(inspection, request, progress, error);
    if (result == ACP_OK && memcmp(&saved, &inspection->known, sizeof saved) != 0)
        stamp_file_save(&inspection->known, inspection->pack_path.text);
    return result;
}

void inspection_close(pack_inspection *inspection) {
    stored_pack_close(&inspection->pack);
    install_close(&inspection->install);
}
