/* list, uses and diff, and the ways of writing an id. */
#include "tests/support/memory_io.h"
#include "tests/support/program.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <stdlib.h>

/* A texture that is reached in every way: through a level of detail, a part, a room, a script and scenery. */
static dat_writer *tangled_world(void) {
    dat_writer *world = test_world_create();
    uint32_t bark = add_textured_surface(world, 0x08000011, 0, 0xFF804000),
             plain = add_textured_surface(world, 0x08000012, 0, 0xFF808080);
    add_quad_mesh(world, 0x01000011, bark);
    add_quad_mesh(world, 0x01000013, plain);
    gfx_obj_def far = quad_def(&plain);
    far.degrade_id = 0x11000001;
    dat_add_degrade_info(
        world, far.degrade_id,
        &(degrade_info_def){LIST(acp_lod, {.mesh_id = 0x01000012}, {.mesh_id = 0x01000011})});
    dat_add_gfx_obj(world, 0x01000012, &far);
    dat_add_animation(world, 0x03000011, &(animation_def){.part_count = 1, .frame_count = 2});
    dat_add_setup(world, 0x02000011,
                  &(setup_def){.traits.animation_id = 0x03000011, .part_ids = LIST(uint32_t, 0x01000012)});
    dat_add_emitter(world, 0x32000011, &(acp_particles){.hardware_mesh_id = 0x01000011});
    dat_add_script(world, 0x33000011,
                   &(script_def){LIST(hook_def, {.type = 13, .emitter_id = 0x32000011},
                                      {.type = 19, .payload = {{.whole = 0x33000011}, {.real = 1}}},
                                      {.type = 1, .payload = {{.whole = 0x0A000011}}})});
    dat_add_scene(world, 0x12000011,
                  &(scene_def){LIST(scene_object_def, {0x02000011,
                                                       {.origin = {9, 9, 0}},
                                                       .frequency = 1,
                                                       .min_scale = 1,
                                                       .max_scale = 1,
                                                       .max_slope = 2})});
    add_flat_texture(world, 0x05000014, 0xFF00FF00);
    dat_add_region(world,
                   &(region_def){.scene_types = LIST(word_list, LIST(uint32_t, 0x12000011)),
                                 .terrain_colors = LIST(uint32_t, 0, 0),
                                 .terrain_slots = LIST(word_list, LIST(uint32_t, ACP_NO_INDEX, 0)),
                                 .terrain_textures = LIST(acp_terrain_texture, {0, 0x05000012, .tiling = 1},
                                                          {1, 0x05000014, .tiling = 1})});
    uint32_t room = add_box_room(world, 0x0D000001);
    add_cell(world, 0x20200100, room, bark, (acp_vector){0});
    add_cell(world, 0x20200101, room, plain, (acp_vector){0});
    dat_add_land_block_info(world, 0x2121FFFE,
                            &(land_block_info_def){.placed = LIST(acp_placed, {.model_id = 0x02000011})});
    land_block_def wood = {0}, lawn = {0};
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        wood.terrain.words[i] = 1 << 11;
        lawn.terrain.words[i] = 1 << 2;
    }
    dat_add_land_block(world, 0x2222FFFF, &wood);
    dat_add_land_block(world, 0x2323FFFF, &lawn);
    return world;
}

#define EXPECT_OUTPUT(status, text, ...)                                                                     \
    ck_assert_str_eq(expect_exit(status, ACBAKE(__VA_ARGS__)).output, text)

/* ---- list ---- */

