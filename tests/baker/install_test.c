/* Finding and opening the DATs of real installs. */
#include "acpack.h"
#include "tests/support/test_site.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_same_pack(const char *directory, const char *output, buffer expected) {
    acb_bake_options options = {.dat_directory = directory, .output_path = output};
    acp_error error = {0};
    EXPECT_OK(acb_bake(&options, NULL, &error), error);
    ck_assert(file_holds(output, expected));
    buffer_free(&expected);
}

/* By a bake, which must leave nothing behind, and by a scan. */
static void expect_refusal(const test_site *site, const char *directory, const char *words) {
    acb_bake_options bake = site_bake_options(site);
    bake.dat_directory = directory;
    acp_error error = {0};
    EXPECT_FAILURE(acb_bake(&bake, NULL, &error), error, ACP_BAD_DATS, words);
    ck_assert_ptr_nonnull(strstr(error.message, directory));
    ck_assert_uint_eq(count_entries(site->packs.text), 0);

    acb_scan_options scan = {.dat_directory = directory};
    acb_scan_report report;
    EXPECT_FAILURE(acb_scan(&scan, &report, &error), error, ACP_BAD_DATS, words);
}

static void rename_dat(const test_site *site, uint32_t dat, const char *name) {
    path renamed = path_join(site->dats.text, name);
    ck_assert_int_eq(rename(site->files[dat].text, renamed.text), 0);
}

START_TEST(names_come_in_any_letter_case) {
    test_site site = site_create();
    site_install_set(&site, "basic");
    buffer clean = site_fresh_pack(&site);
    rename_dat(&site, ACP_DAT_PORTAL, "CLIENT_PORTAL.DAT");
    rename_dat(&site, ACP_DAT_CELL, "Client_Cell_1.dat");
    rename_dat(&site, ACP_DAT_HIGHRES, "client_HighRes.Dat");
    expect_same_pack(site.dats.text, site.pack.text, clean);
}
END_TEST

START_TEST(paths_may_have_spaces_apostrophes_any_letters_and_a_trailing_slash) {
    test_site site = site_create();
    buffer clean = site_fresh_pack(&site);
    path game = path_join(site.root.text, "Asheron's Call \xC3\xA9\xE4\xB8\x96/");
    path pack = path_join(site.root.text, "Zo\xC3\xAB's \"packs\"/100% d\xC3\xA9j\xC3\xA0.acpack");
    ck_assert_int_eq(rename(site.dats.text, game.text), 0);
    expect_same_pack(game.text, pack.text, clean);
}
END_TEST

START_TEST(the_directory_and_its_files_may_be_links) {
    test_site site = site_create();
    path elsewhere = path_join(site.root.text, "download.bin"), link = path_join(site.root.text, "link");
    buffer clean = site_fresh_pack(&site);
    ck_assert_int_eq(rename(site.files[ACP_DAT_PORTAL].text, elsewhere.text), 0);
    ck_assert_int_eq(symlink("../download.bin", site.files[ACP_DAT_PORTAL].text), 0);
    ck_assert_int_eq(symlink("game", link.text), 0);
    expect_same_pack(link.text, site.pack.text, clean);
}
END_TEST

START_TEST(the_directory_may_be_read_only_and_the_game_running) {
    test_site site = site_create();
    buffer clean = site_fresh_pack(&site);
    FILE *game = fopen(site.files[ACP_DAT_CELL].text, "r+b");
    ck_assert_int_eq(lockf(fileno(game), F_TLOCK, 0), 0);
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) chmod(site.files[i].text, 0444);
    REQUIRE(chmod(site.dats.text, 0555) == 0 && chmod(site.packs.text, 0777) == 0);
    site_drop_privileges(&site);
    expect_same_pack("game", "packs/world.acpack", clean);
    restore_privileges();
    ck_assert_uint_eq(count_entries(site.dats.text), 2);
    chmod(site.dats.text, 0755);
    fclose(game);
}
END_TEST

