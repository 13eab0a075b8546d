/* Watches a long call: draws a bar on a terminal, emits events, prints problems, and cancels on a signal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "acbake.h"
#include "cli/arguments.h"

typedef struct progress {
    bool emits_events;
    bool bar_is_shown;
    int columns;                   /* of the terminal; 0 when there is none */
    uint64_t started_at, shown_at; /* in nanoseconds */
    char shown_phase[32];
} progress;

acb_observer progress_begin(progress *watch, const arguments *given);

/* Takes the bar away, and gives the exit status for the call's result. */
int progress_end(progress *watch, acp_result result);

/* Reports a pack that is now current, after a verb such as "Baked". */
void progress_conclude(const progress *watch, const char *verb, const char *path, const acb_report *report);

#endif
