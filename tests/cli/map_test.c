/* What the map shows, and where. */
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <stb_image.h>

enum { GRASS = 0x408020, SEA = 0x2B5A9B, ROAD = 0xF0E2B6, BUILDING = 0xB5281E };

/* 1020 has a road along y = 48 and a house. North of it is sea, and two to the east a ridge runs north. */
static path bake_island(void) {
    dat_writer *world = test_world_create();
    dat_add_region(world, &(region_def){.terrain_colors = LIST(uint32_t, 0xFF000000 | GRASS)});
    land_block_def village = {.has_info = true}, sea = {0}, ridge = {0};
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        int x = i / ACP_TERRAIN_SIDE;
        village.terrain.words[i] = i % ACP_TERRAIN_SIDE == 2;
        sea.terrain.words[i] = 20 << 2;
        ridge.terrain.heights[i] = (uint8_t)(3 * (x < 4 ? x : 8 - x));
    }
    dat_add_land_block(world, 0x1020FFFF, &village);
    dat_add_land_block(world, 0x1021FFFF, &sea);
    dat_add_land_block(world, 0x1220FFFF, &ridge);
    add_quad_mesh(world, 0x01000001, add_color_surface(world, 0x08000001, 0));
    dat_add_setup(
        world, 0x02000001,
        &(setup_def){.part_ids = LIST(uint32_t, 0x01000001), .scales = LIST(acp_vector, {30, 6, 1})});
    /* Turned to the left, so that its long side runs north. */
    acp_placed house = {0x02000001, {{100, 130, 0}, {0.70710678f, 0, 0, 0.70710678f}}};
    dat_add_land_block_info(world, 0x1020FFFE,
                            &(land_block_info_def){.buildings = LIST(building_def, {.placed = house})});
    return bake_test_world(world);
}

typedef struct map {
    uint8_t *pixels;
    int width, height, scale;
} map;

static map load_map(path file, int scale) {
    map loaded = {.scale = scale};
    loaded.pixels = stbi_load(file.text, &loaded.width, &loaded.height, NULL, 3);
    ck_assert_ptr_nonnull(loaded.pixels);
    return loaded;
}

/* In metres from the south-west corner. */
static uint32_t color_at(map shown, int x, int y) {
    const uint8_t *pixel =
        shown.pixels +
        (ptrdiff_t)3 * ((shown.height - 1 - y * shown.scale / 192) * shown.width + x * shown.scale / 192);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

START_TEST(everything_is_in_its_place) {
    path pack = bake_island(), file = path_join(scratch_directory().text, "map.png");
    expect_exit(0, _i ? ACBAKE("map", pack.text, "--out", file.text, "--scale", "8")
                      : ACBAKE("map", pack.text, "--out", file.text));
    map shown = load_map(file, _i ? 8 : 384);
    ck_assert(shown.width == 3 * shown.scale && shown.height == 2 * shown.scale);
    ck_assert_uint_eq(color_at(shown, 50, 100), GRASS);
    ck_assert_uint_eq(color_at(shown, 60, 50), ROAD);
    ck_assert_uint_eq(color_at(shown, 60, 40), GRASS);
    ck_assert_uint_eq(color_at(shown, 100, 300), SEA);
    ck_assert_uint_eq(color_at(shown, 300, 100), 0);
    ck_assert_uint_eq(color_at(shown, 97, 131), BUILDING);
    ck_assert_uint_eq(color_at(shown, 97, 155), _i ? GRASS : BUILDING);
    ck_assert_uint_eq(color_at(shown, 125, 133), GRASS);
    ck_assert_uint_gt(color_at(shown, 384 + 40, 100), GRASS + 0x050000);
    ck_assert_uint_lt(color_at(shown, 384 + 150, 100), GRASS - 0x050000);
    stbi_image_free(shown.pixels);
}
END_TEST

START_TEST(an_area_and_a_scale_choose_the_picture) {
    path pack = bake_island(), file = path_join(scratch_directory().text, "map.png");
    expect_exit(0, ACBAKE("map", pack.text, "--out", file.text, "--area", "1023,10210019", "--scale", "3"));
    map shown = load_map(file, 3);
    ck_assert(shown.width == 3 && shown.height == 9 && color_at(shown, 100, 100) == SEA &&
              !color_at(shown, 100, 200));
    stbi_image_free(shown.pixels);

    ending end =
        expect_exit(2, ACBAKE("map", pack.text, "--out", file.text, "--area", "0000,FEFE", "--scale", "65"));
    EXPECT_MENTION(end.messages, "--scale 64 or less");
    expect_exit(2, ACBAKE("map", pack.text, "--out", file.text, "--area", "1020,"));
    expect_exit(2, ACBAKE("map", pack.text, "--out", "map.jpg"));
    end = expect_exit(1, ACBAKE("map", pack.text, "--out", file.text, "--area", "1120"));
    EXPECT_MENTION(end.messages, "no terrain in that area");
    path bare = bake_test_world(test_world_create());
    end = expect_exit(1, ACBAKE("map", bare.text, "--out", file.text));
    EXPECT_MENTION(end.messages, "no terrain");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, everything_is_in_its_place, 0, 2);
    tcase_add_test(tests, an_area_and_a_scale_choose_the_picture);
}
