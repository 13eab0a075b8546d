/* An update makes nothing worse in silence: neither by damage, nor by low-res art. */
#include "format/layout.h"
#include "tests/support/test_site.h"
#include "tests/support/test_world.h"

#include <unistd.h>

enum {
    MESH = 0x01000001,
    SURFACE = 0x08000001,
    TEXTURE = 0x05000001,
    IMAGE = 0x06000001,
    ROOM = 0x0D000001,
    CELL = 0x01010100,
    OBJECTS = 0x0101FFFE,
    TERRAIN = 0x0101FFFF,
    TWO_IMAGE_TEXTURE = 0x05000002,
    HIGH_RES_IMAGE = 0x06000002,
};

static dat_writer *create_world(void) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, add_textured_surface(world, SURFACE, 0, 0xFF102030));
    add_cell(world, CELL, add_box_room(world, ROOM), SURFACE, (acp_vector){0});
    dat_add_land_block(world, TERRAIN, &(land_block_def){0});
    dat_add_land_block_info(world, OBJECTS, &(land_block_info_def){0});

    add_flat_texture(world, TWO_IMAGE_TEXTURE, 0xFF405060);
    dat_add_surface_texture(world, TWO_IMAGE_TEXTURE,
                            &(surface_texture_def){LIST(uint32_t, HIGH_RES_IMAGE, IMAGE)});
    buffer image = dat_find_written(world, ACP_DAT_PORTAL, HIGH_RES_IMAGE)->bytes;
    dat_add_raw(world, ACP_DAT_HIGHRES, HIGH_RES_IMAGE, image.bytes, image.size);
    dat_remove(world, ACP_DAT_PORTAL, HIGH_RES_IMAGE);
    return world;
}

static test_site create_site(dat_writer *world) {
    test_site site = site_create();
    REQUIRE(dat_writer_save(world, site.dats.text, NULL));
    return site;
}

static acp_result update(const test_site *site, uint32_t flags, acp_error *error) {
    acb_update_options options = site_update_options(site);
    options.flags = flags;
    return acb_update(&options, NULL, NULL, error);
}

/* ---- Damage ---- */

static const struct {
    uint32_t file, id;
    const char *cost;
} records[] = {
    {ACP_DAT_PORTAL, MESH, "1 asset "},
    {ACP_DAT_PORTAL, SURFACE, "1 asset "},
    {ACP_DAT_PORTAL, TEXTURE, "2 assets"},
    {ACP_DAT_PORTAL, IMAGE, "2 assets"},
    {ACP_DAT_PORTAL, ROOM, "1 asset "},
    {ACP_DAT_CELL, CELL, "1 asset "},
    {ACP_DAT_CELL, OBJECTS, "1 asset "},
    {ACP_DAT_CELL, TERRAIN, "1 asset "},
    {ACP_DAT_HIGHRES, HIGH_RES_IMAGE, "1 asset "},
};

START_TEST(damage_that_costs_an_asset_fails_the_update_until_it_is_accepted) {
    dat_writer *world = create_world();
    test_site site = create_site(world);
    site_write_recipe(&site, _i % 2 ? PACK_RECIPE : 8);
    buffer good = read_file(site.pack.text);
    dat_find_written(world, records[_i].file, records[_i].id)->bytes.size = 6;
    REQUIRE(dat_writer_save(world, site.dats.text, NULL));

    acp_error error = {0};
    EXPECT_FAILURE(update(&site, 0, &error), error, ACP_HAS_PROBLEMS, records[_i].cost);
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++)
        ck_assert_msg(!strstr(error.message, site.files[file].text) == (file != records[_i].file), "%s",
                      error.message);
    ck_assert(file_holds(site.pack.text, good) && !file_exists(site.partial.text));
    EXPECT_OK(update(&site, ACB_UPDATE_ACCEPT_LOSS, &error), error);
    site_expect_current(&site);

    /* What has been lost is not lost again by the next patch, and a damaged newcomer was never there. */
    dat_add_raw(world, ACP_DAT_PORTAL, MESH + 1, "short", 5);
    REQUIRE(dat_writer_save(world, site.dats.text, NULL));
    EXPECT_OK(update(&site, 0, &error), error);
    site_expect_current(&site);
    buffer_free(&good);
    dat_writer_destroy(world);
}
END_TEST

