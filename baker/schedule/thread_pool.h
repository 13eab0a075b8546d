/* Threads that run jobs in any order and commit their results in job order, so that what is built
 * does not depend on how many there are. The calling thread is one of them. */
#ifndef BAKER_SCHEDULE_THREAD_POOL_H
#define BAKER_SCHEDULE_THREAD_POOL_H

#include "acpack/result.h"
#include "format/buffer.h"

typedef struct pool pool;

typedef struct pool_task {
    void *context;
    uint32_t job_count;
    /* `thread` is below pool_thread_count. `result` starts empty. */
    acp_result (*run)(void *context, uint32_t job, uint32_t thread, buffer *result, acp_error *error);
    /* May be NULL. Runs on any thread, but one call at a time. `cargo` starts empty. */
    acp_result (*commit)(void *context, buffer *result, buffer *cargo, acp_error *error);
    /* May be NULL. Runs often, on the calling thread. True cancels the task. */
    bool (*poll)(void *context, uint32_t committed_count);
    /* May be NULL. Roughly the memory that a job needs, so that large ones do not all run at once. */
    uint64_t (*weigh)(void *context, uint32_t job);
    /* May be NULL. Follows a job's commit. Calls begin in order, and run beside each other and later commits.
     * The result lives until then, so `cargo`, which the commit filled, may point into it. */
    acp_result (*deliver)(void *context, const buffer *cargo, acp_error *error);
    bool awaits_background;
} pool_task;

/* Long serial work, such as hashing a file, done a step at a time beside whichever tasks run. */
typedef struct background_job {
    void *context;
    acp_result (*step)(void *context, bool *finished, acp_error *error);
} background_job;

enum { MAX_BACKGROUND_JOBS = 4 };

/* For refusing a count before anything is opened. */
acp_result check_thread_count(uint32_t thread_count, acp_error *error);

/* A count of 0 means all cores. Destroy the pool even after a failure. */
acp_result pool_create(pool **created, uint32_t thread_count, acp_error *error);

/* Waits for any step that is under way. Accepts NULL. */
void pool_destroy(pool *threads);

uint32_t pool_thread_count(const pool *threads);

/* The background job's context must outlive the pool. */
void pool_add_background_job(pool *threads, background_job job);

/* After a failure, of a job or of a background job, the pool runs nothing more. */
acp_result pool_run(pool *threads, const pool_task *task, acp_error *error);

#endif