START_TEST(a_list_has_facts) {
    path pack = bake_test_world(tangled_world());
    EXPECT_OUTPUT(
        0, "0x01000011 triangles=2 lods=0\n0x01000012 triangles=2 lods=2\n0x01000013 triangles=2 lods=0\n",
        "list", pack.text, "meshes");
    EXPECT_OUTPUT(0, "{\"kind\":\"script\",\"id\":\"0x33000011\",\"hooks\":3}\n", "list", pack.text, "script",
                  "--json");
    ending end = expect_exit(0, ACBAKE("list", pack.text, "texture"));
    EXPECT_MENTION(end.output, "0x05000011 width=4 height=4 format=rgba8 image=0x06000011\n");
    end = expect_exit(2, ACBAKE("list", pack.text, "trees"));
    EXPECT_MENTION(end.messages, "motion_table");
    end = expect_exit(1, ACBAKE("list", (TEST_DATA "/recipe-10.acpack"), "animation"));
    EXPECT_MENTION(end.messages, "`acbake update --dat-dir DIR ");
}
END_TEST

START_TEST(every_kind_lists_the_ids_that_the_loader_has) {
    path file = bake_test_data(_i ? "motion" : "outdoors");
    acp_pack *pack = acp_open(file.text, NULL);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        json_t *rows =
            parse_lines(expect_exit(0, ACBAKE("list", file.text, acp_get_kind(kind)->name, "--json")).output);
        REQUIRE(json_array_size(rows) == acp_count(pack, kind));
        for (uint32_t i = 0, id; acp_id_at(pack, kind, i, &id) == ACP_OK; i++)
            REQUIRE(strtoul(text_at(json_array_get(rows, i), "id"), NULL, 16) == id);
        json_decref(rows);
    }
    acp_close(pack);
}
END_TEST

/* ---- uses ---- */

START_TEST(every_way_of_using_is_followed) {
    path pack = bake_test_world(tangled_world());
    EXPECT_OUTPUT(
        0,
        "0x08000011\n0x01000011\n0x01000012\n0x02000011\n0x2020FFFF\n0x2121FFFF\n0x2222FFFF\n0x20200100\n"
        "0x32000011\n0x33000011\n0x12000011\n0x13000000\n",
        "uses", pack.text, "05000011");
    EXPECT_OUTPUT(0, "0x2121FFFF\n0x2222FFFF\n0x12000011\n", "uses", pack.text, "02000011", "--direct");
    EXPECT_OUTPUT(0, "0x05000011\n0x02000011\n", "uses", pack.text, "06000011", "--kind", "setup", "--kind",
                  "texture");
    EXPECT_OUTPUT(0, "0x2323FFFF\n0x13000000\n", "uses", pack.text, "05000014");
    EXPECT_OUTPUT(0, "0x2020FFFF\n", "uses", pack.text, "20200101");
    EXPECT_OUTPUT(0, "{\"kind\":\"script\",\"id\":\"0x33000011\",\"direct\":true}\n", "uses", pack.text,
                  "0A000011", "--json");
    EXPECT_OUTPUT(0, "", "uses", pack.text, "33000011");
    EXPECT_OUTPUT(0, "", "uses", pack.text, "22220019");
    EXPECT_OUTPUT(0, "", "uses", pack.text, "13000000");
    EXPECT_OUTPUT(1, "", "uses", pack.text, "0");
    ending end = expect_exit(1, ACBAKE("uses", pack.text, "01000999"));
    EXPECT_MENTION(end.messages, "is not in");
}
END_TEST

/* ---- diff ---- */

