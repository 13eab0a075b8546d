/* The commands that make a pack and keep it current. */
#include "acmigrate.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "cli/output/saving.h"
#include "files/contents.h"
#include "files/stamp.h"
#include "frontend/packs.h"

static const parameter dat_dir_option = {"dat-dir", "DIR",
                                         .help = "the directory of client_portal.dat and client_cell_1.dat"};
static const parameter out_option = {"out", "PACK", "the pack to write", .flags = REQUIRED};
static const parameter copy_option = {"out", "NEW",
                                      .help = "write the current pack here, and leave PACK as it is"};
static const parameter strict_option = {"strict",
                                        .help = "fail, and write nothing, if any record has a problem"};
static const parameter force_option = {"force", .help = "replace a file that is not a pack, or a newer pack"};
static const parameter verify_option = {"verify", .help = "check every byte, whatever the stamp says"};
static const parameter no_highres_option = {"no-highres",
                                            .help = "leave client_highres.dat aside, in later updates too"};
static const parameter highres_option = {"highres", .help = "undo --no-highres"};
static const parameter accept_loss_option = {
    "accept-loss", .help = "go on though damaged records cost assets that the pack has"};

const char *output_pack(const arguments *given) {
    const char *path = given_text(given, is_given(given, &out_option) ? &out_option : &copy_option);
    return path ? path : given->pack ? given->pack : "";
}

static uint32_t flag_for(const arguments *given, const parameter *option, uint32_t flag) {
    return is_given(given, option) ? flag : 0;
}

/* The library's messages reach players, so the flags that follow them are named here. */
static void advise_on_force(const char *pack_path, acp_error *error) {
    file_path target;
    if ((error->code == ACP_NOT_A_PACK || error->code == ACP_NEWER_PACK) &&
        file_path_follow(&target, pack_path, NULL) == ACP_OK && contents_of(target.text) != CONTENTS_DAT)
        add_advice(error, " (`acbake bake --force`)");
}

/* ---- bake ---- */

/* An existing pack may come from a custom server's DATs, and a search would turn it back into retail. */
static int find_dats(const char *output_path, acb_path *found, acp_error *error) {
    file_stamp stamp;
    if (stamp_of_path(&stamp, output_path) == 0)
        return MISUSE(error, "%s exists, so say with --dat-dir which DAT files are to replace it",
                      output_path);
    if (acb_find_dat_directory(found, error) != ACP_OK) {
        add_advice(error, "; --dat-dir takes any directory");
        return EXIT_FAILED;
    }
    say("using the DAT files in %s", found->text);
    return EXIT_DONE;
}

static int run_bake(const arguments *given, acp_error *error) {
    const char *dats = given_text(given, &dat_dir_option), *out = output_pack(given);
    acb_path found;
    int status = check_destination(out, OUTPUT_PACK, error);
    if (!status && !dats) status = find_dats(out, &found, error);
    if (status) return status;

    progress watch;
    acb_bake_options options = {
        .dat_directory = dats ? dats : found.text,
        .output_path = out,
        .thread_count = given_number(given, &threads_option),
        .flags = flag_for(given, &strict_option, ACB_BAKE_STRICT) |
                 flag_for(given, &force_option, ACB_BAKE_FORCE) |
                 flag_for(given, &no_highres_option, ACB_BAKE_NO_HIGHRES),
        .observer = progress_begin(&watch, is_given(given, &progress_json_option)),
    };
    acb_report report;
    status = progress_end(&watch, acb_bake(&options, &report, error));
    if (status)
        advise_on_force(out, error);
    else
        progress_conclude(&watch, "Baked", out, &report);
    return status;
}

const command bake_command = {
    .name = "bake",
    .summary = "Bake the game's DAT files into a pack",
    .details = "An existing pack is replaced only once the new one is whole. If PACK does not exist\n"
               "yet, --dat-dir may be left out: then ACBAKE_DAT_DIR and the game's usual places\n"
               "are tried.",
    .takes = {&dat_dir_option, &out_option, &threads_option, &progress_json_option, &strict_option,
              &force_option, &no_highres_option},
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
        .flags = flag_for(given, &verify_option, ACB_UPDATE_VERIFY) |
                 flag_for(given, &accept_loss_option, ACB_UPDATE_ACCEPT_LOSS) |
                 flag_for(given, &no_highres_option, ACB_UPDATE_NO_HIGHRES) |
                 flag_for(given, &highres_option, ACB_UPDATE_HIGHRES),
        .observer = progress_begin(watch, is_given(given, &progress_json_option)),
    };
}

static int check_update_usage(const arguments *given, acp_error *error) {
    if (is_given(given, &no_highres_option) && is_given(given, &highres_option))
        return MISUSE(error, "give --highres or --no-highres, not both");
    return check_destination(output_pack(given), OUTPUT_PACK, error);
}

static int advise_on_update(int status, const arguments *given, acp_error *error) {
    if (error->code == ACP_NEEDS_DATS) add_advice(error, " with --dat-dir");
    if (error->code == ACP_HAS_PROBLEMS) add_advice(error, ", or go on with --accept-loss");
    advise_on_force(output_pack(given), error);
    return status;
}

/* The command is the one that was given, with `update` for `status`. */
static void print_plan(const acb_plan *plan, const arguments *given) {
    print("%s: %s\n", plan->action == ACB_ACTION_NONE ? "current" : acb_action_name(plan->action),
          plan->reason);
    if (plan->action == ACB_ACTION_NONE) return;
    const char *dats = given_text(given, &dat_dir_option);
    print("Run `acbake update");
    if (dats || plan->needs_dats) print(" --dat-dir %s", dats ? quote_path(dats).text : "DIR");
    for (const argument *each = given->items; each < given->items + given->count; each++)
        if (!each->of->value) print(" --%s", each->of->name);
    print(" %s`%s.\n", quote_path(given->pack).text,
          !dats && plan->needs_dats ? ", where DIR holds the game's DAT files" : "");
}

static void print_plan_as_json(const acb_plan *plan) {
    begin_line();
    put_word("action", acb_action_name(plan->action));
    put_text("reason", plan->reason);
    put_bool("needs_dats", plan->needs_dats);
    end_line();
}

static int run_status(const arguments *given, acp_error *error) {
    watch_pack(given->pack);
    int status = check_update_usage(given, error);
    if (status) return status;
    progress watch;
    acb_update_options options = update_options(given, &watch);
    acb_plan plan;
    status = progress_end(&watch, acb_plan_update(&options, &plan, error));
    if (status) return advise_on_update(status, given, error);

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
    int status = check_update_usage(given, error);
    if (status) return status;
    progress watch;
    acb_update_options options = update_options(given, &watch);
    acb_plan plan;
    acb_report report;
    status = progress_end(&watch, acb_update(&options, &plan, &report, error));
    if (status) return advise_on_update(status, given, error);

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
    .takes = {&dat_dir_option, &pack_operand, &verify_option, &no_highres_option, &highres_option,
              &json_option},
    .run = run_status,
};

const command update_command = {
    .name = "update",
    .summary = "Do the least work that makes a pack current",
    .details = "Bakes a missing pack, migrates an older one, refreshes one whose DATs have changed,\n"
               "and repairs a damaged one. Only a migration works without --dat-dir. With --out,\n"
               "the result goes to NEW and PACK is left as it is. An update fails, and keeps the pack,\n"
               "if damaged records would cost assets that the pack has.",
    .takes = {&dat_dir_option, &pack_operand, &copy_option, &threads_option, &progress_json_option,
              &verify_option, &no_highres_option, &highres_option, &accept_loss_option},
    .run = run_update,
};
