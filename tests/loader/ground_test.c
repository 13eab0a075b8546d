/* The ground's layers, texture arrays, normals, light and water. */
#include "tests/support/allocations.h"
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

enum { RED = 0x05000001, BLUE = 0x05000002, GREY = 0x05000003, CLEAR = 0x05000004, ABSENT = 0x05000099 };
enum { ROAD = 32, NONE = ACP_GROUND_NO_MASK };

static const uint8_t corner_vertices[] = {0, 9, 10, 1};

static uint16_t word_of(uint32_t type, uint32_t road) {
    return (uint16_t)(type << 2 | road);
}

/* Types 0 to 3 and the road have entries 0 to 4, and those are also their layers. Type 3's texture is absent.
 */
static region_def usual_region(void) {
    static const acp_terrain_texture textures[] = {{0, RED, .tiling = 2},     {1, BLUE, .tiling = 3},
                                                   {2, GREY, .tiling = 1000}, {3, ABSENT, .tiling = 1},
                                                   {ROAD, GREY, .tiling = 4}, {1, RED, .tiling = 9}};
    static const acp_blend_mask corners[] = {{8, CLEAR}}, sides[] = {{9, CLEAR}};
    static const acp_blend_mask roads[] = {{9, CLEAR}, {10, CLEAR}, {8, CLEAR}, {0x18, CLEAR}};
    return (region_def){.terrain_textures = ALL_OF(textures),
                        .corner_masks = ALL_OF(corners),
                        .side_masks = ALL_OF(sides),
                        .road_masks = ALL_OF(roads)};
}

static dat_writer *world_of(const region_def *region) {
    dat_writer *world = test_world_create();
    dat_add_region(world, region);
    add_flat_texture(world, RED, 0xFFFF0000);
    add_flat_texture(world, BLUE, 0xFF0000FF);
    add_flat_texture(world, GREY, 0xFF808080);
    add_flat_texture(world, CLEAR, 0x40000000);
    return world;
}

static acp_ground must_get_ground(const acp_pack *pack) {
    acp_ground ground;
    ck_assert_int_eq(acp_get_ground(pack, &ground), ACP_OK);
    return ground;
}

static acp_ground ground_of(const region_def *region) {
    test_pack baked = test_world_finish(world_of(region));
    acp_ground ground = must_get_ground(baked.pack);
    test_pack_close(&baked);
    return ground;
}

/* `types` has a digit for each corner. */
static acp_ground_square square_of(const acp_ground *ground, const char *types, uint32_t roads) {
    acp_terrain terrain = {0};
    for (uint32_t corner = 0; corner < 4; corner++)
        terrain.words[corner_vertices[corner]] =
            word_of((uint32_t)(types[corner] - '0'), roads >> corner & 1);
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    REQUIRE(acp_ground_squares(ground, &(acp_landblock){.terrain = &terrain}, squares) == ACP_OK);
    return squares[0];
}

#define TURNS(count) ((count) << ACP_GROUND_TURNS_SHIFT)

static const struct {
    const char *types;
    uint32_t roads;
    acp_ground_square square;
} known_squares[] = {
    {"1111", 0, {{1}, {3}, {NONE, NONE, NONE, NONE, NONE}, 0}},
    {"9999", 0, {{0}, {2}, {NONE, NONE, NONE, NONE, NONE}, 0}}, /* no entry */
    {"0123", 15, {{4}, {4}, {NONE, NONE, NONE, NONE, NONE}, 0}},
    {"0111", 0, {{1 | TURNS(1), 0}, {3, 2}, {0, NONE, NONE, NONE, NONE}, 1}},
    {"0110", 0, {{0 | TURNS(2), 1}, {2, 3}, {1, NONE, NONE, NONE, NONE}, 1}},
    {"0011", 0, {{0 | TURNS(3), 1}, {2, 3}, {1, NONE, NONE, NONE, NONE}, 1}},
    {"0101", 0, {{0 | TURNS(2), 1, 1}, {2, 3, 3}, {0, 0, NONE, NONE, NONE}, 3}},
    {"0122", 0, {{2 | TURNS(1), 0 | TURNS(2), 1}, {255, 2, 3}, {0, 0, NONE, NONE, NONE}, 3}},
    {"0132", 0, {{0 | TURNS(2), 1 | TURNS(3), 3, 2}, {2, 3, 1, 255}, {0, 0, 0, NONE, NONE}, 5}},
    {"0000", 8, {{0, 0, 0, 0, 4}, {2, 0, 0, 0, 4}, {NONE, NONE, NONE, 4, NONE}, 8}},
    {"0000", 5, {{0, 0, 0, TURNS(1), 4}, {2, 0, 0, 0, 4}, {NONE, NONE, NONE, 3, NONE}, 8}},
    {"0000", 7, {{0, 0, 0, TURNS(1), 4 | TURNS(2)}, {2, 0, 0, 0, 4}, {NONE, NONE, NONE, 2, 2}, 24}},
};

