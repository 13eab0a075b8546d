/* Each kind of problem is recorded against the right record, and costs no more than it must. */
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"

/* One of each record, all valid, and each but the palette named by another. */
static dat_writer *linked_world(void) {
    dat_writer *world = test_world_create();
    uint32_t surface_id = add_textured_surface(world, SURFACE, 0, 0xFF808080);
    dat_add_palette(world, PALETTE, &(palette_def){LIST(uint32_t, 1, 2, 3)});
    dat_add_degrade_info(world, LODS,
                         &(degrade_info_def){LIST(acp_lod, {.mesh_id = MESH, .max_distance = 9})});
    gfx_obj_def quad = quad_def(&surface_id);
    quad.degrade_id = LODS;
    dat_add_gfx_obj(world, MESH, &quad);
    dat_add_emitter(world, EMITTER, &(acp_particles){.max_particles = 5});
    dat_add_script(world, SCRIPT, &(script_def){LIST(hook_def, {.type = 13, .emitter_id = EMITTER})});
    dat_add_setup(world, SETUP, &(setup_def){.part_ids = LIST(uint32_t, MESH), .traits.script_id = SCRIPT});
    add_cell(world, CELL, add_box_room(world, ROOMS), SURFACE, (acp_vector){0, 0, 0});
    dat_add_land_block_info(world, INFO,
                            &(land_block_info_def){.placed = LIST(acp_placed, {.model_id = SETUP})});
    dat_add_land_block(world, LANDBLOCK, &(land_block_def){.has_info = true});
    return world;
}

/* ---- Records that cannot be read ---- */

/* What follows when each is lost. The record's own problem, marked with no cause, is filled in. */
static const struct {
    uint32_t file, id;
    acp_problem problems[5];
} losses[] = {
    {PORTAL, MESH, {{.id = MESH}, {SETUP, 0, ACP_CAUSE_MISSING_PART, PORTAL, 0}}},
    {PORTAL, SETUP, {{.id = SETUP}}},
    {PORTAL, PALETTE, {{.id = PALETTE}}},
    {PORTAL,
     TEXTURE,
     {{MESH, 0, ACP_CAUSE_MISSING_MATERIAL, PORTAL, 0},
      {.id = TEXTURE},
      {SURFACE, TEXTURE, ACP_CAUSE_MISSING_TEXTURE, PORTAL, 1},
      {CELL, 0, ACP_CAUSE_MISSING_MATERIAL, CELLS, 0}}},
    {PORTAL,
     IMAGE,
     {{MESH, 0, ACP_CAUSE_MISSING_MATERIAL, PORTAL, 0},
      {TEXTURE, IMAGE, ACP_CAUSE_MISSING_IMAGE, PORTAL, 1},
      {.id = IMAGE},
      {SURFACE, TEXTURE, ACP_CAUSE_MISSING_TEXTURE, PORTAL, 1},
      {CELL, 0, ACP_CAUSE_MISSING_MATERIAL, CELLS, 0}}},
    {PORTAL, ROOMS, {{.id = ROOMS}, {CELL, ROOMS, ACP_CAUSE_MISSING_ROOM, CELLS, 1}}},
    {PORTAL, LODS, {{MESH, LODS, ACP_CAUSE_MISSING_LODS, PORTAL, 0}, {.id = LODS}}},
    {PORTAL, EMITTER, {{SETUP, EMITTER, ACP_CAUSE_MISSING_EMITTER, PORTAL, 0}, {.id = EMITTER}}},
    {PORTAL, SCRIPT, {{SETUP, SCRIPT, ACP_CAUSE_MISSING_SCRIPT, PORTAL, 0}, {.id = SCRIPT}}},
    {CELLS, CELL, {{.id = CELL}}},
    {CELLS, INFO, {{.id = INFO}}},
    {CELLS, LANDBLOCK, {{.id = LANDBLOCK}}},
    /* Last, because it alone does not start with its id. */
    {PORTAL,
     SURFACE,
     {{MESH, 0, ACP_CAUSE_MISSING_MATERIAL, PORTAL, 0},
      {.id = SURFACE},
      {CELL, 0, ACP_CAUSE_MISSING_MATERIAL, CELLS, 0}}},
};

