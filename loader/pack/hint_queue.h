/* Carries hints from any number of threads to the pack's own, which alone waits for the disk. */
#ifndef LOADER_PACK_HINT_QUEUE_H
#define LOADER_PACK_HINT_QUEUE_H

#include "acpack/pack.h"

#include <stdbool.h>

/* A retail dungeon needs a few hundred. */
enum { HINT_QUEUE_CAPACITY = 1 << 15 };

typedef struct hint_queue hint_queue;

/* Runs on the pack's thread, and takes hints until there are none. */
typedef void hint_follower(const acp_pack *pack, hint_queue *queue);

/* The first call in each process allocates the queue and starts the thread. NULL if that fails; the three
 * calls after this one accept NULL, since a hint may be dropped. */
hint_queue *hint_queue_of(const acp_pack *pack, hint_follower *follow);

/* A hint is any number but 0. A full queue drops it. */
void hint_queue_add(hint_queue *queue, uint64_t hint);

/* Wakes the thread for what has been added. */
void hint_queue_send(hint_queue *queue);

/* Drops the hints that wait, and ends the thread. */
void hint_queue_close(hint_queue *queue);

/* For the follower: the oldest hint, or 0 if there is none or the queue is closing. */
uint64_t hint_queue_take(hint_queue *queue);

bool hint_queue_is_closing(const hint_queue *queue);

#endif