START_TEST(corners_decide_a_squares_layers) {
    region_def region = usual_region();
    acp_ground ground = ground_of(&region);
    acp_ground_square found = square_of(&ground, known_squares[_i].types, known_squares[_i].roads);
    ck_assert_mem_eq(&found, &known_squares[_i].square, sizeof found);
}
END_TEST

static uint32_t turned(uint32_t corners, uint32_t turns) {
    for (; turns; turns--) corners = (corners << 1 | corners >> 3) & 15;
    return corners;
}

START_TEST(a_mask_takes_the_fewest_turns_that_fit) {
    region_def region = usual_region();
    acp_blend_mask mask = {(uint32_t)_i, CLEAR};
    region.road_masks.items = &mask;
    region.road_masks.count = 1;
    acp_ground ground = ground_of(&region);
    static const uint8_t one_piece_roads[] = {1, 2, 4, 8, 3, 6, 12, 9, 5, 10};
    for (size_t i = 0; i < COUNT_OF(one_piece_roads); i++) {
        uint32_t turns = mask.code > 15 ? 4 : 0;
        while (turns < 4 && turned(mask.code, turns) != one_piece_roads[i]) turns++;
        acp_ground_square square = square_of(&ground, "0000", one_piece_roads[i]);
        ck_assert_uint_eq(square.drawn, turns < 4 ? 8 : 0);
        ck_assert_uint_eq(square.colors[3] >> ACP_GROUND_TURNS_SHIFT, turns % 4);
    }
}
END_TEST

/* The colour of a landblock's south-west square, as 0xRRGGBB. */
static uint32_t painted(const region_def *region, uint32_t type, uint32_t corner_type) {
    test_pack baked = test_world_finish(world_of(region));
    acp_terrain terrain = {0};
    for (size_t i = 0; i < ACP_TERRAIN_VERTICES; i++) terrain.words[i] = word_of(i ? type : corner_type, 0);
    uint8_t picture[8][8][4];
    ck_assert_int_eq(
        acp_paint_ground(baked.pack, &(acp_landblock){.terrain = &terrain}, 1, picture, sizeof picture),
        ACP_OK);
    test_pack_close(&baked);
    return (uint32_t)(picture[7][0][0] << 16 | picture[7][0][1] << 8 | picture[7][0][2]);
}

START_TEST(a_missing_base_is_green_and_a_missing_overlay_is_not_drawn) {
    region_def region = usual_region();
    ck_assert_uint_eq(painted(&region, 0, 1), 0x4000BF);
    ck_assert_uint_eq(painted(&region, 3, 3), 0x008000);
    ck_assert_uint_eq(painted(&region, 3, 1), 0x0020BF);
    ck_assert_uint_eq(painted(&region, 0, 3), 0xFF0000);
    region.corner_masks.items = &(acp_blend_mask){8, ABSENT};
    ck_assert_uint_eq(painted(&region, 0, 1), 0xFF0000);
    ck_assert_uint_eq(painted(&(region_def){0}, 0, 1), 0x008000);
}
END_TEST

START_TEST(masks_past_the_limit_are_refused) {
    acp_blend_mask masks[ACP_MAX_GROUND_MASKS + 1] = {{0}};
    test_pack baked = test_world_finish(
        world_of(&(region_def){.road_masks = {masks, ACP_MAX_GROUND_MASKS + (uint32_t)_i}}));
    acp_ground ground;
    ck_assert_int_eq(acp_get_ground(baked.pack, &ground), _i ? ACP_BAD_DATS : ACP_OK);
    test_pack_close(&baked);
}
END_TEST

/* ---- Arrays ---- */

static void replace_image(dat_writer *world, uint32_t texture_id, render_surface_def image) {
    dat_add_render_surface(world, texture_id + 0x01000000, &image);
}