/* With ACP_CAUSE_NONE, the record is missing and has no problem of its own. */
static void expect_loss(dat_writer *world, int number, uint32_t cause) {
    acp_problem expected[COUNT_OF(losses->problems)];
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(expected) && losses[number].problems[i].id; i++) {
        acp_problem next = losses[number].problems[i];
        if (next.cause || cause)
            expected[count++] = next.cause ? next : left_out(losses[number].file, next.id, cause, 0);
    }
    test_dats dats = test_dats_build(world, &(container_def){.block_size = 64});
    test_pack baked = test_dats_open(&dats);
    expect_problems(baked.pack, expected, count);
    test_pack_close(&baked);
    test_dats_free(&dats);
}

START_TEST(a_missing_record_is_a_problem_of_those_that_name_it) {
    dat_writer *world = linked_world();
    dat_remove(world, losses[_i].file, losses[_i].id);
    expect_loss(world, _i, ACP_CAUSE_NONE);
    dat_writer_destroy(world);
}
END_TEST

START_TEST(a_record_cut_at_any_length_is_left_out) {
    dat_writer *world = linked_world();
    buffer *bytes = &dat_find_written(world, losses[_i].file, losses[_i].id)->bytes;
    if (losses[_i].id == LANDBLOCK || losses[_i].id == ROOMS) bytes->size -= 3; /* padding may be missing */
    while (bytes->size--) expect_loss(world, _i, ACP_CAUSE_TOO_SHORT);
    dat_writer_destroy(world);
}
END_TEST

START_TEST(a_record_with_a_broken_chain_is_left_out) {
    static const uint8_t surplus[256];
    dat_writer *world = linked_world();
    written_record *record = dat_find_written(world, losses[_i].file, losses[_i].id);
    buffer_append(&record->bytes, surplus, sizeof surplus);
    for (record->storage = RECORD_CHAIN_ENDS_EARLY; record->storage <= RECORD_CHAIN_LEAVES_FILE;
         record->storage++)
        expect_loss(world, _i, ACP_CAUSE_BROKEN_CHAIN);
    dat_writer_destroy(world);
}
END_TEST

START_TEST(a_record_with_the_wrong_id_is_left_out) {
    dat_writer *world = linked_world();
    dat_find_written(world, losses[_i].file, losses[_i].id)->bytes.bytes[1] ^= 0x40;
    expect_loss(world, _i, ACP_CAUSE_WRONG_ID);
    dat_writer_destroy(world);
}
END_TEST

START_TEST(a_record_that_inflates_wrongly_is_left_out) {
    /* The size, then a zlib stream of one stored block, which holds the bytes 1, 2, 3, 4. */
    uint8_t stored[] = {4, 0, 0, 0, 0x78, 0x01, 0x01, 4, 0, 0xFB, 0xFF, 1, 2, 3, 4, 0, 0x18, 0, 0x0B};
    const struct {
        uint8_t size, last_byte;
        uint32_t cause;
    } cases[] = {{3, 0x0B, ACP_CAUSE_BAD_COMPRESSION},
                 {5, 0x0B, ACP_CAUSE_BAD_COMPRESSION},
                 {4, 0x0C, ACP_CAUSE_BAD_COMPRESSION},
                 {4, 0x0B, losses[_i].id == SURFACE ? ACP_CAUSE_TOO_SHORT : ACP_CAUSE_WRONG_ID}};
    dat_writer *world = linked_world();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stored[0] = cases[i].size;
        stored[sizeof stored - 1] = cases[i].last_byte;
        dat_add_raw(world, losses[_i].file, losses[_i].id, stored, sizeof stored);
        dat_find_written(world, losses[_i].file, losses[_i].id)->storage = RECORD_ALREADY_COMPRESSED;
        expect_loss(world, _i, cases[i].cause);
    }
    dat_writer_destroy(world);
}
END_TEST

