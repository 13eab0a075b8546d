/* The loader hands out views into the mapping, allocates nothing to do so, and suits many threads. */
#include "tests/support/allocations.h"
#include "tests/support/pack_walk.h"
#include "tests/support/random_world.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <uv.h>

static path save_pack(test_pack baked) {
    path file = path_join(scratch_directory().text, "world.acpack");
    write_file(file.text, baked.bytes.bytes, baked.bytes.size);
    test_pack_close(&baked);
    return file;
}

START_TEST(lookups_lie_in_the_mapping_and_allocate_nothing) {
    test_pack baked = test_data_open(_i ? "oddities" : "basic");
    pack_walker *walker = walker_create(baked.pack);
    walker_skip_texels(walker);
    uint64_t in_memory = walker_walk(walker, baked.pack).digest;
    acp_pack *pack = acp_open(save_pack(baked).text, NULL);
    ck_assert_ptr_nonnull(pack);

    acp_prefetch_needs(pack, &(acp_needs){0}); /* starts the pack's thread */
    allocations_start();
    walk walked = walker_walk(walker, pack);
    ck_assert_uint_eq(allocations_stop().count, 0);
    ck_assert_uint_gt(walked.answer_count, 500);
    ck_assert_uint_eq(walked.damaged_count, 0);
    ck_assert_uint_eq(walked.digest, in_memory);
    walker_destroy(walker);
    acp_close(pack);
}
END_TEST

START_TEST(opening_copies_nothing) {
    path file = save_pack(test_data_open("basic"));
    allocations_start();
    acp_pack *pack = acp_open(file.text, NULL);
    ck_assert_uint_lt(allocations_stop().bytes, 2048);
    ck_assert_ptr_nonnull(pack);
    acp_close(pack);
}
END_TEST

START_TEST(bytes_that_are_not_aligned_are_refused) {
    test_pack baked = random_pack((random_world_def){.size = 2});
    buffer shifted = {0};
    buffer_extend(&shifted, 4);
    buffer_append(&shifted, baked.bytes.bytes, baked.bytes.size);
    acp_error error;
    ck_assert_ptr_null(acp_open_memory(shifted.bytes + 4, baked.bytes.size, &error));
    ck_assert_int_eq(error.code, ACP_BAD_ARGUMENT);
    buffer_free(&shifted);
    test_pack_close(&baked);
}
END_TEST

START_TEST(every_result_has_its_own_words) {
    for (acp_result result = ACP_OK; result <= ACP_CALLBACK_FAILED; result++)
        for (acp_result other = -1; other < result; other++)
            ck_assert_str_ne(acp_result_text(result), acp_result_text(other));
}
END_TEST

static acp_result open_and_verify(const char *file, acp_error *error) {
    acp_pack *pack = acp_open(file, error);
    acp_result result = pack ? acp_verify(pack, error) : error->code;
    acp_close(pack);
    return result;
}

START_TEST(each_failed_allocation_gives_an_error_and_no_leak) {
    path file = save_pack(random_pack((random_world_def){.seed = 1, .size = 12}));
    allocation_totals totals;
    uint64_t number = 0;
    do {
        acp_error error = {0};
        allocations_start_failing(++number);
        acp_result result = open_and_verify(file.text, &error);
        totals = allocations_stop();
        ck_assert_int_eq(result, totals.failed_count ? ACP_OUT_OF_MEMORY : ACP_OK);
        ck_assert_int_eq(error.code, result);
        ck_assert_int_eq(totals.live_count, 0);
    } while (totals.failed_count);
    ck_assert_uint_gt(number, 5);
}
END_TEST

typedef struct reader {
    uv_thread_t thread;
    uv_barrier_t *start;
    const acp_pack *pack;
    pack_walker *walker;
    uint64_t digest;
    acp_result verified;
} reader;

static void read_everything(void *argument) {
    reader *self = argument;
    uv_barrier_wait(self->start);
    self->digest = walker_walk(self->walker, self->pack).digest;
    self->verified = acp_verify(self->pack, NULL);
}

START_TEST(many_threads_read_a_new_pack_alike) {
    test_pack baked = random_pack((random_world_def){.seed = 2, .size = 16});
    acp_pack *unchecked = acp_open_memory(baked.bytes.bytes, baked.bytes.size, NULL);
    reader readers[8];
    uv_barrier_t start;
    ck_assert_int_eq(uv_barrier_init(&start, COUNT_OF(readers)), 0);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        readers[i] = (reader){.start = &start, .pack = unchecked, .walker = walker_create(baked.pack)};
        ck_assert_int_eq(uv_thread_create(&readers[i].thread, read_everything, &readers[i]), 0);
    }
    uint64_t alone = walk_pack(baked.pack).digest;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        ck_assert_int_eq(uv_thread_join(&readers[i].thread), 0);
        ck_assert_uint_eq(readers[i].digest, alone);
        ck_assert_int_eq(readers[i].verified, ACP_OK);
        walker_destroy(readers[i].walker);
    }
    uv_barrier_destroy(&start);
    acp_close(unchecked);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, lookups_lie_in_the_mapping_and_allocate_nothing, 0, 2);
    tcase_add_test(tests, opening_copies_nothing);
    tcase_add_test(tests, bytes_that_are_not_aligned_are_refused);
    tcase_add_test(tests, every_result_has_its_own_words);
    tcase_add_test(tests, each_failed_allocation_gives_an_error_and_no_leak);
    tcase_add_test(tests, many_threads_read_a_new_pack_alike);
}
