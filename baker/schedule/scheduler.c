#include "baker/schedule/scheduler.h"

#include "baker/dat/region.h"
#include "format/error.h"
#include "format/kinds.h"

#include <math.h>
#include <stdlib.h>

/* Large enough to make locking cheap, small enough that a job's results stay in the cache. */
enum { JOB_BYTES = 256 << 10 };

/* A small stage has smaller jobs, so that every thread has a share. */
enum { LEAST_JOBS_PER_THREAD = 4 };

/* A large record is in memory three times: as read, as coded, and in its message. */
enum { RECORD_OVERHEAD = 64, COPIES_OF_A_RECORD = 3 };

enum { PROGRESS_TOTAL = 1000, HASHING_SHARE = 200 };

static_assert(ACP_DAT_COUNT + 2 <= MAX_POOL_TASKS, "the hashes and the cell directory run beside a stage");

typedef struct job_span {
    uint32_t first, end; /* among the items */
    uint64_t bytes;      /* of its records */
} job_span;

typedef struct stage_run {
    job_scheduler *scheduler;
    const stage_work *work;
    buffer jobs; /* job_span */
} stage_run;

static bool poll_observer(void *context, uint32_t committed_count) {
    const stage_run *run = context;
    job_scheduler *scheduler = run->scheduler;
    const acb_observer *observer = &scheduler->request->observer;
    if (!observer->on_progress) return false;
    uint32_t job_count = BUFFER_COUNT(run->jobs, job_span);
    double share =
        scheduler->finished_share + (job_count ? run->work->share * committed_count / job_count : 0);
    uint64_t completed = (uint64_t)llround(share * PROGRESS_TOTAL);
    if (scheduler->hashes.total_size)
        completed = completed * (PROGRESS_TOTAL - HASHING_SHARE) / PROGRESS_TOTAL +
                    file_hashes_progress(&scheduler->hashes) * HASHING_SHARE / scheduler->hashes.total_size;
    acb_progress progress = {run->work->name, completed, PROGRESS_TOTAL, scheduler->left_out_count};
    return observer->on_progress(observer->user, &progress) != 0;
}

static acp_result await_phase(job_scheduler *scheduler, const pool_task *task, const char *name,
                              acp_error *error) {
    stage_run run = {scheduler, &(stage_work){.name = name}, {0}};
    return pool_await(scheduler->threads, task, (pool_watcher){&run, poll_observer}, error);
}

acp_result scheduler_run_task(job_scheduler *scheduler, const pool_task *task, const char *phase,
                              acp_error *error) {
    pool_start(scheduler->threads, task);
    return await_phase(scheduler, task, phase, error);
}

static work_item weighed(worker *self, work_item item) {
    if (item.size) return item;
    uint64_t bytes = RECORD_OVERHEAD;
    for (const dat_entry *entry = item.entries.first; entry < item.entries.first + item.entries.count;
         entry++)
        bytes += entry->compressed || entry->size > JOB_BYTES
                     ? record_weight(&self->reader, &self->dats[item.role], item.role, entry)
                     : entry->size;
    item.size = bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX;
    return item;
}

/* ---- Opening ---- */

static acp_result open_dat(job_scheduler *scheduler, uint32_t role, uint32_t thread, acp_error *error) {
    const input_file *file = scheduler->request->files[role];
    record_reader *reader = &scheduler->workers[thread].reader;
    if (!file) return ACP_OK;
    acp_result result = dat_open(&scheduler->dats[role], file, role, error);
    if (result == ACP_OK) result = check_inflation(reader, &scheduler->dats[role], role, error);
    if (result != ACP_OK) return result;
    scheduler->iterations[role] = read_iteration(reader, scheduler->dats, role);
    return record_reader_check(reader, error);
}

static acp_result open_portal_files(void *context, uint32_t job, uint32_t thread, job_output *output,
                                    acp_error *error) {
    (void)job, (void)output;
    acp_result result = open_dat(context, ACP_DAT_PORTAL, thread, error);
    return result == ACP_OK ? open_dat(context, ACP_DAT_HIGHRES, thread, error) : result;
}

static void list_landblock_items(worker *self, buffer *items) {
    dat_entries all = dat_between(&self->dats[ACP_DAT_CELL], 0, UINT32_MAX);
    for (uint32_t first = 0, end; first < all.count; first = end) {
        uint32_t id = all.first[first].id;
        end = first + 1;
        if (number_of(id) < NUMBER_FIRST_CELL) continue;
        while (end < all.count && landblock_key(all.first[end].id) == landblock_key(id)) end++;
        work_item item = weighed(self, (work_item){{all.first + first, end - first}, .role = ACP_DAT_CELL});
        buffer_append(items, &item, sizeof item);
    }
}

