/* Holds a pack against the expected values of a set in tests/data, by way of acbake's dump, sky and queries.
 */
#ifndef TESTS_SUPPORT_GOLDEN_H
#define TESTS_SUPPORT_GOLDEN_H

#include "tests/support/program.h"

/* Each fails the test at the first difference. */
void expect_golden_dump(const char *pack, const char *set);
void expect_golden_sky(const char *pack, const char *set);

/* Without the kinds of asset that only a bake can add. */
void expect_golden_dump_of_migrated(const char *pack, const char *set);

void expect_golden_queries(const char *pack, const char *set);

/* Empty when there is none. */
typedef struct difference {
    char text[512];
} difference;

/* Two arrays of rows, in any order. Of the kinds that the sets cover, no row may be missing, extra or
 * repeated. */
difference compare_rows(const json_t *expected, const json_t *actual);

#endif
