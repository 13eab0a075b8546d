/* Watches a long call: draws a bar on a terminal, emits events, prints problems, and cancels on a signal. */
#ifndef CLI_OUTPUT_PROGRESS_H
#define CLI_OUTPUT_PROGRESS_H

#include "acbake.h"

#include <stdbool.h>

typedef struct progress {
    bool emits_events;
    bool bar_is_shown;
    int columns;                   /* of the terminal; 0 when there is none */
    uint64_t started_at, shown_at; /* in nanoseconds */
    char shown_phase[32];
} progress;

acb_observer progress_begin(progress *watch, bool emits_events);

/* Takes the bar away, and gives the exit status for the call's result. */
int progress_end(progress *watch, acp_result result);

/* Reports a pack that is now current, after a verb such as "Baked". */
void progress_conclude(const progress *watch, const char *verb, const char *path, const acb_report *report);

/* The first line of --progress-json, and the last of a run that fails. */
void emit_started(const char *output_path);
void emit_error(const char *message);

#endif
