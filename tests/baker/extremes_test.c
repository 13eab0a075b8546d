/* Content far from the usual: shared very widely, very large, or infinite. */
#include "baker/dat/limits.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static acp_result bake_world(dat_writer *world, acp_error *error) {
    test_dats dats = test_dats_build(world, NULL);
    buffer pack = {0};
    acp_result result = test_dats_bake(&dats, NULL, &pack, NULL, error);
    if (result == ACP_OK) buffer_free(&pack);
    test_dats_free(&dats);
    dat_writer_destroy(world);
    return result;
}

START_TEST(setups_with_one_script_share_its_emitters) {
    dat_writer *world = test_world_create();
    dat_add_emitter(world, EMITTER, &(acp_particles){.max_particles = 7});
    dat_add_script(world, SCRIPT, &(script_def){LIST(hook_def, {.type = 13, .emitter_id = EMITTER})});
    for (uint32_t i = 0; i < 2; i++)
        dat_add_setup(world, SETUP + i, &(setup_def){.traits = {.height = (float)i, .script_id = SCRIPT}});
    test_pack baked = test_world_finish(world);
    acp_setup first, second;
    ck_assert_int_eq(acp_find_setup(baked.pack, SETUP, &first), ACP_OK);
    ck_assert_int_eq(acp_find_setup(baked.pack, SETUP + 1, &second), ACP_OK);
    ck_assert_int_eq(second.emitters->particles.max_particles, 7);
    ck_assert_ptr_eq(first.emitters, second.emitters);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_huge_room_may_have_only_so_many_surface_lists) {
    enum { POLYGON_COUNT = 60000, SURFACE_COUNT = 1000 };
    polygon_def *polygons = calloc(POLYGON_COUNT, sizeof *polygons);
    for (uint32_t i = 0; i < POLYGON_COUNT; i++) polygons[i] = (polygon_def){4, {0, 1, 2, 3}, .sides = 1};
    dat_writer *world = test_world_create();
    room_def room = box_room_def();
    room.polygons = room.physics_polygons = (polygon_defs){polygons, POLYGON_COUNT};
    dat_add_environment(world, ROOMS, &(environment_def){{&room, 1}});
    for (uint32_t i = 0; i < (_i ? SURFACE_COUNT : SURFACE_COUNT / 10); i++)
        add_cell(world, CELL + i, ROOMS, add_textured_surface(world, SURFACE + i, 0, 0), (acp_vector){0});
    acp_error error;
    ck_assert_int_eq(bake_world(world, &error), _i ? ACP_BAD_DATS : ACP_OK);
    ck_assert(!_i || strstr(error.message, "surface list"));
    free(polygons);
}
END_TEST

START_TEST(the_sky_s_lists_are_limited) {
    static const acp_sky_object objects[MAX_SKY_LIST + 1];
    dat_writer *world = test_world_create();
    day_group_def group = {.objects = {objects, MAX_SKY_LIST + (uint32_t)_i}};
    dat_add_region(world, &(region_def){.day_groups = {&group, 1}});
    acp_error error;
    ck_assert_int_eq(bake_world(world, &error), _i ? ACP_BAD_DATS : ACP_OK);
    ck_assert(!_i || strstr(error.message, "past a limit"));
}
END_TEST

START_TEST(a_batch_that_fits_one_draw_is_not_split) {
    enum { TRIANGLE_COUNT = 21845, VERTEX_COUNT = 3 * TRIANGLE_COUNT };
    vertex_def *vertices = calloc(VERTEX_COUNT, sizeof *vertices);
    polygon_def *polygons = calloc(TRIANGLE_COUNT, sizeof *polygons);
    for (size_t i = 0; i < TRIANGLE_COUNT; i++) {
        polygons[i].corner_count = 3;
        for (size_t corner = 0; corner < 3; corner++)
            polygons[i].corners[corner] = (uint16_t)(3 * i + corner);
    }
    /* The last four triangles come to the page with room for their fronts, but not their backs. */
    for (size_t i = TRIANGLE_COUNT - 4; i < TRIANGLE_COUNT; i++) {
        polygons[i].front_slot = 1;
        polygons[i].sides = 1;
    }
    dat_writer *world = test_world_create();
    add_color_surface(world, SURFACE, 0);
    dat_add_gfx_obj(world, MESH,
                    &(gfx_obj_def){LIST(uint32_t, SURFACE, SURFACE),
                                   {vertices, VERTEX_COUNT},
                                   .polygons = {polygons, TRIANGLE_COUNT}});
    test_pack baked = test_world_finish(world);
    acp_mesh mesh;
    ck_assert_int_eq(acp_find_mesh(baked.pack, MESH, &mesh), ACP_OK);
    ck_assert_uint_eq(mesh.draw_count, 2);
    ck_assert_uint_eq(mesh.draws[1].command.index_count, 4 * 2 * 3);
    test_pack_close(&baked);
    free(vertices);
    free(polygons);
}
END_TEST

START_TEST(an_infinite_vertex_spoils_only_its_own_axis) {
    dat_writer *world = test_world_create();
    dat_add_gfx_obj(world, MESH,
                    &(gfx_obj_def){.vertices = LIST(vertex_def, {.position = {0, 2, 3}},
                                                    {.position = {INFINITY, 5, 7}})});
    dat_add_setup(world, SETUP, &(setup_def){.part_ids = LIST(uint32_t, MESH)});
    test_pack baked = test_world_finish(world);
    acp_setup setup;
    ck_assert_int_eq(acp_find_setup(baked.pack, SETUP, &setup), ACP_OK);
    ck_assert_mem_eq(&setup.bounds, (&(acp_bounds){{0, 2, 3}, {INFINITY, 5, 7}}), sizeof setup.bounds);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, setups_with_one_script_share_its_emitters);
    tcase_add_loop_test(tests, a_huge_room_may_have_only_so_many_surface_lists, 0, 2);
    tcase_add_loop_test(tests, the_sky_s_lists_are_limited, 0, 2);
    tcase_add_test(tests, a_batch_that_fits_one_draw_is_not_split);
    tcase_add_test(tests, an_infinite_vertex_spoils_only_its_own_axis);
}
