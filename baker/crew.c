#include "baker/crew.h"

#include "format/error.h"
#include "format/tables.h"

#include <stdlib.h>

/* Large enough to make locking cheap, small enough that a job's results stay in the cache. */
enum { JOB_BYTES = 256 << 10 };

/* A large record is in memory three times: as read, as coded, and in its parcel. */
enum { RECORD_OVERHEAD = 64, COPIES_OF_A_RECORD = 3 };

typedef struct job_span {
    uint32_t first, end; /* among the items */
    uint64_t bytes;      /* of its records */
} job_span;

typedef struct stage_run {
    crew *team;
    const stage *work;
    buffer jobs; /* job_span */
} stage_run;

static bool poll_observer(void *context, uint32_t committed_count) {
    const stage_run *run = context;
    crew *team = run->team;
    const acb_observer *observer = &team->request->observer;
    if (!observer->on_progress) return false;
    uint32_t job_count = BUFFER_COUNT(run->jobs, job_span);
    uint64_t completed =
        team->finished_share + (job_count ? (uint64_t)run->work->share * committed_count / job_count : 0);
    if (team->hashes.total_size)
        completed = completed * (PROGRESS_TOTAL - HASHING_SHARE) / PROGRESS_TOTAL +
                    file_hashes_progress(&team->hashes) * HASHING_SHARE / team->hashes.total_size;
    acb_progress progress = {run->work->name, completed, PROGRESS_TOTAL, team->left_out_count};
    return observer->on_progress(observer->user, &progress) != 0;
}

/* ---- Opening ---- */

/* A failure waits for the commit, so that of two bad files the same one is always named. */
static acp_result open_dat(void *context, uint32_t role, uint32_t thread, buffer *result, acp_error *error) {
    (void)error;
    crew *team = ((stage_run *)context)->team;
    const input_file *file = team->request->files[role];
    record_reader *reader = &team->workers[thread].reader;
    acp_error failure;
    if (!file) return ACP_OK;
    failure.code = dat_open(&team->dats[role], file, role, &failure);
    if (failure.code == ACP_OK) {
        team->iterations[role] = read_iteration(reader, team->dats, role);
        failure.code = record_reader_check(reader, &failure);
    }
    if (failure.code != ACP_OK) buffer_append(result, &failure, sizeof failure);
    return ACP_OK;
}

static acp_result raise_failure(void *context, buffer *result, acp_error *error) {
    (void)context;
    if (result->size == 0) return ACP_OK;
    *error = *BUFFER_ITEMS(*result, acp_error);
    return error->code;
}

acp_result crew_open(crew *team, const content_request *request, bool hash_files, acp_error *error) {
    *team = (crew){.request = request};
    acp_result result = pool_create(&team->threads, request->thread_count, error);
    if (result != ACP_OK) return result;
    team->workers = calloc(pool_thread_count(team->threads), sizeof *team->workers);
    if (!team->workers) return FAIL_OUT_OF_MEMORY(error);
    for (; team->worker_count < pool_thread_count(team->threads); team->worker_count++)
        team->workers[team->worker_count].dats = team->dats;

    /* Hashing first also fills a cold page cache by the cheapest route, in file order. */
    if (hash_files) file_hashes_start(&team->hashes, request->files, team->threads);
    stage_run run = {team, &(stage){.name = "directories"}, {0}};
    pool_task task = {&run, ACP_DAT_COUNT, open_dat, raise_failure, .poll = poll_observer};
    return pool_run(team->threads, &task, error);
}

void crew_close(crew *team) {
    pool_destroy(team->threads);
    for (uint32_t i = 0; i < team->worker_count; i++) worker_free(&team->workers[i]);
    free(team->workers);
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) dat_close(&team->dats[role]);
    file_hashes_free(&team->hashes);
    buffer_free(&team->items);
    buffer_free(&team->problems);
}

/* ---- Stages ---- */

void crew_add_item(crew *team, uint32_t role, dat_entries entries) {
    buffer_append(&team->items, &(work_item){entries, role}, sizeof(work_item));
}

void crew_add_type(crew *team, uint32_t role, uint32_t type) {
    dat_entries all = dat_between(&team->dats[role], type << 24, type << 24 | 0xFFFFFF);
    for (uint32_t i = 0; i < all.count; i++) crew_add_item(team, role, (dat_entries){all.first + i, 1});
}

