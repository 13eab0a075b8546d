#include "cli/parallel.h"

#include "cli/output/exit.h"
#include "cli/output/progress.h"
#include "files/threads.h"

#include <stdatomic.h>

enum { STACK_SIZE = 1 << 20 };

typedef struct shared_work {
    const parallel_work *job;
    atomic_uint next_item;
    atomic_bool is_stopped;
} shared_work;

/* False when there is nothing left to do. */
static bool do_one_item(shared_work *shared) {
    uint32_t item = atomic_fetch_add(&shared->next_item, 1);
    if (shared->is_stopped || item >= shared->job->item_count) return false;
    if (!shared->job->work(shared->job->user, item)) shared->is_stopped = true;
    return true;
}

static void help(void *shared) {
    while (do_one_item(shared)) continue;
}

static void lead(shared_work *shared, const acb_observer *observer) {
    acb_progress report = {.phase = shared->job->phase, .total = shared->job->item_count};
    while (do_one_item(shared)) {
        report.completed = shared->next_item;
        if (report.completed < report.total && observer->on_progress(observer->user, &report))
            shared->is_stopped = true;
    }
}

int work_in_parallel(const parallel_work *job) {
    shared_work shared = {.job = job};
    progress watch;
    acb_observer observer = job->phase ? progress_begin(&watch, false) : (acb_observer){0};

    /* A helper that does not start only leaves more to the others. */
    uv_thread_t helpers[ACB_MAX_THREADS];
    uint32_t count = 0, wanted = job->thread_count ? job->thread_count : processor_count();
    while (count + 1 < wanted && count + 1 < job->item_count && count < ACB_MAX_THREADS &&
           thread_start(&helpers[count], STACK_SIZE, help, &shared) == 0)
        count++;
    if (observer.on_progress)
        lead(&shared, &observer);
    else
        help(&shared);
    while (count) uv_thread_join(&helpers[--count]);
    return job->phase ? progress_end(&watch, noted_signal() ? ACP_CANCELLED : ACP_OK) : EXIT_DONE;
}
