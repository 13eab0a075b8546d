/* What becomes of motion and scenery records that are odd, damaged or past a limit. */
#include "baker/dat/limits.h"
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"
#include "tests/support/usual_ids.h"

#include <math.h>
#include <stdlib.h>

enum {
    AN_ANIMATION = 0x03000001,
    A_TABLE = 0x09000001,
    A_WARDROBE = 0x10000001,
    A_SCENE = 0x12000001,
    THE_REGION = 0x13000000,
    AN_EFFECT_TABLE = 0x34000001,
};

static const portal_type cut_types[] = {TYPE_ANIMATION, TYPE_MOTION_TABLE, TYPE_PALETTE_SET, TYPE_CLOTHING,
                                        TYPE_SCRIPT,    TYPE_SCRIPT_TABLE, TYPE_SCENE};

START_TEST(a_record_that_is_cut_anywhere_is_left_out) {
    random_world world = random_world_create((random_world_def){.seed = 8, .size = 2});
    uint32_t id = random_world_id(cut_types[_i], 0);
    acp_kind kind = 0;
    while (acp_get_kind(kind)->id_type != cut_types[_i]) kind++;
    for (buffer *bytes = &dat_find_written(world.writer, PORTAL, id)->bytes; bytes->size > sizeof id;) {
        bytes->size -= sizeof(uint32_t);
        test_pack baked = test_world_open(world.writer);
        const acp_problem *problem;
        REQUIRE(acp_find_problem(baked.pack, kind, id, &problem) == ACP_OK);
        REQUIRE(problem->left_out && problem->cause == ACP_CAUSE_TOO_SHORT &&
                acp_count(baked.pack, kind) == 1);
        REQUIRE(acp_verify(baked.pack, NULL) == ACP_OK);
        test_pack_close(&baked);
    }
    random_world_destroy(&world);
}
END_TEST

START_TEST(a_clip_without_frames_is_dropped_and_its_entry_stays) {
    const uint32_t lacking[] = {0, AN_ANIMATION + 1, AN_ANIMATION + 2, MESH};
    dat_writer *world = test_world_create();
    dat_add_animation(world, AN_ANIMATION, &(animation_def){.frame_count = 3});
    dat_add_animation(world, AN_ANIMATION + 1, &(animation_def){.part_count = 2});
    dat_add_motion_table(
        world, A_TABLE,
        &(motion_table_def){
            .cycles = LIST(motion_def, {1, .clips = LIST(clip_def, {lacking[_i], 0, -1, 30})},
                           {2, .clips = LIST(clip_def, {lacking[_i], 0, 0, 1}, {AN_ANIMATION, 1, -1, 2})})});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, kept_in_part(PORTAL, A_TABLE, ACP_CAUSE_MISSING_ANIMATION, lacking[_i]));
    acp_motion_table found = must_find_motion_table(baked.pack, A_TABLE);
    REQUIRE(found.cycle_count == 2 && found.cycles[0].clip_count == 0 && found.cycles[1].clip_count == 1);
    REQUIRE_SAME(found.clips[0], ((acp_clip){AN_ANIMATION, 1, 2, 2}));
    test_pack_close(&baked);
}
END_TEST

START_TEST(the_last_of_a_repeated_key_wins_except_in_a_script_table) {
    dat_writer *world = test_world_create();
    dat_add_motion_table(
        world, A_TABLE,
        &(motion_table_def){.styles = LIST(style_def, {7, 1}, {7, 2}),
                            .cycles = LIST(motion_def, {7, .flags = 1}, {7, .flags = 2}),
                            .links = LIST(links_def, {7, LIST(motion_def, {.key = 1})},
                                          {7, LIST(motion_def, {2, .flags = 1}, {2, .flags = 2})})});
    dat_add_clothing(world, A_WARDROBE,
                     &(clothing_def){.templates = LIST(template_def, {7, .icon_id = 1}, {7, .icon_id = 2})});
    dat_add_script_table(world, AN_EFFECT_TABLE,
                         &(script_table_def){LIST(effect_def, {7, LIST(effect_row_def, {1, 1})},
                                                  {7, LIST(effect_row_def, {1, 2})})});
    test_pack baked = test_world_finish(world);
    acp_motion_table found = must_find_motion_table(baked.pack, A_TABLE);
    REQUIRE(found.style_count == 1 && found.styles[0].default_motion == 2);
    REQUIRE(found.cycle_count == 1 && found.cycles[0].flags == 2);
    REQUIRE(found.link_count == 1 && found.links[0].command == 2 && found.links[0].flags == 2);
    acp_clothing clothing = must_find_clothing(baked.pack, A_WARDROBE);
    REQUIRE(clothing.template_count == 1 && clothing.templates[0].icon_id == 2);
    acp_script_table effects = must_find_script_table(baked.pack, AN_EFFECT_TABLE);
    REQUIRE(effects.choice_count == 1 && effects.choices[0].script_id == 1);
    test_pack_close(&baked);
}
END_TEST

