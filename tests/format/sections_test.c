/* Sections that are absent, repeated or in another version. */
#include "format/error.h"
#include "format/kinds.h"
#include "tests/support/memory_io.h"
#include "tests/support/test_site.h"
#include "tests/support/test_world.h"

enum { UNKNOWN_SECTION = 1000 };

static pack_section *entry_of(buffer pack, section_id id) {
    pack_section *entry = BUFFER_ITEMS(pack, pack_header)->sections;
    while (entry->id != id) entry++;
    return entry;
}

static acb_plan plan_for(const test_site *site, buffer pack) {
    reseal_pack(pack.bytes, pack.size);
    write_file(site->pack.text, pack.bytes, pack.size);
    return site_plan(site);
}

static void expect_lack(const acp_pack *pack, section_id section) {
    EXPECT_OK(acp_verify(pack, NULL), (acp_error){.message = "it does not verify"});
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        bool is_hit = strcmp(section_content(section), acp_get_kind(kind)->plural) == 0;
        ck_assert_uint_eq(acp_has_kind(pack, kind), !is_hit);
        if (is_hit) ck_assert_uint_eq(acp_count(pack, kind), 0);
    }
}

START_TEST(a_pack_without_a_section_is_never_current) {
    section_id section = (section_id)(_i / 2);
    test_site site = site_create();
    buffer bytes = site_fresh_pack(&site);
    pack_section *entry = entry_of(bytes, section);
    if (_i % 2)
        entry->version++;
    else
        entry->id = UNKNOWN_SECTION;
    acb_plan plan = plan_for(&site, bytes);
    acp_error error;
    acp_pack *pack = acp_open(site.pack.text, &error);
    if (section_is_required(section)) {
        ck_assert_uint_eq(plan.action, ACB_ACTION_REPAIR);
        ck_assert_ptr_null(pack);
        EXPECT_FAILURE(error.code, error, ACP_DAMAGED, section_name(section));
    } else {
        ck_assert_uint_eq(plan.action, ACB_ACTION_REFRESH);
        ck_assert_ptr_nonnull(strstr(plan.reason, section_content(section)));
        expect_lack(pack, section);
    }
    acp_close(pack);
    buffer_free(&bytes);
}
END_TEST

START_TEST(a_section_that_is_there_twice_is_damage) {
    test_site site = site_create();
    buffer bytes = site_fresh_pack(&site);
    entry_of(bytes, SECTION_EMITTER_DATA)->id = SECTION_EMITTERS;
    ck_assert_uint_eq(plan_for(&site, bytes).action, ACB_ACTION_REPAIR);
    buffer_free(&bytes);
}
END_TEST

START_TEST(what_an_earlier_release_did_not_bake_has_its_own_result) {
    test_pack fresh = test_data_open("basic");
    acp_pack *released = acp_open(TEST_DATA "/recipe-10.acpack", NULL);
    uint32_t id;
    const acp_particles *particles;
    ck_assert_int_eq(acp_id_at(fresh.pack, ACP_KIND_EMITTER, 0, &id), ACP_OK);
    ck_assert_int_eq(acp_find_emitter(fresh.pack, id, &particles), ACP_OK);
    ck_assert_int_eq(acp_find_emitter(fresh.pack, 0x32FFFFFF, &particles), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_find_emitter(released, id, &particles), ACP_NOT_BAKED);
    acp_close(released);
    test_pack_close(&fresh);
}
END_TEST

START_TEST(options_may_come_from_an_earlier_or_a_later_release) {
    uint32_t ours[3], earlier[] = {8, 5, 99}, later[] = {16, 5, 6, 0}, unsized[] = {0, 5, 6};
    ck_assert(options_adopt(ours, sizeof ours, earlier) && ours[1] == 5 && ours[2] == 0);
    ck_assert(options_adopt(ours, sizeof ours, later) && ours[1] == 5 && ours[2] == 6);
    ck_assert(options_adopt(ours, sizeof ours, NULL) && ours[1] == 0);
    ck_assert(!options_adopt(ours, sizeof ours, unsized));
    later[3] = 1;
    ck_assert(!options_adopt(ours, sizeof ours, later));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_pack_without_a_section_is_never_current, 0, 2 * SECTION_COUNT);
    tcase_add_test(tests, a_section_that_is_there_twice_is_damage);
    tcase_add_test(tests, what_an_earlier_release_did_not_bake_has_its_own_result);
    tcase_add_test(tests, options_may_come_from_an_earlier_or_a_later_release);
}
