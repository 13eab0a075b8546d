/* The public calls: they open the files, and leave what is in them to baker/content.h. */
#include "acbake.h"

#include "baker/bake_job.h"
#include "baker/content.h"
#include "baker/pool.h"

#include <string.h>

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

acp_result acb_scan(const acb_scan_options *options, acb_scan_report *report, acp_error *error) {
    *report = (acb_scan_report){0};
    game_install install = {0};
    acp_result result = check_thread_count(options->thread_count, error);
    if (result == ACP_OK) result = install_open(&install, options->dat_directory, error);
    if (result == ACP_OK) {
        content_request request = {.thread_count = options->thread_count, .observer = options->observer};
        memcpy(request.files, install.files, sizeof request.files);
        result = install_confirm(&install, content_scan(&request, report, error), error);
    }
    install_close(&install);
    return result;
}
