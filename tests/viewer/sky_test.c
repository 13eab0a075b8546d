/* The sky's objects, and the shadows that they cast in atmospheric mode. */
#include "format/ids.h"
#include "tests/viewer/stage.h"

enum { SUN = 0x01001348, DOMINANT_MOON = 0x01001F6A, SECONDARY_MOON = 0x01001F67 };

static const acp_sky_keyframe overhead_light = {.light_brightness = 0.6f,
                                                .light_pitch = 90,
                                                .light_color = 0xFFFFC080,
                                                .ambient_brightness = 0.2f,
                                                .ambient_color = 0xFFFFFFFF,
                                                .fog_start = 1000,
                                                .fog_end = 2000,
                                                .fog_color = 0xFF203040};

/* ---- The sky. Its meshes lie below the camera here, so that they cover tiles of the board. ---- */

static uint32_t add_sky_sheet(stage *board, uint32_t type, uint32_t color, float x, float width) {
    uint32_t texture_id = add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), color);
    uint32_t surface_id = stage_surface(board, &(surface_def){type, texture_id, .luminosity = 1});
    /* A hundred times as far as the board, deep in the fog, and facing away. */
    return stage_mesh(board, &(sheet){surface_id, 100 * (x - 8), -800, -100 * CAMERA_HEIGHT, 100 * width,
                                      1600, .faces_down = true});
}

static acp_rgba blended(acp_rgba under, uint32_t color, float opacity, uint32_t destination_factor) {
    acp_rgba over = color_of(color);
    over.a *= opacity;
    acp_blend(&(acp_pipeline){.blend_enabled = 1,
                              .source_factor = ACP_FACTOR_SOURCE_ALPHA,
                              .destination_factor = destination_factor},
              &over, &under);
    return under;
}

START_TEST(draws_the_sky_outdoors_in_list_order) {
    enum { STRAIGHT = ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA, ADDED = ACP_FACTOR_ONE };
    const uint32_t red = 0x80C00000, green = 0xC0008000, blue = 0x600000F0, ground = 0xFF808080;
    stage *board = create_stage();
    uint32_t part = add_sky_sheet(board, 0, red, 6, 1), setup = new_id(board, TYPE_SETUP);
    dat_add_setup(board->world, setup,
                  &(setup_def){.part_ids = {&part, 1},
                               .placements = LIST(placement_def,
                                                  {.frames = LIST(acp_frame, {.origin = {100, 0, 0}})})});
    acp_sky_object objects[] = {
        {.model_id = add_sky_sheet(board, ACP_SURFACE_CLIP_MAP, red, 0, 3)},
        {.model_id = add_sky_sheet(board, ACP_SURFACE_ADDITIVE, green, 1, 1)},
        {.model_id = add_sky_sheet(board, 0, blue, 2, 2), .properties = ACP_SKY_AFTER_SCENE},
        {0.5f, 0.6f, .model_id = add_sky_sheet(board, 0, red, 4, 1)},
        {.model_id = add_sky_sheet(board, 0, red, 5, 1)},
        {.model_id = setup},
        {.model_id = 0x01FFFFFF}};
    keyframe_def keyframe = {overhead_light,
                             LIST(acp_sky_replacement, {.object_index = 4, .transparent = 75})};
    dat_add_region(board->world,
                   &(region_def){.day_groups = LIST(day_group_def, {.objects = ALL_OF(objects),
                                                                    .keyframes = {&keyframe, 1}})});
    sheet strip = {stage_glowing_surface(board, ground), .width = 8};
    stage_sheet(board, OBJECT, &strip);
    uint32_t cell = stage_sheet(board, CELL, &strip);
    open_stage(board, 1, _i);

    draw_stage(board);
    acp_rgba clear = color_of(overhead_light.fog_color), first = blended(clear, red, 1, STRAIGHT);
    expect_pixel(board, 0.5f, 8, first, "a sky object, with no alpha test, culling or fog");
    expect_pixel(board, 1.5f, 8, blended(first, green, 1, ADDED), "an additive one after it");
    expect_pixel(board, 0.5f, 0.5f, color_of(ground), "the scene, over the sky");
    expect_pixel(board, 2.5f, 0.5f, blended(color_of(ground), blue, 1, STRAIGHT), "one after the scene");
    expect_pixel(board, 4.5f, 8, clear, "one outside its hours");
    expect_pixel(board, 5.5f, 8, blended(clear, red, 0.25f, STRAIGHT), "one that a keyframe fades");
    expect_pixel(board, 7.5f, 8, first, "a setup's part");

    draw_asset(board, ACP_KIND_CELL, cell);
    expect_pixel(board, 0.5f, 8, pixel_at(board, 12, 8), "indoors");
    destroy_stage(board);
}
END_TEST

/* ---- Shadows. Three sheets hang over the ground: a solid one, glass, and a cut-out that is all hole. ----
 */

enum { CASTER_HEIGHT = 3, BOTH_MOONS = 0, DOMINANT_HIDDEN = 1 };

