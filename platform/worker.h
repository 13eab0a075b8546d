/* A thread that sleeps until it is woken, for the loader, which has no libuv. */
#ifndef PLATFORM_WORKER_H
#define PLATFORM_WORKER_H

#include <stdbool.h>

typedef struct worker worker;

/* NULL if the system refuses. The thread takes none of the signals that are sent to the process. */
worker *worker_start(void (*work)(void *context), void *context);

/* Has `work` run once more, from its start. It does not wait for a run that is under way. */
void worker_wake(worker *self);

/* True in a forked child, which has a copy of the worker but no thread. It can only be stopped there. */
bool worker_is_inherited(const worker *self);

/* Waits for a run that is under way, and releases the worker. */
void worker_stop(worker *self);

#endif