static acp_result open_cell_file(void *context, uint32_t job, uint32_t thread, job_output *output,
                                 acp_error *error) {
    (void)job, (void)output;
    job_scheduler *scheduler = context;
    acp_result result = open_dat(scheduler, ACP_DAT_CELL, thread, error);
    if (result != ACP_OK) return result;
    list_landblock_items(&scheduler->workers[thread], &scheduler->landblocks);
    return scheduler->landblocks.failed ? FAIL_OUT_OF_MEMORY(error)
                                        : record_reader_check(&scheduler->workers[thread].reader, error);
}

/* Both files have the portal data set. A mod may put any record in the high-res file, but has no use for a
 * second Region there. */
static acp_result check_highres_is_no_portal(const dat_file *dats, acp_error *error) {
    const dat_file *portal = &dats[ACP_DAT_PORTAL], *highres = &dats[ACP_DAT_HIGHRES];
    if (highres->subset != portal->subset || !dat_find(highres, DAT_REGION_ID) ||
        !dat_find(portal, DAT_REGION_ID))
        return ACP_OK;
    return FAIL(error, ACP_BAD_DATS,
                "%s is a portal file, not the high-res one; replace it with a valid copy, or remove it",
                highres->file->path);
}

acp_result scheduler_open(job_scheduler *scheduler, const content_request *request, bool hash_files,
                          acp_error *error) {
    *scheduler = (job_scheduler){.request = request};
    acp_result result = pool_create(&scheduler->threads, request->thread_count, error);
    if (result != ACP_OK) return result;
    scheduler->workers = calloc(pool_thread_count(scheduler->threads), sizeof *scheduler->workers);
    if (!scheduler->workers) return FAIL_OUT_OF_MEMORY(error);
    for (; scheduler->worker_count < pool_thread_count(scheduler->threads); scheduler->worker_count++)
        scheduler->workers[scheduler->worker_count].dats = scheduler->dats;

    /* Hashing first also fills a cold page cache by the cheapest route, in file order. */
    if (hash_files) file_hashes_start(&scheduler->hashes, request->files, scheduler->threads);
    pool_task opening = {scheduler, 1, .run = open_portal_files};
    result = scheduler_run_task(scheduler, &opening, "directories", error);
    if (result == ACP_OK) result = check_highres_is_no_portal(scheduler->dats, error);
    /* Only now, so that of two bad files the same one is always named. */
    scheduler->cell_opening = (pool_task){scheduler, 1, .run = open_cell_file};
    if (result == ACP_OK) pool_start(scheduler->threads, &scheduler->cell_opening);
    return result;
}

void scheduler_close(job_scheduler *scheduler) {
    pool_destroy(scheduler->threads);
    for (uint32_t i = 0; i < scheduler->worker_count; i++) worker_free(&scheduler->workers[i]);
    free(scheduler->workers);
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) dat_close(&scheduler->dats[role]);
    file_hashes_free(&scheduler->hashes);
    buffer_free(&scheduler->items);
    buffer_free(&scheduler->landblocks);
    buffer_free(&scheduler->problems);
}

/* ---- Stages ---- */

void scheduler_add_item(job_scheduler *scheduler, work_item item) {
    item = weighed(&scheduler->workers[0], item);
    buffer_append(&scheduler->items, &item, sizeof item);
}

void scheduler_add_type(job_scheduler *scheduler, uint32_t role, uint32_t type) {
    dat_entries all = dat_of_type(&scheduler->dats[role], type);
    for (uint32_t i = 0; i < all.count; i++)
        scheduler_add_item(scheduler, (work_item){{all.first + i, 1}, .role = role});
}

void scheduler_add_portal_type(job_scheduler *scheduler, uint32_t type) {
    dat_entries portal = dat_of_type(&scheduler->dats[ACP_DAT_PORTAL], type);
    dat_entries highres = dat_of_type(&scheduler->dats[ACP_DAT_HIGHRES], type);
    for (uint32_t p = 0, h = 0; p < portal.count || h < highres.count;) {
        if (p == portal.count || (h < highres.count && highres.first[h].id < portal.first[p].id)) {
            scheduler_add_item(scheduler, (work_item){{highres.first + h++, 1}, .role = ACP_DAT_HIGHRES});
            continue;
        }
        if (h < highres.count && highres.first[h].id == portal.first[p].id) h++;
        scheduler_add_item(scheduler, (work_item){{portal.first + p++, 1}, .role = ACP_DAT_PORTAL});
    }
}

acp_result scheduler_add_landblocks(job_scheduler *scheduler, acp_error *error) {
    acp_result result = await_phase(scheduler, &scheduler->cell_opening, "landblocks", error);
    if (result == ACP_OK)
        buffer_append(&scheduler->items, scheduler->landblocks.bytes, scheduler->landblocks.size);
    return result;
}

void scheduler_add_problem(job_scheduler *scheduler, acp_problem problem) {
    buffer_append(&scheduler->problems, &problem, sizeof problem);
    scheduler->left_out_count += problem.left_out;
}