START_TEST(textures_of_any_size_and_format_fill_one_array) {
    region_def region = usual_region();
    dat_writer *world = world_of(&region);
    const uint32_t two_columns[] = {0xFF000011, 0xFF000022};
    const uint8_t white_blocks[2][8] = {{0xFF, 0xFF}, {0xFF, 0xFF}};
    replace_image(world, BLUE, (render_surface_def){2, 1, .bytes = two_columns});
    replace_image(world, GREY, (render_surface_def){8, 4, STORED_DXT1, .bytes = white_blocks});
    test_pack baked = test_world_finish(world);
    acp_ground ground = must_get_ground(baked.pack);
    acp_texture layer = ground.colors.layer;
    ck_assert(layer.width == 8 && layer.height == 4 && layer.level_count == 4 &&
              ground.colors.layer_count == 5);

    acp_read_options options = {.flags = ACP_READ_ALL_LEVELS, .row_alignment = 64};
    acp_texture_layout layout;
    ck_assert_int_eq(acp_get_texture_layout(&layer, &options, &layout), ACP_OK);
    /* As 0xAABBGGRR: the first and last texels of level 0's last row, and the smallest level. */
    const uint32_t expected[][3] = {{0xFF0000FF, 0xFF0000FF, 0xFF0000FF},
                                    {0xFF110000, 0xFF220000, 0xFF1A0000},
                                    {0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF},
                                    {0xFF008000, 0xFF008000, 0xFF008000}};
    uint32_t texels[8][16];
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        memset(texels, 0, sizeof texels);
        ck_assert_int_eq(acp_read_ground_layer(baked.pack, NULL, &ground, ACP_GROUND_COLORS, i, &options,
                                               texels, layout.size),
                         ACP_OK);
        const uint32_t found[] = {texels[3][0], texels[3][7], texels[7][0]};
        REQUIRE_SAME(found, expected[i]);
        ck_assert_uint_eq(texels[3][8], 0);
    }
    ck_assert_int_eq(
        acp_read_ground_layer(baked.pack, NULL, &ground, 0, 1, &options, texels, layout.size - 1),
        ACP_TOO_SMALL);
    ck_assert_int_eq(acp_read_ground_layer(baked.pack, NULL, &ground, 0, 5, NULL, texels, sizeof texels),
                     ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_read_ground_layer(baked.pack, NULL, &ground, 2, 0, NULL, texels, sizeof texels),
                     ACP_BAD_ARGUMENT);
    test_pack_close(&baked);
}
END_TEST

START_TEST(an_overlay_shows_at_its_own_corner) {
    region_def region = usual_region();
    dat_writer *world = world_of(&region);
    const uint32_t north_west_open[] = {0, 0xFF000000, 0xFF000000, 0xFF000000};
    replace_image(world, CLEAR, (render_surface_def){2, 2, .bytes = north_west_open});
    test_pack baked = test_world_finish(world);
    acp_terrain terrain = {0};
    terrain.words[corner_vertices[_i]] = word_of(1, 0);
    uint8_t picture[16][16][4];
    ck_assert_int_eq(
        acp_paint_ground(baked.pack, &(acp_landblock){.terrain = &terrain}, 2, picture, sizeof picture),
        ACP_OK);
    const uint8_t *corners[] = {picture[15][0], picture[15][1], picture[14][1], picture[14][0]};
    for (int corner = 0; corner < 4; corner++) ck_assert_uint_eq(corners[corner][2], corner == _i ? 255 : 0);
    test_pack_close(&baked);
}
END_TEST

START_TEST(painting_fails_cleanly) {
    region_def region = usual_region();
    test_pack baked = test_world_finish(world_of(&region));
    acp_landblock landblock = {.terrain = &(acp_terrain){.words = {word_of(1, 1)}}};
    uint32_t picture[8 * 8];
    ck_assert_int_eq(acp_paint_ground(baked.pack, &landblock, 0, picture, sizeof picture), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_paint_ground(baked.pack, &landblock, 1025, picture, UINT64_MAX), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_paint_ground(baked.pack, &landblock, 1, picture, sizeof picture - 1), ACP_TOO_SMALL);
    ck_assert_int_eq(acp_paint_ground(baked.pack, &(acp_landblock){0}, 1, picture, sizeof picture),
                     ACP_NOT_FOUND);
    allocation_totals totals = {.failed_count = 1};
    for (uint64_t failing = 1; totals.failed_count; failing++) {
        allocations_start_failing(failing);
        acp_result result = acp_paint_ground(baked.pack, &landblock, 1, picture, sizeof picture);
        totals = allocations_stop();
        ck_assert(totals.live_count == 0 && result == (totals.failed_count ? ACP_OUT_OF_MEMORY : ACP_OK));
    }
    test_pack_close(&baked);
}
END_TEST