START_TEST(a_high_res_stub_is_recorded_and_changes_no_asset) {
    static const uint8_t zeros[400];
    test_site site = site_create();
    buffer clean = site_fresh_pack(&site);
    write_file(site.files[ACP_DAT_HIGHRES].text, zeros, sizeof zeros);
    site_bake(&site);
    buffer baked = read_file(site.pack.text);
    acp_pack *pack = acp_open_memory(baked.bytes, baked.size, NULL);
    acp_info info;
    acp_section_info first;
    acp_get_info(pack, &info);
    ck_assert_int_eq(acp_get_section(pack, 0, &first), ACP_OK);
    ck_assert_uint_eq(info.sources[ACP_DAT_HIGHRES].size, sizeof zeros);
    ck_assert_uint_eq(baked.size, clean.size);
    ck_assert(memcmp(baked.bytes + first.offset, clean.bytes + first.offset, clean.size - first.offset) == 0);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
    acp_close(pack);
    buffer_free(&baked);
    buffer_free(&clean);
}
END_TEST

START_TEST(two_names_that_differ_only_in_case_are_refused) {
    test_site site = site_create();
    path twin = path_join(site.dats.text, "Client_Portal.dat");
    write_file(twin.text, "x", 1);
    expect_refusal(&site, site.dats.text, "Client_Portal.dat and client_portal.dat, which differ only in");
}
END_TEST

START_TEST(what_is_not_a_directory_is_refused) {
    test_site site = site_create();
    path nowhere = path_join(site.root.text, "nowhere");
    expect_refusal(&site, site.files[ACP_DAT_PORTAL].text, "is a file, not a directory");
    expect_refusal(&site, nowhere.text, "does not exist");
}
END_TEST

START_TEST(a_missing_file_is_named) {
    test_site site = site_create();
    unlink(site.files[ACP_DAT_CELL].text);
    expect_refusal(&site, site.dats.text, "has no client_cell_1.dat");
    rename_dat(&site, ACP_DAT_PORTAL, "client_portal.dat.bak");
    expect_refusal(&site, site.dats.text, "has no client_portal.dat");
}
END_TEST

START_TEST(the_header_tells_the_era_and_not_the_name) {
    test_site site = site_create();
    path early = path_join(site.dats.text, "PORTAL.DAT"), pack = path_join(site.root.text, "beside.acpack");
    write_file(early.text, "x", 1);
    expect_same_pack(site.dats.text, pack.text, site_fresh_pack(&site));
    buffer fresh = site_fresh_pack(&site);
    rename_dat(&site, ACP_DAT_PORTAL, "PORTAL.DAT");
    rename_dat(&site, ACP_DAT_CELL, "cell.dat");
    expect_same_pack(site.dats.text, pack.text, fresh);
    write_file(early.text, (char[1024]){[0x12C] = 'B', 'T'}, 1024);
    expect_refusal(&site, site.dats.text, "before 2005");
}
END_TEST

START_TEST(a_cell_file_under_the_portals_name_is_refused) {
    test_site site = site_create();
    buffer cells = read_file(site.files[ACP_DAT_CELL].text);
    write_file(site.files[ACP_DAT_PORTAL].text, cells.bytes, cells.size);
    expect_refusal(&site, site.dats.text, "holds the cell data set");
    buffer_free(&cells);
}
END_TEST

START_TEST(a_cut_off_download_is_refused) {
    test_site site = site_create();
    site_install_set(&site, "basic");
    ck_assert_int_eq(truncate(site.files[ACP_DAT_PORTAL].text, 400000), 0);
    expect_refusal(&site, site.dats.text, "cut off");
}
END_TEST

START_TEST(a_dat_must_be_a_regular_file) {
    test_site site = site_create();
    const char *highres = site.files[ACP_DAT_HIGHRES].text;
    ck_assert_int_eq(symlink("gone", highres), 0);
    expect_refusal(&site, site.dats.text, "a link to a file that does not exist");
    REQUIRE(remove(highres) == 0 && mkfifo(highres, 0644) == 0);
    expect_refusal(&site, site.dats.text, "not a regular file");
    REQUIRE(remove(highres) == 0 && mkdir(highres, 0755) == 0);
    expect_refusal(&site, site.dats.text, "not a regular file");
}
END_TEST

START_TEST(an_unreadable_dat_is_named) {
    test_site site = site_create();
    ck_assert_int_eq(chmod(site.files[ACP_DAT_CELL].text, 0), 0);
    site_drop_privileges(&site);
    acb_bake_options options = {.dat_directory = "game", .output_path = "packs/world.acpack"};
    acp_error error = {0};
    EXPECT_FAILURE(acb_bake(&options, NULL, &error), error, ACP_IO_ERROR,
                   "game/client_cell_1.dat: permission");
    restore_privileges();
}
END_TEST

