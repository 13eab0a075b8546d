/* The commands that make a pack and keep it current. */
#include "acmigrate.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "files/stamp.h"

static const parameter dat_dir_option = {"dat-dir", "DIR",
                                         .help = "the directory of client_portal.dat and client_cell_1.dat"};
static const parameter out_option = {"out", "PACK", "the pack to write", .flags = REQUIRED};
static const parameter copy_option = {"out", "NEW",
                                      .help = "write the current pack here, and leave PACK as it is"};
static const parameter strict_option = {"strict",
                                        .help = "fail, and write nothing, if any record has a problem"};
static const parameter force_option = {"force", .help = "replace a file that is not a pack, or a newer pack"};
static const parameter verify_option = {"verify", .help = "check every byte, whatever the stamp says"};

const char *output_pack(const arguments *given) {
    const char *path = given_text(given, is_given(given, &out_option) ? &out_option : &copy_option);
    return path ? path : given->pack ? given->pack : "";
}

/* ---- bake ---- */

/* An existing pack may come from a custom server's DATs, and a search would turn it back into retail. */
static int find_dats(const char *output_path, acb_path *found, acp_error *error) {
    file_stamp stamp;
    if (stamp_of_path(&stamp, output_path) == 0)
        return MISUSE(error, "%s exists, so say with --dat-dir which DAT files are to replace it",
                      output_path);
    if (acb_find_dat_directory(found, error) != ACP_OK) return EXIT_FAILED;
    say("using the DAT files in %s", found->text);
    return EXIT_DONE;
}

static int run_bake(const arguments *given, acp_error *error) {
    const char *dats = given_text(given, &dat_dir_option), *out = output_pack(given);
    acb_path found;
    int status = dats ? EXIT_DONE : find_dats(out, &found, error);
    if (status) return status;

    progress watch;
    acb_bake_options options = {
        .dat_directory = dats ? dats : found.text,
        .output_path = out,
        .thread_count = given_number(given, &threads_option),
        .flags = (is_given(given, &strict_option) ? ACB_BAKE_STRICT : 0u) |
                 (is_given(given, &force_option) ? ACB_BAKE_FORCE : 0u),
        .observer = progress_begin(&watch, is_given(given, &progress_json_option)),
    };
    acb_report report;
    status = progress_end(&watch, acb_bake(&options, &report, error));
    if (!status) progress_conclude(&watch, "Baked", out, &report);
    return status;
}

const command bake_command = {
    .name = "bake",
    .summary = "Bake the game's DAT files into a pack",
    .details = "An existing pack is replaced only once the new one is whole. If PACK does not exist\n"
               "yet, --dat-dir may be left out: then ACBAKE_DAT_DIR and the game's usual places\n"
               "are tried.",
    .takes = {&dat_dir_option, &out_option, &threads_option, &progress_json_option, &strict_option,
              &force_option},
    .run = run_bake,
};

/* ---- status and update ---- */

static const char *const outcomes[] = {
    [ACB_ACTION_NONE] = "Copied",       [ACB_ACTION_BAKE] = "Baked",      [ACB_ACTION_MIGRATE] = "Migrated",
    [ACB_ACTION_REFRESH] = "Refreshed", [ACB_ACTION_REPAIR] = "Repaired",
};

static acb_update_options update_options(const arguments *given, progress *watch) {
    return (acb_update_options){
        .pack_path = given->pack,
        .dat_directory = given_text(given, &dat_dir_option),
        .output_path = given_text(given, &copy_option),
        .thread_count = given_number(given, &threads_option),
        .flags = is_given(given, &verify_option) ? ACB_UPDATE_VERIFY : 0,
        .observer = progress_begin(watch, is_given(given, &progress_json_option)),
    };
}

static void print_plan(const acb_plan *plan, const arguments *given) {
    print("%s: %s\n", plan->action == ACB_ACTION_NONE ? "current" : acb_action_name(plan->action),
          plan->reason);
    if (plan->action != ACB_ACTION_NONE)
        print("Run `acbake update`%s.\n",
              plan->needs_dats && !given_text(given, &dat_dir_option) ? " with --dat-dir" : "");
}

static void print_plan_as_json(const acb_plan *plan) {
    begin_line();
    put_word("action", acb_action_name(plan->action));
    put_text("reason", plan->reason);
    put_bool("needs_dats", plan->needs_dats);
    end_line();
}

static int run_status(const arguments *given, acp_error *error) {
    progress watch;
    acb_update_options options = update_options(given, &watch);
    acb_plan plan;
    int status = progress_end(&watch, acb_plan_update(&options, &plan, error));
    if (status) return status;

    if (is_given(given, &json_option))
        print_plan_as_json(&plan);
    else
        print_plan(&plan, given);
    return plan.action == ACB_ACTION_NONE ? EXIT_DONE : EXIT_HAS_WORK;
}

static bool are_one_file(const char *first, const char *second) {
    file_stamp a, b;
    stamp_of_path(&a, first);
    stamp_of_path(&b, second);
    return stamps_are_of_one_file(&a, &b);
}

static int run_update(const arguments *given, acp_error *error) {
    progress watch;
    acb_update_options options = update_options(given, &watch);
    acb_plan plan;
    acb_report report;
    int status = progress_end(&watch, acb_update(&options, &plan, &report, error));
    if (status) return status;

    if (plan.action != ACB_ACTION_NONE || !options.dat_directory) say("reason: %s", plan.reason);
    bool wrote = plan.action != ACB_ACTION_NONE || !are_one_file(given->pack, output_pack(given));
    progress_conclude(&watch, wrote ? outcomes[plan.action] : "Kept the current pack", output_pack(given),
                      &report);
    return EXIT_DONE;
}

const command status_command = {
    .name = "status",
    .summary = "Say what update would do, and why",
    .details = "Exits with 0 if the pack is current and 3 if there is work to do. Without --dat-dir,\n"
               "the pack is judged alone.",
    .takes = {&dat_dir_option, &pack_operand, &verify_option, &json_option},
    .run = run_status,
};

const command update_command = {
    .name = "update",
    .summary = "Do the least work that makes a pack current",
    .details = "Bakes a missing pack, migrates an older one, refreshes one whose DATs have changed,\n"
               "and repairs a damaged one. Only a migration works without --dat-dir. With --out,\n"
               "the result goes to NEW and PACK is left as it is.",
    .takes = {&dat_dir_option, &pack_operand, &copy_option, &threads_option, &progress_json_option,
              &verify_option},
    .run = run_update,
};
