#include "tests/support/golden.h"
#include "tests/support/suite.h"

static const char *const sets[] = {"basic", "oddities", "outdoors", "motion"};

enum { SETS_WITH_A_SKY = 2 };

START_TEST(every_asset_has_its_expected_values) {
    expect_golden_dump(bake_test_data(sets[_i]).text, sets[_i]);
}
END_TEST

START_TEST(the_sky_has_its_expected_values) {
    expect_golden_sky(bake_test_data(sets[_i]).text, sets[_i]);
}
END_TEST

START_TEST(queries_have_their_expected_answers) {
    expect_golden_queries(bake_test_data("motion").text, "motion");
}
END_TEST

#define MESH(rest) "{\"kind\":\"mesh\",\"id\":\"1\"" rest "}\n"

static const struct {
    const char *actual, *verdict;
} comparisons[] = {
    {MESH(",\"a\":[2,{\"b\":1000.09}],\"more\":0") "{\"kind\":\"palette\",\"id\":\"2\"}\n", ""},
    {MESH(",\"a\":[2,{\"b\":1000.5}]"), "mesh 1.a.1.b should be 1000.0, and is 1000.5"},
    {MESH(",\"a\":[2.00000095367431640625,{\"b\":1000}]"),
     "mesh 1.a.0 should be 2, and is 2.0000009536743164"},
    {MESH(",\"a\":[2,{\"b\":null}]"), "mesh 1.a.1.b should be 1000.0, and is null"},
    {MESH(",\"a\":[2,{}]"), "mesh 1.a.1.b should be 1000.0, and is absent"},
    {MESH(",\"a\":[2]"), "mesh 1.a should be [2, {\"b\": 1000.0}], and is [2]"},
    {MESH(",\"a\":[2,{\"b\":1000}]") MESH(""), "mesh 1 is extra"},
    {"", "mesh 1 is missing"},
};

START_TEST(the_comparison_sees_each_kind_of_difference) {
    json_t *expected = parse_lines(MESH(",\"a\":[2,{\"b\":1000.0}]"));
    json_t *actual = parse_lines(comparisons[_i].actual);
    difference found = compare_rows(expected, actual);
    ck_assert_str_eq(found.text, comparisons[_i].verdict);
    json_decref(expected);
    json_decref(actual);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_asset_has_its_expected_values, 0, COUNT_OF(sets));
    tcase_add_loop_test(tests, the_sky_has_its_expected_values, 0, SETS_WITH_A_SKY);
    tcase_add_test(tests, queries_have_their_expected_answers);
    tcase_add_loop_test(tests, the_comparison_sees_each_kind_of_difference, 0, COUNT_OF(comparisons));
}
