/* What a .glb says: where things are, and what they are made of. */
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <stb_image.h>

typedef struct glb {
    buffer file;
    json_t *document;
    const uint8_t *binary;
} glb;

/* The options end at the first NULL. */
static glb export_with(path pack, const char *id, const char *const options[3]) {
    path out = path_join(scratch_directory().text, "model.glb");
    expect_exit(0, ACBAKE("export", pack.text, id, "--out", out.text, options[0], options[1], options[2]));
    glb model = {.file = read_file(out.text)};
    uint32_t length;
    memcpy(&length, model.file.bytes + 12, sizeof length);
    model.document = json_loadb((const char *)model.file.bytes + 20, length, 0, NULL);
    model.binary = model.file.bytes + 20 + length + 8;
    return model;
}

static glb export_model(path pack, const char *id) {
    return export_with(pack, id, (const char *[3]){0});
}

static void free_model(glb *model) {
    json_decref(model->document);
    buffer_free(&model->file);
}

/* The entry of a top-level array whose index is at `route`. */
static json_t *follow(const glb *model, const json_t *from, const char *route, const char *array) {
    return json_array_get(json_at(model->document, array), (size_t)number_at(from, route));
}

static const void *data_of(const glb *model, const json_t *owner) {
    return model->binary + (size_t)number_at(follow(model, owner, "bufferView", "bufferViews"), "byteOffset");
}

static json_t *find_named(const glb *model, const char *array, const char *name) {
    const json_t *items = json_at(model->document, array);
    for (size_t i = 0; i < json_array_size(items); i++)
        if (strcmp(text_at(json_array_get(items, i), "name"), name) == 0) return json_array_get(items, i);
    return NULL;
}

static void expect_numbers(const json_t *value, const char *route, double x, double y, double z) {
    const json_t *numbers = json_at(value, route);
    ck_assert_double_eq_tol(number_at(numbers, "0"), x, 1e-4);
    ck_assert_double_eq_tol(number_at(numbers, "1"), y, 1e-4);
    ck_assert_double_eq_tol(number_at(numbers, "2"), z, 1e-4);
}

/* The positions of the first primitive of a node's mesh, which must all face straight up. */
static json_t *expect_floor(const glb *model, const json_t *node) {
    const json_t *primitive = json_at(follow(model, node, "mesh", "meshes"), "primitives.0");
    json_t *positions = follow(model, primitive, "attributes.POSITION", "accessors");
    const acp_vector *points = data_of(model, positions);
    const acp_vector *normals = data_of(model, follow(model, primitive, "attributes.NORMAL", "accessors"));
    const json_t *indices = follow(model, primitive, "indices", "accessors");
    const uint16_t *corners = data_of(model, indices);
    for (size_t i = 0; i < (size_t)number_at(indices, "count"); i += 3) {
        acp_vector a = points[corners[i]], b = points[corners[i + 1]], c = points[corners[i + 2]];
        REQUIRE((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z) > 0);
        REQUIRE(normals[corners[i]].y == 1);
    }
    return positions;
}

static dat_writer *world_with_quad(void) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, 0x01000001, add_color_surface(world, 0x08000001, 0xFFFF8000));
    return world;
}

START_TEST(up_becomes_y_and_a_zero_normal_follows_its_face) {
    dat_writer *world = world_with_quad();
    vertex_def corners[] = {{.position = {0, 0, 5}},
                            {.position = {2, 0, 5}, .normal = {0, 0, 9}},
                            {.position = {2, 3, 5}},
                            {.position = {0, 3, 5}}};
    gfx_obj_def mesh = quad_def(&(uint32_t){0x08000001});
    mesh.vertices = (vertex_defs)ALL_OF(corners);
    dat_add_gfx_obj(world, 0x01000002, &mesh);
    glb model = export_model(bake_test_world(world), "01000002");
    const json_t *positions =
        expect_floor(&model, follow(&model, model.document, "scenes.0.nodes.0", "nodes"));
    expect_numbers(positions, "min", 0, 5, -3);
    expect_numbers(positions, "max", 2, 5, 0);
    expect_numbers(model.document, "materials.0.pbrMetallicRoughness.baseColorFactor", 1, 0.21586, 0);
    free_model(&model);
}
END_TEST

