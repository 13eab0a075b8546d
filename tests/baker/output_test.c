/* Where a pack may be written, and what may be replaced. */
#include "format/layout.h"
#include "tests/support/faults/faults.h"
#include "tests/support/test_site.h"

#include <sys/stat.h>
#include <unistd.h>

static acp_result bake_to(const test_site *site, const char *output, uint32_t flags, acp_error *error) {
    acb_bake_options options = site_bake_options(site);
    options.output_path = output;
    options.flags = flags;
    return acb_bake(&options, NULL, error);
}

START_TEST(missing_directories_are_made) {
    test_site site = site_create();
    REQUIRE(rmdir(site.packs.text) == 0 && chdir(site.root.text) == 0);
    acp_error error = {0};
    EXPECT_OK(bake_to(&site, "new/deeper/../../packs//world.acpack", 0, &error), error);
    site_expect_current(&site);
    EXPECT_OK(bake_to(&site, "bare.acpack", 0, &error), error);
    ck_assert(file_exists("bare.acpack"));
    EXPECT_FAILURE(bake_to(&site, "bare.acpack/below", 0, &error), error, ACP_IO_ERROR, "not a directory");
}
END_TEST

START_TEST(a_directory_that_cannot_be_written_is_named) {
    test_site site = site_create();
    ck_assert_int_eq(chmod(site.packs.text, 0555), 0);
    site_drop_privileges(&site);
    acb_bake_options options = {.dat_directory = "game", .output_path = "packs/world.acpack"};
    acp_error error = {0};
    EXPECT_FAILURE(acb_bake(&options, NULL, &error), error, ACP_IO_ERROR, "permission denied");
    options.output_path = "packs/new/world.acpack";
    EXPECT_FAILURE(acb_bake(&options, NULL, &error), error, ACP_IO_ERROR, "packs/new/: permission denied");
    restore_privileges();
}
END_TEST

START_TEST(a_link_stays_and_its_target_is_written) {
    test_site site = site_create();
    path first = path_join(site.root.text, "first"), second = path_join(site.root.text, "second");
    REQUIRE(symlink(second.text, first.text) == 0 && symlink("packs/world.acpack", second.text) == 0);
    /* The first time, the links lead to nothing. */
    for (uint8_t edition = 0; edition < 2; edition++) {
        site_install_edition(&site, edition);
        acp_error error = {0};
        EXPECT_OK(bake_to(&site, first.text, 0, &error), error);
        site_expect_current(&site);
        struct stat status;
        ck_assert(lstat(first.text, &status) == 0 && S_ISLNK(status.st_mode));
    }
}
END_TEST

START_TEST(only_a_regular_file_is_ever_replaced) {
    test_site site = site_create();
    path slashed = path_join(site.packs.text, "new/");
    const char *pack = site.pack.text;
    acp_error error = {0};
    EXPECT_FAILURE(bake_to(&site, site.packs.text, ACB_BAKE_FORCE, &error), error, ACP_BAD_ARGUMENT,
                   "is a directory");
    EXPECT_FAILURE(bake_to(&site, slashed.text, ACB_BAKE_FORCE, &error), error, ACP_BAD_ARGUMENT,
                   "is a directory");
    ck_assert_int_eq(mkfifo(pack, 0644), 0);
    EXPECT_FAILURE(bake_to(&site, pack, ACB_BAKE_FORCE, &error), error, ACP_BAD_ARGUMENT,
                   "not a regular file");
    REQUIRE(unlink(pack) == 0 && symlink("world.acpack", pack) == 0);
    EXPECT_FAILURE(bake_to(&site, pack, ACB_BAKE_FORCE, &error), error, ACP_IO_ERROR, "symbolic links");
    ck_assert_uint_eq(count_entries(site.packs.text), 1);
}
END_TEST

enum { STRANGER_OPENAC_PAK, STRANGER_ZEROS, STRANGER_BYTE, STRANGER_NEWER_PACK, STRANGER_COUNT };

static acp_result put_stranger(const test_site *site, int stranger) {
    if (stranger == STRANGER_NEWER_PACK) {
        site_write_recipe(site, PACK_RECIPE + 1);
        return ACP_NEWER_PACK;
    }
    buffer bytes = read_file(site->files[ACP_DAT_PORTAL].text);
    memset(bytes.bytes, 0, bytes.size);
    if (stranger == STRANGER_OPENAC_PAK) memcpy(bytes.bytes, "ACPK", sizeof "ACPK");
    write_file(site->pack.text, bytes.bytes, stranger == STRANGER_BYTE ? 1 : bytes.size);
    buffer_free(&bytes);
    return ACP_NOT_A_PACK;
}

