#include "cli/output/progress.h"

#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum { NANOSECONDS_BETWEEN_UPDATES = 100 * 1000 * 1000 };

static const char full_bar[] = "########################################";
static const char empty_bar[] = "........................................";

/* The columns that the words and figures round the bar take. */
enum { LABEL_COLUMNS = 34, WIDEST_BAR = sizeof full_bar - 1 };

/* ---- Events. Their names are those of OpenAC's baker, so that its launcher can read them. ---- */

static void begin_event(const char *name) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    time_t seconds = (time_t)now.tv_sec;
    char text[48];
    size_t length = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime(&seconds));
    snprintf(text + length, sizeof text - length, ".%03dZ", (int)(now.tv_usec / 1000));
    begin_line();
    put_integer("v", 1);
    put_word("e", name);
    put_word("t", text);
}

static void end_event(void) {
    end_line();
    console_flush();
}

static void put_seconds(const char *key, double seconds) {
    put_float(key, (float)(round(seconds * 1000) / 1000));
}

void emit_started(const char *output_path) {
    begin_event("started");
    put_integer("bakeToolVersion", acp_recipe());
    put_text("outputPath", output_path);
    end_event();
}

static void emit_progress(const acb_progress *report, double elapsed, double remaining) {
    begin_event("progress");
    put_word("phase", report->phase);
    put_integer("completed", (int64_t)report->completed);
    put_integer("total", (int64_t)report->total);
    put_integer("failures", report->left_out_count);
    put_seconds("elapsedSeconds", elapsed);
    put_seconds("etaSeconds", remaining);
    end_event();
}

static void emit_completed(const acb_report *report, const acb_art *art) {
    begin_event("completed");
    put_integer("bakeToolVersion", acp_recipe());
    put_integer("outputBytes", (int64_t)report->output_size);
    put_integer("failures", report->left_out_count);
    put_integer("problems", report->problem_count);
    if (art) {
        put_integer("lowResTextures", art->low_res_count);
        put_bool("noHighres", art->declines_highres);
    }
    end_event();
}

void emit_error(const char *message) {
    begin_event("error");
    put_text("message", message);
    end_event();
}

/* ---- Watching ---- */

static double elapsed_seconds(const progress *watch) {
    return (double)(uv_hrtime() - watch->started_at) / 1e9;
}

/* The last column stays empty, because some terminals wrap as soon as it is written. */
static int line_columns(const progress *watch) {
    return watch->columns > LABEL_COLUMNS + WIDEST_BAR ? LABEL_COLUMNS + WIDEST_BAR : watch->columns - 1;
}

static void draw_bar(progress *watch, const char *phase, double fraction, double remaining_seconds) {
    int columns = line_columns(watch);
    int width = columns > LABEL_COLUMNS ? columns - LABEL_COLUMNS : 0;
    int filled = (int)(fraction * width);
    char estimate[32] = "", line[2 * WIDEST_BAR + 2 * sizeof estimate + LABEL_COLUMNS];
    if (remaining_seconds >= 0.5) snprintf(estimate, sizeof estimate, "%.0f s left", remaining_seconds);
    snprintf(line, sizeof line, "%-12.12s %3d%% [%.*s%.*s] %s", phase, (int)(fraction * 100), filled,
             full_bar, width - filled, empty_bar, estimate);
    fprintf(stderr, "\r%-*.*s", columns, columns, line);
    fflush(stderr);
    watch->bar_is_shown = true;
}

static void erase_bar(progress *watch) {
    /* A cancelled run has the terminal's echo of Ctrl-C after the bar. */
    if (watch->bar_is_shown) fprintf(stderr, "\r%*s\r", watch->columns - 1, "");
    watch->bar_is_shown = false;
}

static void show(progress *watch, const acb_progress *report) {
    double elapsed = elapsed_seconds(watch);
    double fraction = report->total ? (double)report->completed / (double)report->total : 0;
    double remaining = fraction > 0 ? elapsed * (1 - fraction) / fraction : 0;
    if (watch->emits_events) emit_progress(report, elapsed, remaining);
    if (watch->columns) draw_bar(watch, report->phase, fraction, remaining);
}

static int32_t on_progress(void *user, const acb_progress *report) {
    progress *watch = user;
    uint64_t now = uv_hrtime();
    bool is_new_phase = strncmp(report->phase, watch->shown_phase, sizeof watch->shown_phase - 1) != 0;
    if (is_new_phase || now - watch->shown_at >= NANOSECONDS_BETWEEN_UPDATES) {
        watch->shown_at = now;
        snprintf(watch->shown_phase, sizeof watch->shown_phase, "%s", report->phase);
        show(watch, report);
    }
    return noted_signal() || console_failure();
}

static void on_problem(void *user, const acp_problem *problem) {
    erase_bar(user);
    say("problem: %s", describe_problem(problem).text);
}

acb_observer progress_begin(progress *watch, bool emits_events) {
    *watch = (progress){.emits_events = emits_events, .started_at = uv_hrtime()};
    if (!watch->emits_events) watch->columns = terminal_columns();
    defer_signals();
    return (acb_observer){on_progress, on_problem, watch};
}

int progress_end(progress *watch, acp_result result) {
    erase_bar(watch);
    if (result == ACP_OK) return EXIT_DONE;
    return noted_signal() ? EXIT_SIGNAL_BASE + noted_signal() : EXIT_FAILED;
}

void progress_conclude(const progress *watch, const char *verb, const char *path, const acb_report *report) {
    acb_art art;
    bool knows_art = acb_get_art(path, &art, NULL) == ACP_OK;
    if (watch->emits_events) {
        emit_completed(report, knows_art ? &art : NULL);
        return;
    }
    print("%s %s (%s, %s) in %.2f s", verb, path, describe_size(report->output_size).text,
          describe_problem_count(report->problem_count, report->left_out_count).text, elapsed_seconds(watch));
    if (art.low_res_count) print("; %s", describe_art(&art).text);
    print("\n");
}
