/* What holds of scenery wherever it grows. The golden test has its exact places. */
#include "tests/support/allocations.h"
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

enum { ROCK = 0x01000001, TREE = 0x02000001, SCENE = 0x12000001, BLOCK = 0x1234FFFF, CAPACITY = 1024 };

/* It grows near every vertex, and has no footprint. */
static const scene_object_def rock = {.model_id = ROCK,
                                      .frame.origin = {6, 6, 99},
                                      .frequency = 1,
                                      .min_scale = 1,
                                      .max_scale = 1,
                                      .max_slope = 1};

/* Slot 0 of terrain type 0 has one Scene. The tree's trunk is 5 m thick. */
static dat_writer *world_with(const scene_object_def *objects, uint32_t count, const acp_terrain *terrain) {
    dat_writer *world = test_world_create();
    dat_add_region(world, &(region_def){.scene_types = LIST(word_list, LIST(uint32_t, SCENE)),
                                        .terrain_colors = LIST(uint32_t, 0),
                                        .terrain_slots = LIST(word_list, LIST(uint32_t, 0)),
                                        .corner_masks = LIST(acp_blend_mask, {.code = 8}),
                                        .road_masks = LIST(acp_blend_mask, {.code = 8}, {.code = 9})});
    uint32_t surface = add_textured_surface(world, 0x08000001, 0, 0xFFFFFFFF);
    gfx_obj_def mesh = quad_def(&surface);
    mesh.physics_polygons.count = 0;
    dat_add_gfx_obj(world, ROCK, &mesh);
    dat_add_setup(world, TREE,
                  &(setup_def){.part_ids = LIST(uint32_t, ROCK),
                               .cylinders = LIST(acp_cylinder, {.radius = 5, .height = 9})});
    dat_add_scene(world, SCENE, &(scene_def){{objects, count}});
    land_block_def land = {.has_info = true};
    if (terrain) land.terrain = *terrain;
    dat_add_land_block(world, BLOCK, &land);
    return world;
}

typedef struct wood {
    acp_scenery_object objects[CAPACITY];
    uint32_t count;
} wood;

static void list(const acp_pack *pack, wood *found) {
    acp_landblock landblock = must_find_landblock(pack, BLOCK);
    allocations_start();
    REQUIRE(acp_list_scenery(pack, &landblock, found->objects, CAPACITY, &found->count) == ACP_OK);
    REQUIRE(allocations_stop().count == 0);
}

static uint32_t grow(dat_writer *world, wood *found) {
    test_pack baked = test_world_finish(world);
    list(baked.pack, found);
    test_pack_close(&baked);
    return found->count;
}

static acp_vector place_of(const acp_scenery_object *object) {
    return transform_point(&object->transform, (acp_vector){0});
}

START_TEST(objects_stand_upright_on_ground_that_suits_them) {
    random_stream random = {(uint64_t)_i};
    acp_terrain terrain = {0};
    for (size_t i = 0; i < ACP_TERRAIN_VERTICES; i++) terrain.heights[i] = (uint8_t)random_below(&random, 12);
    scene_object_def objects[8];
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        objects[i] = (scene_object_def){
            TREE,          {.origin = random_point(&random, 12)}, 0.7f, 15, 15, 0.5f, 3, 360, 0.8f, 0.98f,
            .align = i % 2};
    test_pack baked = test_world_finish(world_with(objects, COUNT_OF(objects), &terrain));
    acp_region region = must_get_region(baked.pack);
    acp_landblock landblock = must_find_landblock(baked.pack, BLOCK);
    wood found;
    list(baked.pack, &found);
    ck_assert_uint_gt(found.count, 100);
    for (const acp_scenery_object *object = found.objects; object < found.objects + found.count; object++) {
        acp_vector place = place_of(object);
        acp_footing footing;
        REQUIRE(acp_get_footing(&region, &landblock, place.x, place.y, &footing) == ACP_OK);
        REQUIRE(fabsf(place.z - footing.height) < 1e-3f && footing.normal.z >= 0.8f &&
                footing.normal.z <= 0.98f);
        REQUIRE(place.x >= 5 && place.x < 187 && place.y >= 5 && place.y < 187);
        REQUIRE(object->model_id == TREE && object->scale >= 0.5f && object->scale <= 3);
        place.z += object->scale;
        EXPECT_NEAR(transform_point(&object->transform, (acp_vector){0, 0, 1}), place, 1e-4f);
    }
    test_pack_close(&baked);
}
END_TEST