typedef struct meddler {
    const char *file;
    bool shrinks, done;
} meddler;

static int32_t meddle(void *user, const acb_progress *progress) {
    (void)progress;
    meddler *patcher = user;
    if (patcher->done) return 0;
    if (patcher->shrinks)
        REQUIRE(truncate(patcher->file, 2048) == 0);
    else
        flip_byte(patcher->file, 8);
    patcher->done = true;
    return 0;
}

START_TEST(a_dat_that_changes_or_shrinks_fails_the_bake_and_the_scan) {
    test_site site = site_create();
    site_bake(&site);
    buffer old = read_file(site.pack.text);
    meddler patcher = {.file = site.files[_i / 2].text, .shrinks = _i % 2};
    const char *words =
        patcher.shrinks ? "shrank while it was being read" : "changed while it was being read";
    acp_error error = {0};

    site_install_set(&site, "basic");
    acb_bake_options bake = site_bake_options(&site);
    bake.observer = (acb_observer){.on_progress = meddle, .user = &patcher};
    EXPECT_FAILURE(acb_bake(&bake, NULL, &error), error, ACP_BAD_DATS, words);
    ck_assert_ptr_nonnull(strstr(error.message, patcher.file));
    ck_assert(file_holds(site.pack.text, old) && !file_exists(site.partial.text));

    site_install_set(&site, "basic");
    patcher.done = false;
    acb_scan_options scan = {.dat_directory = site.dats.text, .observer = bake.observer};
    acb_scan_report report;
    EXPECT_FAILURE(acb_scan(&scan, &report, &error), error, ACP_BAD_DATS, words);
    buffer_free(&old);
}
END_TEST

START_TEST(a_scan_reads_the_install_and_writes_nothing) {
    test_site site = site_create();
    acb_scan_options options = {.dat_directory = site.dats.text};
    acb_scan_report report;
    acp_error error = {0};
    EXPECT_OK(acb_scan(&options, &report, &error), error);
    ck_assert_uint_gt(report.total_count, 0);
    ck_assert_uint_eq(report.damaged_count, 0);
    ck_assert_uint_eq(count_entries(site.dats.text), 2);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    test_site site = site_create();
    char endless[5000] = {0};
    memset(endless, 'a', sizeof endless - 1);
    const struct {
        acb_bake_options options;
        const char *words;
    } cases[] = {
        {{.output_path = site.pack.text}, "no DAT directory"},
        {{.dat_directory = site.dats.text}, "no path"},
        {{.dat_directory = site.dats.text, .output_path = endless}, "too long"},
        {{site.dats.text, site.pack.text, .thread_count = ACB_MAX_THREADS + 1}, "at most 256"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        acp_error error = {0};
        EXPECT_FAILURE(acb_bake(&cases[i].options, NULL, &error), error, ACP_BAD_ARGUMENT, cases[i].words);
        ck_assert_int_eq(acb_bake(&cases[i].options, NULL, NULL), ACP_BAD_ARGUMENT);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, names_come_in_any_letter_case);
    tcase_add_test(tests, paths_may_have_spaces_apostrophes_any_letters_and_a_trailing_slash);
    tcase_add_test(tests, the_directory_and_its_files_may_be_links);
    tcase_add_test(tests, the_directory_may_be_read_only_and_the_game_running);
    tcase_add_test(tests, a_high_res_stub_is_recorded_and_changes_no_asset);
    tcase_add_test(tests, two_names_that_differ_only_in_case_are_refused);
    tcase_add_test(tests, what_is_not_a_directory_is_refused);
    tcase_add_test(tests, a_missing_file_is_named);
    tcase_add_test(tests, the_header_tells_the_era_and_not_the_name);
    tcase_add_test(tests, a_cell_file_under_the_portals_name_is_refused);
    tcase_add_test(tests, a_cut_off_download_is_refused);
    tcase_add_test(tests, a_dat_must_be_a_regular_file);
    tcase_add_test(tests, an_unreadable_dat_is_named);
    tcase_add_loop_test(tests, a_dat_that_changes_or_shrinks_fails_the_bake_and_the_scan, 0,
                        2 * ACP_DAT_COUNT);
    tcase_add_test(tests, a_scan_reads_the_install_and_writes_nothing);
    tcase_add_test(tests, bad_arguments_are_refused);
}