START_TEST(parts_share_a_mesh_unless_they_shear) {
    dat_writer *world = world_with_quad();
    const float half = 0.70710678f;
    /* The second rotation is no unit quaternion: its matrix has the rows (0.5, -1) and (1, 0.5). */
    acp_frame frames[] = {{{1, 2, 3}, {half, 0, 0, half}}, {{0, 0, 7}, {1, 0, 0, 0.5f}}, {.origin = {0}}};
    acp_frame leaning = {.rotation = {1, 0.5f, 0.5f, 0}};
    dat_add_setup(
        world, 0x02000001,
        &(setup_def){.part_ids = LIST(uint32_t, 0x01000001, 0x01000001, 0x01000001, 0x01000001),
                     .scales = LIST(acp_vector, {2, 3, 4}, {-2, 1, 0}, {-1, 1, 1}, {1, 1, 1}),
                     .placements = LIST(placement_def, {.frames = LIST(acp_frame, frames[0], frames[1],
                                                                       frames[2], leaning)})});
    glb model = export_model(bake_test_world(world), "02000001");
    const json_t *setup = find_named(&model, "nodes", "setup 0x02000001");

    const json_t *turned = follow(&model, setup, "children.0", "nodes");
    expect_numbers(turned, "translation", 1, 3, -2);
    expect_numbers(turned, "rotation", 0, half, 0);
    ck_assert_double_eq_tol(number_at(turned, "rotation.3"), half, 1e-4);
    expect_numbers(turned, "scale", 2, 4, 3);

    const json_t *mirrored = follow(&model, setup, "children.2", "nodes");
    expect_numbers(mirrored, "scale", -1, 1, 1);
    ck_assert_double_eq(number_at(mirrored, "mesh"), number_at(turned, "mesh"));

    const json_t *flat = follow(&model, follow(&model, setup, "children.1", "nodes"), "mesh", "meshes");
    const json_t *positions = follow(&model, flat, "primitives.0.attributes.POSITION", "accessors");
    expect_numbers(positions, "min", -2, 7, -0.5);
    expect_numbers(positions, "max", 0, 7, 2);

    const json_t *sheared = follow(&model, follow(&model, setup, "children.3", "nodes"), "mesh", "meshes");
    positions = follow(&model, sheared, "primitives.0.attributes.POSITION", "accessors");
    expect_numbers(positions, "min", 0, -1, -1);
    expect_numbers(positions, "max", 1, 1, 0);
    free_model(&model);
}
END_TEST

static const struct {
    uint32_t flags;
    char mode[8];
    uint8_t texel[4];
} blends[] = {
    {0, "OPAQUE", {102, 51, 0, 100}},
    {ACP_SURFACE_CLIP_MAP, "MASK", {102, 51, 0, 100}},
    {ACP_SURFACE_ALPHA, "BLEND", {102, 51, 0, 100}},
    {ACP_SURFACE_TRANSLUCENT, "BLEND", {102, 51, 0, 100}},
    {ACP_SURFACE_INVERSE_ALPHA, "BLEND", {102, 51, 0, 155}},
    /* In linear light, colour times alpha is what the game adds: (102, 51), (40, 20) and (62, 31). */
    {ACP_SURFACE_ADDITIVE, "BLEND", {255, 137, 0, 34}},
    {ACP_SURFACE_ADDITIVE | ACP_SURFACE_ALPHA, "BLEND", {244, 148, 0, 6}},
    {ACP_SURFACE_ADDITIVE | ACP_SURFACE_INVERSE_ALPHA, "BLEND", {249, 142, 0, 13}},
};