START_TEST(an_aligned_object_faces_uphill_and_keeps_its_frames_pitch) {
    acp_terrain rising_east = {0};
    for (size_t i = 0; i < ACP_TERRAIN_VERTICES; i++) rising_east.heights[i] = (uint8_t)(i / 9);
    scene_object_def object = rock;
    object.align = 1;
    object.frame.rotation = (acp_quaternion){.w = 1, .x = 0.375f};
    wood found;
    ck_assert_uint_gt(grow(world_with(&object, 1, &rising_east), &found), 0);
    acp_vector place = place_of(found.objects);
    EXPECT_NEAR(transform_point(&found.objects[0].transform, (acp_vector){0, 5, 0}),
                ((acp_vector){place.x + 4, place.y, place.z + 3}), 1e-4f);
}
END_TEST

START_TEST(roads_and_buildings_are_kept_clear) {
    scene_object_def objects[10];
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        objects[i] = (scene_object_def){ROCK, .frequency = 1, 12, 12, 1, 1, .max_slope = 1};
    acp_terrain terrain = {0};
    for (size_t y = 0; y < 9; y++) terrain.words[(size_t)2 * 9 + y] = 1;
    dat_writer *world = world_with(objects, COUNT_OF(objects), &terrain);
    dat_add_land_block_info(
        world, BLOCK - 1,
        &(land_block_info_def){.buildings = LIST(building_def, {.placed = {ROCK, {.origin = {100, 125, 0}}}},
                                                 {.placed = {ROCK, {.origin = {-1, 1, 0}}}},
                                                 {.placed = {ROCK, {.origin = {NAN, 1e30f, 0}}}})});
    wood found;
    uint32_t by_the_road = 0, in_the_corner = 0;
    grow(world, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        acp_vector place = place_of(&found.objects[i]);
        REQUIRE(fabsf(place.x - 48) >= 5 &&
                !(place.x >= 96 && place.x < 120 && place.y >= 120 && place.y < 144));
        by_the_road += fabsf(place.x - 48) < 6;
        in_the_corner += place.x < 24 && place.y < 24;
    }
    ck_assert(by_the_road && in_the_corner);
}
END_TEST

static uint32_t square_under(acp_vector place) {
    return (uint32_t)(place.x / 24) * 8 + (uint32_t)(place.y / 24);
}

START_TEST(a_building_clears_its_own_square_and_no_other) {
    wood open, built;
    grow(world_with(&rock, 1, NULL), &open);
    ck_assert_uint_gt(open.count, 20);
    acp_vector site = place_of(&open.objects[(size_t)_i * 10]);
    dat_writer *world = world_with(&rock, 1, NULL);
    dat_add_land_block_info(
        world, BLOCK - 1,
        &(land_block_info_def){.buildings = LIST(building_def, {.placed = {ROCK, {.origin = site}}})});
    grow(world, &built);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < open.count; i++)
        if (square_under(place_of(&open.objects[i])) != square_under(site))
            open.objects[kept++] = open.objects[i];
    ck_assert_uint_eq(built.count, kept);
    ck_assert_mem_eq(built.objects, open.objects, kept * sizeof *open.objects);
}
END_TEST

