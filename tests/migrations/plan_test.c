/* What each state of the pack and the DATs is found to need. */
#include "format/layout.h"
#include "tests/support/memory_io.h"
#include "tests/support/test_site.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static acb_plan expect_plan(const test_site *site, acb_action action, const char *words) {
    acb_plan plan = site_plan(site);
    ck_assert_msg(plan.action == action && strstr(plan.reason, words), "%s: %s", acb_action_name(plan.action),
                  plan.reason);
    return plan;
}

static const struct {
    const char *name, *words;
    uint32_t needs_dats, recipe;
} actions[] = {
    [ACB_ACTION_NONE] = {"none", "the pack is current", 0, 10},
    [ACB_ACTION_BAKE] = {"bake", "no pack", 1, 0},
    [ACB_ACTION_MIGRATE] = {"migrate", "recipe 8; in recipe 9, materials gain opacity; in recipe 10, ", 0, 8},
    [ACB_ACTION_REFRESH] = {"refresh", "client_portal.dat has changed", 1, 10},
    [ACB_ACTION_REPAIR] = {"repair", "damaged", 1, 10},
};

START_TEST(a_plan_says_what_and_why_and_changes_no_pack) {
    test_site site = site_create();
    acb_action action = (acb_action)_i;
    site_prepare(&site, action);
    buffer before = action == ACB_ACTION_BAKE ? (buffer){0} : read_file(site.pack.text);
    /* The second time, the answer comes from the stamp. */
    for (int time = 0; time < 2; time++) {
        acb_plan plan = expect_plan(&site, action, actions[action].words);
        ck_assert_str_eq(acb_action_name(plan.action), actions[action].name);
        ck_assert_uint_eq(plan.needs_dats, actions[action].needs_dats);
        ck_assert_uint_eq(plan.pack_recipe, actions[action].recipe);
        ck_assert_uint_eq(plan.changed_dats, action == ACB_ACTION_REFRESH ? 1 << ACP_DAT_PORTAL : 0);
    }
    ck_assert(before.size ? file_holds(site.pack.text, before) : count_entries(site.packs.text) == 0);
    buffer_free(&before);
}
END_TEST

START_TEST(an_empty_file_is_no_pack) {
    test_site site = site_create();
    write_file(site.pack.text, "", 0);
    expect_plan(&site, ACB_ACTION_BAKE, "no pack");
    site_bake(&site);
    site_expect_current(&site);
}
END_TEST

START_TEST(a_recipe_with_no_path_plans_a_bake) {
    test_site site = site_create();
    site_write_recipe(&site, 7);
    ck_assert(expect_plan(&site, ACB_ACTION_BAKE, "recipe 7, which is too old").needs_dats);
}
END_TEST

START_TEST(changed_content_is_noticed_under_the_same_size_and_time) {
    test_site site = site_create();
    site_install_set(&site, "basic");
    site_bake(&site);
    flip_byte(site.files[_i].text, 8);
    ck_assert_uint_eq(expect_plan(&site, ACB_ACTION_REFRESH, "has changed").changed_dats, 1u << _i);
    flip_byte(site.files[_i].text, 8);
    expect_plan(&site, ACB_ACTION_NONE, "current");
}
END_TEST

START_TEST(a_high_res_file_that_goes_or_appears_is_noticed) {
    test_site site = site_create();
    site_install_set(&site, "basic");
    site_bake(&site);
    unlink(site.files[ACP_DAT_HIGHRES].text);
    expect_plan(&site, ACB_ACTION_REFRESH, "client_highres.dat has gone");
    site_bake(&site);
    expect_plan(&site, ACB_ACTION_NONE, "current");
    site_install_set(&site, "basic");
    flip_byte(site.files[ACP_DAT_CELL].text, 8);
    expect_plan(&site, ACB_ACTION_REFRESH,
                "client_cell_1.dat has changed and client_highres.dat has appeared");
}
END_TEST

