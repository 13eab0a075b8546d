#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "cli/output/words.h"

#include <inttypes.h>

static const parameter dat_dir_option = {
    "dat-dir", "DIR", "the directory of client_portal.dat and client_cell_1.dat", .flags = REQUIRED};

static void print_iterations(const acb_scan_report *report) {
    print("Iterations:");
    for (int dat = 0; dat < ACP_DAT_COUNT; dat++)
        print("%s %s %" PRId32, dat ? "," : "", dat_names[dat], report->iterations[dat]);
    print(" (%s)\n\n", report->has_retail_iterations ? "those of the end of retail" : "not retail's");
}

static void print_totals(const acb_scan_report *report) {
    print("%-36s %12s%s\n", "", "found", report->has_retail_iterations ? "       retail" : "");
    for (uint32_t i = 0; i < report->total_count; i++) {
        const acb_scan_total *total = &report->totals[i];
        print("%-36s %12" PRIu64, total->name, total->found);
        if (report->has_retail_iterations && total->retail)
            print(" %12" PRIu64 "%s", total->retail, total->found == total->retail ? "" : "  differs");
        print("\n");
    }
}

static void print_report(const acb_scan_report *report) {
    print_iterations(report);
    print_totals(report);
    if (report->damaged_count || report->surplus_count) return;
    print("\nEvery record parsed, with no bytes left over.\n");
    if (report->has_retail_iterations)
        print("A bake of the retail files reports two problems, which do no harm: setups 0x02001C4F and\n"
              "0x02001C50 name parts that do not exist.\n");
}

static void put_report(const acb_scan_report *report) {
    begin_line();
    begin_object("iterations");
    for (int dat = 0; dat < ACP_DAT_COUNT; dat++) put_integer(dat_names[dat], report->iterations[dat]);
    end_object();
    put_bool("retail_iterations", report->has_retail_iterations);
    put_integer("damaged", report->damaged_count);
    put_integer("with_bytes_left_over", report->surplus_count);
    begin_array("totals");
    for (const acb_scan_total *total = report->totals; total < report->totals + report->total_count;
         total++) {
        begin_object(NULL);
        put_text("name", total->name);
        put_integer("found", (int64_t)total->found);
        if (report->has_retail_iterations && total->retail) put_integer("retail", (int64_t)total->retail);
        end_object();
    }
    end_array();
    end_line();
}

static int run_scan(const arguments *given, acp_error *error) {
    progress watch;
    acb_scan_options options = {given_text(given, &dat_dir_option), given_number(given, &threads_option),
                                progress_begin(&watch, false)};
    acb_scan_report report;
    int status = progress_end(&watch, acb_scan(&options, &report, error));
    if (status) return status;

    (is_given(given, &json_option) ? put_report : print_report)(&report);
    if (report.damaged_count || report.surplus_count)
        return FAILURE(error,
                       "%s: %" PRIu32 " damaged record%s, and %" PRIu32 " with bytes left over; "
                       "if these are the game's own files, please report the ids above",
                       given_text(given, &dat_dir_option), report.damaged_count, plural(report.damaged_count),
                       report.surplus_count);
    return EXIT_DONE;
}

const command scan_command = {
    .name = "scan",
    .summary = "Parse the DAT files, write nothing, and print totals",
    .details = "Exits with 1 if any record is damaged or has bytes left over. For the end-of-retail\n"
               "files, the known totals are shown too.",
    .takes = {&dat_dir_option, &threads_option, &json_option},
    .run = run_scan,
};