START_TEST(unknown_vertex_types_and_hooks_are_left_out) {
    dat_writer *world = test_world_create();
    dat_add_gfx_obj(world, MESH, &(gfx_obj_def){0});
    dat_find_written(world, PORTAL, MESH)->bytes.bytes[9] = 2;
    dat_add_setup(world, SETUP,
                  &(setup_def){.placements = LIST(placement_def, {.hooks = LIST(hook_def, {.type = 27})})});
    dat_add_script(world, SCRIPT, &(script_def){LIST(hook_def, {.type = 0xFFFFFFFF})});
    dat_add_setup(world, SETUP + 1, &(setup_def){.traits.script_id = SCRIPT});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, left_out(PORTAL, MESH, ACP_CAUSE_BAD_VERTEX_TYPE, 0),
                    left_out(PORTAL, SETUP, ACP_CAUSE_UNKNOWN_HOOK, 0),
                    kept_in_part(PORTAL, SETUP + 1, ACP_CAUSE_MISSING_SCRIPT, SCRIPT),
                    left_out(PORTAL, SCRIPT, ACP_CAUSE_UNKNOWN_HOOK, 0));
    acp_mesh mesh;
    acp_setup setup;
    ck_assert_int_eq(acp_find_mesh(baked.pack, MESH, &mesh), ACP_LEFT_OUT);
    ck_assert_int_eq(acp_find_mesh(baked.pack, MESH + 1, &mesh), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_find_setup(baked.pack, SETUP, &setup), ACP_LEFT_OUT);
    ck_assert_uint_eq(must_find_setup(baked.pack, SETUP + 1).emitter_count, 0);
    test_pack_close(&baked);
}
END_TEST

START_TEST(the_rest_of_a_landblock_outlives_a_damaged_record) {
    uint32_t damaged = (uint32_t[]){CELL, INFO, LANDBLOCK}[_i];
    dat_writer *world = linked_world();
    dat_find_written(world, CELLS, damaged)->bytes.size = 10;
    test_pack baked = test_world_finish(world);
    acp_landblock landblock = must_find_landblock(baked.pack, LANDBLOCK);
    acp_cell cell;
    ck_assert_int_eq(acp_find_cell(baked.pack, CELL, &cell), damaged == CELL ? ACP_LEFT_OUT : ACP_OK);
    ck_assert_uint_eq(landblock.placed_count, damaged != INFO);
    ck_assert_int_eq(landblock.terrain != NULL, damaged != LANDBLOCK);
    test_pack_close(&baked);
}
END_TEST

/* ---- Textures ---- */

static const struct {
    render_surface_def image;
    uint32_t cause, detail;
} bad_images[] = {
    {{.width = 2, .height = 2, .format = 0x99}, ACP_CAUSE_UNKNOWN_FORMAT, IMAGE},
    {{.width = 0, .height = 2}, ACP_CAUSE_BAD_IMAGE_SIZE, IMAGE},
    {{.width = -2, .height = -2, .size = 16}, ACP_CAUSE_BAD_IMAGE_SIZE, IMAGE},
    {{.width = 2, .height = 2, .size = 15}, ACP_CAUSE_BAD_IMAGE_SIZE, IMAGE},
    {{.width = 2, .height = 2, .size = 17}, ACP_CAUSE_BAD_IMAGE_SIZE, IMAGE},
    {{.width = 5, .height = 4, .format = STORED_DXT1, .size = 8}, ACP_CAUSE_BAD_IMAGE_SIZE, IMAGE},
    {{.format = STORED_JPEG, .size = 32}, ACP_CAUSE_BAD_JPEG, IMAGE},
    {{.width = 2, .height = 2, .format = STORED_P8, .palette_id = PALETTE},
     ACP_CAUSE_MISSING_PALETTE,
     PALETTE},
    {{.width = 2, .height = 2, .format = STORED_INDEX16}, ACP_CAUSE_MISSING_PALETTE, 0},
    {{.width = 2, .height = 2, .format = STORED_P8, .palette_id = TEXTURE + 1},
     ACP_CAUSE_MISSING_PALETTE,
     TEXTURE + 1},
};