static void expect_texture(const glb *model, const json_t *material, const uint8_t first_texel[4], int wrap) {
    const json_t *texture =
        follow(model, material, "pbrMetallicRoughness.baseColorTexture.index", "textures");
    const json_t *sampler = follow(model, texture, "sampler", "samplers"),
                 *image = follow(model, texture, "source", "images");
    ck_assert_double_eq(number_at(sampler, "wrapS"), wrap);
    ck_assert_double_eq(number_at(sampler, "wrapT"), wrap);
    int width, height, size = (int)number_at(follow(model, image, "bufferView", "bufferViews"), "byteLength");
    uint8_t *texels = stbi_load_from_memory(data_of(model, image), size, &width, &height, NULL, 4);
    ck_assert_ptr_nonnull(texels);
    ck_assert_mem_eq(texels, first_texel, 4);
    stbi_image_free(texels);
}

enum { REPEAT = 10497, CLAMP = 33071 };

START_TEST(each_blend_has_its_alpha_mode) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, 0x01000001, add_textured_surface(world, 0x08000001, blends[_i].flags, 0x64663300));
    glb model = export_model(bake_test_world(world), "01000001");
    const json_t *material = json_at(model.document, "materials.0");
    ck_assert_str_eq(text_at(material, "alphaMode"), blends[_i].mode);
    if (blends[_i].flags == ACP_SURFACE_CLIP_MAP)
        ck_assert_double_eq_tol(number_at(material, "alphaCutoff"), 200.0 / 255, 1e-6);
    expect_texture(&model, material, blends[_i].texel, CLAMP);
    free_model(&model);
}
END_TEST

START_TEST(one_image_serves_as_glass_and_as_a_repeating_cut_out) {
    dat_writer *world = test_world_create();
    dat_add_palette(world, 0x04000001, &(palette_def){LIST(uint32_t, 0xFF010203)});
    dat_add_render_surface(world, 0x06000001,
                           &(render_surface_def){1, 1, STORED_P8, "", .palette_id = 0x04000001});
    dat_add_surface_texture(world, 0x05000001, &(surface_texture_def){LIST(uint32_t, 0x06000001)});
    dat_add_surface(world, 0x08000001,
                    &(surface_def){.texture_id = 0x05000001, .translucency = 0.25f, .luminosity = 0.5f});
    dat_add_surface(world, 0x08000002,
                    &(surface_def){.type = ACP_SURFACE_CLIP_MAP, .texture_id = 0x05000001});
    uint32_t surfaces[] = {0x08000001, 0x08000002};
    polygon_def halves[] = {{.corner_count = 3, .corners = {0, 1, 2}},
                            {3, {0, 2, 3}, .front_slot = 1, .stippling = 1}};
    gfx_obj_def mesh = quad_def(surfaces);
    mesh.surface_ids.count = 2;
    mesh.polygons = (polygon_defs)ALL_OF(halves);
    dat_add_gfx_obj(world, 0x01000001, &mesh);
    glb model = export_model(bake_test_world(world), "01000001");

    const json_t *glass = follow(&model, model.document, "meshes.0.primitives.0.material", "materials");
    ck_assert_double_eq(number_at(glass, "pbrMetallicRoughness.baseColorFactor.3"), 0.75);
    expect_numbers(glass, "emissiveFactor", 0.21404, 0.21404, 0.21404);
    expect_texture(&model, glass, (uint8_t[]){1, 2, 3, 255}, CLAMP);
    const json_t *cut_out = follow(&model, model.document, "meshes.0.primitives.1.material", "materials");
    ck_assert_double_eq_tol(number_at(cut_out, "alphaCutoff"), 100.0 / 255, 1e-6);
    expect_texture(&model, cut_out, (uint8_t[]){0, 0, 0, 0}, REPEAT);
    const float *uvs = data_of(
        &model, follow(&model, model.document, "meshes.0.primitives.0.attributes.TEXCOORD_0", "accessors"));
    ck_assert_mem_eq(uvs, ((float[]){0, 0, 1, 0, 1, 1}), 6 * sizeof(float));
    free_model(&model);
}
END_TEST