/* ---- Normals and light ---- */

/* Four landblocks cut from one field of random heights, in the given corner of the world. */
static test_pack hills_at(uint32_t first, random_stream *random) {
    uint8_t heights[17][17];
    random_fill(random, heights, sizeof heights);
    dat_writer *world = test_world_create();
    for (uint32_t block = 0; block < 4; block++) {
        land_block_def land = {0};
        for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++)
            land.terrain.heights[i] = heights[block / 2 * 8 + i / 9][block % 2 * 8 + i % 9] / 8;
        dat_add_land_block(world, first + (block / 2 << 24) + (block % 2 << 16), &land);
    }
    return test_world_finish(world);
}

static void get_normals(const acp_pack *pack, uint32_t id, uint32_t flags, acp_vector (*normals)[9][9]) {
    acp_region region = must_get_region(pack);
    acp_landblock landblock = must_find_landblock(pack, id);
    ck_assert_int_eq(acp_terrain_normals(pack, &region, &landblock, flags, (acp_vector *)normals), ACP_OK);
}

START_TEST(normals_match_across_landblocks_and_the_original_ones_do_not) {
    const uint32_t first = _i ? 0xFEFEFFFF : 0x0000FFFF;
    test_pack baked = hills_at(first, &(random_stream){(uint64_t)_i});
    acp_vector home[9][9], east[9][9], north[9][9], beyond[9][9], original[9][9];
    get_normals(baked.pack, first, 0, &home);
    get_normals(baked.pack, first + 0x01000000, 0, &east);
    get_normals(baked.pack, first + 0x00010000, 0, &north);
    get_normals(baked.pack, first + 0x01010000, 0, &beyond);
    get_normals(baked.pack, first, ACP_ORIGINAL_NORMALS, &original);
    REQUIRE_SAME(home[8], east[0]);
    REQUIRE_SAME(home[8][8], beyond[0][0]);
    for (size_t x = 0; x < 8; x++) {
        REQUIRE_SAME(home[x][8], north[x][0]);
        REQUIRE(same_bytes(home[x], original[x], 8 * sizeof(acp_vector)));
        REQUIRE(squared_distance(home[x][8], original[x][8]) > 1e-6f);
    }
    test_pack_close(&baked);
}
END_TEST

START_TEST(the_ground_has_its_own_ambient_light) {
    acp_sky_keyframe keyframe = {.light_brightness = 2,
                                 .light_pitch = 90,
                                 .light_color = 0xFFFF3300,
                                 .ambient_brightness = _i ? 0.5f : 0.125f,
                                 .ambient_color = 0xFFFFFFFF};
    acp_region region = {
        .day_groups = &(acp_day_group){.keyframe_count = 1}, .day_group_count = 1, .keyframes = &keyframe};
    float ambient = _i ? 0.5f : 0.2f;
    acp_sky_light light;
    ck_assert_int_eq(acp_get_object_light(&region, &(acp_sky_time){0}, &light), ACP_OK);
    ck_assert_float_eq_tol(light.ambient.g, ambient + 0.4f, 1e-6f);
    ck_assert_int_eq(acp_get_ground_light(&region, &(acp_sky_time){0}, &light), ACP_OK);
    acp_rgb lit, unlit;
    acp_light_ground(&light, &(acp_vector){0.8f, 0, 0.6f}, &lit);
    acp_light_ground(&light, &(acp_vector){0, 0, -1}, &unlit);
    EXPECT_NEAR(((acp_vector){lit.r, lit.g, lit.b}), ((acp_vector){1, ambient + 0.24f, ambient}), 1e-6f);
    ck_assert(unlit.r == ambient && unlit.g == ambient);
}
END_TEST

/* ---- Water and walking ---- */

static acp_footing footing_at(const acp_terrain *terrain, float step, float x, float y) {
    const float land_heights[ACP_HEIGHT_STEPS] = {0, step};
    acp_footing footing;
    ck_assert_int_eq(acp_get_footing(&(acp_region){.land_heights = land_heights},
                                     &(acp_landblock){.terrain = terrain}, x, y, &footing),
                     ACP_OK);
    return footing;
}

