/* Joins the parts of one call, each of which counts in its own unit, into progress that only rises. */
#ifndef BAKER_SCHEDULE_PROGRESS_H
#define BAKER_SCHEDULE_PROGRESS_H

#include "acbake.h"

/* Start with `caller` set and the rest zeroed. */
typedef struct progress_span {
    acb_observer caller;
    uint64_t start, end, reached;
    uint32_t left_out_count;
} progress_span;

/* Starts a part that is expected to take this share of what remains. */
void span_begin_part(progress_span *span, uint32_t percent);

/* Reports on that part, and gives ACP_CANCELLED if the caller asks. A total of 0 reports no advance. */
acp_result span_report(progress_span *span, const char *phase, uint64_t completed, uint64_t total,
                       acp_error *error);

/* The same, for a part that takes an observer. */
acb_observer span_observer(progress_span *span);

#endif
