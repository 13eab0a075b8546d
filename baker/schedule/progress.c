#include "baker/schedule/progress.h"

#include "format/error.h"

#include <stddef.h>

enum { WHOLE = 1000000 };

void span_begin_part(progress_span *span, uint32_t percent) {
    span->start = span->reached;
    span->end = span->start + (WHOLE - span->start) * percent / 100;
}

acp_result span_report(progress_span *span, const char *phase, uint64_t completed, uint64_t total,
                       acp_error *error) {
    double fraction = total ? (double)completed / (double)total : 0;
    uint64_t position = span->start + (uint64_t)(fraction * (double)(span->end - span->start));
    if (position > span->reached) span->reached = position < span->end ? position : span->end;

    acb_progress progress = {phase, span->reached, WHOLE, span->left_out_count};
    if (span->caller.on_progress && span->caller.on_progress(span->caller.user, &progress))
        return FAIL(error, ACP_CANCELLED, "cancelled; nothing was changed");
    return ACP_OK;
}

static int32_t forward_progress(void *user, const acb_progress *part) {
    progress_span *span = user;
    span->left_out_count = part->left_out_count;
    return span_report(span, part->phase, part->completed, part->total, NULL) != ACP_OK;
}

static void forward_problem(void *user, const acp_problem *problem) {
    const acb_observer *caller = &((progress_span *)user)->caller;
    if (caller->on_problem) caller->on_problem(caller->user, problem);
}

acb_observer span_observer(progress_span *span) {
    return (acb_observer){forward_progress, forward_problem, span};
}