START_TEST(water_goes_by_the_corners) {
    acp_terrain terrain = {0};
    acp_landblock landblock = {.terrain = &terrain};
    acp_water water;
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++) terrain.words[i] = word_of(16 + i % 5, 0);
    ck_assert(acp_get_water(&landblock, &water) == ACP_OK && water.blocked);
    ck_assert(footing_at(&terrain, 0, 192, 192).water_depth == 0.9f);

    for (uint32_t corner = 0; corner < 4; corner++)
        terrain.words[corner_vertices[corner]] = word_of(corner ? 15 : 21, 0);
    ck_assert(acp_get_water(&landblock, &water) == ACP_OK && !water.blocked);
    ck_assert(water.squares[0] == ACP_DRY && water.squares[1] == ACP_PARTLY_WATER &&
              water.squares[2] == ACP_ALL_WATER);
    ck_assert(footing_at(&terrain, 0, nextafterf(24, 0), 5).water_depth == 0);
    ck_assert(footing_at(&terrain, 0, 24, 5).water_depth == 0.1f);
    ck_assert(footing_at(&terrain, 0, nextafterf(36, 0), 5).water_depth == 0.1f);
    ck_assert(footing_at(&terrain, 0, 36, 5).water_depth == 0.45f);
    ck_assert_int_eq(acp_get_water(&(acp_landblock){0}, &water), ACP_NOT_FOUND);
}
END_TEST

START_TEST(nobody_stands_on_a_slope_above_48_degrees) {
    acp_terrain ramp = {.heights = {[9] = 1, [10] = 1}};
    acp_footing footing = footing_at(&ramp, 18, 8, 3);
    ck_assert_float_eq_tol(footing.height, 6, 1e-5f);
    EXPECT_NEAR(footing.normal, ((acp_vector){-0.6f, 0, 0.8f}), 1e-6f);
    ck_assert(footing_at(&ramp, 27, 8, 3).walkable && !footing_at(&ramp, 27.03f, 8, 3).walkable);
    ck_assert(!footing_at(&ramp, NAN, 8, 3).walkable);
    ck_assert_int_eq(acp_get_footing(&(acp_region){0}, &(acp_landblock){.terrain = &ramp}, NAN, 0, &footing),
                     ACP_BAD_ARGUMENT);
}
END_TEST

START_TEST(a_point_on_the_cut_is_in_the_southern_triangle) {
    /* Only the corner that the southern triangle lacks is raised. */
    uint64_t cuts = acp_terrain_diagonals(0);
    ck_assert(cuts != 0 && ~cuts != 0);
    for (uint32_t square = 0; square < ACP_TERRAIN_SQUARES; square++) {
        uint32_t x = square / 8, y = square % 8;
        acp_terrain terrain = {0};
        terrain.heights[9 * x + y + corner_vertices[cuts >> square & 1 ? 3 : 2]] = 1;
        float east = (float)(24 * x + 12), north = (float)(24 * y + 12);
        REQUIRE(footing_at(&terrain, 24, east, north).normal.x == 0);
        REQUIRE(footing_at(&terrain, 24, east, nextafterf(north, 999)).normal.x != 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, corners_decide_a_squares_layers, 0, COUNT_OF(known_squares));
    tcase_add_loop_test(tests, a_mask_takes_the_fewest_turns_that_fit, 0, 18);
    tcase_add_test(tests, a_missing_base_is_green_and_a_missing_overlay_is_not_drawn);
    tcase_add_loop_test(tests, masks_past_the_limit_are_refused, 0, 2);
    tcase_add_test(tests, textures_of_any_size_and_format_fill_one_array);
    tcase_add_loop_test(tests, an_overlay_shows_at_its_own_corner, 0, 4);
    tcase_add_test(tests, painting_fails_cleanly);
    tcase_add_loop_test(tests, normals_match_across_landblocks_and_the_original_ones_do_not, 0, 2);
    tcase_add_loop_test(tests, the_ground_has_its_own_ambient_light, 0, 2);
    tcase_add_test(tests, water_goes_by_the_corners);
    tcase_add_test(tests, a_point_on_the_cut_is_in_the_southern_triangle);
    tcase_add_test(tests, nobody_stands_on_a_slope_above_48_degrees);
}