START_TEST(a_diff_sees_content_and_not_places) {
    path before = bake_test_world(tangled_world());
    EXPECT_OUTPUT(0, "", "diff", before.text, before.text);

    /* Lower ids move everything else within the pack. */
    dat_writer *world = tangled_world();
    uint32_t surface = add_textured_surface(world, 0x08000001, 0, 0xFF123456);
    gfx_obj_def triangle = quad_def(&surface);
    triangle.polygons = (polygon_defs)LIST(polygon_def, {.corner_count = 3, .corners = {0, 1, 2}});
    dat_add_gfx_obj(world, 0x01000001, &triangle);
    add_cell(world, 0x10100100, 0x0D000001, surface, (acp_vector){0});
    add_flat_texture(world, 0x05000014, 0xFF00FE00);
    dat_remove(world, ACP_DAT_PORTAL, 0x01000013);
    add_cell(world, 0x20200101, 0x0D000001, 0x08000011, (acp_vector){0});
    path after = bake_test_world(world);
    EXPECT_OUTPUT(3,
                  "added material 0x08000001\nadded texture 0x05000001\nchanged texture 0x05000014\n"
                  "added mesh 0x01000001\nremoved mesh 0x01000013\nadded landblock 0x1010FFFF\n"
                  "added cell 0x10100100\nchanged cell 0x20200101\n",
                  "diff", before.text, after.text);
    EXPECT_OUTPUT(3, "{\"change\":\"removed\",\"kind\":\"material\",\"id\":\"0x08000001\"}\n", "diff",
                  after.text, before.text, "--kind", "material", "--json");
    EXPECT_OUTPUT(0, "", "diff", before.text, after.text, "--kind", "setup");
    expect_exit(1, ACBAKE("diff", before.text, "missing.acpack"));
}
END_TEST

static path bake_room_that_sees(uint16_t middle) {
    dat_writer *world = test_world_create();
    uint32_t surface = add_color_surface(world, 0x08000001, 0);
    dat_add_env_cell(world, 0x20200100,
                     &(env_cell_def){.environment_id = add_box_room(world, 0x0D000001),
                                     .surface_ids = {&surface, 1},
                                     .visible_cells = LIST(uint16_t, 0x101, middle, 0x109)});
    return bake_test_world(world);
}

START_TEST(a_cell_changes_with_what_it_sees) {
    path before = bake_room_that_sees(0x104), after = bake_room_that_sees(0x105);
    EXPECT_OUTPUT(3, "changed cell 0x20200100\n", "diff", before.text, after.text);
}
END_TEST

static path bake_paletted(uint32_t used_color, uint32_t unused_color) {
    dat_writer *world = test_world_create();
    uint32_t colors[10] = {[8] = used_color, unused_color};
    dat_add_palette(world, 0x04000001, &(palette_def){ALL_OF(colors)});
    dat_add_render_surface(world, 0x06000001,
                           &(render_surface_def){1, 1, STORED_P8, "\10", .palette_id = 0x04000001});
    dat_add_surface_texture(world, 0x05000001, &(surface_texture_def){LIST(uint32_t, 0x06000001)});
    return bake_test_world(world);
}

START_TEST(a_texture_changes_with_the_colors_that_it_uses) {
    path before = bake_paletted(1, 2), unused = bake_paletted(1, 3), used = bake_paletted(0xFF000001, 2);
    EXPECT_OUTPUT(3, "changed palette 0x04000001\n", "diff", before.text, unused.text);
    EXPECT_OUTPUT(3, "changed texture 0x05000001\nchanged palette 0x04000001\n", "diff", before.text,
                  used.text);
}
END_TEST

/* Whatever changes in a dump row has to show in the diff. Landblocks' rows also have what is worked out from
 * other assets, so they are left to the test above. */
START_TEST(a_diff_misses_nothing_that_a_dump_shows) {
    path before = bake_test_world(tangled_world());
    char *rows = strdup(expect_exit(0, ACBAKE("dump", before.text)).output);
    random_stream random = {(uint64_t)_i};
    dat_writer *world = tangled_world();
    written_record *record;
    for (uint32_t file = ACP_DAT_PORTAL; file <= ACP_DAT_CELL; file++)
        for (uint32_t i = 0; (record = dat_written_at(world, file, i)); i++)
            if (record->id != 0x13000000 && record->bytes.size > 4 && random_below(&random, 3) == 0)
                record->bytes.bytes[4 + random_below(&random, (uint32_t)record->bytes.size - 4)] ^= 1;
    path after = bake_test_world(world);
    char *changes = strdup(run_program(ACBAKE("diff", before.text, after.text)).output);
    char *new_rows = strdup(expect_exit(0, ACBAKE("dump", after.text)).output);

    uint32_t changed_count = 0;
    for (char *row = strtok(rows, "\n"); row; row = strtok(NULL, "\n")) {
        char kind[32], id[16], line[64];
        REQUIRE(sscanf(row, "{\"kind\":\"%31[^\"]\",\"id\":\"%15[^\"]", kind, id) == 2);
        if (strstr(new_rows, row) || strstr(id, "FFFF")) continue;
        snprintf(line, sizeof line, " %s %s\n", kind, id);
        EXPECT_MENTION(changes, line);
        changed_count++;
    }
    ck_assert_uint_gt(changed_count, 0);
    free(rows);
    free(new_rows);
    free(changes);
}
END_TEST

