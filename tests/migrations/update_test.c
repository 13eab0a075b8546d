/* Every way to a current pack ends in the bytes of a fresh bake. */
#include "acpack.h"
#include "format/hash.h"
#include "format/reader.h"
#include "tests/support/allocations.h"
#include "tests/support/memory_io.h"
#include "tests/support/test_site.h"

#include <unistd.h>

enum { ACTION_COUNT = ACB_ACTION_REPAIR + 1 };

static acb_report expect_update(const acb_update_options *options, acb_action action) {
    acb_plan plan;
    acb_report report;
    acp_error error = {0};
    EXPECT_OK(acb_update(options, &plan, &report, &error), error);
    ck_assert_msg(plan.action == action, "%s", plan.reason);
    return report;
}

static acb_report expect_update_to_current(const test_site *site, acb_action action) {
    acb_update_options options = site_update_options(site);
    acb_report report = expect_update(&options, action);
    site_expect_current(site);
    return report;
}

static uint64_t section_offset(buffer pack, section_id section) {
    pack_reader reader;
    REQUIRE(reader_open(&reader, pack.bytes, pack.size, "the pack", NULL) == ACP_OK);
    uint64_t offset = reader.sections[section].offset;
    reader_close(&reader);
    return offset;
}

static void write_resealed(const test_site *site, buffer pack) {
    reseal_pack(pack.bytes, pack.size);
    write_file(site->pack.text, pack.bytes, pack.size);
    buffer_free(&pack);
}

START_TEST(one_call_makes_the_pack_current) {
    test_site site = site_create();
    site_prepare(&site, (acb_action)_i);
    acb_report report = expect_update_to_current(&site, (acb_action)_i);
    buffer pack = read_file(site.pack.text);
    ck_assert_uint_eq(report.output_size, pack.size);
    ck_assert(report.problem_count == 1 && report.left_out_count == 1);
    expect_update_to_current(&site, ACB_ACTION_NONE);
    buffer_free(&pack);
}
END_TEST

START_TEST(with_an_output_the_pack_is_left_as_it_is) {
    test_site site = site_create(), target = site_create();
    site_prepare(&site, (acb_action)_i);
    buffer before = _i == ACB_ACTION_BAKE ? (buffer){0} : read_file(site.pack.text);
    buffer fresh = site_fresh_pack(&site);
    acb_update_options options = site_update_options(&site);
    options.output_path = target.pack.text;
    expect_update(&options, (acb_action)_i);
    ck_assert(file_holds(target.pack.text, fresh));
    ck_assert(before.size ? file_holds(site.pack.text, before) : !file_exists(site.pack.text));

    options.output_path = site.pack.text;
    expect_update(&options, (acb_action)_i);
    site_expect_current(&site);
    buffer_free(&before);
    buffer_free(&fresh);
}
END_TEST

START_TEST(without_dats_only_a_migration_can_be_done) {
    test_site site = site_create();
    acb_update_options options = {.pack_path = site.pack.text};
    site_write_recipe(&site, 9);
    expect_update(&options, ACB_ACTION_MIGRATE);
    site_expect_current(&site);

    acp_error error = {0};
    site_prepare(&site, ACB_ACTION_REPAIR);
    EXPECT_FAILURE(acb_update(&options, NULL, NULL, &error), error, ACP_NEEDS_DATS, "damaged");
    site_write_recipe(&site, 7);
    EXPECT_FAILURE(acb_update(&options, NULL, NULL, &error), error, ACP_NEEDS_DATS, "too old");
    ck_assert_uint_eq(expect_update_to_current(&site, ACB_ACTION_BAKE).reused_image_count, 0);
}
END_TEST

START_TEST(a_refresh_encodes_only_the_images_that_changed) {
    test_site site = site_create();
    site_write_recipe(&site, (uint32_t)_i);
    site_install_edition(&site, 1);
    acb_report report = expect_update_to_current(&site, ACB_ACTION_REFRESH);
    ck_assert_uint_eq(report.encoded_image_count, 1);
    ck_assert_uint_eq(report.reused_image_count, SITE_IMAGE_COUNT - 1);
}
END_TEST