START_TEST(hooks_at_one_time_keep_their_order) {
    dat_writer *world = test_world_create();
    dat_add_script(
        world, SCRIPT,
        &(script_def){LIST(hook_def, {2, .direction = 4}, {0, .direction = 1}, {NAN, .direction = 2},
                           {2, .direction = 5}, {-0.0, .direction = 3}, {-1, .direction = 0})});
    test_pack baked = test_world_finish(world);
    acp_script script = must_find_script(baked.pack, SCRIPT);
    REQUIRE(script.hook_count == 6 && script.length == 2 && script.hooks[2].time == 0);
    for (int32_t i = 0; i < 6; i++) ck_assert_int_eq(script.hooks[i].direction, i);
    test_pack_close(&baked);
}
END_TEST

START_TEST(counts_at_a_limit_bake_and_those_past_it_do_not) {
    uint32_t past = (uint32_t)_i;
    void *zeros = calloc(MAX_HOOKS + 1, sizeof(frame_hook_def));
    dat_writer *world = test_world_create();
    dat_add_animation(world, AN_ANIMATION,
                      &(animation_def){.frame_count = 1, .hooks = {zeros, MAX_HOOKS + past}});
    dat_add_animation(world, AN_ANIMATION + 1, &(animation_def){.part_count = MAX_ANIMATION_PARTS + past});
    dat_add_scene(world, A_SCENE, &(scene_def){{zeros, ACP_MAX_SCENE_OBJECTS + past}});
    dat_add_script(world, SCRIPT, &(script_def){{zeros, MAX_HOOKS + past}});
    dat_add_setup(world, SETUP, &(setup_def){.cylinders = {zeros, ACP_MAX_FOOTPRINT_SPHERES + past}});
    dat_add_scene(world, A_SCENE + 1, &(scene_def){LIST(scene_object_def, {.model_id = SETUP})});
    dat_add_region(world, &(region_def){.scene_types = LIST(word_list, LIST(uint32_t, A_SCENE + 1))});
    test_pack baked = test_world_finish(world);
    const acp_problem problems[] = {left_out(PORTAL, AN_ANIMATION, ACP_CAUSE_PAST_LIMIT, 0),
                                    left_out(PORTAL, AN_ANIMATION + 1, ACP_CAUSE_PAST_LIMIT, 0),
                                    left_out(PORTAL, A_SCENE, ACP_CAUSE_PAST_LIMIT, 0),
                                    kept_in_part(PORTAL, THE_REGION, ACP_CAUSE_PAST_LIMIT, SETUP),
                                    left_out(PORTAL, SCRIPT, ACP_CAUSE_PAST_LIMIT, 0)};
    expect_problems(baked.pack, problems, past * COUNT_OF(problems));
    test_pack_close(&baked);
    free(zeros);
}
END_TEST

static acp_scene_tables must_get_scene_tables(const acp_pack *pack) {
    acp_scene_tables tables;
    REQUIRE(acp_get_scene_tables(pack, &tables) == ACP_OK);
    return tables;
}

