/* The one policy on what both programs write. */
#include "frontend/output.h"
#include "frontend/packs.h"
#include "tests/support/program.h"
#include "tests/support/test_site.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static acp_result save_word(const char *name) {
    pieces content = {0};
    memcpy(add_piece(&content, 3), (const char[3]){'n', 'e', 'w'}, 3);
    acp_result result = save_output(name, &content, NULL, NULL);
    free_pieces(&content);
    return result;
}

static bool holds_text(const char *name, const char *text) {
    return file_holds(name, (buffer){.bytes = (uint8_t *)text, .size = strlen(text)});
}

static const struct {
    const char *name;
    output_format format;
    bool is_allowed;
} names[] = {
    {"a.PNG", OUTPUT_PNG, true},
    {"a.jpg", OUTPUT_PNG, false},
    {"a.glb", OUTPUT_PNG, false},
    {"a.obj", OUTPUT_GLB, false},
    {"a.gltf", OUTPUT_GLB, false},
    {"v1.2/a", OUTPUT_GLB, true},
    {"a.raw", OUTPUT_BYTES, true},
    {"a.png", OUTPUT_BYTES, false},
    {"a.dat", OUTPUT_BYTES, false},
    {"a.pak", OUTPUT_PACK, true},
    {"client_highres.dat", OUTPUT_PACK, false},
    {"/dev/null", OUTPUT_GLB, true},
};

START_TEST(a_name_must_suit_the_format) {
    REQUIRE(chdir(scratch_directory().text) == 0);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_msg(check_output_path(names[i].name, names[i].format, NULL) ==
                          (names[i].is_allowed ? ACP_OK : ACP_BAD_ARGUMENT),
                      "%s", names[i].name);
}
END_TEST

START_TEST(no_dat_is_replaced_under_any_name) {
    test_site site = site_create();
    REQUIRE(chdir(site.root.text) == 0 && link(site.files[ACP_DAT_CELL].text, "renamed.png") == 0);
    write_file("stub.DAT", (char[400]){0}, 400);
    write_file("early", (char[0x140]){[0x12C] = 'B', 'T'}, 0x140);
    REQUIRE(symlink("stub.DAT", "link.png") == 0);
    static const char *const dats[] = {"renamed.png", "stub.DAT", "early", "link.png"};
    for (size_t i = 0; i < COUNT_OF(dats); i++) {
        buffer before = read_file(dats[i]);
        ck_assert(check_output_path(dats[i], OUTPUT_PNG, NULL) == ACP_IO_ERROR &&
                  save_word(dats[i]) == ACP_IO_ERROR);
        ending end = expect_exit(1, ACBAKE("bake", "--dat-dir", "game", "--out", dats[i], "--force"));
        ck_assert_msg(strstr(end.messages, "never replaced") && !strstr(end.messages, "--force"), "%s",
                      end.messages);
        ck_assert(file_holds(dats[i], before));
        buffer_free(&before);
    }
}
END_TEST

START_TEST(links_and_streams_stay_what_they_are) {
    REQUIRE(chdir(scratch_directory().text) == 0 && symlink("target", "link") == 0 &&
            mkfifo("pipe", 0600) == 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK), log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
    char descriptor[32], received[4] = "";
    snprintf(descriptor, sizeof descriptor, "/dev/fd/%d", log);
    REQUIRE(write(log, "old ", 4) == 4);
    ck_assert(save_word("link") == ACP_OK && save_word("pipe") == ACP_OK && save_word(descriptor) == ACP_OK);
    ck_assert(holds_text("target", "new") && holds_text("log", "old new"));
    ck_assert(read(reader, received, 3) == 3 && strcmp(received, "new") == 0);
}
END_TEST

START_TEST(nothing_is_saved_from_a_pack_that_changed) {
    static path pack;
    pack = bake_test_data("basic");
    REQUIRE(chdir(scratch_directory().text) == 0);
    watch_pack(pack.text);
    ck_assert_int_eq(save_word("before"), ACP_OK);
    flip_byte(pack.text, 4095);
    ck_assert(save_word("after") == ACP_BUSY && !file_exists("after"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_name_must_suit_the_format);
    tcase_add_test(tests, no_dat_is_replaced_under_any_name);
    tcase_add_test(tests, links_and_streams_stay_what_they_are);
    tcase_add_test(tests, nothing_is_saved_from_a_pack_that_changed);
}