START_TEST(a_landblock_has_what_the_game_draws) {
    dat_writer *world = world_with_quad();
    uint32_t stone = add_textured_surface(world, 0x08000002, 0, 0xFF808080),
             room = add_box_room(world, 0x0D000001);
    add_quad_mesh(world, 0x01000002, stone);
    gfx_obj_def marker = quad_def(&stone);
    marker.degrade_id = 0x11000001;
    dat_add_degrade_info(world, marker.degrade_id,
                         &(degrade_info_def){LIST(acp_lod, {.mesh_id = 0x01000003}, {.max_distance = 9})});
    dat_add_gfx_obj(world, 0x01000003, &marker);
    add_cell(world, 0x12340100, room, stone, (acp_vector){10, 20, 30});
    add_cell(world, 0x12340101, room, stone, (acp_vector){20, 20, 30});
    dat_add_land_block(world, 0x1234FFFF, &(land_block_def){.has_info = true});
    dat_add_land_block_info(
        world, 0x1234FFFE,
        &(land_block_info_def){.placed = LIST(acp_placed, {0x01000001, {.origin = {4, 5, 6}}},
                                              {.model_id = 0x01000003}, {.model_id = 0x02000999}),
                               .buildings = LIST(building_def, {.placed.model_id = 0x01000001},
                                                 {.placed.model_id = 0x01000002})});
    path pack = bake_test_world(world);
    glb model = export_model(pack, "1234FFFF");

    const json_t *ground = expect_floor(&model, find_named(&model, "nodes", "terrain 0x1234FFFF"));
    expect_numbers(ground, "min", 0, 0, -192);
    expect_numbers(ground, "max", 192, 0, 0);
    expect_numbers(find_named(&model, "nodes", "mesh 0x01000001"), "translation", 4, 6, -5);
    ck_assert_ptr_nonnull(find_named(&model, "nodes", "building 0x01000002"));
    ck_assert_ptr_null(find_named(&model, "nodes", "building 0x01000001"));
    ck_assert_ptr_null(find_named(&model, "nodes", "mesh 0x01000003"));
    const json_t *second_room = find_named(&model, "nodes", "room 0x12340101");
    expect_numbers(second_room, "translation", 20, 30, -20);
    ck_assert_double_eq(number_at(second_room, "mesh"),
                        number_at(find_named(&model, "nodes", "room 0x12340100"), "mesh"));
    ck_assert_uint_eq(json_array_size(json_at(model.document, "images")), 2);
    free_model(&model);

    model = export_model(pack, "01000003");
    expect_floor(&model, find_named(&model, "nodes", "mesh 0x01000003"));
    free_model(&model);
}
END_TEST

START_TEST(a_glow_adds_the_same_light) {
    dat_writer *world = test_world_create();
    dat_add_surface(world, 0x08000001,
                    &(surface_def){.type = ACP_SURFACE_SOLID | ACP_SURFACE_ADDITIVE, .color = 0xFF800000});
    add_quad_mesh(world, 0x01000001, 0x08000001);
    glb model = export_model(bake_test_world(world), "01000001");
    const json_t *color = json_at(model.document, "materials.0.pbrMetallicRoughness.baseColorFactor");
    ck_assert_double_eq_tol(number_at(color, "0"), 1, 1e-4);
    ck_assert_double_eq_tol(number_at(color, "3"), 0.21586, 1e-4);
    free_model(&model);
}
END_TEST

