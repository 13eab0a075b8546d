/* One bake from files to a file. */
#include "baker/bake.h"

#include "acbake.h"
#include "baker/extract/stages.h"
#include "baker/output/losses.h"
#include "baker/schedule/thread_pool.h"
#include "files/io.h"
#include "format/error.h"

#include <string.h>

/* A pack has about a third of the bytes of its DATs. Asking for far less turns away only a bake that has
 * no chance; one that runs out of space later fails just as safely. */
enum { DAT_BYTES_PER_LEAST_PACK_BYTE = 8 };

enum { HASHING_PERCENT = 20 };

static uint64_t least_pack_size(const game_install *install) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) total += install->dats[i].stamp.size;
    return total / DAT_BYTES_PER_LEAST_PACK_BYTE;
}

static bool recall_hashes(const bake_job *job, uint64_t hashes[ACP_DAT_COUNT]) {
    if (!job->known_dats) return false;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) {
        if (!stamps_are_equal(&job->known_dats[i].stamp, &job->install->dats[i].stamp)) return false;
        hashes[i] = job->known_dats[i].hash;
    }
    return true;
}

static bool stamps_can_vouch(const game_install *install) {
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (install->files[i] && !stamp_can_vouch(&install->dats[i].stamp, install->dats[i].path.text))
            return false;
    return true;
}

/* Passes all on to the caller's observer, and keeps the problems. */
typedef struct bake_watch {
    acb_observer next;
    buffer problems;
} bake_watch;

static int32_t pass_progress(void *user, const acb_progress *progress) {
    const acb_observer *next = &((bake_watch *)user)->next;
    return next->on_progress(next->user, progress);
}

static void keep_problem(void *user, const acp_problem *problem) {
    bake_watch *watch = user;
    buffer_append(&watch->problems, problem, sizeof *problem);
    watch->next.on_problem(watch->next.user, problem);
}

static acp_result fill_output(const bake_job *job, const uint64_t *known_hashes, pack_output *output,
                              acp_source sources[ACP_DAT_COUNT], acb_report *report, acp_error *error) {
    const game_install *install = job->install;
    const pack_reader *previous =
        job->previous && job->previous->reader.header ? &job->previous->reader : NULL;
    bake_watch watch = {.next = span_observer(output->progress)};
    content_request request = {
        .known_hashes = known_hashes,
        .previous = job->reuses_texels ? previous : NULL,
        .thread_count = job->thread_count,
        .strict = job->strict,
        .declines_highres = install->declines_highres,
        .observer = {pass_progress, keep_problem, &watch},
    };
    memcpy(request.files, install->files, sizeof request.files);
    span_begin_part(output->progress, 100);
    acp_result result =
        install_confirm(install, content_bake(&request, output->sink, sources, report, error), error);
    if (result == ACP_OK && watch.problems.failed) result = FAIL_OUT_OF_MEMORY(error);
    if (result == ACP_OK && previous && job->guarded_dats)
        result = refuse_losses(previous, BUFFER_ITEMS(watch.problems, acp_problem),
                               BUFFER_COUNT(watch.problems, acp_problem), install, job->guarded_dats, error);
    buffer_free(&watch.problems);
    return previous ? stored_pack_confirm(job->previous, result, error) : result;
}

acp_result bake_job_run(const bake_job *job, pack_output *output, acb_report *report, acp_error *error) {
    const game_install *install = job->install;
    acp_result result = output_start(output, install, least_pack_size(install), error);
    if (result != ACP_OK) return result;

    uint64_t hashes[ACP_DAT_COUNT];
    bool has_hashes = recall_hashes(job, hashes);
    /* A patch during the bake may not show in such a stamp. With the hashes from before it, the next update
     * sees that the pack is stale. */
    if (!has_hashes && !stamps_can_vouch(install)) {
        span_begin_part(output->progress, HASHING_PERCENT);
        result = hash_dats(install, hashes, job->thread_count, output->progress, error);
        has_hashes = true;
    }
    acp_source sources[ACP_DAT_COUNT] = {0};
    if (result == ACP_OK)
        result = fill_output(job, has_hashes ? hashes : NULL, output, sources, report, error);
    if (job->previous) stored_pack_close(job->previous);
    if (result != ACP_OK) return result;

    known_files known = {.declines_highres = install->declines_highres};
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        known.dats[i] = (known_dat){install->dats[i].stamp, sources[i].hash};
    return output_commit(output, &known, error);
}

static acp_result bake_install(const game_install *install, const acb_bake_options *options,
                               acb_report *report, acp_error *error) {
    progress_span progress = {.caller = options->observer};
    bake_job job = {.install = install,
                    .thread_count = options->thread_count,
                    .strict = options->flags & ACB_BAKE_STRICT};
    pack_output output;
    acp_result result =
        output_open(&output, options->output_path, options->flags & ACB_BAKE_FORCE, &progress, error);
    if (result == ACP_OK) result = bake_job_run(&job, &output, report, error);
    output_close(&output);
    return result;
}

acp_result acb_bake(const acb_bake_options *options, acb_report *report, acp_error *error) {
    acb_report made = {0};
    game_install install = {0};
    acp_result result = check_thread_count(options->thread_count, error);
    if (result == ACP_OK)
        result = install_open_as_chosen(&install, options->dat_directory,
                                        options->flags & ACB_BAKE_NO_HIGHRES, error);
    if (result == ACP_OK) result = bake_install(&install, options, &made, error);
    install_close(&install);
    if (report) *report = made;
    return result;
}

acp_result acb_get_art(const char *pack_path, acb_art *art, acp_error *error) {
    files_prepare();
    *art = (acb_art){0};
    stored_pack pack;
    pack_notes notes;
    acp_result result = stored_pack_open(&pack, pack_path, error);
    if (result == ACP_OK && stored_pack_notes(&pack, &notes))
        *art = (acb_art){notes.low_res_count, notes.declines_highres != 0,
                         pack.reader.header->sources[ACP_DAT_HIGHRES].present != 0};
    else if (result == ACP_OK && pack.file.size == 0)
        result = FAIL(error, ACP_NOT_FOUND, "there is no pack at %s", pack_path);
    else if (result == ACP_OK && pack.reader.header && !reader_has(&pack.reader, SECTION_NOTES))
        result =
            FAIL(error, ACP_NOT_BAKED,
                 "%s does not say which images it has; an update with the DAT files adds that", pack_path);
    else if (result == ACP_OK)
        result = FAIL(error, ACP_DAMAGED, "%s is damaged; an update that verifies it repairs it", pack_path);
    stored_pack_close(&pack);
    return result;
}
