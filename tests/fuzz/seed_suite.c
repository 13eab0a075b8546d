/* A seed that a target turns away at the door would leave the fuzzer nothing to find. */
#include "tests/fuzz/target.h"
#include "tests/support/suite.h"

START_TEST(every_seed_is_valid_and_half_of_one_is_not) {
    uint32_t number = 0, refused_count = 0;
    for (buffer seed; (seed = fuzz_seed(number)).size; number++) {
        ck_assert_msg(fuzz_input(seed.bytes, seed.size), "seed %u is not valid", number);
        refused_count += !fuzz_input(seed.bytes, seed.size / 2);
        buffer_free(&seed);
    }
    ck_assert_uint_gt(refused_count, number / 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_seed_is_valid_and_half_of_one_is_not);
}