START_TEST(what_an_earlier_release_did_not_bake_is_no_change) {
    path pack = bake_test_data("motion");
    ending end = run_program(ACBAKE("diff", (TEST_DATA "/recipe-10.acpack"), pack.text));
    ck_assert(end.status == 3 && !strstr(end.output, "animation"));
    EXPECT_MENTION(end.messages, "animations were not compared");
}
END_TEST

/* ---- Ids ---- */

START_TEST(ids_are_taken_as_players_write_them) {
    static const char *const ids[][2] = {{"2222", "0x2222FFFF"},     {"0x2222", "0x2222FFFF"},
                                         {"22220019", "0x2222FFFF"}, {"2121fffe", "0x2121FFFF"},
                                         {"06000014", "0x05000014"}, {"08000011", "0x08000011"}};
    path pack = bake_test_world(tangled_world()), directory = scratch_directory();
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        ending end = expect_exit(0, ACBAKE("dump", pack.text, "--id", ids[i][0]));
        EXPECT_MENTION(end.output, ids[i][1]);
        path file = path_join(directory.text, i < 4 ? "a.glb" : "a.png");
        end = expect_exit(0, ACBAKE("export", pack.text, ids[i][0], "--out", file.text));
        EXPECT_MENTION(end.messages, ids[i][1]);
    }
    expect_exit(1, ACBAKE("dump", pack.text, "--id", "22220041"));
}
END_TEST

START_TEST(a_cell_with_an_images_id_is_found) {
    dat_writer *world = test_world_create();
    uint32_t surface = add_textured_surface(world, 0x08000100, 0, 0xFF804000);
    add_cell(world, 0x06000100, add_box_room(world, 0x0D000001), surface, (acp_vector){0});
    path pack = bake_test_world(world);
    EXPECT_MENTION(expect_exit(0, ACBAKE("dump", pack.text, "--id=06000100")).output, "0x05000100");
    EXPECT_MENTION(expect_exit(0, ACBAKE("dump", pack.text, "--id=06000100", "--kind=cell")).output,
                   "0x06000100");
}
END_TEST

START_TEST(a_missing_mesh_is_not_taken_for_a_square) {
    dat_writer *world = test_world_create();
    dat_add_land_block(world, 0x0100FFFF, &(land_block_def){0});
    path dats = scratch_directory();
    ck_assert(dat_writer_save(world, dats.text, NULL));
    path pack = bake_test_world(world);
    expect_exit(1, ACBAKE("dump", pack.text, "--id", "01000005"));
    expect_exit(1, ACBAKE("uses", pack.text, "01000005"));
    expect_exit(1, ACBAKE("export", pack.text, "01000005", "--out=/dev/null"));
    expect_exit(0, ACBAKE("export", pack.text, "01000005", "--kind=landblock", "--out=/dev/null"));
    expect_exit(1, ACBAKE("extract", "--dat-dir", dats.text, "01000005", "--out=/dev/null"));
    expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, "01000005", "--dat=cell", "--out=/dev/null"));
}
END_TEST

/* ---- Crafted packs ---- */