START_TEST(nothing_grows_where_the_region_names_what_is_missing) {
    bool by_slot = _i;
    dat_writer *world = test_world_create();
    dat_add_region(
        world,
        &(region_def){.scene_types = LIST(word_list, LIST(uint32_t, 0, by_slot ? 0 : A_SCENE)),
                      .terrain_colors = LIST(uint32_t, 0),
                      .terrain_slots = LIST(word_list, LIST(uint32_t, 0, by_slot ? 1 : ACP_NO_INDEX))});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, by_slot ? kept_in_part(PORTAL, THE_REGION, ACP_CAUSE_MISSING_SCENE_TYPE, 1)
                                        : kept_in_part(PORTAL, THE_REGION, ACP_CAUSE_MISSING_SCENE, A_SCENE));
    acp_scene_tables tables = must_get_scene_tables(baked.pack);
    REQUIRE(tables.slot_count == 2 && tables.slots[0] == 0 && tables.slots[1] == ACP_NO_INDEX);
    REQUIRE(tables.choice_count == 2 && tables.choices[1].object_count == 0);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_footprint_comes_from_the_first_rule_that_applies) {
    dat_writer *world = test_world_create();
    uint32_t surface = add_color_surface(world, SURFACE, 0);
    gfx_obj_def solid = quad_def(&surface);
    solid.physics_tree = (tree_def)LIST(node_def, {.sphere.radius = 1});
    dat_add_gfx_obj(world, MESH, &solid);
    dat_add_gfx_obj(world, MESH + 1, &(gfx_obj_def){0});
    uint32_t part = MESH;
    setup_def setup = {.part_ids = {&part, 1},
                       .cylinders = LIST(acp_cylinder, {.radius = 3}, {.radius = 4}),
                       .spheres = LIST(acp_sphere, {.radius = 9}),
                       .traits.sorting_sphere.radius = 2};
    dat_add_setup(world, SETUP, &setup);
    part = MESH + 1;
    dat_add_setup(world, SETUP + 1, &setup);
    setup.cylinders.count = 0;
    dat_add_setup(world, SETUP + 2, &setup);
    setup.spheres.count = 0;
    dat_add_setup(world, SETUP + 3, &setup);

    const struct {
        uint32_t model_id, has_model, sphere_count;
        float last_radius;
    } rows[] = {{MESH, 1, 1, 1},      {MESH + 1, 1, 0, 0},  {SETUP, 1, 1, 2},     {SETUP + 1, 1, 2, 4},
                {SETUP + 2, 1, 1, 2}, {SETUP + 3, 1, 0, 0}, {SETUP + 4, 0, 0, 0}, {MESH, 1, 1, 1}};
    scene_object_def objects[COUNT_OF(rows)] = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) objects[i].model_id = rows[i].model_id;
    dat_add_scene(world, A_SCENE, &(scene_def){ALL_OF(objects)});
    dat_add_region(world, &(region_def){.scene_types = LIST(word_list, LIST(uint32_t, A_SCENE, A_SCENE))});
    test_pack baked = test_world_finish(world);
    acp_scene_tables tables = must_get_scene_tables(baked.pack);
    REQUIRE(tables.source_count == COUNT_OF(rows) && tables.sphere_count == 5);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        acp_scenery_source source = tables.sources[i];
        REQUIRE(source.has_model == rows[i].has_model && source.sphere_count == rows[i].sphere_count);
        REQUIRE(!source.sphere_count ||
                tables.spheres[source.first_sphere + source.sphere_count - 1].radius == rows[i].last_radius);
    }
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_record_that_is_cut_anywhere_is_left_out, 0, COUNT_OF(cut_types));
    tcase_add_loop_test(tests, a_clip_without_frames_is_dropped_and_its_entry_stays, 0, 4);
    tcase_add_test(tests, the_last_of_a_repeated_key_wins_except_in_a_script_table);
    tcase_add_test(tests, hooks_at_one_time_keep_their_order);
    tcase_add_loop_test(tests, counts_at_a_limit_bake_and_those_past_it_do_not, 0, 2);
    tcase_add_loop_test(tests, nothing_grows_where_the_region_names_what_is_missing, 0, 2);
    tcase_add_test(tests, a_footprint_comes_from_the_first_rule_that_applies);
}
