/* One bake from files to a file. */
#include "baker/bake.h"

#include "acbake.h"
#include "baker/extract/stages.h"
#include "baker/schedule/thread_pool.h"
#include "format/error.h"

#include <string.h>

/* A pack has about a third of the bytes of its DATs. Asking for far less turns away only a bake that has
 * no chance; one that runs out of space later fails just as safely. */
enum { DAT_BYTES_PER_LEAST_PACK_BYTE = 8 };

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

acp_result bake_job_run(const bake_job *job, pack_output *output, acb_report *report, acp_error *error) {
    const game_install *install = job->install;
    acp_result result = output_start(output, install, least_pack_size(install), error);
    if (result != ACP_OK) return result;

    uint64_t hashes[ACP_DAT_COUNT];
    content_request request = {
        .known_hashes = recall_hashes(job, hashes) ? hashes : NULL,
        .previous = job->previous && job->previous->reader.header ? &job->previous->reader : NULL,
        .thread_count = job->thread_count,
        .strict = job->strict,
        .observer = span_observer(output->progress),
    };
    memcpy(request.files, install->files, sizeof request.files);
    span_begin_part(output->progress, 100);
    acp_source sources[ACP_DAT_COUNT] = {0};
    result = install_confirm(install, content_bake(&request, output->sink, sources, report, error), error);
    if (job->previous) stored_pack_close(job->previous);
    if (result != ACP_OK) return result;

    known_dat dats[ACP_DAT_COUNT];
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        dats[i] = (known_dat){install->dats[i].stamp, sources[i].hash};
    return output_commit(output, dats, error);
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
    if (result == ACP_OK) result = install_open(&install, options->dat_directory, error);
    if (result == ACP_OK) result = bake_install(&install, options, &made, error);
    install_close(&install);
    if (report) *report = made;
    return result;
}
