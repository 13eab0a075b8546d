/* A thread that sleeps until it is woken, for the loader, which has no libuv. */
#ifndef PLATFORM_SLEEPER_H
#define PLATFORM_SLEEPER_H

#include <stdbool.h>

typedef struct sleeper sleeper;

/* NULL if the system refuses. The thread takes none of the signals that are sent to the process. */
sleeper *sleeper_start(void (*work)(void *context), void *context);

/* Has `work` run once more, from its start. It does not wait for a run that is under way. */
void sleeper_wake(sleeper *self);

/* True in a forked child, which has a copy of the sleeper but no thread. It can only be stopped there. */
bool sleeper_is_inherited(const sleeper *self);

/* Waits for a run that is under way, and releases the sleeper. */
void sleeper_stop(sleeper *self);

#endif
