#include "baker/schedule/thread_pool.h"

#include "acbake.h"
#include "files/threads.h"
#include "format/error.h"

#include <assert.h>
#include <stdlib.h>
#include <uv.h>

enum {
    /* No job starts while this much awaits its delivery, which bounds memory whatever one slow job does. */
    WINDOW_BYTES_PER_THREAD = 4 << 20,
    MOST_WINDOW_BYTES = 64 << 20,
    RUNNING_WEIGHT = 128 << 20, /* a job that would pass this waits until it can run alone */
    WINDOW_JOBS = 2 * ACB_MAX_THREADS,
    THREADS_PER_DELIVERY = 3,
    THREADS_FOR_A_COMMITTER = 12,
    LARGEST_SPARE = 4 << 20,
    STACK_SIZE = 512 << 10,
    POLL_NANOSECONDS = 50 * 1000 * 1000,
};

typedef struct slot {
    buffer result, cargo;
    bool taken, ready; /* by a job that has started; for its commit */
} slot;

typedef struct background_slot {
    background_job job;
    bool busy, finished;
} background_slot;

typedef struct member {
    pool *owner;
    uv_thread_t handle;
} member;

struct pool {
    uv_mutex_t lock; /* guards all that follows it */
    uv_cond_t changed;
    const pool_task *task;
    uint32_t started_count, committed_count, dispatched_count, running_count, delivering_count;
    bool committing, closing;
    uint64_t waiting_bytes, running_weight;
    slot window[WINDOW_JOBS];
    slot spares[WINDOW_JOBS]; /* a stack, so that the memory in use stays small and warm */
    uint32_t spare_count;
    background_slot background[MAX_BACKGROUND_JOBS];
    uint32_t background_count, unfinished_background_count;
    acp_error failure;
    uint32_t thread_count;
    member members[ACB_MAX_THREADS]; /* the first stands for the calling thread */
};

static void note_outcome(pool *threads, acp_result result, const acp_error *error) {
    if (result != ACP_OK && threads->failure.code == ACP_OK) {
        threads->failure = *error;
        threads->failure.code = result;
    }
    uv_cond_broadcast(&threads->changed);
}

/* Each of the next four is called with the lock held, and lets it go while it works. */

static bool commit_next(pool *threads) {
    const pool_task *task = threads->task;
    slot *next = &threads->window[threads->committed_count % WINDOW_JOBS];
    if (!task || threads->committing || !next->ready) return false;
    threads->committing = true;
    uv_mutex_unlock(&threads->lock);

    acp_error error;
    next->cargo.size = 0;
    acp_result result =
        task->commit ? task->commit(task->context, &next->result, &next->cargo, &error) : ACP_OK;
    if (result == ACP_OK && next->cargo.failed) result = FAIL_OUT_OF_MEMORY(&error);

    uv_mutex_lock(&threads->lock);
    next->ready = false;
    threads->committed_count++;
    threads->committing = false;
    note_outcome(threads, result, &error);
    return true;
}

static bool deliver_next(pool *threads) {
    const pool_task *task = threads->task;
    if (!task || threads->dispatched_count == threads->committed_count) return false;
    /* They may wait for the disk, so most threads are kept for work that does not. */
    if (threads->delivering_count * THREADS_PER_DELIVERY >= threads->thread_count) return false;
    slot *next = &threads->window[threads->dispatched_count++ % WINDOW_JOBS];
    threads->delivering_count++;
    uv_mutex_unlock(&threads->lock);

    acp_error error;
    size_t size = next->result.size;
    acp_result result = task->deliver ? task->deliver(task->context, &next->cargo, &error) : ACP_OK;
    if (next->result.capacity > LARGEST_SPARE) buffer_free(&next->result);

    uv_mutex_lock(&threads->lock);
    threads->waiting_bytes -= size;
    threads->spares[threads->spare_count++] = *next;
    *next = (slot){0};
    threads->delivering_count--;
    note_outcome(threads, result, &error);
    return true;
}

static bool step_background_job(pool *threads) {
    for (uint32_t i = 0; i < threads->background_count; i++) {
        background_slot *state = &threads->background[i];
        if (state->busy || state->finished) continue;
        state->busy = true;
        uv_mutex_unlock(&threads->lock);

        acp_error error;
        bool finished = false;
        acp_result result = state->job.step(state->job.context, &finished, &error);

        uv_mutex_lock(&threads->lock);
        state->busy = false;
        state->finished = finished;
        threads->unfinished_background_count -= finished;
        note_outcome(threads, result, &error);
        return true;
    }
    return false;
}

static bool run_next(pool *threads, uint32_t thread) {
    const pool_task *task = threads->task;
    if (!task || threads->started_count == task->job_count) return false;
    if (threads->waiting_bytes >= (uint64_t)threads->thread_count * WINDOW_BYTES_PER_THREAD ||
        threads->waiting_bytes >= MOST_WINDOW_BYTES ||
        threads->window[threads->started_count % WINDOW_JOBS].taken)
        return false;
    uint64_t weight = task->weigh ? task->weigh(task->context, threads->started_count) : 0;
    if (threads->running_count && threads->running_weight + weight > RUNNING_WEIGHT) return false;
    threads->running_weight += weight;
    uint32_t job = threads->started_count++;
    threads->window[job % WINDOW_JOBS].taken = true;
    slot output = threads->spare_count ? threads->spares[--threads->spare_count] : (slot){0};
    threads->running_count++;
    uv_mutex_unlock(&threads->lock);

    acp_error error;
    output.result.size = 0;
    acp_result result = task->run(task->context, job, thread, &output.result, &error);
    if (result == ACP_OK && output.result.failed) result = FAIL_OUT_OF_MEMORY(&error);

    uv_mutex_lock(&threads->lock);
    threads->running_count--;
    threads->running_weight -= weight;
    threads->waiting_bytes += output.result.size;
    output.taken = output.ready = true;
    threads->window[job % WINDOW_JOBS] = output;
    note_outcome(threads, result, &error);
    return true;
}

