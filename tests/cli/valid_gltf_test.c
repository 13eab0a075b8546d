/* Exports go through Khronos's validator. */
#include "tests/support/memory_io.h"
#include "tests/support/program.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static ending validate(int status, const char *directory) {
    return expect_exit(status, (const char *const[]){"node", VALIDATOR, directory, NULL});
}

/* Exports every model of a kind, or an even spread of `most`, up to 100. Returns how many. */
static uint32_t export_kind(const char *pack_path, acp_kind kind, uint32_t most, const char *directory) {
    acp_pack *pack = acp_open(pack_path, NULL);
    uint32_t count = acp_count(pack, kind), taken = count < most ? count : most;
    enum { FIXED_WORDS = 8, MOST_IDS = 100 };
    char digits[MOST_IDS][16];
    const char *words[FIXED_WORDS + MOST_IDS + 1] = {
        (TEST_PROGRAMS "/acbake"), "export", pack_path, "--ground-pixels=4", "--kind",
        acp_get_kind(kind)->name,  "--out",  directory};
    for (uint32_t i = 0; i < taken; i++) {
        uint32_t id;
        ck_assert_int_eq(acp_id_at(pack, kind, count - 1 - i * count / taken, &id), ACP_OK);
        snprintf(digits[i], sizeof digits[i], "%08X", id);
        words[FIXED_WORDS + i] = digits[i];
    }
    expect_exit(0, words);
    acp_close(pack);
    return taken;
}

/* Returns the directory of the files. */
static path expect_valid_exports(path pack) {
    path directory = scratch_directory();
    uint32_t count = export_kind(pack.text, ACP_KIND_MESH, 100, directory.text) +
                     export_kind(pack.text, ACP_KIND_SETUP, 50, directory.text) +
                     export_kind(pack.text, ACP_KIND_CELL, 20, directory.text) +
                     export_kind(pack.text, ACP_KIND_LANDBLOCK, 24, directory.text);
    ck_assert_uint_gt(count, 0);
    ck_assert_uint_eq(strtoul(validate(0, directory.text).output, NULL, 10), count);
    return directory;
}

START_TEST(the_test_data_is_valid) {
    static const char *const sets[] = {"basic", "oddities", "motion", "outdoors"};
    expect_valid_exports(bake_test_data(sets[_i]));
}
END_TEST

START_TEST(the_sample_world_is_valid) {
    path dats = scratch_directory();
    expect_exit(0, (const char *const[]){(TEST_PROGRAMS "/make-sample-world"), dats.text, NULL});
    path pack = bake_directory(dats.text), directory = scratch_directory();
    expect_valid_exports(pack);
    expect_exit(0, ACBAKE("export", pack.text, "02000005", "--clothing=10000001", "--template=1", "--out",
                          directory.text));
    buffer file = read_file(path_join(directory.text, "setup-02000005.glb").text);
    EXPECT_MENTION((const char *)file.bytes + 20, "\"animations\"");
    buffer_free(&file);
    ck_assert_uint_eq(strtoul(validate(0, directory.text).output, NULL, 10), 1);
}
END_TEST

/* Mostly ordinary, so that each odd number gets to matter by itself. */
static void fill_awkwardly(random_stream *random, void *record, size_t size) {
    static const float odd[] = {0,         0,       0,        -0.0f,        -1,     NAN,  INFINITY,
                                -INFINITY, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, 1e-25f, 1e25f};
    for (float *value = record; size; size -= sizeof *value)
        *value++ = random_below(random, 6) ? random_between(random, -2, 2)
                                           : odd[random_below(random, COUNT_OF(odd))];
}

static acp_frame awkward_frame(random_stream *random) {
    acp_frame frame;
    fill_awkwardly(random, &frame, sizeof frame);
    if (random_below(random, 2)) frame.rotation = (acp_quaternion){0.5f, -0.5f, 0.5f, 0.5f};
    return frame;
}

static void add_awkward_mesh(dat_writer *world, random_stream *random, uint32_t number) {
    uint32_t surface_id = 0x08000000 | number;
    surface_def surface = {.type = ACP_SURFACE_TRANSLUCENT, .texture_id = number % 2 ? 0x05000001 : 0};
    fill_awkwardly(random, &surface.translucency, sizeof(float));
    fill_awkwardly(random, &surface.luminosity, sizeof(float));
    dat_add_surface(world, surface_id, &surface);

    vertex_def vertices[4] = {0};
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        fill_awkwardly(random, &vertices[i].position, sizeof(acp_vector));
        fill_awkwardly(random, &vertices[i].uv, sizeof(uv_def));
        if (number % 3) fill_awkwardly(random, &vertices[i].normal, sizeof(acp_vector));
    }
    gfx_obj_def mesh = quad_def(&surface_id);
    mesh.vertices = (vertex_defs)ALL_OF(vertices);
    dat_add_gfx_obj(world, 0x01000000 | number, &mesh);
}

