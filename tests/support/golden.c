#include "tests/support/golden.h"

#include "acpack.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Values ---- */

static bool leaves_agree(const json_t *expected, const json_t *actual) {
    if (!json_is_number(expected) || !json_is_number(actual)) return json_equal(expected, actual);
    double wanted = json_number_value(expected), got = json_number_value(actual);
    double allowance = json_is_real(expected) ? 1e-4 * fmax(1, fmax(fabs(wanted), fabs(got))) : 0;
    return fabs(wanted - got) <= allowance;
}

static difference describe(const char *place, const json_t *expected, const json_t *actual) {
    char *wanted = json_dumps(expected, JSON_ENCODE_ANY), *got = json_dumps(actual, JSON_ENCODE_ANY);
    difference found;
    snprintf(found.text, sizeof found.text, "%.100s should be %.160s, and is %.160s", place, wanted,
             got ? got : "absent");
    free(wanted);
    free(got);
    return found;
}

/* A pair to compare is [place, expected, actual], without the last if it is absent. */
static void add_pair(json_t *pairs, json_t *place, const json_t *expected, const json_t *actual) {
    json_array_append_new(pairs, json_pack("[o, O, O*]", place, expected, actual));
}

/* Every key that `expected` has must agree, and others are free. Where it has a fraction, a ten-thousandth is
 * allowed, absolute or relative. All else is exact. */
static difference compare_values(const json_t *expected, const json_t *actual) {
    difference found = {""};
    json_t *pairs = json_array();
    add_pair(pairs, json_string(""), expected, actual);
    for (size_t next = 0; next < json_array_size(pairs) && !*found.text; next++) {
        const json_t *pair = json_array_get(pairs, next);
        const char *place = text_at(pair, "0"), *key;
        json_t *wanted = json_array_get(pair, 1), *got = json_array_get(pair, 2), *inner;
        if (json_is_object(wanted) && json_is_object(got)) {
            json_object_foreach(wanted, key, inner) {
                add_pair(pairs, json_sprintf("%s.%s", place, key), inner, json_object_get(got, key));
            }
        } else if (json_is_array(wanted) && json_is_array(got) &&
                   json_array_size(wanted) == json_array_size(got)) {
            for (size_t i = 0; i < json_array_size(wanted); i++)
                add_pair(pairs, json_sprintf("%s.%zu", place, i), json_array_get(wanted, i),
                         json_array_get(got, i));
        } else if (!leaves_agree(wanted, got)) {
            found = describe(place, wanted, got);
        }
    }
    json_decref(pairs);
    return found;
}

/* ---- Rows ---- */

typedef struct row_name {
    char text[64];
} row_name;

static row_name name_of(const json_t *row) {
    row_name name;
    snprintf(name.text, sizeof name.text, "%s %s", text_at(row, "kind"), text_at(row, "id"));
    return name;
}

/* A set covers problems, and the kinds that it has a row of. */
static json_t *covered_kinds(const json_t *expected) {
    json_t *kinds = json_pack("{s:b}", "problem", true);
    for (size_t i = 0; i < json_array_size(expected); i++)
        json_object_set_new(kinds, text_at(json_array_get(expected, i), "kind"), json_true());
    return kinds;
}

difference compare_rows(const json_t *expected, const json_t *actual) {
    json_t *awaited = json_object(), *covered = covered_kinds(expected);
    for (size_t i = 0; i < json_array_size(expected); i++)
        json_object_set(awaited, name_of(json_array_get(expected, i)).text, json_array_get(expected, i));

    difference found = {""};
    for (size_t i = 0; i < json_array_size(actual) && !*found.text; i++) {
        const json_t *row = json_array_get(actual, i);
        if (!json_object_get(covered, text_at(row, "kind"))) continue;
        row_name name = name_of(row);
        const json_t *wanted = json_object_get(awaited, name.text);
        difference within = wanted ? compare_values(wanted, row) : (difference){" is extra"};
        if (*within.text) snprintf(found.text, sizeof found.text, "%s%.440s", name.text, within.text);
        json_object_del(awaited, name.text);
    }
    if (!*found.text && json_object_size(awaited))
        snprintf(found.text, sizeof found.text, "%s is missing",
                 json_object_iter_key(json_object_iter(awaited)));
    json_decref(awaited);
    json_decref(covered);
    return found;
}

/* ---- Packs ---- */

static json_t *read_expected(const char *set, const char *name) {
    buffer text = read_file(path_join(path_join(TEST_DATA, set).text, name).text);
    json_t *rows = parse_lines((const char *)text.bytes);
    buffer_free(&text);
    ck_assert_uint_gt(json_array_size(rows), 0);
    return rows;
}

/* Takes the rows over. */
static void expect_dump(const char *pack, const char *set, json_t *expected) {
    json_t *actual = parse_lines(expect_exit(0, ACBAKE("dump", pack)).output);
    difference found = compare_rows(expected, actual);
    ck_assert_msg(!*found.text, "%s: %s", set, found.text);
    json_decref(expected);
    json_decref(actual);
}

void expect_golden_dump(const char *pack, const char *set) {
    expect_dump(pack, set, read_expected(set, "expected.jsonl"));
}

void expect_golden_dump_of_migrated(const char *pack, const char *set) {
    json_t *expected = read_expected(set, "expected.jsonl");
    for (acp_kind kind = ACP_KIND_EMITTER; kind < ACP_KIND_COUNT; kind++)
        for (size_t i = json_array_size(expected); i-- > 0;)
            if (strcmp(text_at(json_array_get(expected, i), "kind"), acp_get_kind(kind)->name) == 0)
                json_array_remove(expected, i);
    expect_dump(pack, set, expected);
}

void expect_golden_queries(const char *pack, const char *set) {
    json_t *rows = read_expected(set, "queries.jsonl");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *arguments = json_at(row, "args");
        const char *words[256] = {(TEST_PROGRAMS "/acbake"), "query", text_at(arguments, "0"), pack,
                                  "--json"};
        REQUIRE(json_array_size(arguments) + 5 < COUNT_OF(words));
        for (size_t j = 1; j < json_array_size(arguments); j++)
            words[4 + j] = json_string_value(json_array_get(arguments, j));
        json_t *answer = parse_lines(expect_exit(0, words).output);
        difference found = compare_values(json_at(row, "expected"), json_array_get(answer, 0));
        ck_assert_msg(!*found.text, "%s, query %zu (%s): %s", set, i + 1, words[2], found.text);
        json_decref(answer);
    }
    json_decref(rows);
}

void expect_golden_sky(const char *pack, const char *set) {
    json_t *rows = read_expected(set, "sky.jsonl");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *expected = json_array_get(rows, i);
        char group[32], time[32];
        snprintf(group, sizeof group, "%.0f", number_at(expected, "day_group"));
        snprintf(time, sizeof time, "%.9g", number_at(expected, "time"));
        json_t *answer = parse_lines(
            expect_exit(0, ACBAKE("sky", pack, "--day-group", group, "--time", time, "--json")).output);
        difference found = compare_values(expected, json_array_get(answer, 0));
        ck_assert_msg(!*found.text, "%s, day group %s at %s: %s", set, group, time, found.text);
        json_decref(answer);
    }
    json_decref(rows);
}
