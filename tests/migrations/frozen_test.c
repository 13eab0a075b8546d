/* The packs in tests/data stand for those on players' disks: each must still come to today's content,
 * as far as it has that content, and with the DATs to all of it.
 * They keep the encoder id that they were frozen with, so texels are compared as they decode. */
#include "loader/pack/pack.h"
#include "tests/support/test_site.h"
#include "tests/support/test_world.h"

#include <stdio.h>

static path frozen_pack(uint32_t recipe) {
    char name[32];
    snprintf(name, sizeof name, "recipe-%u.acpack", recipe);
    return path_join(TEST_DATA, name);
}

static buffer level_zero(const acp_pack *pack, uint32_t id, acp_texture *texture) {
    acp_texture_layout layout;
    REQUIRE(acp_find_texture(pack, id, texture) == ACP_OK);
    REQUIRE(acp_get_texture_layout(texture, NULL, &layout) == ACP_OK);
    buffer texels = {0};
    REQUIRE(acp_read_texture(pack, NULL, id, NULL, buffer_extend(&texels, layout.size), layout.size) ==
            ACP_OK);
    return texels;
}

static void expect_same_textures(const acp_pack *pack, const acp_pack *fresh) {
    ck_assert_uint_eq(acp_count(pack, ACP_KIND_TEXTURE), acp_count(fresh, ACP_KIND_TEXTURE));
    for (uint32_t i = 0, id; i < acp_count(fresh, ACP_KIND_TEXTURE); i++) {
        REQUIRE(acp_id_at(fresh, ACP_KIND_TEXTURE, i, &id) == ACP_OK);
        acp_texture found, expected;
        buffer found_texels = level_zero(pack, id, &found),
               expected_texels = level_zero(fresh, id, &expected);
        ck_assert_mem_eq(&found, &expected, sizeof found);
        ck_assert(memcmp(found_texels.bytes, expected_texels.bytes, expected_texels.size) == 0);
        buffer_free(&found_texels);
        buffer_free(&expected_texels);
    }
}

static void expect_same_sections(const pack_reader *pack, const pack_reader *fresh) {
    for (section_id section = 0; section < SECTION_COUNT; section++) {
        if (section == SECTION_TEXELS || section == SECTION_TEXTURES || !reader_has(pack, section)) continue;
        uint64_t size = fresh->sections[section].size;
        ck_assert_msg(pack->sections[section].size == size &&
                          memcmp(reader_section(pack, section), reader_section(fresh, section), size) == 0,
                      "the %s differ from a fresh bake: that takes a recipe step", section_name(section));
    }
}

START_TEST(a_frozen_pack_comes_to_the_content_of_a_fresh_bake) {
    test_site site = site_create();
    buffer frozen = read_file(frozen_pack((uint32_t)_i).text);
    const pack_header *header = BUFFER_ITEMS(frozen, pack_header);
    ck_assert_uint_eq(header->recipe, (uint32_t)_i);
    write_file(site.pack.text, frozen.bytes, frozen.size);
    acb_update_options options = {.pack_path = site.pack.text};
    acb_plan plan;
    acp_error error = {0};
    EXPECT_OK(acb_update(&options, &plan, NULL, &error), error);
    ck_assert_uint_eq(plan.action, _i == PACK_RECIPE ? ACB_ACTION_NONE : ACB_ACTION_MIGRATE);

    acp_pack *pack = acp_open(site.pack.text, &error);
    EXPECT_OK(pack ? acp_verify(pack, &error) : error.code, error);
    ck_assert_uint_eq(pack->reader.header->encoder_id, header->encoder_id);
    test_pack fresh = test_data_open("basic");
    expect_same_sections(&pack->reader, &fresh.pack->reader);
    expect_same_textures(pack, fresh.pack);
    ck_assert_msg(strstr(plan.reason, "lacks") && strstr(plan.reason, "emitters"), "%s", plan.reason);
    acp_close(pack);
    test_pack_close(&fresh);

    site_install_set(&site, "basic");
    options = site_update_options(&site);
    EXPECT_OK(acb_update(&options, &plan, NULL, &error), error);
    ck_assert_uint_eq(plan.action, ACB_ACTION_REFRESH);
    site_expect_current(&site);
    buffer_free(&frozen);
}
END_TEST

START_TEST(the_loader_says_whether_a_pack_is_older_or_newer) {
    acp_error error = {0};
    for (uint32_t recipe = 8; recipe < PACK_RECIPE; recipe++) {
        ck_assert_ptr_null(acp_open(frozen_pack(recipe).text, &error));
        EXPECT_FAILURE(error.code, error, ACP_OLDER_PACK, "update");
    }
    test_site site = site_create();
    site_write_recipe(&site, PACK_RECIPE + 1);
    ck_assert_ptr_null(acp_open(site.pack.text, &error));
    EXPECT_FAILURE(error.code, error, ACP_NEWER_PACK, "newer");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_frozen_pack_comes_to_the_content_of_a_fresh_bake, 8, PACK_RECIPE + 1);
    tcase_add_test(tests, the_loader_says_whether_a_pack_is_older_or_newer);
}