START_TEST(a_landblock_has_its_ground_and_its_scenery) {
    dat_writer *world = world_with_quad();
    dat_add_setup(world, 0x02000001, &(setup_def){.part_ids = LIST(uint32_t, 0x01000001)});
    scene_object_def tree = {0x02000001,     {.origin = {9, 9, 0}}, .frequency = 1,
                             .min_scale = 2, .max_scale = 2,        .max_slope = 2};
    dat_add_scene(world, 0x12000001, &(scene_def){{&tree, 1}});
    dat_add_region(
        world, &(region_def){.scene_types = LIST(word_list, LIST(uint32_t, 0x12000001)),
                             .terrain_colors = LIST(uint32_t, 0),
                             .terrain_slots = LIST(word_list, LIST(uint32_t, 0)),
                             .terrain_textures =
                                 LIST(acp_terrain_texture,
                                      {0, add_flat_texture(world, 0x05000001, 0xFF102030), .tiling = 1})});
    dat_add_land_block(world, 0x1234FFFF, &(land_block_def){0});
    glb model = export_model(bake_test_world(world), "1234");

    const json_t *ground = json_at(find_named(&model, "meshes", "terrain"), "primitives.0");
    expect_texture(&model, follow(&model, ground, "material", "materials"), (uint8_t[]){16, 32, 48, 255},
                   CLAMP);
    const acp_vector *points = data_of(&model, follow(&model, ground, "attributes.POSITION", "accessors"));
    const uv_def *uvs = data_of(&model, follow(&model, ground, "attributes.TEXCOORD_0", "accessors"));
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
        REQUIRE(uvs[i].u == points[i].x / 192 && uvs[i].v == 1 + points[i].z / 192);
    expect_numbers(find_named(&model, "nodes", "setup 0x02000001"), "scale", 2, 2, 2);
    ck_assert_uint_gt(json_array_size(json_at(model.document, "nodes")), 40);
    ck_assert_uint_eq(json_array_size(json_at(model.document, "meshes")), 2);
    free_model(&model);
}
END_TEST

static path bake_crowd(uint32_t part_count) {
    enum { COUNT = 500 };
    static uint32_t parts[COUNT];
    static acp_placed placed[COUNT];
    for (int i = 0; i < COUNT; i++) {
        parts[i] = 0x01000001;
        placed[i] = (acp_placed){0x02000001, {.rotation = {0.8008f, 0.36036f, 0.48048f, 0}}};
    }
    dat_writer *world = world_with_quad();
    dat_add_setup(world, 0x02000001, &(setup_def){.part_ids = {parts, part_count}});
    dat_add_land_block_info(world, 0x1234FFFE, &(land_block_info_def){.placed = ALL_OF(placed)});
    return bake_test_world(world);
}

START_TEST(rounded_quaternions_share_a_mesh_and_parts_have_a_limit) {
    glb model = export_model(bake_crowd(1), "1234");
    ck_assert_uint_eq(json_array_size(json_at(model.document, "meshes")), 1);
    free_model(&model);
    path pack = bake_crowd(400);
    ending end = expect_exit(1, ACBAKE("export", pack.text, "1234", "--out", "/dev/null"));
    EXPECT_MENTION(end.messages, "limit of 200,000 parts");
}
END_TEST

