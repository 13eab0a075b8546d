/* Poses, swaps and levels of detail, by themselves and in draw lists. */
#include "tests/support/draw_lists.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

enum {
    CREATURE = 0x02000001,
    PART_COUNT = 3, /* BODY, nothing, BODY */
    BODY = 0x01000001,
    HELMET = 0x01000002,
    TREE = 0x01000003,
    MARKER = 0x01000004,
    SKIN = 0x05000001,
    DYEABLE = 0x05000002,
    METAL = 0x05000003,
    FUR = 0x08000001,
    RESTING = 0x65,
    SITTING = 7,
};

static const acp_vector scales[PART_COUNT] = {{1, 2, 3}, {1, 1, 1}, {0.5f, 0.5f, 2}};
static const acp_vector probe = {0.3f, -0.7f, 1.1f};
static const acp_lod levels[] = {{BODY, .max_distance = 10},       {TREE, .max_distance = 40},
                                 {0x0100FFFF, .max_distance = 20}, {0x0100FFFF, .max_distance = 60},
                                 {0, .max_distance = 80},          {HELMET, .max_distance = 90}};
static acp_frame resting[PART_COUNT], sitting[PART_COUNT];
static test_pack baked;
static acp_draw_list list;

static void add_meshes(dat_writer *world) {
    add_quad_mesh(world, BODY, add_textured_surface(world, FUR, ACP_SURFACE_CLIP_MAP, 0));
    add_quad_mesh(world, HELMET, add_textured_surface(world, 0x08000003, 0, 0));
    gfx_obj_def leveled = quad_def(&(uint32_t){add_color_surface(world, 0x08000004, 0)});
    leveled.sort_center = (acp_vector){0, 0, 7};
    dat_add_degrade_info(world, leveled.degrade_id = 0x11000001, &(degrade_info_def){ALL_OF(levels)});
    dat_add_gfx_obj(world, TREE, &leveled);
    dat_add_degrade_info(world, ++leveled.degrade_id,
                         &(degrade_info_def){LIST(acp_lod, {.mesh_id = MARKER}, {0})});
    dat_add_gfx_obj(world, MARKER, &leveled);
}

static void bake_world(void) {
    dat_writer *world = test_world_create();
    add_meshes(world);
    dat_add_palette(world, 0x04000001, &(palette_def){LIST(uint32_t, 0xFF000000)});
    dat_add_render_surface(world, 0x06000002,
                           &(render_surface_def){1, 1, STORED_P8, "", .palette_id = 0x04000001});
    dat_add_surface_texture(world, DYEABLE, &(surface_texture_def){LIST(uint32_t, 0x06000002)});
    dat_add_surface(
        world, 0x08000002,
        &(surface_def){ACP_SURFACE_IMAGE | ACP_SURFACE_CLIP_MAP, .texture_id = DYEABLE, .diffuse = 1});

    random_stream random = {1};
    for (int i = 0; i < PART_COUNT; i++) {
        resting[i] = random_frame(&random, 2);
        sitting[i] = random_frame(&random, 2);
    }
    sitting[0].rotation.x *= 1.25f; /* it must not be normalised */
    dat_add_setup(world, CREATURE,
                  &(setup_def){.part_ids = LIST(uint32_t, BODY, 0, BODY),
                               .parents = LIST(uint32_t, ACP_NO_INDEX, 0, 0),
                               .scales = ALL_OF(scales),
                               .placements = LIST(placement_def, {SITTING, .frames = ALL_OF(sitting)},
                                                  {RESTING, .frames = ALL_OF(resting)})});
    baked = test_world_finish(world);
}

static void close_world(void) {
    list_free(&list);
    test_pack_close(&baked);
}

static acp_vector posed_probe(const acp_frame *frames, uint32_t part) {
    acp_vector scale = scales[part];
    return frame_apply(&frames[part], (acp_vector){probe.x * scale.x, probe.y * scale.y, probe.z * scale.z});
}

static void wear(uint32_t id, const acp_appearance *appearance, uint32_t draw_count) {
    acp_instance instance = instance_of(ACP_INSTANCE_MODEL, id);
    instance.appearance = appearance;
    list_free(&list);
    list = list_build(baked.pack, &instance, 1, NULL);
    ck_assert_uint_eq(list.draw_count, draw_count);
}

static acp_result try_wearing(uint32_t id, const acp_appearance *appearance) {
    acp_instance instance = instance_of(ACP_INSTANCE_MODEL, id);
    instance.appearance = appearance;
    return acp_build_draw_list(baked.pack, &instance, 1, NULL, &list);
}

