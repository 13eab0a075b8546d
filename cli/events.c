#include "cli/events.h"

#include "acpack.h"
#include "cli/console.h"
#include "cli/json.h"

#include <math.h>
#include <time.h>
#include <uv.h>

static json_t *json_now(void) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    time_t seconds = (time_t)now.tv_sec;
    char text[32] = "";
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime(&seconds));
    return json_sprintf("%s.%03dZ", text, (int)(now.tv_usec / 1000));
}

static void emit(const char *name, json_t *fields) {
    json_t *event = json_pack("{s:i, s:s, s:o}", "v", 1, "e", name, "t", json_now());
    if (json_object_update_new(event, fields) != 0) console_fail(UV_ENOMEM);
    print_json(event);
    console_flush();
}

static double to_milliseconds(double seconds) {
    return round(seconds * 1000) / 1000;
}

void emit_started(const char *output_path) {
    emit("started",
         json_pack("{s:i, s:o}", "bakeToolVersion", (int)acp_recipe(), "outputPath", json_text(output_path)));
}

void emit_progress(const acb_progress *progress, double elapsed_seconds, double remaining_seconds) {
    emit("progress", json_pack("{s:s, s:I, s:I, s:I, s:f, s:f}",                   //
                               "phase", progress->phase,                           //
                               "completed", (json_int_t)progress->completed,       //
                               "total", (json_int_t)progress->total,               //
                               "failures", (json_int_t)progress->left_out_count,   //
                               "elapsedSeconds", to_milliseconds(elapsed_seconds), //
                               "etaSeconds", to_milliseconds(remaining_seconds)));
}

void emit_completed(const acb_report *report) {
    emit("completed", json_pack("{s:i, s:I, s:I, s:I}",                         //
                                "bakeToolVersion", (int)acp_recipe(),           //
                                "outputBytes", (json_int_t)report->output_size, //
                                "failures", (json_int_t)report->left_out_count, //
                                "problems", (json_int_t)report->problem_count));
}

void emit_error(const char *message) {
    emit("error", json_pack("{s:o}", "message", json_text(message)));
}
