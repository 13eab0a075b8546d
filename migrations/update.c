/* The launcher's calls: inspection, plan, and write whatever the plan asks for. */
#include "baker/bake.h"
#include "format/error.h"
#include "migrations/migrate.h"

/* Reading every file takes about this share of an update that goes on to write. */
enum { INSPECTION_PERCENT = 25 };

typedef struct update_run {
    const acb_update_options *options;
    acb_plan *plan;
    progress_span progress;
    pack_inspection inspection;
    acb_report report;
} update_run;

/* Leaves the inspection open. */
static acp_result revise_plan(update_run *run, uint32_t percent, acp_error *error) {
    span_begin_part(&run->progress, percent);
    known_files evidence = plan_evidence(run->plan);
    const acb_update_options *options = run->options;
    bool declines = options->flags & ACB_UPDATE_NO_HIGHRES, wants = options->flags & ACB_UPDATE_HIGHRES;
    if (declines && wants)
        return FAIL(error, ACP_BAD_ARGUMENT, "the high-res file cannot be both used and left aside");
    inspection_request request = {options->pack_path, options->dat_directory, options->thread_count,
                                  options->flags & ACB_UPDATE_VERIFY,
                                  declines ? HIGHRES_DECLINED
                                  : wants  ? HIGHRES_WANTED
                                           : HIGHRES_AS_BEFORE};
    acp_result result = inspection_open(&run->inspection, &request, &evidence, &run->progress, error);
    if (result == ACP_OK) plan_from_inspection(run->plan, &run->inspection);
    return result;
}

static acp_result require_dats(const update_run *run, acp_error *error) {
    if (!run->plan->needs_dats || run->options->dat_directory) return ACP_OK;
    return FAIL(error, ACP_NEEDS_DATS, "cannot update %s without the DATs: %s; give their directory",
                run->options->pack_path, run->plan->reason);
}

static const char *output_path(const acb_update_options *options) {
    return options->output_path ? options->output_path : options->pack_path;
}

static bool needs_writing(const update_run *run) {
    if (run->plan->action != ACB_ACTION_NONE) return true;
    if (!run->options->output_path) return false;
    file_stamp output;
    stamp_of_path(&output, run->options->output_path);
    return !stamps_are_of_one_file(&output, &run->inspection.pack.stamp);
}

static acb_report report_on(const pack_reader *pack) {
    acb_report report = {.output_size = pack->header->file_size,
                         .problem_count = READER_COUNT(pack, SECTION_PROBLEMS, acp_problem)};
    const acp_problem *problems = reader_section(pack, SECTION_PROBLEMS);
    for (uint32_t i = 0; problems && i < report.problem_count; i++)
        report.left_out_count += problems[i].left_out != 0;
    return report;
}

static acp_result write_from_pack(update_run *run, pack_output *output, acp_error *error) {
    pack_inspection *inspection = &run->inspection;
    acp_result result = output_start(output, &inspection->install, inspection->pack.file.size, error);
    if (result != ACP_OK) return result;
    run->report = report_on(&inspection->pack.reader);
    run->progress.left_out_count = run->report.left_out_count;
    span_begin_part(&run->progress, 100);
    result = migrate_pack(&inspection->pack.reader, inspection->pack_path.text, output->sink, &run->progress,
                          &run->report.output_size, error);
    result = stored_pack_confirm(&inspection->pack, result, error);
    if (result != ACP_OK) return result;
    stored_pack_close(&inspection->pack);
    return output_commit(output, &inspection->known, error);
}

static acp_result write_from_dats(update_run *run, pack_output *output, acp_error *error) {
    acp_result result = require_dats(run, error);
    if (result != ACP_OK) return result;
    const acb_plan *plan = run->plan;
    bake_job job = {
        .install = &run->inspection.install,
        .known_dats = run->inspection.known.dats,
        .previous = &run->inspection.pack,
        /* Not from a pack that is damaged, or whose recipe may have coded them otherwise. */
        .reuses_texels =
            plan->action == ACB_ACTION_REFRESH && route_from(plan->pack_recipe) == ROUTE_WITHOUT_DATS,
        .guarded_dats =
            run->options->flags & ACB_UPDATE_ACCEPT_LOSS || route_from(plan->pack_recipe) == ROUTE_NONE
                ? 0
                : plan->changed_dats,
        .thread_count = run->options->thread_count,
    };
    run->report = (acb_report){0};
    return bake_job_run(&job, output, &run->report, error);
}

static acp_result write_pack(update_run *run, pack_output *output, acp_error *error) {
    if (!run->plan->needs_dats) {
        acp_result result = write_from_pack(run, output, error);
        if (result != ACP_DAMAGED) return result;
        /* A disk can rot under a stamp that stays the same. */
        run->inspection.known.pack.is_damaged = true;
        stamp_file_save(&run->inspection.known, run->inspection.pack_path.text);
        plan_from_inspection(run->plan, &run->inspection);
    }
    return write_from_dats(run, output, error);
}

/* Plans again under the lock, because the run that held it may have done the work. */
static acp_result lock_and_write(update_run *run, acp_error *error) {
    /* On Windows our mapping would keep that run from renaming. */
    inspection_close(&run->inspection);
    pack_output output;
    acp_result result = output_open(&output, output_path(run->options), false, &run->progress, error);
    if (result == ACP_OK) result = revise_plan(run, INSPECTION_PERCENT, error);
    if (result == ACP_OK && needs_writing(run))
        result = write_pack(run, &output, error);
    else if (result == ACP_OK)
        run->report = report_on(&run->inspection.pack.reader);
    output_close(&output);
    return result;
}

static acp_result carry_out(update_run *run, acp_error *error) {
    partial_sweep(run->inspection.pack_path.text);
    acp_result result = require_dats(run, error);
    if (result != ACP_OK) return result;
    if (needs_writing(run)) return lock_and_write(run, error);
    run->report = report_on(&run->inspection.pack.reader);
    return ACP_OK;
}

acp_result acb_plan_update(const acb_update_options *options, acb_plan *plan, acp_error *error) {
    *plan = (acb_plan){0};
    update_run run = {.options = options, .plan = plan, .progress.caller = options->observer};
    acp_result result = revise_plan(&run, 100, error);
    inspection_close(&run.inspection);
    return result;
}

acp_result acb_apply_plan(const acb_update_options *options, acb_plan *plan, acb_report *report,
                          acp_error *error) {
    update_run run = {.options = options, .plan = plan, .progress.caller = options->observer};
    acp_result result = revise_plan(&run, INSPECTION_PERCENT, error);
    if (result == ACP_OK) result = carry_out(&run, error);
    inspection_close(&run.inspection);
    if (report) *report = run.report;
    return result;
}

acp_result acb_update(const acb_update_options *options, acb_plan *plan, acb_report *report,
                      acp_error *error) {
    acb_plan made = {0};
    acp_result result = acb_apply_plan(options, &made, report, error);
    if (plan) *plan = made;
    return result;
}
