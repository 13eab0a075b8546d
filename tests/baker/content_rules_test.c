/* Rules that random worlds do not reach: repeated keys, odd floats, huge batches and sharing. */
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"

#include <math.h>
#include <stdlib.h>

static const uint32_t surface_id = SURFACE;

static dat_writer *world_with_surface(void) {
    dat_writer *world = test_world_create();
    add_textured_surface(world, SURFACE, 0, 0xFF808080);
    return world;
}

static test_pack bake_mesh(const gfx_obj_def *mesh) {
    dat_writer *world = world_with_surface();
    dat_add_gfx_obj(world, MESH, mesh);
    test_pack baked = test_world_finish(world);
    expect_problems(baked.pack, NULL, 0);
    return baked;
}

/* ---- Repeated keys ---- */

START_TEST(the_last_vertex_and_polygon_with_a_key_win) {
    const polygon_def polygons[] = {
        {4, {5, 6, 7, 99}, .key = 3}, {3, {5, 6, 7}, .key = 4}, {3, {7, 6, 5}, .key = 3}};
    test_pack baked = bake_mesh(&(gfx_obj_def){
        .surface_ids = {&surface_id, 1},
        .vertices = LIST(vertex_def, {.position.x = -50, .key = 5}, {.position.x = 2, .key = 6},
                         {.position.x = 3, .key = 7}, {.position.x = 1, .key = 5}),
        .polygons = ALL_OF(polygons),
        .physics_polygons = ALL_OF(polygons),
        .physics_tree = LIST(node_def, {.polygon_keys = LIST(uint16_t, 3)})});
    acp_mesh mesh = must_find_mesh(baked.pack, MESH);
    const float drawn[] = {3, 2, 1, 1, 2, 3};
    ck_assert_uint_eq(mesh.draws->command.index_count, COUNT_OF(drawn));
    for (uint32_t i = 0; i < COUNT_OF(drawn); i++)
        ck_assert_float_eq(drawn_vertex(&mesh.geometry, mesh.draws, i)->position.x, drawn[i]);
    ck_assert_float_eq(mesh.bounds.min.x, 1);

    acp_collision collision = must_find_mesh_collision(baked.pack, MESH);
    const acp_polygon *named = &collision.polygons[collision.references[0]];
    ck_assert(collision.polygon_count == 2 && named->corner_count == 3);
    ck_assert_float_eq(collision.corners[named->first_corner].x, 3);
    test_pack_close(&baked);
}
END_TEST

START_TEST(the_last_room_placement_and_location_with_a_key_win) {
    dat_writer *world = world_with_surface();
    room_def rooms[] = {{.key = 4}, box_room_def(), {.key = 0x10004}};
    rooms[1].key = 4;
    dat_add_environment(world, ROOMS, &(environment_def){ALL_OF(rooms)});
    dat_add_env_cell(world, CELL, &(env_cell_def){ROOMS, 4, .surface_ids = {&surface_id, 1}});
    const acp_location locations[] = {{.key = 2, .part = 10}, {.key = 1, .part = 20}, {.key = 2, .part = 30}};
    const placement_def placements[] = {{9, .frames = LIST(acp_frame, {.origin.x = 1})},
                                        {8, .frames = LIST(acp_frame, {.origin.x = 2})},
                                        {9, .frames = LIST(acp_frame, {.origin.x = 3})}};
    dat_add_setup(world, SETUP,
                  &(setup_def){.part_ids = LIST(uint32_t, MESH),
                               .holding_locations = ALL_OF(locations),
                               .connection_points = ALL_OF(locations),
                               .placements = ALL_OF(placements)});
    add_quad_mesh(world, MESH, SURFACE);
    test_pack baked = test_world_finish(world);
    expect_problems(baked.pack, NULL, 0);

    ck_assert_uint_eq(must_find_cell(baked.pack, CELL).draw_count, 1);
    acp_setup setup = must_find_setup(baked.pack, SETUP);
    ck_assert(setup.holding_location_count == 2 && setup.holding_locations[1].part == 30);
    ck_assert(setup.connection_point_count == 2 && setup.connection_points[1].part == 30);
    acp_transform pose;
    acp_rest_pose(&setup, &pose);
    ck_assert(setup.placement_count == 2 && pose.rows[0][3] == 3);
    ck_assert(acp_placement_pose(&setup, 8, &pose) == ACP_OK && pose.rows[0][3] == 2);
    ck_assert_int_eq(acp_placement_pose(&setup, 7, &pose), ACP_NOT_FOUND);
    test_pack_close(&baked);
}
END_TEST