START_TEST(a_bad_image_has_no_stand_in) {
    static const uint8_t bytes[32];
    dat_writer *world = test_world_create();
    add_flat_texture(world, TEXTURE, 0);
    add_flat_texture(world, TEXTURE + 1, 0);
    dat_add_palette(world, PALETTE + 1, &(palette_def){LIST(uint32_t, 1)});
    render_surface_def image = bad_images[_i].image;
    image.bytes = bytes;
    image.high_res = true;
    dat_add_render_surface(world, IMAGE, &image);
    dat_add_surface_texture(world, TEXTURE, &(surface_texture_def){LIST(uint32_t, IMAGE, IMAGE + 1)});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, left_out(PORTAL, TEXTURE, bad_images[_i].cause, bad_images[_i].detail));
    acp_texture texture;
    ck_assert_int_eq(acp_find_texture(baked.pack, TEXTURE, &texture), ACP_LEFT_OUT);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_reference_of_the_wrong_type_is_missing) {
    dat_writer *world = linked_world();
    gfx_obj_def quad = quad_def(&(uint32_t){SURFACE});
    quad.degrade_id = PALETTE;
    dat_add_gfx_obj(world, MESH + 1, &quad);
    add_quad_mesh(world, MESH + 2, TEXTURE);
    dat_add_setup(world, SETUP + 1, &(setup_def){.part_ids = LIST(uint32_t, MESH, SETUP)});
    dat_add_setup(world, SETUP + 2, &(setup_def){.traits.script_id = EMITTER});
    dat_add_setup(world, SETUP + 3, &(setup_def){.traits.script_id = SCRIPT + 1});
    dat_add_script(world, SCRIPT + 1, &(script_def){LIST(hook_def, {.type = 26, .emitter_id = SCRIPT})});
    dat_add_surface_texture(world, TEXTURE + 1, &(surface_texture_def){LIST(uint32_t, PALETTE)});
    dat_add_surface_texture(world, TEXTURE + 2, &(surface_texture_def){0});
    dat_add_surface(world, SURFACE + 1, &(surface_def){.texture_id = IMAGE});
    dat_add_surface(world, SURFACE + 2, &(surface_def){.type = ACP_SURFACE_CLIP_MAP});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, kept_in_part(PORTAL, MESH + 1, ACP_CAUSE_MISSING_LODS, PALETTE),
                    kept_in_part(PORTAL, MESH + 2, ACP_CAUSE_MISSING_MATERIAL, 0),
                    kept_in_part(PORTAL, SETUP + 1, ACP_CAUSE_MISSING_PART, 1),
                    kept_in_part(PORTAL, SETUP + 2, ACP_CAUSE_MISSING_SCRIPT, EMITTER),
                    kept_in_part(PORTAL, SETUP + 3, ACP_CAUSE_MISSING_EMITTER, SCRIPT),
                    left_out(PORTAL, TEXTURE + 1, ACP_CAUSE_MISSING_IMAGE, 0),
                    left_out(PORTAL, TEXTURE + 2, ACP_CAUSE_MISSING_IMAGE, 0),
                    left_out(PORTAL, SURFACE + 1, ACP_CAUSE_MISSING_TEXTURE, IMAGE),
                    left_out(PORTAL, SURFACE + 2, ACP_CAUSE_MISSING_TEXTURE, 0));
    ck_assert_uint_eq(must_find_mesh(baked.pack, MESH + 1).lod_count, 0);
    test_pack_close(&baked);
}
END_TEST

/* ---- Parts of meshes, rooms and setups ---- */

