/* Threads that run jobs in any order and commit their results in job order, so that what is built
 * does not depend on how many there are. The calling thread is one of them. It awaits one task at a time, and
 * others may run beside that. */
#ifndef BAKER_SCHEDULE_THREAD_POOL_H
#define BAKER_SCHEDULE_THREAD_POOL_H

#include "acpack/result.h"
#include "format/buffer.h"

typedef struct pool pool;

/* What one job hands on. Each buffer starts empty, and lives until the job is delivered. */
typedef struct job_output {
    buffer summary; /* the part of its result that the commit reads, kept apart so that it reads little */
    buffer bulk;    /* the rest */
    buffer cargo;   /* from the commit to the delivery; it may point into the other two */
} job_output;

/* Any call but `run` may be NULL. */
typedef struct pool_task {
    void *context;
    uint32_t job_count;
    /* `thread` is below pool_thread_count. Calls begin in order. */
    acp_result (*run)(void *context, uint32_t job, uint32_t thread, job_output *output, acp_error *error);
    /* Runs on any thread, but one call at a time. */
    acp_result (*commit)(void *context, job_output *output, acp_error *error);
    /* Follows a job's commit. Calls begin in order, and run beside each other and later commits. */
    acp_result (*deliver)(void *context, job_output *output, acp_error *error);
    /* Roughly the memory that a job needs, so that large ones do not all run at once. */
    uint64_t (*weigh)(void *context, uint32_t job);
} pool_task;

typedef struct pool_watcher {
    void *context;
    /* Runs often, on the thread that waits. True cancels every task. */
    bool (*poll)(void *context, uint32_t committed_count);
} pool_watcher;

/* That have been started and not awaited. */
enum { MAX_POOL_TASKS = 5 };

/* For refusing a count before anything is opened. */
acp_result check_thread_count(uint32_t thread_count, acp_error *error);

/* A count of 0 means all cores. Destroy the pool even after a failure. */
acp_result pool_create(pool **created, uint32_t thread_count, acp_error *error);

/* Waits for any job that is under way. Accepts NULL. */
void pool_destroy(pool *threads);

uint32_t pool_thread_count(const pool *threads);

/* Until it is awaited, the task runs in the background: one job at a time, and more on threads that would
 * otherwise idle. It must last until then, or until the pool is destroyed. */
void pool_start(pool *threads, const pool_task *task);

/* Works on a task that has been started, to its end. After a failure of any task, the pool runs nothing
 * more. */
acp_result pool_await(pool *threads, const pool_task *task, pool_watcher watcher, acp_error *error);

#endif