/* ---- Floats ---- */

START_TEST(bounds_without_numbers_are_zeros) {
    const vertex_def vertices[] = {{.position = {NAN, NAN, NAN}}, {.position = {NAN, 2, 3}}};
    test_pack baked = bake_mesh(&(gfx_obj_def){.vertices = {vertices, (uint32_t)_i}});
    acp_mesh mesh = must_find_mesh(baked.pack, MESH);
    acp_vector point = _i == 2 ? (acp_vector){0, 2, 3} : (acp_vector){0, 0, 0};
    REQUIRE_SAME(mesh.bounds, ((acp_bounds){point, point}));
    REQUIRE_SAME(mesh.sphere, ((acp_sphere){point, 0}));
    test_pack_close(&baked);
}
END_TEST

START_TEST(planes_are_zeros_without_area_and_one_nan_without_numbers) {
    const vertex_def vertices[] = {
        {.position.x = 1}, {.position.x = 2}, {.position.x = 3}, {.position.y = INFINITY}};
    test_pack baked = bake_mesh(&(gfx_obj_def){
        .vertices = ALL_OF(vertices),
        .physics_polygons = LIST(polygon_def, {3, {0, 1, 2}, .key = 1}, {3, {0, 1, 3}, .key = 2})});
    const acp_polygon *polygons = must_find_mesh_collision(baked.pack, MESH).polygons;
    const uint32_t zeros[4] = {0}, nans[] = {0x7FC00000, 0x7FC00000, 0x7FC00000, 0x7FC00000};
    REQUIRE_SAME(polygons[0].plane, zeros);
    REQUIRE_SAME(polygons[1].plane, nans);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_part_is_scaled_then_turned_then_moved) {
    dat_writer *world = world_with_surface();
    add_quad_mesh(world, MESH, SURFACE);
    const acp_frame unnormalised = {{10, 20, 30}, {.w = 1, .z = 1}};
    dat_add_setup(world, SETUP,
                  &(setup_def){.part_ids = LIST(uint32_t, MESH, MESH),
                               .parents = LIST(uint32_t, 1, 0),
                               .scales = LIST(acp_vector, {2, 3, 4}, {1, 1, 1}),
                               .placements = LIST(placement_def, {.frames = {&unnormalised, 1}})});
    test_pack baked = test_world_finish(world);
    acp_setup setup = must_find_setup(baked.pack, SETUP);
    acp_transform pose[2];
    acp_rest_pose(&setup, pose);
    REQUIRE_SAME(pose[0], ((acp_transform){{{-2, -6, 0, 10}, {4, -3, 0, 20}, {0, 0, 4, 30}}}));
    REQUIRE_SAME(pose[1], ((acp_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}));
    REQUIRE_SAME(setup.bounds, ((acp_bounds){{0, 0, 0}, {10, 24, 30}}));
    test_pack_close(&baked);
}
END_TEST

/* ---- Large meshes ---- */

