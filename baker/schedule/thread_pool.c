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
    BACKGROUND_WINDOW_JOBS = 8,
    THREADS_PER_DELIVERY = 3,
    LARGEST_SPARE = 4 << 20,
    STACK_SIZE = 512 << 10,
    POLL_NANOSECONDS = 50 * 1000 * 1000,
};

typedef struct slot {
    job_output output;
    bool taken, ready; /* by a job that has started; for its commit */
} slot;

/* A task under way. Each count is of the jobs that have come so far. */
typedef struct lane {
    const pool_task *task; /* NULL in a free lane */
    uint32_t started_count, committed_count, dispatched_count, ended_count;
    uint32_t busy_count, delivering_count; /* of threads */
    bool committing;
    uint64_t waiting_bytes, running_weight;
    slot window[WINDOW_JOBS];
} lane;

typedef struct member {
    pool *owner;
    uv_thread_t handle;
} member;

struct pool {
    uv_mutex_t lock; /* guards all that follows it */
    uv_cond_t changed;
    bool closing;
    lane lanes[MAX_POOL_TASKS];
    lane *awaited;
    job_output
        spares[MAX_POOL_TASKS * WINDOW_JOBS]; /* a stack, so that the memory in use stays small and warm */
    uint32_t spare_count;
    acp_error failure;
    uint32_t thread_count;
    member members[ACB_MAX_THREADS]; /* the first stands for the calling thread */
};

/* ---- Choosing a thread's next step. All that follows is called with the lock held. ---- */

typedef enum step_kind { NO_STEP, RUN, COMMIT, DELIVER } step_kind;

typedef struct step {
    step_kind kind;
    lane *in;
} step;

static uint64_t next_weight(const lane *in) {
    return in->task->weigh ? in->task->weigh(in->task->context, in->started_count) : 0;
}

static bool may_start_a_job(const pool *threads, const lane *in) {
    return in->started_count < in->task->job_count && !in->window[in->started_count % WINDOW_JOBS].taken &&
           in->waiting_bytes < (uint64_t)threads->thread_count * WINDOW_BYTES_PER_THREAD &&
           in->waiting_bytes < MOST_WINDOW_BYTES &&
           (in->running_weight == 0 || in->running_weight + next_weight(in) <= RUNNING_WEIGHT);
}

/* Starts a job only while fewer than `most_jobs` are under way. */
static step step_in(const pool *threads, lane *in, uint32_t most_jobs) {
    if (!in || !in->task) return (step){NO_STEP, NULL};
    if (!in->committing && in->window[in->committed_count % WINDOW_JOBS].ready) return (step){COMMIT, in};
    /* Deliveries may wait for the disk, so most threads are kept for work that does not. */
    if (in->dispatched_count < in->committed_count &&
        in->delivering_count * THREADS_PER_DELIVERY < threads->thread_count)
        return (step){DELIVER, in};
    bool starts = in->started_count - in->ended_count < most_jobs && may_start_a_job(threads, in);
    return (step){starts ? RUN : NO_STEP, in};
}

static step background_step(pool *threads, uint32_t most_jobs) {
    step next = {NO_STEP, NULL};
    for (lane *in = threads->lanes; !next.kind && in < threads->lanes + MAX_POOL_TASKS; in++)
        if (in != threads->awaited) next = step_in(threads, in, most_jobs);
    return next;
}

static step choose_step(pool *threads, bool helps_background) {
    if (threads->failure.code != ACP_OK) return (step){NO_STEP, NULL};
    step next = step_in(threads, threads->awaited, 0);
    if (!next.kind && helps_background) next = background_step(threads, 1);
    if (!next.kind) next = step_in(threads, threads->awaited, WINDOW_JOBS);
    if (!next.kind && helps_background) next = background_step(threads, BACKGROUND_WINDOW_JOBS);
    return next;
}

/* ---- Taking it ---- */

/* Each thread that finds work wakes one more if there is work for that too, so that few wake for nothing. */
static void unlock_to_work(pool *threads) {
    bool has_more = choose_step(threads, true).kind != NO_STEP;
    uv_mutex_unlock(&threads->lock);
    if (has_more) uv_cond_signal(&threads->changed);
}

static uint64_t result_memory(const job_output *output) {
    return (uint64_t)output->summary.capacity + output->bulk.capacity;
}

static acp_result run_next(pool *threads, lane *in, uint32_t thread, acp_error *error) {
    uint64_t weight = next_weight(in);
    uint32_t job = in->started_count++;
    slot *own = &in->window[job % WINDOW_JOBS];
    job_output output = threads->spare_count ? threads->spares[--threads->spare_count] : (job_output){0};
    own->taken = true;
    in->running_weight += weight;
    unlock_to_work(threads);

    output.summary.size = output.bulk.size = output.cargo.size = 0;
    acp_result result = in->task->run(in->task->context, job, thread, &output, error);
    if (result == ACP_OK && (output.summary.failed || output.bulk.failed)) result = FAIL_OUT_OF_MEMORY(error);

    uv_mutex_lock(&threads->lock);
    in->running_weight -= weight;
    in->waiting_bytes += result_memory(&output);
    own->output = output;
    own->ready = true;
    return result;
}