START_TEST(awkward_numbers_are_valid) {
    enum { MODEL_COUNT = 50 };
    random_stream random = {7};
    dat_writer *world = test_world_create();
    add_flat_texture(world, 0x05000001, 0x80FF8040);
    acp_placed placed[4 * MODEL_COUNT];
    for (uint32_t number = 1; number <= MODEL_COUNT; number++) {
        add_awkward_mesh(world, &random, number);
        acp_vector scales[2];
        fill_awkwardly(&random, scales, sizeof scales);
        acp_frame frames[] = {awkward_frame(&random), awkward_frame(&random)};
        acp_frame moves[] = {awkward_frame(&random), awkward_frame(&random)};
        dat_add_animation(world, 0x03000000 | number,
                          &(animation_def){1, 2, .part_frames = moves, .root_frames = frames});
        dat_add_setup(world, 0x02000000 | number,
                      &(setup_def){.traits.animation_id = number % 2 ? 0x03000000 | number : 0,
                                   .part_ids = LIST(uint32_t, 0x01000000 | number, 0x01000001),
                                   .scales = ALL_OF(scales),
                                   .placements = LIST(placement_def, {.frames = ALL_OF(frames)})});
    }
    for (uint32_t i = 0; i < COUNT_OF(placed); i++)
        placed[i] = (acp_placed){(i % 2 + 1) << 24 | (i / 4 + 1), awkward_frame(&random)};
    dat_add_land_block_info(world, 0x1010FFFE, &(land_block_info_def){.placed = ALL_OF(placed)});
    dat_add_gfx_obj(world, 0x01000FFF, &(gfx_obj_def){0});
    dat_add_setup(world, 0x02000FFF, &(setup_def){0});
    expect_valid_exports(bake_test_world(world));
}
END_TEST

/* The baker never writes the index 65535, but a pack may hold it. The first draw stops at 65,532 vertices,
 * and this has it use four of the second's, in place of corners that its quads name twice. */
static void use_every_index(const char *pack_path) {
    buffer file = read_file(pack_path);
    acp_pack *pack = acp_open_memory(file.bytes, file.size, NULL);
    acp_mesh mesh;
    ck_assert_int_eq(acp_find_mesh(pack, 0x01000001, &mesh), ACP_OK);
    uint16_t *indices = (uint16_t *)mesh.geometry.indices;
    for (size_t quad = 0; quad < 4; quad++) indices[6 * quad] = (uint16_t)(UINT16_MAX - quad);
    acp_close(pack);
    reseal_pack(file.bytes, file.size);
    write_file(pack_path, file.bytes, file.size);
    buffer_free(&file);
}

START_TEST(a_full_and_split_batch_is_valid) {
    enum { VERTEX_COUNT = 32768, QUAD_COUNT = 20000 };
    static vertex_def vertices[VERTEX_COUNT];
    static polygon_def quads[QUAD_COUNT];
    static const uv_def other_uvs[] = {{1, 0}, {0, 1}};
    for (uint32_t i = 0; i < VERTEX_COUNT; i++)
        vertices[i] =
            (vertex_def){.position = {(float)(i >> 1), (float)(i & 1), 0}, .more_uvs = ALL_OF(other_uvs)};
    for (uint32_t i = 0; i < QUAD_COUNT; i++) {
        uint16_t first = (uint16_t)(4 * i % VERTEX_COUNT);
        int8_t uv = (int8_t)(4 * i / VERTEX_COUNT);
        quads[i] = (polygon_def){4, {first, first + 2, first + 3, first + 1}, .front_uvs = {uv, uv, uv, uv}};
    }
    dat_writer *world = test_world_create();
    dat_add_gfx_obj(world, 0x01000001,
                    &(gfx_obj_def){.surface_ids = LIST(uint32_t, add_color_surface(world, 0x08000001, 0)),
                                   .vertices = ALL_OF(vertices),
                                   .polygons = ALL_OF(quads)});
    path pack = bake_test_world(world);
    use_every_index(pack.text);
    path directory = expect_valid_exports(pack);

    buffer file = read_file(path_join(directory.text, "mesh-01000001.glb").text);
    const char *document = (const char *)file.bytes + 20;
    EXPECT_MENTION(document, "\"count\":65536");
    EXPECT_MENTION(document, "\"count\":14468");
    buffer_free(&file);
}
END_TEST

START_TEST(the_validator_refuses_a_bad_file) {
    path directory = scratch_directory();
    write_file(path_join(directory.text, "bad.glb").text, "glTF\2\0\0\0\14\0\0\0", 12);
    ending end = validate(1, directory.text);
    EXPECT_MENTION(end.messages, "bad.glb: GLB_");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_test_data_is_valid, 0, 4);
    tcase_add_test(tests, the_sample_world_is_valid);
    tcase_add_test(tests, awkward_numbers_are_valid);
    tcase_add_test(tests, a_full_and_split_batch_is_valid);
    tcase_add_test(tests, the_validator_refuses_a_bad_file);
}