START_TEST(a_dense_wood_keeps_its_order_and_says_how_much_room_it_needs) {
    scene_object_def objects[11];
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        objects[i] =
            (scene_object_def){ROCK, .frequency = 1, .min_scale = (float)i + 1, (float)i + 1, .max_slope = 1};
    test_pack baked = test_world_finish(world_with(objects, COUNT_OF(objects), NULL));
    wood found;
    list(baked.pack, &found);
    ck_assert_uint_eq(found.count, 64 * COUNT_OF(objects));
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t x = i / 11 / 8 * 24, y = i / 11 % 8 * 24;
        EXPECT_NEAR(place_of(&found.objects[i]), ((acp_vector){(float)x, (float)y, 0}), 0);
        REQUIRE(found.objects[i].scale == (float)(i % 11 + 1));
    }
    acp_landblock landblock = must_find_landblock(baked.pack, BLOCK);
    acp_scenery_object few[3];
    uint32_t count;
    ck_assert_int_eq(acp_list_scenery(baked.pack, &landblock, few, COUNT_OF(few), &count), ACP_TOO_SMALL);
    ck_assert(count == found.count && same_bytes(few, found.objects, sizeof few));
    landblock.terrain = NULL;
    ck_assert(acp_list_scenery(baked.pack, &landblock, NULL, 0, &count) == ACP_OK && count == 0);
    test_pack_close(&baked);
}
END_TEST

#define FIELD(name) offsetof(scene_object_def, name)

static const struct {
    size_t field;
    float value;
    bool grows;
} odd_values[] = {
    {FIELD(frequency), NAN, false},        {FIELD(frequency), 0, false},
    {FIELD(frequency), INFINITY, true},    {FIELD(frame.origin.x), NAN, false},
    {FIELD(frame.origin.y), 3e38f, false}, {FIELD(frame.origin.z), NAN, true},
    {FIELD(frame.rotation.x), NAN, false}, {FIELD(frame.rotation.x), 1e30f, false},
    {FIELD(spread_x), NAN, true},          {FIELD(spread_y), -9, true},
    {FIELD(spread_x), INFINITY, false},    {FIELD(min_scale), 0, false},
    {FIELD(min_scale), -1, false},         {FIELD(max_scale), NAN, false},
    {FIELD(max_scale), INFINITY, false},   {FIELD(max_heading), NAN, true},
    {FIELD(max_heading), 3e38f, true},     {FIELD(max_heading), INFINITY, false},
    {FIELD(min_slope), NAN, false},        {FIELD(max_slope), NAN, false},
    {FIELD(min_slope), 1, true},           {FIELD(server), 1, false},
    {FIELD(model_id), 0, false},
};

START_TEST(an_odd_value_drops_the_object_or_does_no_harm) {
    scene_object_def object = rock;
    memcpy((char *)&object + odd_values[_i].field, &odd_values[_i].value, sizeof(float));
    wood found;
    ck_assert_int_eq(grow(world_with(&object, 1, NULL), &found) > 0, odd_values[_i].grows);
}
END_TEST

START_TEST(it_is_drawn_split_and_needed_only_when_asked_for) {
    scene_object_def object = rock;
    object.max_scale = 4;
    test_pack baked = test_world_finish(world_with(&object, 1, NULL));
    wood found;
    list(baked.pack, &found);
    ck_assert_uint_gt(found.count, 0);
    acp_instance whole, pieces[ACP_TERRAIN_VERTICES];
    acp_init_instance(&whole, ACP_INSTANCE_LANDBLOCK, BLOCK);
    whole.flags = _i ? ACP_WITH_SCENERY : 0;
    uint32_t count, expected = _i ? found.count : 0;
    ck_assert_int_eq(acp_split_instance(baked.pack, &whole, pieces, COUNT_OF(pieces), &count), ACP_OK);
    ck_assert_uint_eq(count, expected);
    for (uint32_t i = 0; i < count; i++)
        EXPECT_NEAR(transform_point(&pieces[i].transform, (acp_vector){1, 2, 3}),
                    transform_point(&found.objects[i].transform, (acp_vector){1, 2, 3}), 0);

    acp_draw_list draws = {0};
    acp_build_draw_list(baked.pack, &whole, 1, NULL, &draws);
    ck_assert_uint_eq(draws.draw_count, expected);
    acp_landblock landblock = must_find_landblock(baked.pack, BLOCK);
    acp_needs needs = {0};
    acp_list_needs(baked.pack, &landblock, whole.flags, &needs);
    ck_assert(needs.mesh_count == (uint32_t)_i && needs.texture_count == (uint32_t)_i);
    ck_assert(acp_landblock_needs(baked.pack, &landblock, &needs) == ACP_OK && needs.mesh_count == 0);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_pack_from_before_scenes_has_ground_but_no_scenery) {
    acp_pack *pack = acp_open(TEST_DATA "/recipe-10.acpack", NULL);
    uint32_t id, count, plain_count;
    ck_assert(pack && acp_id_at(pack, ACP_KIND_LANDBLOCK, 0, &id) == ACP_OK);
    acp_landblock landblock = must_find_landblock(pack, id);
    acp_ground ground;
    ck_assert_int_eq(acp_get_ground(pack, &ground), ACP_OK);
    ck_assert_int_eq(acp_list_scenery(pack, &landblock, NULL, 0, &count), ACP_NOT_BAKED);
    acp_instance whole;
    acp_init_instance(&whole, ACP_INSTANCE_LANDBLOCK, id);
    acp_result plain = acp_split_instance(pack, &whole, NULL, 0, &plain_count);
    whole.flags = ACP_WITH_SCENERY;
    ck_assert(acp_split_instance(pack, &whole, NULL, 0, &count) == plain && count == plain_count);
    acp_close(pack);
}
END_TEST