START_TEST(parts_are_scaled_turned_and_moved_by_their_placement) {
    acp_setup setup;
    acp_transform pose[PART_COUNT];
    ck_assert_int_eq(acp_find_setup(baked.pack, CREATURE, &setup), ACP_OK);
    ck_assert_int_eq(acp_placement_pose(&setup, 8, pose), ACP_NOT_FOUND);
    if (_i) ck_assert_int_eq(acp_placement_pose(&setup, SITTING, pose), ACP_OK);
    if (!_i) acp_rest_pose(&setup, pose);
    const acp_frame *frames = _i ? sitting : resting;
    for (uint32_t i = 0; i < PART_COUNT; i++)
        EXPECT_NEAR(transform_point(&pose[i], probe), posed_probe(frames, i), 1e-5f);

    acp_frame place = random_frame(&(random_stream){2}, 50);
    acp_instance instance = instance_of(ACP_INSTANCE_MODEL, CREATURE);
    acp_appearance posed = {.pose = pose, .pose_count = PART_COUNT};
    instance.appearance = _i ? &posed : NULL;
    acp_frame_transform(&place, &instance.transform);
    list = list_build(baked.pack, &instance, 1, NULL);
    ck_assert(list.draw_count == 2 && list.missing_count == 0);
    for (uint32_t i = 0; i < 2; i++)
        EXPECT_NEAR(transform_point(&list.data[i].transform, probe),
                    frame_apply(&place, posed_probe(frames, 2 * i)), 1e-4f);
    acp_multiply_transforms(&instance.transform, &pose[0], &pose[0]);
    ck_assert_mem_eq(&pose[0], &list.data[0].transform, sizeof pose[0]);
}
END_TEST