static const struct {
    polygon_def polygon;
    uint32_t cause, detail, triangle_count;
} bad_polygons[] = {
    {{3, {0, 1, 9}, .key = 7}, ACP_CAUSE_MISSING_VERTEX, 7, 0},
    {{3, {0, 1, 2}, .front_slot = 1, .key = 7}, ACP_CAUSE_MISSING_MATERIAL, 1, 0},
    {{3, {0, 1, 2}, .front_slot = 2, .key = 7}, ACP_CAUSE_MISSING_MATERIAL, 2, 0},
    {{3, {0, 1, 2}, .front_slot = 300, .key = 7}, ACP_CAUSE_MISSING_MATERIAL, 300, 0},
    {{3, {0, 1, 2}, .front_slot = -1, .key = 7}, ACP_CAUSE_MISSING_MATERIAL, 0xFFFFFFFF, 0},
    {{3, {0, 1, 2}, .back_slot = 1, .sides = 2, .key = 7}, ACP_CAUSE_MISSING_MATERIAL, 1, 1},
    {{3, {0, 1, 2}, .front_slot = 1, .sides = 2, .key = 7}, ACP_CAUSE_MISSING_MATERIAL, 1, 1},
    {{3, {0, 1, 2}, .back_slot = -1, .sides = 1, .key = 7}, ACP_CAUSE_NONE, 0, 2},
    {{2, {0, 9}, .front_slot = 5, .key = 7}, ACP_CAUSE_NONE, 0, 0},
};