START_TEST(what_a_patch_removes_is_no_loss) {
    dat_writer *world = create_world();
    test_site site = create_site(world);
    site_bake(&site);
    dat_remove(world, records[_i].file, records[_i].id);
    dat_set_iteration(world, ACP_DAT_HIGHRES, 2);
    REQUIRE(dat_writer_save(world, site.dats.text, NULL));
    acp_error error = {0};
    EXPECT_OK(update(&site, 0, &error), error);
    site_expect_current(&site);
    dat_writer_destroy(world);
}
END_TEST

/* ---- Art ---- */

static void expect_art(const test_site *site, uint32_t flags, acb_art expected) {
    acp_error error = {0};
    EXPECT_OK(update(site, flags, &error), error);
    acb_art art;
    EXPECT_OK(acb_get_art(site->pack.text, &art, &error), error);
    ck_assert_mem_eq(&art, &expected, sizeof art);
}

static const acb_art high_res = {.had_highres_file = 1},
                     declined = {.low_res_count = 1, .declines_highres = 1};

START_TEST(a_launcher_can_ask_about_low_res_art) {
    dat_writer *world = create_world();
    test_site site = create_site(world);
    acb_art art;
    ck_assert_int_eq(acb_get_art(site.pack.text, &art, NULL), ACP_NOT_FOUND);
    ck_assert_int_eq(acb_get_art(TEST_DATA "/recipe-10.acpack", &art, NULL), ACP_NOT_BAKED);
    expect_art(&site, 0, high_res);
    write_file(site.files[ACP_DAT_HIGHRES].text, (char[400]){0}, 400);
    expect_art(&site, 0, (acb_art){.low_res_count = 1, .had_highres_file = 1});
    unlink(site.files[ACP_DAT_HIGHRES].text);
    expect_art(&site, 0, (acb_art){.low_res_count = 1});
    expect_art(&site, ACB_UPDATE_NO_HIGHRES, declined);
    dat_writer_destroy(world);
}
END_TEST

static void zero_first_sector(const char *file) {
    buffer pack = read_file(file);
    memset(pack.bytes, 0, 512);
    write_file(file, pack.bytes, pack.size);
    buffer_free(&pack);
}

START_TEST(the_choice_of_low_res_art_outlasts_every_update) {
    dat_writer *world = create_world();
    test_site site = create_site(world);
    acb_bake_options options = site_bake_options(&site);
    options.flags = ACB_BAKE_NO_HIGHRES;
    ck_assert_int_eq(acb_bake(&options, NULL, NULL), ACP_OK);
    unlink(site.stamp.text);
    write_file(site.files[ACP_DAT_HIGHRES].text, "not even opened", 15);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_NONE);
    add_color_surface(world, SURFACE + 1, 0);
    REQUIRE(dat_writer_save(world, site.dats.text, NULL));
    expect_art(&site, 0, declined);
    flip_byte(site.pack.text, PACK_CHUNK_SIZE);
    expect_art(&site, 0, declined);
    zero_first_sector(site.pack.text);
    ck_assert_uint_eq(site_plan(&site).action, ACB_ACTION_REPAIR);
    expect_art(&site, 0, declined);

    acb_update_options alone = {.pack_path = site.pack.text, .flags = ACB_UPDATE_HIGHRES};
    ck_assert_int_eq(acb_update(&alone, NULL, NULL, NULL), ACP_NEEDS_DATS);
    ck_assert_int_eq(update(&site, ACB_UPDATE_HIGHRES | ACB_UPDATE_NO_HIGHRES, NULL), ACP_BAD_ARGUMENT);
    expect_art(&site, ACB_UPDATE_HIGHRES, high_res);
    expect_art(&site, 0, high_res);
    site_expect_current(&site);
    dat_writer_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, damage_that_costs_an_asset_fails_the_update_until_it_is_accepted, 0,
                        COUNT_OF(records));
    tcase_add_loop_test(tests, what_a_patch_removes_is_no_loss, 0, COUNT_OF(records));
    tcase_add_test(tests, a_launcher_can_ask_about_low_res_art);
    tcase_add_test(tests, the_choice_of_low_res_art_outlasts_every_update);
}
