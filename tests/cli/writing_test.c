/* bake, status and update. */
#include "tests/support/golden.h"
#include "tests/support/suite.h"

#include <unistd.h>

static const char basic[] = TEST_DATA "/basic", oddities[] = TEST_DATA "/oddities";

static void expect_same_bytes(const char *first, const char *second) {
    buffer a = read_file(first), b = read_file(second);
    ck_assert(a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0);
    buffer_free(&a);
    buffer_free(&b);
}

static void expect_action(const char *const *words, const char *action) {
    json_t *lines = parse_lines(expect_exit(strcmp(action, "none") == 0 ? 0 : 3, words).output);
    ck_assert_uint_eq(json_array_size(lines), 1);
    ck_assert_str_eq(text_at(lines, "0.action"), action);
    ck_assert_str_ne(text_at(lines, "0.reason"), "");
    json_decref(lines);
}

START_TEST(problems_are_printed_and_fail_only_a_strict_bake) {
    path pack = path_join(scratch_directory().text, "new.acpack");
    ending end = expect_exit(1, ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text, "--strict"));
    EXPECT_MENTION(end.messages, "problem: 0x08000094 in the portal DAT");
    ck_assert_int_ne(access(pack.text, F_OK), 0);

    end = expect_exit(0, ACBAKE("bake", "--dat-dir", oddities, "--out", pack.text, "--threads", "3"));
    EXPECT_MENTION(end.messages, "problem: 0xFEFE0102 in the cell DAT");
    EXPECT_MENTION(end.output, "26 problems");
    expect_exit(0, ACBAKE("bake", "--dat-dir", basic, "--out", pack.text, "--strict"));
}
END_TEST

START_TEST(only_force_replaces_a_foreign_file) {
    path file = path_join(scratch_directory().text, "notes.txt");
    write_file(file.text, "my notes", 8);
    expect_exit(1, ACBAKE("status", "--dat-dir", basic, file.text));
    expect_exit(1, ACBAKE("update", "--dat-dir", basic, file.text));
    ending end = expect_exit(1, ACBAKE("bake", "--dat-dir", basic, "--out", file.text));
    EXPECT_MENTION(end.messages, "notes.txt");
    EXPECT_MENTION(end.messages, "--force");
    expect_exit(0, ACBAKE("bake", "--dat-dir", basic, "--out", file.text, "--force"));
    expect_exit(0, ACBAKE("verify", file.text));
}
END_TEST

START_TEST(only_a_first_bake_looks_for_dats) {
    path home = scratch_directory(), pack = path_join(home.text, "new.acpack");
    setenv("HOME", home.text, 1);
    unsetenv("WINEPREFIX");
    unsetenv("ACBAKE_DAT_DIR");
    ending end = expect_exit(1, ACBAKE("bake", "--out", pack.text));
    EXPECT_MENTION(end.messages, "--dat-dir");

    setenv("ACBAKE_DAT_DIR", basic, 1);
    end = expect_exit(1, ACBAKE("update", pack.text));
    EXPECT_MENTION(end.messages, "--dat-dir");
    end = expect_exit(0, ACBAKE("bake", "--out", pack.text));
    EXPECT_MENTION(end.messages, basic);

    setenv("ACBAKE_DAT_DIR", oddities, 1);
    end = expect_exit(2, ACBAKE("bake", "--out", pack.text, "--force"));
    EXPECT_MENTION(end.messages, "--dat-dir");
    expect_action(ACBAKE("status", pack.text, "--json"), "none");
    expect_exit(0, ACBAKE("update", pack.text));
    expect_same_bytes(pack.text, bake_test_data("basic").text);
}
END_TEST

START_TEST(status_says_what_update_then_does) {
    path pack = path_join(scratch_directory().text, "new.acpack"), fresh = bake_test_data("oddities");
    const char *const *status = ACBAKE("status", "--dat-dir", oddities, pack.text, "--json");
    const char *const *update = ACBAKE("update", "--dat-dir", oddities, pack.text, "--accept-loss");
    expect_action(status, "bake");
    ending end = expect_exit(0, ACBAKE("update", "--dat-dir", basic, pack.text));
    EXPECT_MENTION(end.output, "Baked");

    expect_action(status, "refresh");
    end = expect_exit(0, update);
    EXPECT_MENTION(end.output, "Refreshed");
    EXPECT_MENTION(end.messages, "client_portal.dat has changed");
    expect_same_bytes(pack.text, fresh.text);

    buffer bytes = read_file(pack.text);
    bytes.bytes[bytes.size / 2] ^= 1;
    write_file(pack.text, bytes.bytes, bytes.size);
    buffer_free(&bytes);
    expect_action(status, "repair");
    end = expect_exit(3, ACBAKE("status", pack.text));
    EXPECT_MENTION(end.output, "--dat-dir DIR");
    expect_exit(1, ACBAKE("update", pack.text));
    end = expect_exit(0, update);
    EXPECT_MENTION(end.output, "Repaired");
    expect_same_bytes(pack.text, fresh.text);

    expect_action(status, "none");
    end = expect_exit(0, ACBAKE("update", "--dat-dir", oddities, pack.text, "--verify"));
    EXPECT_MENTION(end.output, "Kept");
}
END_TEST

START_TEST(an_older_pack_migrates_to_another_file) {
    path directory = scratch_directory();
    path old = path_join(directory.text, "old.acpack"), new = path_join(directory.text, "new.acpack");
    buffer bytes = read_file(TEST_DATA "/recipe-8.acpack");
    write_file(old.text, bytes.bytes, bytes.size);
    buffer_free(&bytes);

    ending end = expect_exit(1, ACBAKE("info", old.text));
    EXPECT_MENTION(end.messages, "update");
    expect_action(ACBAKE("status", old.text, "--json"), "migrate");
    end = expect_exit(3, ACBAKE("status", old.text));
    EXPECT_MENTION(end.output, "in recipe 10, materials gain SetSurface state");
    expect_exit(0, ACBAKE("update", old.text, "--out", new.text));
    expect_same_bytes(old.text, TEST_DATA "/recipe-8.acpack");
    expect_golden_dump_of_migrated(new.text, "basic");
}
END_TEST

START_TEST(a_current_pack_is_copied_only_to_another_file) {
    path pack = bake_test_data("basic"), copy = path_join(scratch_directory().text, "copy.acpack");
    ending end = expect_exit(0, ACBAKE("update", pack.text, "--out", copy.text));
    EXPECT_MENTION(end.output, "Copied");
    expect_same_bytes(pack.text, copy.text);
    end = expect_exit(0, ACBAKE("update", copy.text, "--out", copy.text));
    EXPECT_MENTION(end.output, "Kept");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_current_pack_is_copied_only_to_another_file);
    tcase_add_test(tests, problems_are_printed_and_fail_only_a_strict_bake);
    tcase_add_test(tests, only_force_replaces_a_foreign_file);
    tcase_add_test(tests, only_a_first_bake_looks_for_dats);
    tcase_add_test(tests, status_says_what_update_then_does);
    tcase_add_test(tests, an_older_pack_migrates_to_another_file);
}