START_TEST(a_bad_polygon_costs_only_itself) {
    dat_writer *world = linked_world();
    const uint32_t surface_ids[] = {SURFACE, SURFACE + 1};
    gfx_obj_def mesh = quad_def(surface_ids);
    const polygon_def polygons[] = {bad_polygons[_i].polygon, *mesh.polygons.items};
    mesh.surface_ids.count = 2;
    mesh.polygons = (polygon_defs)ALL_OF(polygons);
    dat_add_gfx_obj(world, MESH, &mesh);
    room_def room = {.vertices = mesh.vertices, .polygons = mesh.polygons};
    dat_add_environment(world, ROOMS, &(environment_def){{&room, 1}});
    dat_add_env_cell(world, CELL,
                     &(env_cell_def){.environment_id = ROOMS, .surface_ids = ALL_OF(surface_ids)});
    test_pack baked = test_world_finish(world);

    uint32_t cause = bad_polygons[_i].cause, detail = bad_polygons[_i].detail;
    acp_problem expected[] = {kept_in_part(PORTAL, MESH, cause, detail),
                              kept_in_part(CELLS, CELL, cause, detail)};
    expect_problems(baked.pack, expected, cause ? 2 : 0);
    acp_mesh found = must_find_mesh(baked.pack, MESH);
    acp_cell cell = must_find_cell(baked.pack, CELL);
    ck_assert(found.draw_count == 1 && cell.draw_count == 1);
    ck_assert_uint_eq(found.draws->command.index_count, 3 * (2 + bad_polygons[_i].triangle_count));
    ck_assert_uint_eq(cell.draws->command.index_count, found.draws->command.index_count);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_bad_physics_polygon_goes_with_its_references) {
    dat_writer *world = linked_world();
    gfx_obj_def mesh = quad_def(&(uint32_t){SURFACE});
    const polygon_def polygons[] = {
        {3, {0, 1, 2}, .key = 10}, {3, {0, 2, 3}, .key = 30}, {3, {0, 1, 9}, .key = 20}};
    const polygon_def with_bad_one[] = {polygons[0], polygons[2], polygons[1]};
    const node_def tree[] = {{.tag = "BPIN"},
                             {.polygon_keys = LIST(uint16_t, 20, 30)},
                             {.polygon_keys = LIST(uint16_t, 30, 20, 10)}};
    mesh.physics_polygons = _i ? (polygon_defs)ALL_OF(with_bad_one) : (polygon_defs){polygons, 2};
    mesh.physics_tree = (tree_def)ALL_OF(tree);
    dat_add_gfx_obj(world, MESH, &mesh);
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, kept_in_part(PORTAL, MESH,
                                             _i ? ACP_CAUSE_MISSING_VERTEX : ACP_CAUSE_MISSING_POLYGON, 20));

    acp_collision found = must_find_mesh_collision(baked.pack, MESH);
    ck_assert(found.polygon_count == 2 && found.polygons[0].key == 10 && found.polygons[1].key == 30);
    ck_assert(found.nodes[1].reference_count == 1 && found.nodes[2].reference_count == 2);
    const uint16_t *first = found.references + found.nodes[1].first_reference;
    const uint16_t *second = found.references + found.nodes[2].first_reference;
    ck_assert(first[0] == 1 && second[0] == 1 && second[1] == 0);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_bad_portal_polygon_is_dropped) {
    dat_writer *world = linked_world();
    const polygon_def polygons[] = {{3, .corners = {0, 1, 2}}, {3, .corners = {0, 1, 99}}};
    room_def room = {.vertices = box_room_def().vertices,
                     .polygons = {polygons, _i ? 2 : 1},
                     .portal_keys = LIST(uint16_t, 1, 0)};
    dat_add_environment(world, ROOMS, &(environment_def){{&room, 1}});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack,
                    kept_in_part(CELLS, CELL, _i ? ACP_CAUSE_MISSING_VERTEX : ACP_CAUSE_MISSING_POLYGON, 1));
    acp_collision found = must_find_cell_collision(baked.pack, CELL);
    ck_assert(found.portal_polygon_count == 1 && found.portal_polygons->key == 0);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_setup_keeps_what_it_can) {
    dat_writer *world = linked_world();
    const hook_def hooks[] = {{.type = 13, .emitter_id = EMITTER + 1}, {.type = 26, .emitter_id = EMITTER}};
    dat_add_script(world, SCRIPT, &(script_def){ALL_OF(hooks)});
    const placement_def rest = {.frames =
                                    LIST(acp_frame, {.origin.x = 90}, {.origin.x = -90}, {.origin.x = 5})};
    dat_add_setup(world, SETUP,
                  &(setup_def){.part_ids = LIST(uint32_t, MESH + 1, 0, MESH),
                               .placements = {&rest, 1},
                               .traits.script_id = SCRIPT});
    dat_add_setup(world, SETUP + 1, &(setup_def){.part_ids = LIST(uint32_t, 0), .placements = {&rest, 1}});
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, kept_in_part(PORTAL, SETUP, ACP_CAUSE_MISSING_PART, 0),
                    kept_in_part(PORTAL, SETUP + 1, ACP_CAUSE_MISSING_PART, 0));

    acp_setup setup = must_find_setup(baked.pack, SETUP), hollow = must_find_setup(baked.pack, SETUP + 1);
    ck_assert(setup.part_count == 3 && !setup.parts[0].mesh_id && setup.parts[2].mesh_id == MESH);
    ck_assert(setup.emitter_count == 1 && setup.emitters->hook_type == 26);
    REQUIRE_SAME(setup.bounds, ((acp_bounds){{5, 0, 0}, {6, 1, 0}}));
    REQUIRE_SAME(hollow.bounds, (acp_bounds){0});
    test_pack_close(&baked);
}
END_TEST

START_TEST(every_cell_of_a_bad_shape_has_the_problem) {
    dat_writer *world = linked_world();
    for (uint32_t i = 1; i <= 2; i++) {
        dat_add_env_cell(world, CELL + i, &(env_cell_def){.environment_id = ROOMS, .room_key = 1});
        add_cell(world, CELL + (i << 16), ROOMS, SURFACE + 1, (acp_vector){0, 0, 0});
    }
    test_pack baked = test_world_finish(world);
    EXPECT_PROBLEMS(baked.pack, left_out(CELLS, CELL + 1, ACP_CAUSE_MISSING_ROOM, ROOMS),
                    left_out(CELLS, CELL + 2, ACP_CAUSE_MISSING_ROOM, ROOMS),
                    kept_in_part(CELLS, CELL + 0x10000, ACP_CAUSE_MISSING_MATERIAL, 0),
                    kept_in_part(CELLS, CELL + 0x20000, ACP_CAUSE_MISSING_MATERIAL, 0));
    ck_assert_uint_eq(must_find_cell(baked.pack, CELL + 0x20000).draw_count, 0);
    ck_assert_uint_eq(must_find_cell_collision(baked.pack, CELL + 0x20000).polygon_count, 5);
    test_pack_close(&baked);
}
END_TEST