START_TEST(a_batch_past_16_bits_is_several_draws) {
    enum { VERTEX_COUNT = 1 << 16, TRIANGLE_COUNT = 30001 };
    vertex_def *vertices = calloc(VERTEX_COUNT, sizeof *vertices);
    polygon_def *polygons = calloc(TRIANGLE_COUNT, sizeof *polygons);
    for (uint32_t i = 0; i < VERTEX_COUNT; i++)
        vertices[i] = (vertex_def){.position.x = (float)i, .normal.z = 1};
    for (uint32_t i = 0; i < TRIANGLE_COUNT; i++)
        polygons[i] =
            (polygon_def){3, {(uint16_t)(3 * i), (uint16_t)(3 * i + 1), (uint16_t)(3 * i + 2)}, .sides = 1};
    test_pack baked = bake_mesh(&(gfx_obj_def){.surface_ids = {&surface_id, 1},
                                               .vertices = {vertices, VERTEX_COUNT},
                                               .polygons = {polygons, TRIANGLE_COUNT}});
    acp_mesh mesh = must_find_mesh(baked.pack, MESH);
    ck_assert_uint_ge(mesh.draw_count, 2);
    uint32_t seen = 0;
    for (const acp_draw *draw = mesh.draws; draw != mesh.draws + mesh.draw_count; draw++)
        for (uint32_t i = 0; i < draw->command.index_count; i++, seen++) {
            const acp_vertex *vertex = drawn_vertex(&mesh.geometry, draw, i);
            const polygon_def *polygon = &polygons[seen / 6];
            bool back = seen % 6 >= 3;
            REQUIRE(vertex->position.x == (float)polygon->corners[back ? 5 - seen % 6 : seen % 6]);
            REQUIRE(vertex->normal.z == (back ? -1.0f : 1.0f) && draw->slot == 0);
        }
    ck_assert_uint_eq(seen, 6 * TRIANGLE_COUNT);
    test_pack_close(&baked);
    free(vertices);
    free(polygons);
}
END_TEST

static const uint32_t compact_counts[] = {0x7F, 0x80, 0x3FFF, 0x4000, 0x12345};

START_TEST(counts_of_every_width_are_read) {
    uint32_t count = compact_counts[_i], *surface_ids = calloc(count, sizeof *surface_ids);
    int16_t slot = (int16_t)(count <= INT16_MAX ? count - 1 : INT16_MAX);
    surface_ids[slot] = SURFACE;
    gfx_obj_def def = quad_def(surface_ids);
    def.surface_ids.count = count;
    def.polygons.items = &(polygon_def){255, {0, 1, 2, 3}, .front_slot = slot};
    test_pack baked = bake_mesh(&def);
    acp_mesh mesh = must_find_mesh(baked.pack, MESH);
    ck_assert(mesh.draw_count == 1 && mesh.draws->slot == (uint32_t)slot);
    ck_assert_uint_eq(mesh.draws->command.index_count, 3 * 253);
    test_pack_close(&baked);
    free(surface_ids);
}
END_TEST

START_TEST(a_level_of_detail_is_chosen_by_distance) {
    const acp_lod levels[] = {{.mesh_id = 7, .max_distance = 0},
                              {.mesh_id = 8, .max_distance = 10},
                              {.mesh_id = 0, .max_distance = 20}};
    acp_mesh mesh = {.id = MESH, .lods = levels};
    ck_assert_uint_eq(acp_select_lod(&mesh, 1000), MESH);
    mesh.lod_count = COUNT_OF(levels);
    ck_assert_uint_eq(acp_select_lod(&mesh, 0), 8);
    ck_assert_uint_eq(acp_select_lod(&mesh, 59.9f), 8);
    ck_assert_uint_eq(acp_select_lod(&mesh, 60), 0);
    mesh.lod_count = 2;
    ck_assert_uint_eq(acp_select_lod(&mesh, 1000), 8);
}
END_TEST

/* ---- The world ---- */

START_TEST(a_visible_set_can_hold_every_number) {
    enum { COUNT = 0xFFFF };
    uint16_t *numbers = malloc(COUNT * sizeof *numbers);
    for (uint32_t i = 0; i < COUNT; i++) numbers[i] = (uint16_t)(0xFFFF - i - (i >= 0x8000));
    dat_writer *world = world_with_surface();
    dat_add_env_cell(world, CELL,
                     &(env_cell_def){add_box_room(world, ROOMS), .surface_ids = {&surface_id, 1},
                                     .visible_cells = {numbers, COUNT}});
    test_pack baked = test_world_finish(world);
    acp_cell cell = must_find_cell(baked.pack, CELL);
    ck_assert_uint_eq(cell.visible.count, COUNT);
    acp_list_visible(&cell, numbers);
    for (uint32_t i = 0; i < COUNT; i++) REQUIRE(numbers[i] == i + (i >= 0x7FFF));
    for (uint32_t i = 0; i <= 0xFFFF; i++) REQUIRE(acp_cell_sees(&cell, (uint16_t)i) == (i != 0x7FFF));
    test_pack_close(&baked);
    free(numbers);
}
END_TEST