static const uint32_t ground_color = 0xFFC0C0C0;

static void add_body(stage *board, uint32_t id, acp_vector sort_center) {
    dat_add_gfx_obj(board->world, id, &(gfx_obj_def){.sort_center = sort_center});
}

static stage *create_shadow_stage(void) {
    stage *board = create_stage();
    add_body(board, SUN, (acp_vector){1, 0, 0});
    add_body(board, DOMINANT_MOON, (acp_vector){1, 1, 0});
    add_body(board, SECONDARY_MOON, (acp_vector){1, -1, 0});
    acp_sky_object objects[] = {{0, 0.2f, 80, 100, .model_id = SECONDARY_MOON},
                                {0, 0.2f, 80, 100, .model_id = DOMINANT_MOON},
                                {0.3f, 0.9f, 0, 180, .model_id = SUN}};
    keyframe_def hiding = {overhead_light,
                           LIST(acp_sky_replacement, {.object_index = 1, .transparent = 100})};
    dat_add_region(
        board->world,
        &(region_def){
            .day_groups =
                LIST(day_group_def,
                     {.objects = ALL_OF(objects), .keyframes = LIST(keyframe_def, {.light = overhead_light})},
                     {.objects = ALL_OF(objects), .keyframes = {&hiding, 1}}),
            .terrain_textures =
                LIST(acp_terrain_texture,
                     {.texture_id = add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), ground_color),
                      .tiling = 1})});
    /* The west half of the ground is terrain, and the east half an object. */
    dat_add_land_block(board->world, STAGE_LANDBLOCK, &(land_block_def){0});
    uint32_t floor = stage_surface(board, &(surface_def){.color = ground_color, .diffuse = 1});
    stage_sheet(board, OBJECT, &(sheet){floor, 8, 0, 0.02f, 8, .height = 16});
    const uint32_t types[] = {0, ACP_SURFACE_ALPHA, ACP_SURFACE_CLIP_MAP};
    const float northings[] = {7.5f, 13.5f, 1.5f};
    for (int i = 0; i < 3; i++) {
        uint32_t surface =
            add_textured_surface(board->world, new_id(board, TYPE_MATERIAL), types[i], 0x80FF0000);
        stage_sheet(board, OBJECT, &(sheet){surface, 7.5f, northings[i], .z = CASTER_HEIGHT});
    }
    return board;
}

/* Objects, unlike terrain, have a share of the sun in their ambient light. */
static acp_rgba ground_with(float exposure, bool is_terrain) {
    float ambient = 0.2f + (is_terrain ? 0 : 0.2f * 0.6f), direct = 0.6f * exposure;
    acp_rgba base = color_of(ground_color), light = color_of(overhead_light.light_color);
    return (acp_rgba){base.r * (ambient + direct * light.r), base.g * (ambient + direct * light.g),
                      base.b * (ambient + direct * light.b), 1};
}

/* Where the solid sheet's shadow can fall: away from the morning and evening sun, and from each moon. */
enum { WEST, EAST, SOUTH, NORTH, SPOT_COUNT, NOWHERE = SPOT_COUNT };
static const float spots[SPOT_COUNT][2] = {{5, 8}, {11, 8}, {8, 5}, {8, 11}};

static void expect_shadow(stage *board, uint32_t day_group, float time, int shadowed) {
    board->request.when = (acp_sky_time){day_group, time};
    draw_stage(board);
    for (int i = 0; i < SPOT_COUNT; i++)
        expect_pixel(board, spots[i][0], spots[i][1], ground_with(i == shadowed ? 1 - 0.6f : 1, i == WEST),
                     "the ground");
}

START_TEST(moves_the_shadow_from_the_sun_to_the_moons) {
    stage *board = create_shadow_stage();
    open_stage(board, 1, true);
    expect_shadow(board, BOTH_MOONS, 0.45f, WEST);
    expect_pixel(board, 5, 14, ground_with(1, true), "the ground under glass");
    expect_pixel(board, 5, 2, ground_with(1, true), "the ground under a hole");
    expect_shadow(board, BOTH_MOONS, 0.75f, EAST);
    expect_shadow(board, BOTH_MOONS, 0.1f, SOUTH);
    expect_shadow(board, DOMINANT_HIDDEN, 0.1f, NORTH);
    expect_shadow(board, BOTH_MOONS, 0.25f, NOWHERE);
    destroy_stage(board);
}
END_TEST

START_TEST(casts_no_shadow_in_ordinary_mode) {
    stage *board = create_shadow_stage();
    open_stage(board, 1, false);
    expect_shadow(board, BOTH_MOONS, 0.45f, NOWHERE);
    ck_assert_uint_eq(board->state->shadow_map.shape.width, 1);
    destroy_stage(board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, draws_the_sky_outdoors_in_list_order, 0, 2);
    tcase_add_test(tests, moves_the_shadow_from_the_sun_to_the_moons);
    tcase_add_test(tests, casts_no_shadow_in_ordinary_mode);
}
