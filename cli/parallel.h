/* Shares numbered items of work among threads. */
#ifndef CLI_PARALLEL_H
#define CLI_PARALLEL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct parallel_work {
    /* Called once for each item, from any of the threads. False leaves the items not yet begun undone. */
    bool (*work)(void *user, uint32_t item);
    void *user;
    uint32_t item_count;
    uint32_t thread_count; /* 0 for one for each core */
    const char *phase; /* NULL, or the label of a progress bar; then a signal stops the work between items */
} parallel_work;

/* The calling thread works too. Returns EXIT_DONE, or the exit status for a signal. */
int work_in_parallel(const parallel_work *job);

#endif