START_TEST(the_first_and_last_ids_are_found) {
    const uint32_t cells[] = {0x00000100, 0x0000FFFD, 0xFFFF0100, 0xFFFFFFFD},
                   meshes[] = {0x01000000, 0x01FFFFFF};
    dat_writer *world = world_with_surface();
    add_box_room(world, ROOMS);
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        add_cell(world, cells[i], ROOMS, SURFACE, (acp_vector){0, 0, 0});
    for (size_t i = 0; i < COUNT_OF(meshes); i++) add_quad_mesh(world, meshes[i], SURFACE);
    dat_add_land_block(world, 0xFFFFFFFF, &(land_block_def){0});
    test_pack baked = test_world_finish(world);
    expect_problems(baked.pack, NULL, 0);
    ck_assert_uint_eq(acp_count(baked.pack, ACP_KIND_CELL), COUNT_OF(cells));
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        ck_assert_uint_eq(must_find_cell(baked.pack, cells[i]).id, cells[i]);
    for (size_t i = 0; i < COUNT_OF(meshes); i++)
        ck_assert_uint_eq(must_find_mesh(baked.pack, meshes[i]).index, i);
    ck_assert_ptr_nonnull(must_find_landblock(baked.pack, 0xFFFFFFFF).terrain);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_landblock_s_bounds_cover_all_that_it_holds) {
    dat_writer *world = world_with_surface();
    add_quad_mesh(world, MESH, SURFACE);
    dat_add_setup(world, SETUP, &(setup_def){.part_ids = LIST(uint32_t, MESH)});
    dat_add_land_block(world, 0x1234FFFF, &(land_block_def){.terrain.heights[40] = 100});
    dat_add_land_block_info(
        world, 0x1234FFFE,
        &(land_block_info_def){
            .placed = LIST(acp_placed, {SETUP, .frame.origin.x = 300}, {MESH + 1, .frame.origin.x = 999}),
            .buildings = LIST(building_def, {.placed = {MESH, .frame.origin.y = 400}})});
    dat_add_env_cell(world, CELL,
                     &(env_cell_def){add_box_room(world, ROOMS), .surface_ids = {&surface_id, 1},
                                     .frame.origin.z = -60,
                                     .placed = LIST(acp_placed, {MESH, .frame.origin.x = -70})});
    test_pack baked = test_world_finish(world);
    acp_landblock landblock = must_find_landblock(baked.pack, CELL);
    REQUIRE_SAME(landblock.bounds, ((acp_bounds){{-70, -5, -60}, {301, 401, 200}}));
    test_pack_close(&baked);
}
END_TEST

static const region_def regions_without_detail[] = {
    {.without_sky = true},
    {.building_detail = {.texture_id = 0x05000001, .tiling = 0}},
    {.building_detail = {.texture_id = 0x05000002, .tiling = 4}},
    {.cell_detail = {.texture_id = SURFACE, .tiling = 4}},
};

START_TEST(unusable_detail_is_off) {
    dat_writer *world = world_with_surface();
    dat_add_region(world, &regions_without_detail[_i]);
    test_pack baked = test_world_finish(world);
    acp_region region = must_get_region(baked.pack);
    const acp_detail off = {.texture_index = ACP_NO_INDEX};
    REQUIRE_SAME(region.building_detail, off);
    REQUIRE_SAME(region.cell_detail, off);
    ck_assert_uint_eq(region.day_group_count, !regions_without_detail[_i].without_sky);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_name_may_be_longer_than_16_bits_can_count) {
    enum { LENGTH = 0x10001 };
    char *name = memset(calloc(LENGTH + 1, 1), 'x', LENGTH);
    dat_writer *world = test_world_create();
    dat_add_region(world, &(region_def){.day_groups = LIST(day_group_def, {.name = name}, {.chance = 7})});
    test_pack baked = test_world_finish(world);
    acp_region region = must_get_region(baked.pack);
    ck_assert(region.day_groups[0].letter_count == LENGTH && region.day_groups[1].chance == 7);
    test_pack_close(&baked);
    free(name);
}
END_TEST