static void scramble_words(buffer file, random_stream *random) {
    static const uint32_t odd_words[] = {0, 1, 2, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFF, 0x7F800000};
    acp_pack *pack = acp_open_memory(file.bytes, file.size, NULL);
    acp_section_info section;
    for (uint32_t i = 0; acp_get_section(pack, i, &section) == ACP_OK; i++) {
        if (section.size < sizeof(uint32_t) || random_below(random, 8)) continue;
        uint32_t *word = (uint32_t *)(void *)(file.bytes + section.offset) +
                         random_below(random, (uint32_t)(section.size / sizeof *word));
        *word = random_below(random, 2) ? *word + 1 : odd_words[random_below(random, COUNT_OF(odd_words))];
    }
    acp_close(pack);
    reseal_pack(file.bytes, file.size);
}

START_TEST(a_region_with_too_many_masks_lacks_only_its_ground) {
    static const acp_blend_mask masks[ACP_MAX_GROUND_MASKS + 1];
    dat_writer *world = test_world_create();
    dat_add_region(world, &(region_def){.road_masks = ALL_OF(masks)});
    dat_add_land_block(world, 0x1234FFFF, &(land_block_def){0});
    path pack = bake_test_world(world);
    ending end = expect_exit(0, ACBAKE("dump", pack.text));
    ck_assert(strstr(end.output, "\"scenery\"") && !strstr(end.output, "\"ground\""));
    expect_exit(0, ACBAKE("uses", pack.text, "1234"));
    end = expect_exit(1, ACBAKE("export", pack.text, "1234", "--out=/dev/null"));
    EXPECT_MENTION(end.messages, "limit of 255 masks");
}
END_TEST

/* run_program fails the test if a signal ends the command. */
START_TEST(a_crafted_pack_is_read_or_refused) {
    path sound = bake_test_world(tangled_world()), crafted = path_join(scratch_directory().text, "a.acpack");
    const char *const *commands[] = {
        ACBAKE("list", crafted.text, "cell"),
        ACBAKE("list", crafted.text, "material"),
        ACBAKE("uses", crafted.text, "05000011"),
        ACBAKE("uses", crafted.text, "05000012"),
        ACBAKE("diff", sound.text, crafted.text),
        ACBAKE("diff", crafted.text, crafted.text),
        ACBAKE("map", crafted.text, "--scale=8", "--out=/dev/null"),
        ACBAKE("export", crafted.text, "2020", "--out=/dev/null"),
        ACBAKE("export", crafted.text, "2222", "--ground-pixels=1", "--out=/dev/null"),
        ACBAKE("export", crafted.text, "02000011", "--out=/dev/null"),
    };
    random_stream random = {(uint64_t)_i};
    uint32_t refused_count = 0;
    for (int round = 0; round < 25; round++) {
        buffer file = read_file(sound.text);
        scramble_words(file, &random);
        write_file(crafted.text, file.bytes, file.size);
        buffer_free(&file);
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            ending end = run_program(commands[i]);
            ck_assert_msg(end.status == 0 || end.status == 3 || (end.status == 1 && *end.messages), "%s",
                          end.messages);
            refused_count += end.status == 1;
        }
    }
    ck_assert_uint_gt(refused_count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_crafted_pack_is_read_or_refused, 0, 4);
    tcase_add_test(tests, a_region_with_too_many_masks_lacks_only_its_ground);
    tcase_add_test(tests, a_list_has_facts);
    tcase_add_loop_test(tests, every_kind_lists_the_ids_that_the_loader_has, 0, 2);
    tcase_add_test(tests, every_way_of_using_is_followed);
    tcase_add_test(tests, a_diff_sees_content_and_not_places);
    tcase_add_test(tests, a_cell_changes_with_what_it_sees);
    tcase_add_test(tests, a_texture_changes_with_the_colors_that_it_uses);
    tcase_add_loop_test(tests, a_diff_misses_nothing_that_a_dump_shows, 0, 20);
    tcase_add_test(tests, what_an_earlier_release_did_not_bake_is_no_change);
    tcase_add_test(tests, a_cell_with_an_images_id_is_found);
    tcase_add_test(tests, a_missing_mesh_is_not_taken_for_a_square);
    tcase_add_test(tests, ids_are_taken_as_players_write_them);
}