START_TEST(a_refresh_follows_the_high_res_file) {
    test_site site = site_create();
    const char *set = _i ? "basic" : "oddities";
    site_install_set(&site, set);
    site_bake(&site);
    unlink(site.files[ACP_DAT_HIGHRES].text);
    ck_assert_uint_gt(expect_update_to_current(&site, ACB_ACTION_REFRESH).reused_image_count, 0);
    site_install_set(&site, set);
    ck_assert_uint_gt(expect_update_to_current(&site, ACB_ACTION_REFRESH).reused_image_count, 0);
}
END_TEST

START_TEST(texels_of_another_encoder_are_not_reused) {
    test_site site = site_create();
    buffer pack = site_fresh_pack(&site);
    BUFFER_ITEMS(pack, pack_header)->encoder_id++;
    write_resealed(&site, pack);
    site_install_edition(&site, 1);
    ck_assert_uint_eq(expect_update_to_current(&site, ACB_ACTION_REFRESH).reused_image_count, 0);
}
END_TEST

START_TEST(a_client_can_compare_the_dats_by_itself) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_REFRESH);
    expect_update_to_current(&site, ACB_ACTION_REFRESH);
    acp_pack *pack = acp_open(site.pack.text, NULL);
    acp_info info;
    acp_get_info(pack, &info);
    buffer portal = read_file(site.files[ACP_DAT_PORTAL].text);
    ck_assert_uint_eq(info.sources[ACP_DAT_PORTAL].hash, XXH3_64bits(portal.bytes, portal.size));
    ck_assert_uint_eq(info.sources[ACP_DAT_PORTAL].size, portal.size);
    ck_assert(!info.sources[ACP_DAT_HIGHRES].present);
    buffer_free(&portal);
    acp_close(pack);
}
END_TEST

START_TEST(the_verify_flag_finds_what_checksums_cannot) {
    test_site site = site_create();
    buffer pack = site_fresh_pack(&site);
    pack.bytes[section_offset(pack, SECTION_MATERIALS) + offsetof(acp_material, texture_index)] = 0x7F;
    write_resealed(&site, pack);
    acb_update_options options = site_update_options(&site);
    expect_update(&options, ACB_ACTION_NONE);
    options.flags = ACB_UPDATE_VERIFY;
    expect_update(&options, ACB_ACTION_REPAIR);
    site_expect_current(&site);
    expect_update(&options, ACB_ACTION_NONE);
}
END_TEST

START_TEST(a_migration_that_meets_damage_becomes_a_repair) {
    test_site site = site_create();
    site_write_recipe(&site, 9);
    buffer pack = read_file(site.pack.text);
    pack.bytes[section_offset(pack, SECTION_MATERIALS) + offsetof(acp_material, texture_index)] = 0x7F;
    write_resealed(&site, pack);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_MIGRATE);
    expect_update_to_current(&site, ACB_ACTION_REPAIR);
}
END_TEST

START_TEST(a_stale_plan_is_revised) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_REFRESH);
    acb_plan plan = site_plan(&site), again = plan;
    site_install_edition(&site, 2);
    acb_update_options options = site_update_options(&site);
    acp_error error = {0};
    EXPECT_OK(acb_apply_plan(&options, &plan, NULL, &error), error);
    site_expect_current(&site);
    EXPECT_OK(acb_apply_plan(&options, &again, NULL, &error), error);
    ck_assert(plan.action == ACB_ACTION_REFRESH && again.action == ACB_ACTION_NONE);
}
END_TEST

