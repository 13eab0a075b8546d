/* A stamp saves reading a file, and never hides a change to it. */
#include "format/layout.h"
#include "tests/support/faults/faults.h"
#include "tests/support/test_site.h"

#include <sys/stat.h>
#include <unistd.h>

static int32_t note_checking(void *user, const acb_progress *progress) {
    if (strcmp(progress->phase, "checking") == 0) *(bool *)user = true;
    return 0;
}

static bool planning_reads_files(acb_update_options options) {
    bool checked = false;
    options.observer = (acb_observer){.on_progress = note_checking, .user = &checked};
    acb_plan plan;
    acp_error error = {0};
    EXPECT_OK(acb_plan_update(&options, &plan, &error), error);
    ck_assert_uint_eq(plan.action, ACB_ACTION_NONE);
    return checked;
}

START_TEST(nothing_is_read_straight_after_an_update) {
    test_site site = site_create();
    site_prepare(&site, (acb_action)_i);
    acb_update_options options = site_update_options(&site);
    ck_assert_int_eq(acb_update(&options, NULL, NULL, NULL), ACP_OK);
    ck_assert(!planning_reads_files(options));
}
END_TEST

START_TEST(a_file_is_read_once_for_each_new_stamp) {
    test_site site = site_create();
    acb_update_options options = site_update_options(&site), alone = {.pack_path = site.pack.text};
    site_bake(&site);
    ck_assert(!planning_reads_files(options));
    site_install_edition(&site, 0);
    ck_assert(planning_reads_files(options) && !planning_reads_files(options));
    /* Judging the pack alone does not forget the DATs. */
    ck_assert_int_eq(chmod(site.pack.text, 0600), 0);
    ck_assert(planning_reads_files(alone) && !planning_reads_files(options));
    options.flags = ACB_UPDATE_VERIFY;
    ck_assert(planning_reads_files(options));
}
END_TEST

START_TEST(the_stamp_file_is_disposable) {
    test_site site = site_create();
    acb_update_options options = site_update_options(&site);
    site_bake(&site);
    buffer stamp = read_file(site.stamp.text);
    unlink(site.stamp.text);
    ck_assert(planning_reads_files(options) && file_holds(site.stamp.text, stamp));
    for (size_t offset = 8; offset < stamp.size; offset += 8) {
        flip_byte(site.stamp.text, offset);
        ck_assert(planning_reads_files(options) && file_holds(site.stamp.text, stamp));
        write_file(site.stamp.text, stamp.bytes, offset);
        ck_assert(planning_reads_files(options) && file_holds(site.stamp.text, stamp));
    }
    buffer_free(&stamp);
}
END_TEST

START_TEST(another_file_under_the_stamps_name_is_left_alone) {
    test_site site = site_create();
    write_file(site.stamp.text, "mine", 4);
    site_bake(&site);
    ck_assert(planning_reads_files(site_update_options(&site)));
    ck_assert(file_holds(site.stamp.text, (buffer){.bytes = (uint8_t *)"mine", .size = 4}));
}
END_TEST

START_TEST(a_read_only_pack_directory_still_works) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_NONE);
    ck_assert_int_eq(chmod(site.packs.text, 0555), 0);
    site_drop_privileges(&site);
    acb_update_options options = {.pack_path = "packs/world.acpack", .dat_directory = "game"};
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);

    /* With no stamp file to be had, the plan carries what it learnt to the apply. */
    acb_plan plan;
    bool checked = false;
    EXPECT_OK(acb_plan_update(&options, &plan, &error), error);
    options.observer = (acb_observer){.on_progress = note_checking, .user = &checked};
    EXPECT_OK(acb_apply_plan(&options, &plan, NULL, &error), error);
    restore_privileges();
    ck_assert(!checked && plan.action == ACB_ACTION_NONE && count_entries(site.packs.text) == 1);
    chmod(site.packs.text, 0755);
}
END_TEST

START_TEST(the_verify_flag_finds_rot_and_it_is_remembered) {
    test_site site = site_create();
    site_bake(&site);
    site_rot(&site, PACK_CHUNK_SIZE);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
    acb_update_options options = {.pack_path = site.pack.text, .flags = ACB_UPDATE_VERIFY};
    ck_assert_int_eq(acb_update(&options, NULL, NULL, NULL), ACP_NEEDS_DATS);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REPAIR);
}
END_TEST

START_TEST(rot_never_reaches_a_new_pack) {
    test_site site = site_create();
    site_install_set(&site, "basic");
    site_write_recipe(&site, _i == ACB_ACTION_MIGRATE ? 9 : PACK_RECIPE);
    buffer pack = read_file(site.pack.text);
    const pack_section *texels = BUFFER_ITEMS(pack, pack_header)->sections;
    while (texels->id != SECTION_TEXELS) texels++;
    site_rot(&site, texels->offset + texels->size / 2);
    if (_i == ACB_ACTION_REFRESH) flip_byte(site.files[ACP_DAT_CELL].text, 8);
    ck_assert_uint_eq(site_plan(&site).action, (acb_action)_i);
    acb_update_options options = site_update_options(&site);
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);
    site_expect_current(&site);
    buffer_free(&pack);
}
END_TEST

/* With no syncs, a bake and the change after it fit in one tick of the kernel's clock. */
static const file_faults quick = {.skips_sync = true};

START_TEST(a_change_in_the_same_tick_is_noticed) {
    test_site site = site_create();
    faults = quick;
    for (int round = 0; round < 12; round++) {
        site_bake(&site);
        flip_byte(site.pack.text, PACK_CHUNK_SIZE);
        ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REPAIR);
        flip_byte(site.pack.text, PACK_CHUNK_SIZE);
        ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
        flip_byte(site.files[ACP_DAT_CELL].text, 8);
        ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REFRESH);
        flip_byte(site.files[ACP_DAT_CELL].text, 8);
        ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
    }
}
END_TEST

static const char *scribbled_pack;

static int scribble_after_rename(file_call call) {
    if (call != CALL_SYNC_DIRECTORY) return 0;
    buffer pack = read_file(scribbled_pack);
    pack.bytes[PACK_CHUNK_SIZE] ^= 1;
    write_file(scribbled_pack, pack.bytes, pack.size);
    buffer_free(&pack);
    return 0;
}

START_TEST(a_write_between_the_rename_and_the_stamp_is_noticed) {
    test_site site = site_create();
    scribbled_pack = site.pack.text;
    faults = quick;
    faults.before_call = scribble_after_rename;
    for (int round = 0; round < 8; round++) {
        site_bake(&site);
        ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REPAIR);
    }
    scribbled_pack = NULL;
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, nothing_is_read_straight_after_an_update, 0, ACB_ACTION_REPAIR + 1);
    tcase_add_test(tests, a_file_is_read_once_for_each_new_stamp);
    tcase_add_test(tests, the_stamp_file_is_disposable);
    tcase_add_test(tests, another_file_under_the_stamps_name_is_left_alone);
    tcase_add_test(tests, a_read_only_pack_directory_still_works);
    tcase_add_test(tests, the_verify_flag_finds_rot_and_it_is_remembered);
    tcase_add_loop_test(tests, rot_never_reaches_a_new_pack, ACB_ACTION_MIGRATE, ACB_ACTION_REFRESH + 1);
    tcase_add_test(tests, a_change_in_the_same_tick_is_noticed);
    tcase_add_test(tests, a_write_between_the_rename_and_the_stamp_is_noticed);
}
