/* A second thread that does one job at a time, so that the window's never waits for a disk or a decoder. */
#ifndef VIEWER_WINDOW_WORKER_H
#define VIEWER_WINDOW_WORKER_H

#include <stdbool.h>

typedef struct worker worker;

/* The job is always `work(context)`. */
worker *create_worker(void (*work)(void *context), void *context);

/* Waits for the job that is running. */
void destroy_worker(worker *self);

/* Only while it is idle. All that the job uses is then its own until it is idle again. */
void start_job(worker *self);
bool is_idle(worker *self);

#endif
