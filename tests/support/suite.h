/* What every test program shares. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

/* Each *_test.c defines this. Every test runs in a process of its own. */
void add_tests(TCase *tests);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For hot loops: a passing ck_assert still writes a line to Check's log file. */
#define REQUIRE(condition) ((condition) ? (void)0 : ck_abort_msg("%s does not hold", #condition))

#endif
