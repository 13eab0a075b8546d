/* status and update. */
#include "acmigrate.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/failure.h"
#include "cli/files.h"
#include "cli/json.h"
#include "cli/progress.h"

static const char *const outcomes[] = {
    [ACB_ACTION_NONE] = "Copied",       [ACB_ACTION_BAKE] = "Baked",      [ACB_ACTION_MIGRATE] = "Migrated",
    [ACB_ACTION_REFRESH] = "Refreshed", [ACB_ACTION_REPAIR] = "Repaired",
};

static acb_update_options update_options(const arguments *given, progress *watch) {
    return (acb_update_options){
        .pack_path = given->pack,
        .dat_directory = given->dat_directory,
        .output_path = given->out,
        .thread_count = given->thread_count,
        .flags = has_option(given, OPTION_VERIFY) ? ACB_UPDATE_VERIFY : 0,
        .observer = progress_begin(watch, given),
    };
}

static void print_plan(const acb_plan *plan, const arguments *given) {
    print("%s: %s\n", plan->action == ACB_ACTION_NONE ? "current" : acb_action_name(plan->action),
          plan->reason);
    if (plan->action != ACB_ACTION_NONE)
        print("Run `acbake update`%s.\n", plan->needs_dats && !given->dat_directory ? " with --dat-dir" : "");
}

int run_status(const arguments *given, acp_error *error) {
    progress watch;
    acb_update_options options = update_options(given, &watch);
    acb_plan plan;
    int status = progress_end(&watch, acb_plan_update(&options, &plan, error));
    if (status) return status;

    if (has_option(given, OPTION_JSON))
        print_json(json_pack("{s:s, s:o, s:b}", "action", acb_action_name(plan.action), "reason",
                             json_text(plan.reason), "needs_dats", plan.needs_dats != 0));
    else
        print_plan(&plan, given);
    return plan.action == ACB_ACTION_NONE ? EXIT_DONE : EXIT_HAS_WORK;
}

static bool are_one_file(const char *first, const char *second) {
    uv_stat_t a, b;
    return stat_file(first, &a) == 0 && stat_file(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

int run_update(const arguments *given, acp_error *error) {
    progress watch;
    acb_update_options options = update_options(given, &watch);
    acb_plan plan;
    acb_report report;
    int status = progress_end(&watch, acb_update(&options, &plan, &report, error));
    if (status) return status;

    if (plan.action != ACB_ACTION_NONE) say("reason: %s", plan.reason);
    bool wrote = plan.action != ACB_ACTION_NONE || (given->out && !are_one_file(given->pack, given->out));
    progress_conclude(&watch, wrote ? outcomes[plan.action] : "Kept the current pack",
                      given->out ? given->out : given->pack, &report);
    return EXIT_DONE;
}