/* Deliveries and commits come first because they free memory, then background jobs because they cannot be
 * shared out later.
 */
static bool work_once(pool *threads, uint32_t thread) {
    if (threads->failure.code != ACP_OK) return false;
    /* Among many threads the commits set the pace, so one does nothing else and keeps their tables in its
     * cache. */
    bool has_committer =
        threads->task && threads->task->commit && threads->thread_count >= THREADS_FOR_A_COMMITTER;
    if (has_committer && thread == 0) return commit_next(threads);
    return deliver_next(threads) || (!has_committer && commit_next(threads)) ||
           step_background_job(threads) || run_next(threads, thread);
}

static void serve(void *argument) {
    member *self = argument;
    pool *threads = self->owner;
    uv_mutex_lock(&threads->lock);
    while (!threads->closing)
        if (!work_once(threads, (uint32_t)(self - threads->members)))
            uv_cond_wait(&threads->changed, &threads->lock);
    uv_mutex_unlock(&threads->lock);
}

static bool task_is_over(const pool *threads) {
    if (threads->failure.code != ACP_OK)
        return threads->running_count == 0 && !threads->committing && threads->delivering_count == 0;
    return threads->dispatched_count == threads->task->job_count && threads->delivering_count == 0 &&
           !(threads->task->awaits_background && threads->unfinished_background_count);
}

static void poll_caller(pool *threads) {
    const pool_task *task = threads->task;
    if (!task->poll || threads->failure.code != ACP_OK) return;
    uint32_t committed_count = threads->committed_count;
    uv_mutex_unlock(&threads->lock);
    bool cancelled = task->poll(task->context, committed_count);
    uv_mutex_lock(&threads->lock);
    if (cancelled) error_set(&threads->failure, ACP_CANCELLED, "cancelled; nothing was changed");
}

static void free_slot(slot *used) {
    buffer_free(&used->result);
    buffer_free(&used->cargo);
}

acp_result pool_run(pool *threads, const pool_task *task, acp_error *error) {
    uv_mutex_lock(&threads->lock);
    threads->task = task;
    threads->started_count = threads->committed_count = threads->dispatched_count = 0;
    uv_cond_broadcast(&threads->changed);
    for (poll_caller(threads); !task_is_over(threads); poll_caller(threads))
        if (!work_once(threads, 0)) uv_cond_timedwait(&threads->changed, &threads->lock, POLL_NANOSECONDS);
    threads->task = NULL;
    acp_result result = threads->failure.code;
    if (result != ACP_OK && error) *error = threads->failure;
    uv_mutex_unlock(&threads->lock);
    return result;
}

void pool_add_background_job(pool *threads, background_job job) {
    uv_mutex_lock(&threads->lock);
    assert(threads->background_count < MAX_BACKGROUND_JOBS);
    threads->background[threads->background_count++].job = job;
    threads->unfinished_background_count++;
    uv_cond_broadcast(&threads->changed);
    uv_mutex_unlock(&threads->lock);
}

uint32_t pool_thread_count(const pool *threads) {
    return threads->thread_count;
}

static pool *create_alone(void) {
    pool *threads = calloc(1, sizeof *threads);
    if (threads && uv_mutex_init(&threads->lock) == 0) {
        threads->thread_count = 1;
        if (uv_cond_init(&threads->changed) == 0) return threads;
        uv_mutex_destroy(&threads->lock);
    }
    free(threads);
    return NULL;
}

acp_result check_thread_count(uint32_t thread_count, acp_error *error) {
    if (thread_count <= ACB_MAX_THREADS) return ACP_OK;
    return FAIL(error, ACP_BAD_ARGUMENT, "%u threads are too many; ask for at most %d", thread_count,
                ACB_MAX_THREADS);
}

acp_result pool_create(pool **created, uint32_t thread_count, acp_error *error) {
    *created = NULL;
    acp_result result = check_thread_count(thread_count, error);
    if (result != ACP_OK) return result;
    pool *threads = *created = create_alone();
    if (!threads) return FAIL_OUT_OF_MEMORY(error);
    uint32_t wanted = thread_count ? thread_count : processor_count();
    for (; threads->thread_count < wanted && threads->thread_count < ACB_MAX_THREADS;
         threads->thread_count++) {
        member *added = &threads->members[threads->thread_count];
        added->owner = threads;
        int status = thread_start(&added->handle, STACK_SIZE, serve, added);
        if (status != 0)
            return FAIL(error, ACP_OUT_OF_MEMORY, "cannot start %u threads (%s); ask for fewer", wanted,
                        uv_strerror(status));
    }
    return ACP_OK;
}

void pool_destroy(pool *threads) {
    if (!threads) return;
    uv_mutex_lock(&threads->lock);
    threads->closing = true;
    uv_cond_broadcast(&threads->changed);
    uv_mutex_unlock(&threads->lock);
    for (uint32_t i = 1; i < threads->thread_count; i++) uv_thread_join(&threads->members[i].handle);
    for (uint32_t i = 0; i < WINDOW_JOBS; i++) free_slot(&threads->window[i]);
    for (uint32_t i = 0; i < threads->spare_count; i++) free_slot(&threads->spares[i]);
    uv_cond_destroy(&threads->changed);
    uv_mutex_destroy(&threads->lock);
    free(threads);
}
