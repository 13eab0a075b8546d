/* Tasks that run beside each other, and the hashes of files, which are such tasks. */
#include "baker/schedule/file_hash.h"
#include "format/error.h"
#include "format/hash.h"
#include "tests/support/memory_io.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const uint32_t thread_counts[] = {1, 2, 3, 16};

enum { JOB_COUNT = 1000, NO_FAILURE = JOB_COUNT };

/* Each job passes its number on through every step. */
typedef struct relay {
    uint32_t failing_job, committed_count;
    _Atomic uint32_t delivered_sum, stray_count;
} relay;

static acp_result run(void *context, uint32_t job, uint32_t thread, job_output *output, acp_error *error) {
    (void)thread;
    relay *state = context;
    state->stray_count += output->summary.size || output->bulk.size || output->cargo.size;
    BUFFER_APPEND(&output->summary, &job, 1);
    BUFFER_APPEND(&output->bulk, &job, 1);
    return job == state->failing_job ? FAIL(error, ACP_IO_ERROR, "job %u failed", job) : ACP_OK;
}

static acp_result commit(void *context, job_output *output, acp_error *error) {
    (void)error;
    relay *state = context;
    state->stray_count += *BUFFER_ITEMS(output->summary, uint32_t) != state->committed_count++;
    buffer_append(&output->cargo, output->bulk.bytes, output->bulk.size);
    return ACP_OK;
}

static acp_result deliver(void *context, job_output *output, acp_error *error) {
    (void)error;
    ((relay *)context)->delivered_sum += *BUFFER_ITEMS(output->cargo, uint32_t);
    return ACP_OK;
}

static bool carry_on(void *context, uint32_t committed_count) {
    (void)context, (void)committed_count;
    return false;
}

static const pool_watcher patient = {NULL, carry_on};

static pool *create(uint32_t thread_count) {
    pool *threads;
    REQUIRE(pool_create(&threads, thread_count, NULL) == ACP_OK);
    return threads;
}

START_TEST(tasks_beside_each_other_each_commit_in_order) {
    pool *threads = create(thread_counts[_i]);
    relay relays[MAX_POOL_TASKS];
    pool_task tasks[MAX_POOL_TASKS];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < MAX_POOL_TASKS; i++) {
            relays[i] = (relay){.failing_job = NO_FAILURE};
            tasks[i] = (pool_task){&relays[i], JOB_COUNT, run, commit, .deliver = deliver};
            pool_start(threads, &tasks[i]);
        }
        for (int i = MAX_POOL_TASKS; i-- > 0;) {
            ck_assert_int_eq(pool_await(threads, &tasks[i], patient, NULL), ACP_OK);
            ck_assert_uint_eq(relays[i].committed_count, JOB_COUNT);
            ck_assert_uint_eq(relays[i].delivered_sum, JOB_COUNT * (JOB_COUNT - 1) / 2);
            ck_assert_uint_eq(relays[i].stray_count, 0);
        }
    }
    pool_destroy(threads);
}
END_TEST

START_TEST(a_failure_in_the_background_ends_the_awaited_task) {
    pool *threads = create(thread_counts[_i]);
    relay failing = {.failing_job = JOB_COUNT / 2}, endless = {.failing_job = UINT32_MAX};
    pool_task background = {&failing, JOB_COUNT, run, .commit = commit};
    pool_task awaited = {&endless, UINT32_MAX, .run = run};
    pool_start(threads, &background);
    pool_start(threads, &awaited);
    acp_error error;
    ck_assert_int_eq(pool_await(threads, &awaited, patient, &error), ACP_IO_ERROR);
    ck_assert_str_eq(error.message, "job 500 failed");
    pool_destroy(threads);
    ck_assert_uint_le(failing.committed_count, failing.failing_job);
}
END_TEST

START_TEST(a_file_s_hash_is_that_of_its_bytes_in_one_piece) {
    static const size_t sizes[ACP_DAT_COUNT] = {(8 << 20) + 1, 1 << 20, 0};
    uint8_t *noise = malloc(sizes[0]);
    random_fill(&(random_stream){1}, noise, sizes[0]);
    memory_file contents[ACP_DAT_COUNT];
    const input_file *files[ACP_DAT_COUNT];
    for (int i = 0; i < ACP_DAT_COUNT; i++) {
        contents[i] = memory_file_over("noise", noise, sizes[i]);
        files[i] = &contents[i].file;
    }
    pool *threads = create(thread_counts[_i]);
    file_hashes hashes = {0};
    file_hashes_start(&hashes, files, threads);
    ck_assert_int_eq(file_hashes_await(&hashes, threads, patient, NULL), ACP_OK);
    for (int i = 0; i < ACP_DAT_COUNT; i++)
        ck_assert_uint_eq(hashes.of[i].value, XXH3_64bits(noise, sizes[i]));
    pool_destroy(threads);
    file_hashes_free(&hashes);
    free(noise);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, tasks_beside_each_other_each_commit_in_order, 0, COUNT_OF(thread_counts));
    tcase_add_loop_test(tests, a_failure_in_the_background_ends_the_awaited_task, 0, COUNT_OF(thread_counts));
    tcase_add_loop_test(tests, a_file_s_hash_is_that_of_its_bytes_in_one_piece, 0, COUNT_OF(thread_counts));
}