static void free_output(job_output *output) {
    buffer_free(&output->summary);
    buffer_free(&output->bulk);
    buffer_free(&output->cargo);
}

static void end_job(pool *threads, lane *in, slot *own) {
    in->ended_count++;
    in->waiting_bytes -= result_memory(&own->output);
    if (result_memory(&own->output) > LARGEST_SPARE)
        free_output(&own->output);
    else
        threads->spares[threads->spare_count++] = own->output;
    *own = (slot){0};
}

static acp_result commit_next(pool *threads, lane *in, acp_error *error) {
    const pool_task *task = in->task;
    slot *own = &in->window[in->committed_count % WINDOW_JOBS];
    in->committing = true;
    unlock_to_work(threads);

    acp_result result = task->commit ? task->commit(task->context, &own->output, error) : ACP_OK;
    if (result == ACP_OK && own->output.cargo.failed) result = FAIL_OUT_OF_MEMORY(error);

    uv_mutex_lock(&threads->lock);
    in->committing = own->ready = false;
    in->committed_count++;
    if (!task->deliver) {
        in->dispatched_count++;
        end_job(threads, in, own);
    }
    return result;
}

static acp_result deliver_next(pool *threads, lane *in, acp_error *error) {
    slot *own = &in->window[in->dispatched_count++ % WINDOW_JOBS];
    in->delivering_count++;
    unlock_to_work(threads);

    acp_result result = in->task->deliver(in->task->context, &own->output, error);

    uv_mutex_lock(&threads->lock);
    in->delivering_count--;
    end_job(threads, in, own);
    return result;
}

static bool is_over(const pool *threads, const lane *in) {
    return threads->failure.code != ACP_OK ? in->busy_count == 0 : in->ended_count == in->task->job_count;
}

/* False if there is nothing to do. Only the calling thread can start the next task, so where there are
 * enough others it leaves the background to them. */
static bool take_a_step(pool *threads, uint32_t thread) {
    step next = choose_step(threads, thread != 0 || threads->thread_count < MAX_POOL_TASKS);
    if (!next.kind) return false;
    acp_error error;
    next.in->busy_count++;
    acp_result result = next.kind == RUN      ? run_next(threads, next.in, thread, &error)
                        : next.kind == COMMIT ? commit_next(threads, next.in, &error)
                                              : deliver_next(threads, next.in, &error);
    next.in->busy_count--;
    if (result != ACP_OK && threads->failure.code == ACP_OK) {
        threads->failure = error;
        threads->failure.code = result;
    }
    if (thread != 0 && threads->awaited && is_over(threads, threads->awaited))
        uv_cond_broadcast(&threads->changed);
    return true;
}

static void serve(void *argument) {
    member *self = argument;
    pool *threads = self->owner;
    uv_mutex_lock(&threads->lock);
    while (!threads->closing)
        if (!take_a_step(threads, (uint32_t)(self - threads->members)))
            uv_cond_wait(&threads->changed, &threads->lock);
    uv_mutex_unlock(&threads->lock);
}

/* ---- The calling thread's side ---- */

static lane *lane_of(pool *threads, const pool_task *task) {
    lane *in = threads->lanes;
    while (in->task != task && in + 1 < threads->lanes + MAX_POOL_TASKS) in++;
    assert(in->task == task);
    return in;
}

static void free_window(lane *in) {
    for (uint32_t i = 0; i < WINDOW_JOBS; i++) free_output(&in->window[i].output);
}

void pool_start(pool *threads, const pool_task *task) {
    uv_mutex_lock(&threads->lock);
    lane_of(threads, NULL)->task = task;
    uv_mutex_unlock(&threads->lock);
    uv_cond_broadcast(&threads->changed);
}

static void poll_watcher(pool *threads, pool_watcher watcher) {
    if (threads->failure.code != ACP_OK) return;
    uint32_t committed_count = threads->awaited->committed_count;
    unlock_to_work(threads);
    bool cancelled = watcher.poll(watcher.context, committed_count);
    uv_mutex_lock(&threads->lock);
    if (cancelled) error_set(&threads->failure, ACP_CANCELLED, "cancelled; nothing was changed");
}

acp_result pool_await(pool *threads, const pool_task *task, pool_watcher watcher, acp_error *error) {
    uv_mutex_lock(&threads->lock);
    lane *in = threads->awaited = lane_of(threads, task);
    for (poll_watcher(threads, watcher); !is_over(threads, in); poll_watcher(threads, watcher))
        if (!take_a_step(threads, 0)) uv_cond_timedwait(&threads->changed, &threads->lock, POLL_NANOSECONDS);
    free_window(in);
    *in = (lane){0};
    threads->awaited = NULL;
    acp_result result = threads->failure.code;
    if (result != ACP_OK && error) *error = threads->failure;
    uv_mutex_unlock(&threads->lock);
    return result;
}

/* ---- Making one ---- */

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
    for (uint32_t i = 0; i < MAX_POOL_TASKS; i++) free_window(&threads->lanes[i]);
    for (uint32_t i = 0; i < threads->spare_count; i++) free_output(&threads->spares[i]);
    uv_cond_destroy(&threads->changed);
    uv_mutex_destroy(&threads->lock);
    free(threads);
}
