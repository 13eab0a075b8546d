#include "cli/commands.h"
#include "cli/console.h"
#include "cli/failure.h"
#include "cli/files.h"
#include "cli/progress.h"

/* An existing pack may come from a custom server's DATs, and a search would turn it back into retail. */
static int find_dats(const char *output_path, acb_path *found, acp_error *error) {
    uv_stat_t facts;
    if (stat_file(output_path, &facts) == 0)
        return MISUSE(error, "%s exists, so say with --dat-dir which DAT files are to replace it",
                      output_path);
    if (acb_find_dat_directory(found, error) != ACP_OK) return EXIT_FAILED;
    say("using the DAT files in %s", found->text);
    return EXIT_DONE;
}

int run_bake(const arguments *given, acp_error *error) {
    acb_path found;
    int status = given->dat_directory ? EXIT_DONE : find_dats(given->out, &found, error);
    if (status) return status;

    progress watch;
    acb_bake_options options = {
        .dat_directory = given->dat_directory ? given->dat_directory : found.text,
        .output_path = given->out,
        .thread_count = given->thread_count,
        .flags = (has_option(given, OPTION_STRICT) ? ACB_BAKE_STRICT : 0u) |
                 (has_option(given, OPTION_FORCE) ? ACB_BAKE_FORCE : 0u),
        .observer = progress_begin(&watch, given),
    };
    acb_report report;
    status = progress_end(&watch, acb_bake(&options, &report, error));
    if (!status) progress_conclude(&watch, "Baked", given->out, &report);
    return status;
}
