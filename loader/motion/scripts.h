/* An object's scripts: a queue in which they play one after another, and those that wait to join it. */
#ifndef LOADER_MOTION_SCRIPTS_H
#define LOADER_MOTION_SCRIPTS_H

#include "acpack/effects.h"

#include <stdbool.h>

typedef struct held_script {
    acp_script script;
    double start_time; /* in a pause: when that ends */
    uint32_t next_hook;
} held_script;

/* Zeroed is empty. */
typedef struct script_queue {
    held_script scripts[ACP_MAX_SCRIPTS]; /* the queue, then those in a pause by their time */
    uint32_t queued_count, count;
} script_queue;

/* A hook's time, a length or a pause, as it plays. */
static inline double never_negative(double seconds) {
    return seconds > 0 ? seconds : 0;
}

/* Holds a script in a pause until `time`. One that the pack lacks, or that finds no room, is ignored. */
acp_result hold_script(script_queue *queue, const acp_pack *pack, uint32_t id, double time);

/* Queues the scripts whose pause is over by `end`, to start no sooner than `start`. */
void end_pauses(script_queue *queue, double start, double end);

/* Takes the next hook that is due by `end`, with its time. False if there is none. */
bool take_due_hook(script_queue *queue, double end, acp_fired_hook *due, double *time);

#endif