START_TEST(some_dangling_ids_are_no_problem) {
    dat_writer *world = linked_world();
    const acp_placed nothing = {.model_id = SETUP + 9};
    dat_add_degrade_info(world, LODS, &(degrade_info_def){LIST(acp_lod, {.mesh_id = MESH + 9})});
    dat_add_land_block_info(world, INFO,
                            &(land_block_info_def){.placed = {&nothing, 1},
                                                   .buildings = LIST(building_def, {.placed = nothing})});
    dat_add_env_cell(
        world, CELL,
        &(env_cell_def){.environment_id = ROOMS,
                        .surface_ids = LIST(uint32_t, SURFACE, SURFACE + 9),
                        .portals = LIST(acp_cell_portal, {.polygon_key = 77, .other_cell = 0x999}),
                        .visible_cells = LIST(uint16_t, 0x999),
                        .placed = {&nothing, 1}});
    test_pack baked = test_world_finish(world);
    expect_problems(baked.pack, NULL, 0);
    acp_cell cell = must_find_cell(baked.pack, CELL);
    ck_assert(cell.placed->model_id == SETUP + 9 && cell.portals->polygon_key == 77 &&
              acp_cell_sees(&cell, 0x999));
    ck_assert_uint_eq(must_find_landblock(baked.pack, LANDBLOCK).placed->model_id, SETUP + 9);
    ck_assert_uint_eq(must_find_mesh(baked.pack, MESH).lods->mesh_id, MESH + 9);
    test_pack_close(&baked);
}
END_TEST

START_TEST(every_cause_has_its_own_words) {
    acp_problem_text texts[ACP_CAUSE_COUNT];
    for (int cause = 0; cause < ACP_CAUSE_COUNT; cause++) {
        acp_describe_problem(&(acp_problem){.cause = (uint16_t)cause, .detail = 1}, &texts[cause]);
        for (int other = 0; other < cause; other++)
            ck_assert_str_ne(texts[cause].reason, texts[other].reason);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_missing_record_is_a_problem_of_those_that_name_it, 0, COUNT_OF(losses));
    tcase_add_loop_test(tests, a_record_cut_at_any_length_is_left_out, 0, COUNT_OF(losses));
    tcase_add_loop_test(tests, a_record_with_a_broken_chain_is_left_out, 0, COUNT_OF(losses));
    tcase_add_loop_test(tests, a_record_with_the_wrong_id_is_left_out, 0, COUNT_OF(losses) - 1);
    tcase_add_loop_test(tests, a_record_that_inflates_wrongly_is_left_out, 0, COUNT_OF(losses));
    tcase_add_test(tests, unknown_vertex_types_and_hooks_are_left_out);
    tcase_add_loop_test(tests, the_rest_of_a_landblock_outlives_a_damaged_record, 0, 3);
    tcase_add_loop_test(tests, a_bad_image_has_no_stand_in, 0, COUNT_OF(bad_images));
    tcase_add_test(tests, a_reference_of_the_wrong_type_is_missing);
    tcase_add_loop_test(tests, a_bad_polygon_costs_only_itself, 0, COUNT_OF(bad_polygons));
    tcase_add_loop_test(tests, a_bad_physics_polygon_goes_with_its_references, 0, 2);
    tcase_add_loop_test(tests, a_bad_portal_polygon_is_dropped, 0, 2);
    tcase_add_test(tests, a_setup_keeps_what_it_can);
    tcase_add_test(tests, every_cell_of_a_bad_shape_has_the_problem);
    tcase_add_test(tests, some_dangling_ids_are_no_problem);
    tcase_add_test(tests, every_cause_has_its_own_words);
}