START_TEST(an_empty_high_res_file_stays_current) {
    test_site site = site_create();
    write_file(site.files[ACP_DAT_HIGHRES].text, "", 0);
    site_bake(&site);
    expect_plan(&site, ACB_ACTION_NONE, "current");
    unlink(site.stamp.text);
    expect_plan(&site, ACB_ACTION_NONE, "current");
}
END_TEST

START_TEST(touched_rewritten_or_moved_files_are_current) {
    test_site site = site_create();
    site_bake(&site);
    ck_assert_int_eq(utimensat(AT_FDCWD, site.files[ACP_DAT_PORTAL].text, NULL, 0), 0);
    ck_assert_int_eq(utimensat(AT_FDCWD, site.pack.text, NULL, 0), 0);
    expect_plan(&site, ACB_ACTION_NONE, "current");

    test_site copy = site_create();
    ck_assert_int_eq(rename(site.pack.text, copy.pack.text), 0);
    ck_assert_int_eq(rename(site.stamp.text, copy.stamp.text), 0);
    expect_plan(&copy, ACB_ACTION_NONE, "current");
}
END_TEST

START_TEST(another_encoder_id_alone_is_current) {
    test_site site = site_create();
    buffer pack = site_fresh_pack(&site);
    BUFFER_ITEMS(pack, pack_header)->encoder_id++;
    reseal_pack(pack.bytes, pack.size);
    write_file(site.pack.text, pack.bytes, pack.size);
    expect_plan(&site, ACB_ACTION_NONE, "current");
    buffer_free(&pack);
}
END_TEST

START_TEST(damage_in_any_chunk_plans_a_repair) {
    test_site site = site_create();
    site_bake(&site);
    buffer pack = read_file(site.pack.text);
    for (uint64_t end = PACK_CHUNK_SIZE; end <= pack.size; end += PACK_CHUNK_SIZE) {
        flip_byte(site.pack.text, end - 1);
        expect_plan(&site, ACB_ACTION_REPAIR, "damaged");
        flip_byte(site.pack.text, end - 1);
        expect_plan(&site, ACB_ACTION_NONE, "current");
    }
    /* A recipe that only looks newer, because its byte has rotted. */
    flip_byte(site.pack.text, offsetof(pack_header, recipe));
    expect_plan(&site, ACB_ACTION_REPAIR, "damaged");

    const size_t sizes[] = {3, 100, PACK_CHUNK_SIZE, pack.size - 1, pack.size + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        write_file(site.pack.text, pack.bytes, sizes[i]);
        expect_plan(&site, ACB_ACTION_REPAIR, "damaged");
    }
    buffer_free(&pack);
}
END_TEST

START_TEST(without_dats_the_pack_is_judged_alone) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_REFRESH);
    acb_update_options options = {.pack_path = site.pack.text};
    acb_plan plan;
    acp_error error = {0};
    EXPECT_OK(acb_plan_update(&options, &plan, &error), error);
    ck_assert(plan.action == ACB_ACTION_NONE && strstr(plan.reason, "no DATs were given"));

    options.dat_directory = site.packs.text;
    EXPECT_FAILURE(acb_plan_update(&options, &plan, &error), error, ACP_BAD_DATS, "has no client_portal.dat");
    options.pack_path = NULL;
    EXPECT_FAILURE(acb_plan_update(&options, &plan, &error), error, ACP_BAD_ARGUMENT, "no path");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_plan_says_what_and_why_and_changes_no_pack, 0, COUNT_OF(actions));
    tcase_add_test(tests, an_empty_file_is_no_pack);
    tcase_add_test(tests, a_recipe_with_no_path_plans_a_bake);
    tcase_add_loop_test(tests, changed_content_is_noticed_under_the_same_size_and_time, 0, ACP_DAT_COUNT);
    tcase_add_test(tests, a_high_res_file_that_goes_or_appears_is_noticed);
    tcase_add_test(tests, an_empty_high_res_file_stays_current);
    tcase_add_test(tests, touched_rewritten_or_moved_files_are_current);
    tcase_add_test(tests, another_encoder_id_alone_is_current);
    tcase_add_test(tests, damage_in_any_chunk_plans_a_repair);
    tcase_add_test(tests, without_dats_the_pack_is_judged_alone);
}
