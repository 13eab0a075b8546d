#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdlib.h>

/* Only a hang should reach this, even under a sanitizer on a busy machine. */
enum { TIMEOUT_SECONDS = 600 };

int main(int argument_count, char **arguments) {
    (void)argument_count;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_unchecked_fixture(tests, scratch_create, scratch_remove);
    add_tests(tests);
    Suite *suite = suite_create(arguments[0]);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
