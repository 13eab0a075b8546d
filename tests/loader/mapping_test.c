/* A file larger than a 32-bit program's addresses. */
#include "acpack.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <string.h>
#include <unistd.h>

/* Cut to 32 bits, the second would be a size that maps. */
static const int64_t sizes[] = {INT64_C(3) << 30, (INT64_C(4) << 30) + 4096};

START_TEST(a_file_is_mapped_whole_or_refused_with_the_reason) {
    path file = path_join(scratch_directory().text, "sparse");
    write_file(file.text, "something else", 14);
    ck_assert_int_eq(truncate(file.text, sizes[_i]), 0);
    acp_error error;
    ck_assert_ptr_null(acp_open(file.text, &error));
    if (sizeof(void *) == sizeof(uint64_t))
        ck_assert_int_eq(error.code, ACP_NOT_A_PACK);
    else
        ck_assert_msg(error.code == ACP_OUT_OF_MEMORY && strstr(error.message, "32-bit"), "%s",
                      error.message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_file_is_mapped_whole_or_refused_with_the_reason, 0, COUNT_OF(sizes));
}
