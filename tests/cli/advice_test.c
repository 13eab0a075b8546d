/* Each command that a message suggests is run through a shell, and has to do the job. */
#include "format/layout.h"
#include "tests/support/program.h"
#include "tests/support/test_site.h"
#include "tests/support/test_world.h"

#include <stdio.h>
#include <unistd.h>

#define DATS "Asheron's $Call"
#define PACK "my pack.acpack"

static test_site enter_site(void) {
    test_site site = site_create();
    REQUIRE(chdir(site.root.text) == 0 && symlink("game", DATS) == 0 && symlink("game", "DIR") == 0);
    REQUIRE(symlink(site.pack.text, PACK) == 0);
    return site;
}

static void follow(const char *advice) {
    EXPECT_MENTION(advice, "`acbake ");
    const char *command = strstr(advice, "`acbake ") + 1;
    char line[4096];
    snprintf(line, sizeof line, "'%s'/%.*s", TEST_PROGRAMS, (int)strcspn(command, "`"), command);
    expect_exit(0, (const char *const[]){"/bin/sh", "-c", line, NULL});
}

START_TEST(what_status_suggests_makes_the_pack_current) {
    test_site site = enter_site();
    site_prepare(&site, (acb_action)_i);
    follow(expect_exit(3, ACBAKE("status", "--dat-dir", DATS, PACK)).output);
    site_expect_current(&site);
    follow(expect_exit(3, ACBAKE("status", "--dat-dir", DATS, PACK, "--no-highres")).output);
    expect_exit(0, ACBAKE("status", "--dat-dir", DATS, PACK, "--no-highres"));
}
END_TEST

START_TEST(what_a_failed_open_suggests_lets_the_pack_open) {
    test_site site = enter_site();
    if (_i) site_prepare(&site, _i == 1 ? ACB_ACTION_MIGRATE : ACB_ACTION_NONE);
    if (_i == 2) flip_byte(site.pack.text, 100);
    acp_error error;
    ck_assert(!acp_open(PACK, &error) && !strstr(error.message, "--") && !strchr(error.message, '`'));
    follow(expect_exit(1, ACBAKE("info", PACK)).messages);
    site_expect_current(&site);
}
END_TEST

START_TEST(rot_that_a_command_meets_is_repaired) {
    test_site site = enter_site();
    site_bake(&site);
    site_rot(&site, PACK_CHUNK_SIZE);
    follow(expect_exit(1, ACBAKE("dump", PACK)).messages);
    site_expect_current(&site);

    site_rot(&site, PACK_CHUNK_SIZE);
    expect_exit(1, ACBAKE("verify", PACK));
    EXPECT_MENTION(expect_exit(0, ACBAKE("update", "--dat-dir", DATS, PACK)).output, "Repaired");
}
END_TEST

START_TEST(a_loss_names_the_flag_that_accepts_it) {
    test_site site = enter_site();
    site_bake(&site);
    dat_writer *world = test_world_create();
    dat_add_raw(world, ACP_DAT_PORTAL, SITE_SURFACE_ID, "x", 1);
    REQUIRE(dat_writer_save(world, site.dats.text, NULL));
    dat_writer_destroy(world);
    EXPECT_MENTION(expect_exit(1, ACBAKE("update", "--dat-dir", DATS, PACK)).messages, "--accept-loss");
    expect_exit(0, ACBAKE("update", "--dat-dir", DATS, PACK, "--accept-loss"));
}
END_TEST

START_TEST(low_res_art_is_reported) {
    test_site site = enter_site();
    site_install_set(&site, "basic");
    unlink(site.files[ACP_DAT_HIGHRES].text);
    EXPECT_MENTION(expect_exit(0, ACBAKE("bake", "--dat-dir", DATS, "--out", PACK)).output,
                   "no client_highres.dat");
    EXPECT_MENTION(expect_exit(0, ACBAKE("update", "--dat-dir", DATS, PACK)).output, "low-res");
    EXPECT_MENTION(expect_exit(0, ACBAKE("info", PACK)).output, "low-res");
    json_t *events = parse_lines(
        expect_exit(0, ACBAKE("update", "--dat-dir", DATS, PACK, "--no-highres", "--progress-json")).output);
    const json_t *last = json_array_get(events, json_array_size(events) - 1);
    ck_assert(number_at(last, "lowResTextures") > 0 && json_is_true(json_at(last, "noHighres")));
    json_decref(events);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_status_suggests_makes_the_pack_current, ACB_ACTION_BAKE,
                        ACB_ACTION_REPAIR + 1);
    tcase_add_loop_test(tests, what_a_failed_open_suggests_lets_the_pack_open, 0, 3);
    tcase_add_test(tests, rot_that_a_command_meets_is_repaired);
    tcase_add_test(tests, a_loss_names_the_flag_that_accepts_it);
    tcase_add_test(tests, low_res_art_is_reported);
}