START_TEST(a_client_with_the_old_pack_open_keeps_working) {
    test_site site = site_create();
    site_prepare(&site, ACB_ACTION_REFRESH);
    buffer old = read_file(site.pack.text);
    acp_pack *pack = acp_open(site.pack.text, NULL);
    expect_update_to_current(&site, ACB_ACTION_REFRESH);
    acp_info info;
    acp_get_info(pack, &info);
    ck_assert(memcmp(info.bytes, old.bytes, old.size) == 0 && !file_holds(site.pack.text, old));
    ck_assert_int_eq(acp_verify(pack, NULL), ACP_OK);
    acp_close(pack);
    buffer_free(&old);
}
END_TEST

typedef struct progress_log {
    acb_progress last;
    uint32_t problem_count;
} progress_log;

static int32_t log_progress(void *user, const acb_progress *progress) {
    progress_log *log = user;
    REQUIRE(progress->phase[0] && progress->completed >= log->last.completed);
    REQUIRE(progress->completed <= progress->total &&
            (!log->last.total || log->last.total == progress->total));
    log->last = *progress;
    return 0;
}

static void log_problem(void *user, const acp_problem *problem) {
    REQUIRE(problem->id == 0x01010100);
    ((progress_log *)user)->problem_count++;
}

START_TEST(progress_rises_to_its_total) {
    test_site site = site_create();
    site_prepare(&site, (acb_action)_i);
    progress_log log = {0};
    acb_update_options options = site_update_options(&site);
    options.observer = (acb_observer){log_progress, log_problem, &log};
    expect_update(&options, (acb_action)_i);
    ck_assert(log.last.total && log.last.completed == log.last.total);
    ck_assert_uint_eq(log.last.left_out_count, 1);
    ck_assert_uint_eq(log.problem_count, _i != ACB_ACTION_MIGRATE);
}
END_TEST

START_TEST(each_failed_allocation_gives_an_error_and_no_leak) {
    test_site site = site_create();
    site_prepare(&site, (acb_action)_i);
    buffer old = read_file(site.pack.text);
    acb_update_options options = site_update_options(&site);
    options.thread_count = 1;
    /* The C library keeps some memory of its first thread for later ones. */
    expect_update(&options, (acb_action)_i);
    for (uint64_t number = 1, failed = 1; failed; number++) {
        write_file(site.pack.text, old.bytes, old.size);
        unlink(site.stamp.text);
        allocations_start_failing(number);
        acp_result result = acb_update(&options, NULL, NULL, NULL);
        allocation_totals totals = allocations_stop();
        failed = totals.failed_count;
        ck_assert_int_eq(totals.live_count, 0);
        if (result == ACP_OK)
            site_expect_current(&site);
        else
            ck_assert(failed && result == ACP_OUT_OF_MEMORY && file_holds(site.pack.text, old));
        ck_assert(!file_exists(site.partial.text));
    }
    buffer_free(&old);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_call_makes_the_pack_current, 0, ACTION_COUNT);
    tcase_add_loop_test(tests, with_an_output_the_pack_is_left_as_it_is, 0, ACTION_COUNT);
    tcase_add_test(tests, without_dats_only_a_migration_can_be_done);
    tcase_add_loop_test(tests, a_refresh_encodes_only_the_images_that_changed, 8, PACK_RECIPE + 1);
    tcase_add_loop_test(tests, a_refresh_follows_the_high_res_file, 0, 2);
    tcase_add_test(tests, texels_of_another_encoder_are_not_reused);
    tcase_add_test(tests, a_client_can_compare_the_dats_by_itself);
    tcase_add_test(tests, the_verify_flag_finds_what_checksums_cannot);
    tcase_add_test(tests, a_migration_that_meets_damage_becomes_a_repair);
    tcase_add_test(tests, a_stale_plan_is_revised);
    tcase_add_test(tests, a_client_with_the_old_pack_open_keeps_working);
    tcase_add_loop_test(tests, progress_rises_to_its_total, ACB_ACTION_BAKE, ACTION_COUNT);
    tcase_add_loop_test(tests, each_failed_allocation_gives_an_error_and_no_leak, ACB_ACTION_MIGRATE,
                        ACB_ACTION_REFRESH + 1);
}