/* ---- Sharing ---- */

static uint64_t section_size(const acp_pack *pack, uint32_t index) {
    acp_section_info section;
    REQUIRE(acp_get_section(pack, index, &section) == ACP_OK);
    return section.size;
}

static test_pack bake_copies(uint32_t count) {
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < count; i++) {
        add_textured_surface(world, SURFACE + i, 0, 0xFF808080);
        dat_add_palette(world, 0x04000001 + i, &(palette_def){LIST(uint32_t, 1, 2, 3)});
        dat_add_degrade_info(world, 0x11000001 + i, &(degrade_info_def){LIST(acp_lod, {.mesh_id = MESH})});
        gfx_obj_def quad = quad_def(&(uint32_t){SURFACE + i});
        quad.degrade_id = 0x11000001 + i;
        dat_add_gfx_obj(world, MESH + i, &quad);
        dat_add_setup(world, SETUP + i, &(setup_def){.part_ids = LIST(uint32_t, MESH)});
        add_cell(world, CELL + (i << 16), add_box_room(world, ROOMS + i), SURFACE + i, (acp_vector){0, 0, 0});
        add_cell(world, CELL + (i << 16) + 1, ROOMS, SURFACE, (acp_vector){(float)i, 0, 0});
        dat_add_land_block(world, 0x1234FFFF + (i << 16), &(land_block_def){.terrain.heights = {1, 2, 3}});
    }
    return test_world_finish(world);
}

START_TEST(equal_payloads_are_stored_once) {
    bool is_shared[SECTION_COUNT] = {
        [SECTION_TEXELS] = true,    [SECTION_COLORS] = true,  [SECTION_LODS] = true,
        [SECTION_VERTICES] = true,  [SECTION_INDICES] = true, [SECTION_COLLISION] = true,
        [SECTION_SETUP_DATA] = true};
    test_pack one = bake_copies(1), many = bake_copies(40);
    const pack_header *header = (const pack_header *)one.bytes.bytes;
    for (uint32_t i = 0; i < header->section_count; i++)
        if (is_shared[header->sections[i].id])
            ck_assert_msg(section_size(many.pack, i) == section_size(one.pack, i), "%s grows",
                          section_name(header->sections[i].id));

    const acp_pack *pack = many.pack;
    ck_assert_ptr_eq(must_find_landblock(pack, CELL).terrain,
                     must_find_landblock(pack, CELL + 0x70000).terrain);
    ck_assert_uint_eq(must_find_cell(pack, CELL).shape_index,
                      must_find_cell(pack, CELL + 0x70001).shape_index);
    ck_assert_uint_eq(must_find_cell(pack, CELL + 0x70000).draws->material_index, 7);
    ck_assert_uint_eq(must_find_mesh(pack, MESH + 7).draws->material_index, 7);
    test_pack_close(&one);
    test_pack_close(&many);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_last_vertex_and_polygon_with_a_key_win);
    tcase_add_test(tests, the_last_room_placement_and_location_with_a_key_win);
    tcase_add_loop_test(tests, bounds_without_numbers_are_zeros, 0, 3);
    tcase_add_test(tests, planes_are_zeros_without_area_and_one_nan_without_numbers);
    tcase_add_test(tests, a_part_is_scaled_then_turned_then_moved);
    tcase_add_test(tests, a_batch_past_16_bits_is_several_draws);
    tcase_add_loop_test(tests, counts_of_every_width_are_read, 0, COUNT_OF(compact_counts));
    tcase_add_test(tests, a_level_of_detail_is_chosen_by_distance);
    tcase_add_test(tests, a_visible_set_can_hold_every_number);
    tcase_add_test(tests, the_first_and_last_ids_are_found);
    tcase_add_test(tests, a_landblock_s_bounds_cover_all_that_it_holds);
    tcase_add_loop_test(tests, unusable_detail_is_off, 0, COUNT_OF(regions_without_detail));
    tcase_add_test(tests, a_name_may_be_longer_than_16_bits_can_count);
    tcase_add_test(tests, equal_payloads_are_stored_once);
}
