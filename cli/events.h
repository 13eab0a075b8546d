/* The lines of --progress-json. Their names are those of OpenAC's baker, so that its launcher can read them.
 */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "acbake.h"

void emit_started(const char *output_path);
void emit_progress(const acb_progress *progress, double elapsed_seconds, double remaining_seconds);
void emit_completed(const acb_report *report);
void emit_error(const char *message);

#endif