/* A setup of three parts, of which the animation has two, and a coat for its first. */
static path bake_creature(void) {
    dat_writer *world = world_with_quad();
    static const acp_frame frames[] = {
        {.origin = {1, 2, 3}}, {.origin = {0}}, {{4, 5, 6}, {0, 0, 0, 2}}, {.origin = {0}}};
    dat_add_animation(world, 0x03000001, &(animation_def){2, 2, .part_frames = frames});
    dat_add_animation(world, 0x03000002, &(animation_def){.part_count = 1, .frame_count = 1});
    motion_def walk = {MOTION_KEY_DEF(0x8000003D, 0x45000005),
                       .clips = LIST(clip_def, {0x03000001, 0, -1, -4}, {0x03000001, 0, 0, 9})};
    dat_add_motion_table(world, 0x09000001, &(motion_table_def){.cycles = {&walk, 1}});
    dat_add_setup(world, 0x02000001,
                  &(setup_def){.part_ids = LIST(uint32_t, 0x01000001, 0x01000002, 0x01000002),
                               .scales = LIST(acp_vector, {-1, 2, 3}, {1, 1, 1}, {1, 1, 1}),
                               .traits.animation_id = 0x03000002});
    static const uint32_t greys[256] = {0xFF111111}, reds[256] = {0xFFEE0000};
    dat_add_palette(world, 0x04000001, &(palette_def){ALL_OF(greys)});
    dat_add_palette(world, 0x04000002, &(palette_def){ALL_OF(reds)});
    dat_add_palette_set(world, 0x0F000001, &(palette_set_def){LIST(uint32_t, 0x04000001, 0x04000002)});
    dat_add_render_surface(world, 0x06000003,
                           &(render_surface_def){1, 1, STORED_P8, "", .palette_id = 0x04000001});
    dat_add_surface_texture(world, 0x05000003, &(surface_texture_def){LIST(uint32_t, 0x06000003)});
    add_quad_mesh(world, 0x01000002, add_textured_surface(world, 0x08000002, 0, 0xFF0000FF));
    worn_part_def sleeve = {0, 0x01000002, LIST(texture_swap_def, {0x05000002, 0x05000003})};
    dye_def dye = {LIST(color_range_def, {0, 8}), 0x0F000001};
    dat_add_clothing(
        world, 0x10000001,
        &(clothing_def){LIST(body_def, {0x02000001, {&sleeve, 1}}), LIST(template_def, {7, 0, {&dye, 1}})});
    dat_add_setup(world, 0x02000002, &(setup_def){0});
    return bake_test_world(world);
}

START_TEST(a_setup_moves_as_its_animations_do) {
    path pack = bake_creature();
    glb model = export_with(pack, "02000001", (const char *[3]){"--motion-table=09000001"});
    ck_assert_uint_eq(json_array_size(json_at(model.document, "animations")), 2);
    ck_assert_ptr_nonnull(find_named(&model, "animations", "0x03000002 default"));
    const json_t *walk = find_named(&model, "animations", "0x03000001 cycle 0x003D0005");
    ck_assert_uint_eq(json_array_size(json_at(walk, "channels")), 4);
    expect_numbers(follow(&model, walk, "channels.0.target.node", "nodes"), "scale", -1, 3, 2);
    ck_assert_str_eq(text_at(walk, "channels.1.target.path"), "rotation");
    ck_assert_mem_eq(data_of(&model, follow(&model, walk, "samplers.0.input", "accessors")),
                     ((float[]){0, 0.25f, 0.5f}), 12);
    ck_assert_mem_eq(data_of(&model, follow(&model, walk, "samplers.0.output", "accessors")),
                     ((float[]){1, 3, -2, 4, 6, -5, 4, 6, -5}), 36);
    const json_t *rotations = follow(&model, walk, "samplers.1.output", "accessors");
    ck_assert_mem_eq((const char *)data_of(&model, rotations) + (size_t)number_at(rotations, "byteOffset"),
                     ((float[]){0, 0, 0, 1, 0, 1, 0, 0}), 32);
    free_model(&model);

    model = export_with(pack, "02000001", (const char *[3]){"--still"});
    ck_assert_ptr_null(json_at(model.document, "animations"));
    free_model(&model);
    expect_exit(1, ACBAKE("export", pack.text, "02000001", "--motion-table=09000002", "--out", "/dev/null"));
}
END_TEST