START_TEST(a_mesh_is_a_setup_of_one_part) {
    acp_transform pose = transform_from_frame(&sitting[1]);
    wear(BODY, &(acp_appearance){&pose, &(acp_part_swap){0, HELMET}, .pose_count = 1, .part_swap_count = 1},
         1);
    EXPECT_NEAR(transform_point(&list.data[0].transform, probe), frame_apply(&sitting[1], probe), 1e-5f);
    ck_assert_uint_eq(list.runs[0].texture_id, METAL);
    ck_assert_int_eq(try_wearing(BODY, &(acp_appearance){.pose = &pose}), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(try_wearing(CREATURE, &(acp_appearance){.pose = &pose, .pose_count = 1}),
                     ACP_BAD_ARGUMENT);
}
END_TEST

START_TEST(parts_are_swapped_filled_and_hidden) {
    const acp_part_swap swaps[] = {{0, HELMET}, {1, HELMET}, {9, BODY}, {0, 0}, {2, 0x0100FFFF}};
    wear(CREATURE, &(acp_appearance){.part_swaps = swaps, .part_swap_count = 3}, 3);
    ck_assert(list.runs[0].texture_id == METAL && list.runs[0].command_count == 2 &&
              list.runs[1].texture_id == SKIN);
    wear(CREATURE, &(acp_appearance){.part_swaps = swaps, .part_swap_count = 5}, 1);
    ck_assert_uint_eq(list.missing_count, 1);
    EXPECT_NEAR(transform_point(&list.data[0].transform, probe), posed_probe(resting, 1), 1e-5f);
}
END_TEST

START_TEST(a_swapped_material_equals_one_baked_with_that_texture) {
    const acp_material *direct, *paletted, *painted;
    ck_assert_int_eq(acp_find_material(baked.pack, FUR, &direct), ACP_OK);
    ck_assert_int_eq(acp_find_material(baked.pack, 0x08000002, &paletted), ACP_OK);
    ck_assert_int_eq(acp_find_material(baked.pack, 0x08000004, &painted), ACP_OK);
    const acp_material *from = _i ? direct : paletted, *to = _i ? paletted : direct;
    acp_material swapped;
    ck_assert_int_eq(acp_swap_texture(baked.pack, from, to->texture_id, &swapped), ACP_OK);
    swapped.id = to->id;
    ck_assert_mem_eq(&swapped, to, sizeof swapped);
    ck_assert_int_eq(acp_swap_texture(baked.pack, from, 0x0500FFFF, &swapped), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_swap_texture(baked.pack, painted, SKIN, &swapped), ACP_BAD_ARGUMENT);
}
END_TEST

static void expect_texture(uint32_t draw, uint32_t id, uint32_t key, float reference) {
    listed_draw found = list_draw(&list, draw);
    ck_assert_uint_eq(found.run.texture_id, id);
    ck_assert_uint_eq(found.run.texture_key, ACP_TEXTURE_PRESENT | key);
    ck_assert_uint_eq(found.data.texture_key, ACP_TEXTURE_PRESENT | key);
    ck_assert_float_eq(found.run.constants.alpha_reference, reference);
}

START_TEST(texture_swaps_change_the_state_and_handles_part_runs) {
    const acp_texture_swap swaps[] = {
        {2, SKIN, DYEABLE, 0},  {0, METAL, SKIN, 5}, {ACP_NO_INDEX, SKIN, DYEABLE, 77},
        {0, SKIN, DYEABLE, 78}, {0, SKIN, 0, 79},    {2, SKIN, 0x0500FFFF, 80}};
    const float direct = 0.784313738f, paletted = 0.392156869f;
    const uint32_t dyed = ACP_TEXTURE_CLIP_MAP | ACP_TEXTURE_OWN;
    wear(CREATURE, &(acp_appearance){.texture_swaps = swaps, .texture_swap_count = 2}, 2);
    expect_texture(0, SKIN, 0, direct);
    expect_texture(1, DYEABLE, ACP_TEXTURE_CLIP_MAP | 1, paletted);
    wear(CREATURE, &(acp_appearance){.texture_swaps = swaps, .texture_swap_count = 3}, 2);
    ck_assert_uint_eq(list.run_count, 1);
    wear(CREATURE, &(acp_appearance){.texture_swaps = swaps, .texture_swap_count = 4}, 2);
    expect_texture(0, DYEABLE, dyed | 78, paletted);
    expect_texture(1, DYEABLE, dyed | 77, paletted);
    wear(CREATURE, &(acp_appearance){.texture_swaps = swaps, .texture_swap_count = 6}, 2);
    expect_texture(0, SKIN, ACP_TEXTURE_OWN | 79, direct);
    expect_texture(1, SKIN, 0, direct);
    ck_assert_uint_eq(list.missing_count, 1);

    acp_texture_swap too_large = {0, SKIN, 0, ACP_TEXTURE_NUMBER + 1};
    ck_assert_int_eq(
        try_wearing(CREATURE, &(acp_appearance){.texture_swaps = &too_large, .texture_swap_count = 1}),
        ACP_BAD_ARGUMENT);
}
END_TEST

START_TEST(the_level_follows_the_distance_to_the_sort_centre) {
    acp_mesh tree, level;
    ck_assert_int_eq(acp_find_mesh(baked.pack, TREE, &tree), ACP_OK);
    acp_instance instance = instance_of(ACP_INSTANCE_MODEL, TREE);
    instance.transform.rows[0][3] = 1000;
    list = list_create(1);
    for (int metres = 0; metres < 200; metres++) {
        uint32_t wanted = HELMET;
        for (size_t i = COUNT_OF(levels); i-- > 0;)
            if (levels[i].max_distance + 50 > (float)metres) wanted = levels[i].mesh_id;
        REQUIRE(acp_select_lod(&tree, (float)metres) == wanted);

        acp_draw_options options = {.camera = &(acp_vector){1000, 0, 7 - (float)metres}};
        REQUIRE(acp_build_draw_list(baked.pack, &instance, 1, &options, &list) == ACP_OK);
        REQUIRE(list.draw_count == (acp_find_mesh(baked.pack, wanted, &level) == ACP_OK) &&
                !list.missing_count);
        REQUIRE(!list.draw_count || list.data[0].material_index == level.draws[0].material_index);
    }
    ck_assert_int_eq(acp_build_draw_list(baked.pack, &instance, 1, NULL, &list), ACP_OK);
    ck_assert_uint_eq(list.runs[0].texture_id, SKIN);
    wear(MARKER, NULL, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, bake_world, close_world);
    tcase_add_loop_test(tests, parts_are_scaled_turned_and_moved_by_their_placement, 0, 2);
    tcase_add_test(tests, a_mesh_is_a_setup_of_one_part);
    tcase_add_test(tests, parts_are_swapped_filled_and_hidden);
    tcase_add_loop_test(tests, a_swapped_material_equals_one_baked_with_that_texture, 0, 2);
    tcase_add_test(tests, texture_swaps_change_the_state_and_handles_part_runs);
    tcase_add_test(tests, the_level_follows_the_distance_to_the_sort_centre);
}