void crew_add_landblocks(crew *team) {
    dat_entries all = dat_between(&team->dats[ACP_DAT_CELL], 0, UINT32_MAX);
    for (uint32_t first = 0, end; first < all.count; first = end) {
        uint32_t id = all.first[first].id;
        end = first + 1;
        if (number_of(id) < NUMBER_FIRST_CELL) continue;
        while (end < all.count && landblock_key(all.first[end].id) == landblock_key(id)) end++;
        crew_add_item(team, ACP_DAT_CELL, (dat_entries){all.first + first, end - first});
    }
}

void crew_add_problem(crew *team, acp_problem problem) {
    buffer_append(&team->problems, &problem, sizeof problem);
    team->left_out_count += problem.left_out;
}

static uint64_t weigh_item(crew *team, work_item item) {
    uint64_t bytes = RECORD_OVERHEAD;
    for (uint32_t i = 0; i < item.entries.count; i++)
        bytes += record_weight(&team->workers[0].reader, &team->dats[item.role], item.role,
                               &item.entries.first[i]);
    return bytes;
}

static void divide_into_jobs(stage_run *run) {
    const work_item *items = BUFFER_ITEMS(run->team->items, work_item);
    uint32_t count = BUFFER_COUNT(run->team->items, work_item);
    for (job_span job = {0}; job.end < count;) {
        job.bytes += weigh_item(run->team, items[job.end++]);
        if (job.bytes < JOB_BYTES && job.end < count) continue;
        buffer_append(&run->jobs, &job, sizeof job);
        job = (job_span){job.end, job.end, 0};
    }
}

static uint64_t weigh_job(void *context, uint32_t job) {
    return COPIES_OF_A_RECORD * BUFFER_ITEMS(((const stage_run *)context)->jobs, job_span)[job].bytes;
}

static acp_result run_job(void *context, uint32_t job, uint32_t thread, buffer *result, acp_error *error) {
    const stage_run *run = context;
    job_span span = BUFFER_ITEMS(run->jobs, job_span)[job];
    worker *self = &run->team->workers[thread];
    self->parcels = result;
    for (uint32_t i = span.first; i < span.end; i++)
        run->work->extract(run->work->context, self, BUFFER_ITEMS(run->team->items, work_item)[i]);
    acp_result outcome = worker_check(self, error);
    worker_trim(self);
    return outcome;
}

static acp_result commit_job(void *context, buffer *result, acp_error *error) {
    const stage_run *run = context;
    parcel next;
    for (size_t offset = 0; next_parcel(result, &offset, &next);) {
        if (next.part_count)
            run->work->commit(run->work->context, next.parts);
        else
            crew_add_problem(run->team, next.problem);
    }
    return run->work->check(run->work->context, error);
}

acp_result crew_run(crew *team, const stage *work, acp_error *error) {
    stage_run run = {team, work, {0}};
    divide_into_jobs(&run);
    pool_task task = {
        &run, BUFFER_COUNT(run.jobs, job_span), run_job, commit_job, poll_observer, .weigh = weigh_job};
    acp_result result = worker_check(&team->workers[0], error);
    if (team->items.failed || run.jobs.failed) result = FAIL_OUT_OF_MEMORY(error);
    if (result == ACP_OK) result = pool_run(team->threads, &task, error);
    buffer_free(&run.jobs);
    team->items.size = 0;
    team->finished_share += work->share;
    return result;
}

/* ---- Ending ---- */

static int compare_problems(const void *left, const void *right) {
    const acp_problem *a = left, *b = right;
    uint64_t a_rank = problem_rank(a->dat, a->id), b_rank = problem_rank(b->dat, b->id);
    return a_rank != b_rank ? (a_rank > b_rank) - (a_rank < b_rank) : a->dat - b->dat;
}

acp_result crew_finish(crew *team, acp_error *error) {
    stage_run run = {team, &(stage){.name = "finishing"}, {0}};
    pool_task task = {.context = &run, .poll = poll_observer, .awaits_errands = true};
    acp_result result = pool_run(team->threads, &task, error);
    if (result != ACP_OK) return result;
    if (team->problems.failed) return FAIL_OUT_OF_MEMORY(error);
    acp_problem *problems = BUFFER_ITEMS(team->problems, acp_problem);
    uint32_t count = BUFFER_COUNT(team->problems, acp_problem);
    if (count) qsort(problems, count, sizeof *problems, compare_problems);
    const acb_observer *observer = &team->request->observer;
    for (uint32_t i = 0; observer->on_problem && i < count; i++)
        observer->on_problem(observer->user, &problems[i]);
    return ACP_OK;
}
