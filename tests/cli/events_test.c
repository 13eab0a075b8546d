#include "acpack.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <sys/stat.h>
#include <time.h>

static const char basic[] = TEST_DATA "/basic", oddities[] = TEST_DATA "/oddities";

static void expect_envelope(const json_t *event, const char *name) {
    ck_assert_double_eq(number_at(event, "v"), 1);
    ck_assert_str_eq(text_at(event, "e"), name);
    struct tm parts = {0};
    const char *rest = strptime(text_at(event, "t"), "%Y-%m-%dT%H:%M:%S.", &parts);
    ck_assert_ptr_nonnull(rest);
    ck_assert_uint_eq(strspn(rest, "0123456789"), 3);
    ck_assert_str_eq(rest + 3, "Z");
    /* The tests run many hours from UTC, so local time would be far outside this. */
    ck_assert_double_eq_tol(difftime(timegm(&parts), time(NULL)), 0, 3600);
}

static void expect_progress(const json_t *event) {
    expect_envelope(event, "progress");
    ck_assert_str_ne(text_at(event, "phase"), "");
    ck_assert_double_le(number_at(event, "completed"), number_at(event, "total"));
    ck_assert_double_ge(number_at(event, "failures"), 0);
    ck_assert_double_ge(number_at(event, "elapsedSeconds"), 0);
    ck_assert_double_ge(number_at(event, "etaSeconds"), 0);
}

/* Runs the command, checks the order and form of its events, and returns {first, last, progress_count}. */
static json_t *events_of(int status, const char *const *words) {
    setenv("TZ", "EAST-9", 1);
    json_t *events = parse_lines(expect_exit(status, words).output);
    size_t count = json_array_size(events);
    ck_assert_uint_ge(count, 2);
    json_t *first = json_array_get(events, 0), *last = json_array_get(events, count - 1);
    expect_envelope(first, "started");
    ck_assert_double_eq(number_at(first, "bakeToolVersion"), acp_recipe());
    double reached = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        const json_t *event = json_array_get(events, i);
        expect_progress(event);
        ck_assert_double_ge(number_at(event, "completed"), reached);
        reached = number_at(event, "completed");
    }
    expect_envelope(last, status ? "error" : "completed");
    json_t *summary =
        json_pack("{s:O, s:O, s:i}", "first", first, "last", last, "progress_count", (int)count - 2);
    json_decref(events);
    return summary;
}

static double size_of(const char *file) {
    struct stat facts;
    ck_assert_int_eq(stat(file, &facts), 0);
    return (double)facts.st_size;
}

static size_t count_left_out(const char *pack) {
    json_t *rows = parse_lines(expect_exit(0, ACBAKE("dump", pack, "--kind", "problem")).output);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        count += json_is_true(json_at(json_array_get(rows, i), "left_out"));
    json_decref(rows);
    return count;
}

START_TEST(a_bake_and_an_idle_update_report_the_same_pack) {
    path pack = path_join(scratch_directory().text, "new.acpack");
    json_t *runs[2];
    runs[0] = events_of(0, ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text, "--progress-json"));
    runs[1] = events_of(0, ACBAKE("update", "--dat-dir", oddities, pack.text, "--progress-json"));
    ck_assert_double_ge(number_at(runs[0], "progress_count"), 1);
    size_t left_out_count = count_left_out(pack.text);
    ck_assert_uint_gt(left_out_count, 0);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        ck_assert_str_eq(text_at(runs[i], "first.outputPath"), pack.text);
        ck_assert_double_eq(number_at(runs[i], "last.bakeToolVersion"), acp_recipe());
        ck_assert_double_eq(number_at(runs[i], "last.outputBytes"), size_of(pack.text));
        ck_assert_double_eq(number_at(runs[i], "last.problems"), 26);
        ck_assert_double_eq(number_at(runs[i], "last.failures"), (double)left_out_count);
        json_decref(runs[i]);
    }
}
END_TEST

START_TEST(a_refresh_carries_on_from_where_checking_ended) {
    path pack = bake_test_data("basic");
    json_t *events = parse_lines(
        expect_exit(0, ACBAKE("update", "--dat-dir", oddities, pack.text, "--progress-json", "--accept-loss"))
            .output);
    size_t at = 1;
    while (strcmp(text_at(json_array_get(events, at), "phase"), "checking") == 0) at++;
    ck_assert_uint_gt(at, 1);
    ck_assert_double_gt(number_at(json_array_get(events, at), "completed"), 0);
    json_decref(events);
}
END_TEST

static void expect_error_event(int status, const char *const *words, const char *part) {
    json_t *events = events_of(status, words);
    EXPECT_MENTION(text_at(events, "last.message"), part);
    json_decref(events);
}

START_TEST(failures_before_any_work_are_events_too) {
    path empty = scratch_directory(), pack = path_join(empty.text, "new.acpack");
    expect_error_event(1, ACBAKE("bake", "--dat-dir", empty.text, "--out", pack.text, "--progress-json"),
                       "client_portal.dat");
    expect_error_event(1, ACBAKE("update", pack.text, "--progress-json"), "new.acpack");
    expect_error_event(2, ACBAKE("bake", "--threads", "many", "--progress-json"), "not 'many'");
    expect_error_event(2, ACBAKE("bake", "--out", "--progress-json"), "needs a value");
}
END_TEST

#define UNKNOWN "\xEF\xBF\xBD"

static const struct {
    const char *name, *as_json;
} names[] = {
    {"\"},\\n\\ \n\t\x01 %s%n", NULL},
    {"Drudge \xC3\xA9 \xE6\x97\xA5 \xF0\x9F\x90\x84 \xED\x9F\xBF \xF4\x8F\xBF\xBF", NULL},
    {"latin \xE9 lone \x80", "latin " UNKNOWN " lone " UNKNOWN},
    {"overlong \xC0\xAF \xE0\x80\xAF", "overlong " UNKNOWN UNKNOWN " " UNKNOWN UNKNOWN UNKNOWN},
    {"surrogate \xED\xA0\x80", "surrogate " UNKNOWN UNKNOWN UNKNOWN},
    {"too high \xF4\x90\x80\x80", "too high " UNKNOWN UNKNOWN UNKNOWN UNKNOWN},
    {"cut \xF0\x9F\x90", "cut " UNKNOWN UNKNOWN UNKNOWN},
};

START_TEST(any_path_stays_text) {
    path directory = scratch_directory(), pack = path_join(directory.text, names[_i].name);
    path shown = path_join(directory.text, names[_i].as_json ? names[_i].as_json : names[_i].name);
    expect_error_event(1, ACBAKE("bake", "--dat-dir", pack.text, "--out", pack.text, "--progress-json"),
                       shown.text);

    json_t *events = events_of(0, ACBAKE("bake", "--dat-dir", basic, "--out", pack.text, "--progress-json"));
    ck_assert_str_eq(text_at(events, "first.outputPath"), shown.text);
    json_t *info = parse_lines(expect_exit(0, ACBAKE("info", pack.text, "--json")).output);
    ck_assert_str_eq(text_at(info, "0.path"), shown.text);
    json_t *status = parse_lines(expect_exit(0, ACBAKE("status", pack.text, "--json")).output);
    ck_assert_str_eq(text_at(status, "0.action"), "none");
    json_decref(events);
    json_decref(info);
    json_decref(status);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_bake_and_an_idle_update_report_the_same_pack);
    tcase_add_test(tests, a_refresh_carries_on_from_where_checking_ended);
    tcase_add_test(tests, failures_before_any_work_are_events_too);
    tcase_add_loop_test(tests, any_path_stays_text, 0, COUNT_OF(names));
}