START_TEST(a_stranger_is_replaced_only_by_a_forced_bake) {
    test_site site = site_create();
    acp_result refusal = put_stranger(&site, _i);
    buffer stranger = read_file(site.pack.text);
    acb_update_options in_place = site_update_options(&site), onto = in_place;
    path other = path_join(site.root.text, "other.acpack");
    onto.pack_path = other.text;
    onto.output_path = site.pack.text;

    acb_plan plan;
    acp_error error = {0};
    EXPECT_FAILURE(bake_to(&site, site.pack.text, 0, &error), error, refusal, "forced bake");
    EXPECT_FAILURE(acb_plan_update(&in_place, &plan, &error), error, refusal, site.pack.text);
    EXPECT_FAILURE(acb_update(&in_place, NULL, NULL, &error), error, refusal, "forced bake");
    EXPECT_FAILURE(acb_update(&onto, NULL, NULL, &error), error, refusal, "forced bake");
    ck_assert(file_holds(site.pack.text, stranger));
    ck_assert_uint_eq(count_entries(site.packs.text), 1);

    EXPECT_OK(bake_to(&site, site.pack.text, ACB_BAKE_FORCE, &error), error);
    site_expect_current(&site);
    buffer_free(&stranger);
}
END_TEST

static int32_t put_notes(void *user, const acb_progress *progress) {
    (void)progress;
    write_file(user, "notes", 5);
    return 0;
}

START_TEST(a_stranger_that_arrives_during_the_bake_is_kept) {
    test_site site = site_create();
    acb_bake_options options = site_bake_options(&site);
    options.observer = (acb_observer){.on_progress = put_notes, .user = site.pack.text};
    acp_error error = {0};
    EXPECT_FAILURE(acb_bake(&options, NULL, &error), error, ACP_NOT_A_PACK, "left as it is");
    ck_assert(file_holds(site.pack.text, (buffer){.bytes = (uint8_t *)"notes", .size = 5}));
}
END_TEST

START_TEST(an_input_is_never_replaced) {
    test_site site = site_create();
    const char *cells = site.files[ACP_DAT_CELL].text;
    buffer before = read_file(cells);
    ck_assert_int_eq(symlink(cells, site.pack.text), 0);
    acp_error error = {0};
    EXPECT_FAILURE(bake_to(&site, cells, ACB_BAKE_FORCE, &error), error, ACP_BAD_ARGUMENT, "never replaced");
    EXPECT_FAILURE(bake_to(&site, site.pack.text, ACB_BAKE_FORCE, &error), error, ACP_BAD_ARGUMENT,
                   "never replaced");
    ck_assert(file_holds(cells, before));
    ck_assert_uint_eq(count_entries(site.dats.text), 2);
    buffer_free(&before);
}
END_TEST

START_TEST(a_failed_strict_bake_keeps_the_old_pack) {
    test_site site = site_create();
    site_bake(&site);
    site_install_edition(&site, 1);
    ck_assert_int_eq(bake_to(&site, site.pack.text, ACB_BAKE_STRICT, NULL), ACP_HAS_PROBLEMS);
    site_install_edition(&site, 0);
    site_expect_current(&site);
}
END_TEST

START_TEST(the_new_pack_has_the_old_ones_permissions) {
    test_site site = site_create();
    site_bake(&site);
    ck_assert_int_eq(chmod(site.pack.text, 0640), 0);
    uid_t owner = geteuid() == 0 ? 1234 : geteuid(); /* only root can give a file away */
    ck_assert_int_eq(chown(site.pack.text, owner, getegid()), 0);
    site_bake(&site);
    struct stat status;
    ck_assert(stat(site.pack.text, &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert_uint_eq(status.st_uid, owner);
}
END_TEST

START_TEST(free_space_is_that_of_the_outputs_own_volume) {
    test_site site = site_create();
    site_install_set(&site, "basic");
    path link = path_join(site.dats.text, "link.acpack");
    ck_assert_int_eq(symlink(site.pack.text, link.text), 0);
    acp_error error = {0};
    faults = (file_faults){.full_volume = site.packs.text, .free_bytes = 1000};
    EXPECT_FAILURE(bake_to(&site, link.text, 0, &error), error, ACP_NO_SPACE, "not enough space");
    ck_assert_uint_eq(count_entries(site.packs.text), 0);

    faults.full_volume = site.dats.text;
    EXPECT_OK(bake_to(&site, link.text, 0, &error), error);

    buffer fresh = site_fresh_pack(&site);
    faults = (file_faults){.full_volume = site.packs.text, .free_bytes = fresh.size};
    EXPECT_OK(bake_to(&site, site.pack.text, 0, &error), error);

    site_write_recipe(&site, 9);
    faults.free_bytes = fresh.size / 2;
    acb_update_options options = site_update_options(&site);
    EXPECT_FAILURE(acb_update(&options, NULL, NULL, &error), error, ACP_NO_SPACE, "not enough space");
    buffer_free(&fresh);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, missing_directories_are_made);
    tcase_add_test(tests, a_directory_that_cannot_be_written_is_named);
    tcase_add_test(tests, a_link_stays_and_its_target_is_written);
    tcase_add_test(tests, only_a_regular_file_is_ever_replaced);
    tcase_add_loop_test(tests, a_stranger_is_replaced_only_by_a_forced_bake, 0, STRANGER_COUNT);
    tcase_add_test(tests, a_stranger_that_arrives_during_the_bake_is_kept);
    tcase_add_test(tests, an_input_is_never_replaced);
    tcase_add_test(tests, a_failed_strict_bake_keeps_the_old_pack);
    tcase_add_test(tests, the_new_pack_has_the_old_ones_permissions);
    tcase_add_test(tests, free_space_is_that_of_the_outputs_own_volume);
}