static void divide_into_jobs(stage_run *run) {
    const work_item *items = BUFFER_ITEMS(run->scheduler->items, work_item);
    uint32_t count = BUFFER_COUNT(run->scheduler->items, work_item);
    uint32_t most_items = count / (LEAST_JOBS_PER_THREAD * run->scheduler->worker_count) + 1;
    for (job_span job = {0}; job.end < count;) {
        job.bytes += items[job.end++].size;
        if (job.bytes < JOB_BYTES && job.end - job.first < most_items && job.end < count) continue;
        buffer_append(&run->jobs, &job, sizeof job);
        job = (job_span){job.end, job.end, 0};
    }
}

static uint64_t weigh_job(void *context, uint32_t job) {
    return COPIES_OF_A_RECORD * BUFFER_ITEMS(((const stage_run *)context)->jobs, job_span)[job].bytes;
}

static acp_result run_job(void *context, uint32_t job, uint32_t thread, job_output *output,
                          acp_error *error) {
    const stage_run *run = context;
    job_span span = BUFFER_ITEMS(run->jobs, job_span)[job];
    worker *self = &run->scheduler->workers[thread];
    self->output = output;
    /* Enough for most jobs at once, since growing it step by step copies it. */
    buffer_reserve(&output->bulk, span.bytes < JOB_BYTES ? (size_t)span.bytes : JOB_BYTES + JOB_BYTES / 4);
    for (uint32_t i = span.first; i < span.end; i++)
        run->work->extract(run->work->context, self, BUFFER_ITEMS(run->scheduler->items, work_item)[i]);
    acp_result outcome = worker_check(self, error);
    worker_trim(self);
    return outcome;
}

static acp_result commit_job(void *context, job_output *output, acp_error *error) {
    const stage_run *run = context;
    message next;
    for (message_reader reader = {.output = output}; run->work->expect && next_message(&reader, &next);)
        for (uint32_t i = 0; i < next.part_count; i++)
            if (is_hashed(next.parts[i])) run->work->expect(run->work->context, next.parts[i]);
    for (message_reader reader = {.output = output}; next_message(&reader, &next);) {
        if (next.part_count)
            run->work->commit(run->work->context, next.parts);
        else
            scheduler_add_problem(run->scheduler, next.problem);
    }
    return run->work->check(run->work->context, &output->cargo, error);
}

static acp_result deliver_job(void *context, job_output *output, acp_error *error) {
    const stage_work *work = ((const stage_run *)context)->work;
    message next;
    for (message_reader reader = {.output = output}; work->amend && next_message(&reader, &next);)
        if (next.part_count) work->amend(next.parts);
    return work->deliver(work->context, &output->cargo, error);
}

acp_result scheduler_run(job_scheduler *scheduler, const stage_work *work, acp_error *error) {
    stage_run run = {scheduler, work, {0}};
    divide_into_jobs(&run);
    pool_task task = {&run,       BUFFER_COUNT(run.jobs, job_span),   run_job,
                      commit_job, work->deliver ? deliver_job : NULL, weigh_job};
    acp_result result = worker_check(&scheduler->workers[0], error);
    if (scheduler->items.failed || run.jobs.failed) result = FAIL_OUT_OF_MEMORY(error);
    if (result == ACP_OK) {
        pool_start(scheduler->threads, &task);
        result = pool_await(scheduler->threads, &task, (pool_watcher){&run, poll_observer}, error);
    }
    for (uint32_t i = 0; i < scheduler->worker_count; i++) worker_end_stage(&scheduler->workers[i]);
    buffer_free(&run.jobs);
    scheduler->items.size = 0;
    scheduler->finished_share += work->share;
    return result;
}

/* ---- Ending ---- */

static int compare_problems(const void *left, const void *right) {
    const acp_problem *a = left, *b = right;
    uint64_t a_rank = problem_rank(a->dat, a->id), b_rank = problem_rank(b->dat, b->id);
    return a_rank != b_rank ? (a_rank > b_rank) - (a_rank < b_rank) : a->dat - b->dat;
}

acp_result scheduler_finish(job_scheduler *scheduler, acp_error *error) {
    stage_run run = {scheduler, &(stage_work){.name = "finishing"}, {0}};
    acp_result result =
        file_hashes_await(&scheduler->hashes, scheduler->threads, (pool_watcher){&run, poll_observer}, error);
    if (result != ACP_OK) return result;
    if (scheduler->problems.failed) return FAIL_OUT_OF_MEMORY(error);
    acp_problem *problems = BUFFER_ITEMS(scheduler->problems, acp_problem);
    uint32_t count = BUFFER_COUNT(scheduler->problems, acp_problem);
    if (count) qsort(problems, count, sizeof *problems, compare_problems);
    const acb_observer *observer = &scheduler->request->observer;
    for (uint32_t i = 0; observer->on_problem && i < count; i++)
        observer->on_problem(observer->user, &problems[i]);
    return ACP_OK;
}