/* Each step goes ahead and turns left. The player's own travel is the measure. */
START_TEST(root_frames_move_the_setup_as_they_move_a_player) {
    enum { FRAME_COUNT = 3 };
    static const acp_frame steps[FRAME_COUNT] = {
        {{0, 1, 0}, {0.8f, 0, 0, 0.6f}}, {{0, 2, 0.5f}, {0.6f, 0.8f, 0, 0}}, {{9, 9, 9}, {.w = 1}}};
    dat_writer *world = world_with_quad();
    dat_add_animation(world, 0x03000001, &(animation_def){1, FRAME_COUNT, .root_frames = steps});
    dat_add_setup(world, 0x02000001,
                  &(setup_def){LIST(uint32_t, 0x01000001), .traits.animation_id = 0x03000001});
    path file = bake_test_world(world);
    glb model = export_model(file, "02000001");
    const json_t *animation = json_at(model.document, "animations.0");
    ck_assert_ptr_eq(follow(&model, animation, "channels.2.target.node", "nodes"),
                     find_named(&model, "nodes", "setup 0x02000001"));
    const acp_vector *places = data_of(&model, follow(&model, animation, "samplers.2.output", "accessors"));

    acp_pack *pack = acp_open(file.text, NULL);
    for (int key = 0; key <= FRAME_COUNT; key++) {
        acp_player player;
        acp_transform travel;
        REQUIRE(acp_start_player(pack, 0x02000001, 0, &player) == ACP_OK &&
                acp_advance_player(&player, (key + 0.5) / 30, &travel, NULL) == ACP_OK);
        ck_assert_float_eq_tol(places[key].x, travel.rows[0][3], 1e-4f);
        ck_assert_float_eq_tol(places[key].y, travel.rows[2][3], 1e-4f);
        ck_assert_float_eq_tol(places[key].z, -travel.rows[1][3], 1e-4f);
    }
    acp_close(pack);
    free_model(&model);
}
END_TEST

START_TEST(clothing_swaps_and_dyes_its_parts) {
    path pack = bake_creature();
    glb model =
        export_with(pack, "02000001", (const char *[]){"--clothing=10000001", "--template=7", "--shade=0.9"});
    for (int part = 0; part < 2; part++) {
        const json_t *node = follow(&model, find_named(&model, "nodes", "setup 0x02000001"),
                                    part ? "children.1" : "children.0", "nodes");
        expect_texture(
            &model,
            follow(&model, follow(&model, node, "mesh", "meshes"), "primitives.0.material", "materials"),
            part ? (uint8_t[]){0, 0, 255, 255} : (uint8_t[]){0xEE, 0, 0, 255}, CLAMP);
    }
    free_model(&model);
    ending end =
        expect_exit(1, ACBAKE("export", pack.text, "02000002", "--clothing=10000001", "--out", "/dev/null"));
    EXPECT_MENTION(end.messages, "nothing that setup 0x02000002 can wear");
    end = expect_exit(1, ACBAKE("export", pack.text, "02000001", "--clothing=10000001", "--template=8",
                                "--out", "/dev/null"));
    EXPECT_MENTION(end.messages, "no template 8");
    expect_exit(0, ACBAKE("export", pack.text, "02000001", "--clothing=10000001", "--template=0", "--out",
                          "/dev/null"));
    expect_exit(
        2, ACBAKE("export", pack.text, "02000001", "--clothing=10000001", "--shade=1", "--out", "/dev/null"));
    end = expect_exit(0, ACBAKE("export", pack.text, "--kind=setup", "--out", scratch_directory().text));
    EXPECT_MENTION(end.messages, "0x02000002 has nothing to draw");
    expect_exit(2, ACBAKE("export", pack.text, "01000001", "--clothing=10000001", "--out", "/dev/null"));
    expect_exit(2, ACBAKE("export", pack.text, "02000001", "--template=7", "--out", "/dev/null"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_glow_adds_the_same_light);
    tcase_add_test(tests, a_landblock_has_its_ground_and_its_scenery);
    tcase_add_test(tests, rounded_quaternions_share_a_mesh_and_parts_have_a_limit);
    tcase_add_test(tests, a_setup_moves_as_its_animations_do);
    tcase_add_test(tests, root_frames_move_the_setup_as_they_move_a_player);
    tcase_add_test(tests, clothing_swaps_and_dyes_its_parts);
    tcase_add_test(tests, up_becomes_y_and_a_zero_normal_follows_its_face);
    tcase_add_test(tests, parts_share_a_mesh_unless_they_shear);
    tcase_add_loop_test(tests, each_blend_has_its_alpha_mode, 0, COUNT_OF(blends));
    tcase_add_test(tests, one_image_serves_as_glass_and_as_a_repeating_cut_out);
    tcase_add_test(tests, a_landblock_has_what_the_game_draws);
}