static const acb_scan_total *find_total(const acb_scan_report *report, const char *name) {
    for (uint32_t i = 0; i < report->total_count; i++)
        if (strcmp(report->totals[i].name, name) == 0) return &report->totals[i];
    return NULL;
}

START_TEST(a_scan_of_retails_iterations_counts_the_outdoors) {
    const scene_object_def at_each_vertex = {ROCK, .frequency = 1, .min_scale = 1, 1, .max_slope = 1};
    dat_writer *world = world_with(&at_each_vertex, 1, NULL);
    /* The first square is paved, and the last has one corner of another type. */
    dat_add_land_block(world, 0xA0BDFFFF, &(land_block_def){.terrain.words = {1, 1, [9] = 1, 1, [80] = 4}});
    dat_set_iteration(world, ACP_DAT_PORTAL, _i ? 2072 : 2071);
    dat_set_iteration(world, ACP_DAT_CELL, 982);
    test_dats dats = test_dats_build(world, NULL);
    acb_scan_report report;
    ck_assert_int_eq(test_dats_scan(&dats, NULL, &report, NULL), ACP_OK);
    const acb_scan_total expected[] = {{"scenery objects", .found = 124},
                                       {"scenery objects in A0AA to B2BD", .found = 60},
                                       {"palette codes", .found = 6},
                                       {"squares with terrain overlays", .found = 1},
                                       {"squares with road overlays", .found = 3},
                                       {"squares that are all road", .found = 1}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const acb_scan_total *total = find_total(&report, expected[i].name);
        ck_assert_msg(_i ? total && total->found == expected[i].found && total->retail : !total, "%s",
                      expected[i].name);
    }
    test_dats_free(&dats);
    dat_writer_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, objects_stand_upright_on_ground_that_suits_them, 0, 8);
    tcase_add_test(tests, an_aligned_object_faces_uphill_and_keeps_its_frames_pitch);
    tcase_add_test(tests, roads_and_buildings_are_kept_clear);
    tcase_add_loop_test(tests, a_building_clears_its_own_square_and_no_other, 0, 3);
    tcase_add_test(tests, a_dense_wood_keeps_its_order_and_says_how_much_room_it_needs);
    tcase_add_loop_test(tests, an_odd_value_drops_the_object_or_does_no_harm, 0, COUNT_OF(odd_values));
    tcase_add_loop_test(tests, it_is_drawn_split_and_needed_only_when_asked_for, 0, 2);
    tcase_add_test(tests, a_pack_from_before_scenes_has_ground_but_no_scenery);
    tcase_add_loop_test(tests, a_scan_of_retails_iterations_counts_the_outdoors, 0, 2);
}
