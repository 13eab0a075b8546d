/* Content at a limit bakes, content past one is refused at once, and neither costs more than it should. */
#include "baker/dat/limits.h"
#include "baker/pack/builder.h"
#include "format/texels/source_format.h"
#include "tests/support/allocations.h"
#include "tests/support/dat_damage.h"
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"
#include "tests/support/usual_ids.h"

#include <stdlib.h>
#include <sys/resource.h>

/* A bake of next to nothing holds a little less than the first. The second is far above what any test
 * here needs under a sanitizer, and far below what work that grew as a square would. */
enum { SMALL_MIB = 8, CPU_SECONDS = 60 };

static const container_def whole_nodes = {.block_size = WHOLE_NODE_BLOCK};

static void start_caps(void) {
    REQUIRE(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}) == 0);
    allocations_start();
}

static void end_caps(int64_t mebibytes) {
    ck_assert_int_lt(allocations_stop().peak_bytes >> 20, mebibytes);
}

static test_pack bake_capped(test_dats dats, int64_t mebibytes) {
    start_caps();
    test_pack baked = test_dats_open(&dats);
    end_caps(mebibytes);
    test_dats_free(&dats);
    return baked;
}

static test_dats finish_dats(dat_writer *world, const container_def *container) {
    test_dats dats = test_dats_build(world, container);
    dat_writer_destroy(world);
    return dats;
}

/* The record has this cause, or with ACP_CAUSE_NONE no record has any. Closes the pack. */
static void expect_cause(test_pack baked, uint32_t id, uint32_t cause) {
    const acp_problem *problems;
    uint32_t count, found = ACP_CAUSE_NONE;
    ck_assert_int_eq(acp_get_problems(baked.pack, &problems, &count), ACP_OK);
    for (uint32_t i = 0; i < count; i++)
        if (problems[i].id == id || !cause) found = problems[i].cause;
    ck_assert_uint_eq(found, cause);
    test_pack_close(&baked);
}

static uint32_t cause_if(int past) {
    return past ? ACP_CAUSE_PAST_LIMIT : ACP_CAUSE_NONE;
}

/* ---- Sizes ---- */

static const struct {
    uint32_t file, id, limit;
} size_limits[] = {
    {PORTAL, IMAGE, MAX_IMAGE_RECORD_SIZE},      {PORTAL, MESH, MAX_MODEL_RECORD_SIZE},
    {PORTAL, ROOMS, MAX_MODEL_RECORD_SIZE},      {PORTAL, PALETTE, MAX_OTHER_RECORD_SIZE},
    {CELLS, CELL, MAX_OTHER_RECORD_SIZE},        {PORTAL, 0x03000001, MAX_MODEL_RECORD_SIZE},
    {PORTAL, 0x09000001, MAX_MOTION_TABLE_SIZE}, {PORTAL, 0x0F000001, MAX_OTHER_RECORD_SIZE},
    {PORTAL, 0x10000001, MAX_OTHER_RECORD_SIZE}, {PORTAL, 0x12000001, MAX_OTHER_RECORD_SIZE},
    {PORTAL, 0x34000001, MAX_OTHER_RECORD_SIZE},
};

static dat_writer *small_world(void) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, add_textured_surface(world, SURFACE, 0, 0));
    add_cell(world, CELL, add_box_room(world, ROOMS), SURFACE, (acp_vector){0, 0, 0});
    dat_add_palette(world, PALETTE, &(palette_def){0});
    dat_add_animation(world, 0x03000001, &(animation_def){0});
    dat_add_motion_table(world, 0x09000001, &(motion_table_def){0});
    dat_add_palette_set(world, 0x0F000001, &(palette_set_def){0});
    dat_add_clothing(world, 0x10000001, &(clothing_def){0});
    dat_add_scene(world, 0x12000001, &(scene_def){0});
    dat_add_script_table(world, 0x34000001, &(script_table_def){0});
    return world;
}

static void pad_record(dat_writer *world, uint32_t file, uint32_t id, size_t size, record_storage storage) {
    written_record *record = dat_find_written(world, file, id);
    size_t extra = size - record->bytes.size;
    memset(buffer_extend(&record->bytes, extra), 0, extra);
    record->storage = storage;
}

START_TEST(a_record_may_be_as_large_as_its_limit_and_no_larger) {
    uint32_t file = size_limits[_i].file, id = size_limits[_i].id, limit = size_limits[_i].limit;
    dat_writer *world = small_world();
    pad_record(world, file, id, limit, RECORD_PLAIN);
    expect_cause(bake_capped(test_dats_build(world, NULL), SMALL_MIB + (limit >> 20)), id, ACP_CAUSE_NONE);
    pad_record(world, file, id, limit + 1, RECORD_PLAIN);
    expect_cause(bake_capped(finish_dats(world, NULL), SMALL_MIB), id, ACP_CAUSE_PAST_LIMIT);
}
END_TEST

START_TEST(a_size_that_the_file_cannot_hold_takes_no_memory) {
    uint32_t file = size_limits[_i].file, id = size_limits[_i].id;
    const uint32_t sizes[] = {size_limits[_i].limit, 0x7FFFFFFF, 0x80000010, 0xFFFFFFFF};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        test_dats dats = finish_dats(small_world(), &whole_nodes);
        entry_in(dats.files[file], id)->size = sizes[i];
        expect_cause(bake_capped(dats, SMALL_MIB), id, i ? ACP_CAUSE_PAST_LIMIT : ACP_CAUSE_BROKEN_CHAIN);
    }
}
END_TEST

START_TEST(a_zlib_bomb_is_not_inflated) {
    uint32_t file = size_limits[_i].file, id = size_limits[_i].id;
    dat_writer *world = small_world();
    /* Images may be as flat as they like, so only their size gives them away. */
    pad_record(world, file, id, size_limits[_i].limit + (id == IMAGE), RECORD_COMPRESSED);
    expect_cause(bake_capped(test_dats_build(world, NULL), SMALL_MIB), id, ACP_CAUSE_PAST_LIMIT);

    const uint32_t empty_promise[] = {size_limits[_i].limit, 0x9C78};
    dat_add_raw(world, file, id, empty_promise, sizeof empty_promise);
    dat_find_written(world, file, id)->storage = RECORD_ALREADY_COMPRESSED;
    expect_cause(bake_capped(finish_dats(world, NULL), SMALL_MIB), id, ACP_CAUSE_PAST_LIMIT);
}
END_TEST

static const struct {
    int32_t width, height;
    uint32_t size, cause;
} image_sides[] = {
    {MAX_IMAGE_SIDE, 1, 4 * MAX_IMAGE_SIDE, ACP_CAUSE_NONE},
    {1, MAX_IMAGE_SIDE + 1, 4 * MAX_IMAGE_SIDE + 4, ACP_CAUSE_PAST_LIMIT},
    {MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, 4, ACP_CAUSE_BAD_IMAGE_SIZE},
    {0x40000001, 1, 4, ACP_CAUSE_BAD_IMAGE_SIZE}, /* in 32 bits, its length is right */
    {INT32_MAX, INT32_MAX, 4, ACP_CAUSE_BAD_IMAGE_SIZE},
};

START_TEST(an_image_s_sides_are_limited) {
    static const uint32_t texels[MAX_IMAGE_SIDE + 1];
    dat_writer *world = small_world();
    dat_add_render_surface(world, IMAGE,
                           &(render_surface_def){image_sides[_i].width, image_sides[_i].height,
                                                 .bytes = texels, .size = image_sides[_i].size});
    expect_cause(bake_capped(finish_dats(world, NULL), SMALL_MIB), TEXTURE, image_sides[_i].cause);
}
END_TEST

/* ---- Counts ---- */

static const uint32_t overflowing_counts[] = {0xFFFFFFFF, 0x80000000, 0x40000001, 0x08000001, 0x00FFFFFF};

/* Each word of each record in turn, since any of them might be a count. */
START_TEST(no_count_is_believed) {
    random_world world = random_world_create((random_world_def){.seed = (uint64_t)_i, .size = 2});
    written_record *record;
    start_caps();
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++)
        for (uint32_t i = 0; (record = dat_written_at(world.writer, file, i)); i++)
            for (size_t at = 0; at + sizeof(uint32_t) <= record->bytes.size; at++) {
                uint32_t original;
                memcpy(&original, record->bytes.bytes + at, sizeof original);
                if (original > 0xFF) continue;
                memcpy(record->bytes.bytes + at, &overflowing_counts[_i], sizeof original);
                test_dats dats = test_dats_build(world.writer, NULL);
                buffer pack;
                acp_result result = test_dats_bake(&dats, NULL, &pack, NULL, NULL);
                REQUIRE(result == ACP_OK || (result == ACP_BAD_DATS && record->id == 0x13000000));
                buffer_free(&pack);
                test_dats_free(&dats);
                memcpy(record->bytes.bytes + at, &original, sizeof original);
            }
    end_caps(SMALL_MIB);
    random_world_destroy(&world);
}
END_TEST

START_TEST(levels_of_detail_and_emitters_are_limited) {
    static const acp_lod levels[MAX_LODS + 1];
    static hook_def hooks[MAX_SCRIPT_EMITTERS + 2];
    for (size_t i = 1; i < COUNT_OF(hooks); i++) hooks[i].type = 13;
    dat_writer *world = test_world_create();
    dat_add_degrade_info(world, LODS, &(degrade_info_def){{levels, MAX_LODS + (uint32_t)_i}});
    dat_add_script(world, SCRIPT, &(script_def){{hooks, MAX_SCRIPT_EMITTERS + 1 + (uint32_t)_i}});
    expect_cause(test_world_open(world), LODS, cause_if(_i));
    expect_cause(test_world_finish(world), SCRIPT, cause_if(_i));
}
END_TEST

/* ---- Trees ---- */

static test_dats dats_with_tree(tree_def tree, int kind) {
    dat_writer *world = test_world_create();
    room_def room = {0};
    *(kind == 0 ? &room.cell_tree : kind == 1 ? &room.physics_tree : &room.drawing_tree) = tree;
    dat_add_environment(world, ROOMS, &(environment_def){{&room, 1}});
    dat_add_env_cell(world, CELL, &(env_cell_def){.environment_id = ROOMS});
    return finish_dats(world, NULL);
}

START_TEST(a_tree_s_depth_is_limited) {
    const uint32_t depths[] = {MAX_TREE_DEPTH, MAX_TREE_DEPTH + 1, 10 * MAX_TREE_DEPTH};
    for (size_t test = 0; test < COUNT_OF(depths); test++) {
        node_def *nodes = calloc(depths[test], sizeof *nodes);
        for (uint32_t i = 0; i + 1 < depths[test]; i++) nodes[i].tag = i % 2 ? "BPnn" : "BpIN";
        test_pack baked = bake_capped(dats_with_tree((tree_def){nodes, depths[test]}, _i), 2 * SMALL_MIB);
        expect_cause(baked, ROOMS, cause_if(test > 0));
        free(nodes);
    }
}
END_TEST

START_TEST(a_tree_s_size_is_limited) {
    node_def *nodes = calloc(MAX_TREE_NODES + 1, sizeof *nodes);
    uint32_t count = 0;
    while (count <= (uint32_t)_i) nodes[count++].tag = "BPnn";
    /* A full tree in pre-order: before its nth leaf come as many inner nodes as n has trailing zeros. */
    for (uint32_t leaf = 0; leaf < MAX_TREE_NODES / 2; leaf++, count++)
        for (int inner = __builtin_ctz(leaf | MAX_TREE_NODES / 2); inner; inner--)
            nodes[count++].tag = "BPIN";
    ck_assert_uint_eq(count, MAX_TREE_NODES + (uint32_t)_i);
    expect_cause(bake_capped(dats_with_tree((tree_def){nodes, count}, 0), 100), ROOMS, cause_if(_i));
    free(nodes);
}
END_TEST

/* ---- Containers ---- */

START_TEST(a_directory_s_depth_is_limited) {
    test_dats dats = finish_dats(small_world(), &whole_nodes);
    buffer *file = &dats.files[CELLS];
    for (int depth = 1; depth < MAX_DIRECTORY_DEPTH + _i; depth++) {
        node_words above = {.children = {header_in(*file)->root}};
        header_in(*file)->root = (uint32_t)file->size;
        buffer_append(file, &above, sizeof above);
    }
    if (_i) {
        expect_refusal(&dats, CELLS, "too deep");
        test_dats_free(&dats);
    } else {
        expect_cause(bake_capped(dats, SMALL_MIB), CELL, ACP_CAUSE_NONE);
    }
}
END_TEST

/* Plain, and then compressed: a short chain that inflates to a huge record. */
START_TEST(many_entries_may_not_share_one_huge_chain) {
    enum { ENTRY_COUNT = 1000 };
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < ENTRY_COUNT; i++) add_flat_texture(world, TEXTURE + i, 0);
    pad_record(world, PORTAL, IMAGE, _i ? 16 << 20 : 1 << 20, _i ? RECORD_COMPRESSED : RECORD_PLAIN);
    test_dats dats = finish_dats(world, &whole_nodes);
    entry_words huge = *entry_in(dats.files[PORTAL], IMAGE);
    for (huge.id = IMAGE; huge.id < IMAGE + ENTRY_COUNT; huge.id++)
        *entry_in(dats.files[PORTAL], huge.id) = huge;
    start_caps();
    expect_refusal(&dats, PORTAL, "overlap");
    end_caps(SMALL_MIB);
    test_dats_free(&dats);
}
END_TEST

/* Reaching these through a bake would take gigabytes. */
START_TEST(the_pack_s_tables_and_sections_are_limited) {
    pack_builder pack = {0};
    pack.sections[SECTION_TEXELS].size = UINT64_C(1) << 40;
    pack.sections[SECTION_WORLD].size = UINT32_MAX;
    ck_assert_int_eq(builder_check(&pack, MAX_TABLE_BYTES, NULL), ACP_OK);
    ck_assert_int_eq(builder_check(&pack, MAX_TABLE_BYTES + 1, NULL), ACP_BAD_DATS);
    pack.sections[SECTION_WORLD].size++;
    ck_assert_int_eq(builder_check(&pack, 0, NULL), ACP_BAD_DATS);
}
END_TEST

/* ---- Small records that name large ones ---- */

START_TEST(many_textures_share_the_work_of_one_image) {
    enum { SIDE = 1024, TEXTURE_COUNT = 20000 };
    uint32_t *texels = calloc(SIDE * SIDE, sizeof *texels);
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < TEXTURE_COUNT; i++)
        dat_add_surface_texture(world, TEXTURE + i, &(surface_texture_def){LIST(uint32_t, IMAGE)});
    dat_add_render_surface(world, IMAGE, &(render_surface_def){SIDE, SIDE, .bytes = texels});
    test_pack baked = bake_capped(finish_dats(world, &(container_def){.block_size = 64}), 40);
    ck_assert_uint_eq(acp_count(baked.pack, ACP_KIND_TEXTURE), TEXTURE_COUNT);
    ck_assert_uint_lt(baked.bytes.size, 100 * TEXTURE_COUNT);
    test_pack_close(&baked);
    free(texels);
}
END_TEST

START_TEST(many_cells_share_the_work_of_one_room) {
    enum { POLYGON_COUNT = 20000, CELL_COUNT = 20000 };
    polygon_def *polygons = calloc(POLYGON_COUNT, sizeof *polygons);
    for (uint32_t i = 0; i < POLYGON_COUNT; i++) polygons[i] = (polygon_def){4, {0, 1, 2, 3}, .sides = 1};
    dat_writer *world = small_world();
    room_def room = box_room_def();
    room.polygons = room.physics_polygons = (polygon_defs){polygons, POLYGON_COUNT};
    dat_add_environment(world, ROOMS, &(environment_def){{&room, 1}});
    for (uint32_t i = 0; i < CELL_COUNT; i++)
        dat_add_env_cell(world, CELL + (i / 100 << 16) + i % 100,
                         &(env_cell_def){ROOMS, .surface_ids = LIST(uint32_t, SURFACE, i)});
    test_pack baked = bake_capped(finish_dats(world, NULL), 40);
    ck_assert_uint_eq(acp_count(baked.pack, ACP_KIND_CELL), CELL_COUNT);
    ck_assert_uint_lt(baked.bytes.size, 5 << 20);
    expect_problems(baked.pack, NULL, 0);
    test_pack_close(&baked);
    free(polygons);
}
END_TEST

START_TEST(a_portal_listed_over_and_over_is_kept_once) {
    enum { PORTAL_COUNT = 1 << 18 };
    uint16_t *keys = calloc(PORTAL_COUNT, sizeof *keys);
    room_def room = {.vertices = box_room_def().vertices,
                     .polygons = LIST(polygon_def, {.corner_count = 255}),
                     .portal_keys = {keys, PORTAL_COUNT}};
    dat_writer *world = small_world();
    dat_add_environment(world, ROOMS, &(environment_def){{&room, 1}});
    test_pack baked = bake_capped(finish_dats(world, NULL), 2 * SMALL_MIB);
    ck_assert_uint_eq(must_find_cell_collision(baked.pack, CELL).portal_polygon_count, 1);
    test_pack_close(&baked);
    free(keys);
}
END_TEST

START_TEST(memory_follows_the_size_of_many_small_rooms) {
    enum { ROOM_COUNT = 30000 };
    const polygon_def in_last_slot = {.front_slot = 254};
    room_def *rooms = calloc(ROOM_COUNT, sizeof *rooms);
    for (uint32_t i = 0; i < ROOM_COUNT; i++) rooms[i].polygons = (polygon_defs){&in_last_slot, 1};
    dat_writer *world = small_world();
    dat_add_environment(world, ROOMS, &(environment_def){{rooms, ROOM_COUNT}});
    expect_cause(bake_capped(finish_dats(world, NULL), 80), ROOMS, ACP_CAUSE_NONE);
    free(rooms);
}
END_TEST

START_TEST(a_landblock_s_cells_are_limited) {
    enum {
        PLACED_COUNT = 32000,
        FITTING_COUNT = MAX_LANDBLOCK_CELL_BYTES / (PLACED_COUNT * sizeof(acp_placed)) + 1
    };
    acp_placed *placed = calloc(PLACED_COUNT, sizeof *placed);
    dat_writer *world = small_world();
    env_cell_def cell = {ROOMS, .surface_ids = LIST(uint32_t, SURFACE), .placed = {placed, PLACED_COUNT}};
    for (uint32_t i = 0; i <= FITTING_COUNT; i++) dat_add_env_cell(world, CELL + i, &cell);
    test_pack baked = bake_capped(finish_dats(world, NULL), 6 * (MAX_LANDBLOCK_CELL_BYTES >> 20));
    EXPECT_PROBLEMS(baked.pack, left_out(CELLS, CELL + FITTING_COUNT, ACP_CAUSE_PAST_LIMIT, 0));
    test_pack_close(&baked);
    free(placed);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_record_may_be_as_large_as_its_limit_and_no_larger, 0, COUNT_OF(size_limits));
    tcase_add_loop_test(tests, a_size_that_the_file_cannot_hold_takes_no_memory, 0, COUNT_OF(size_limits));
    tcase_add_loop_test(tests, a_zlib_bomb_is_not_inflated, 0, COUNT_OF(size_limits));
    tcase_add_loop_test(tests, an_image_s_sides_are_limited, 0, COUNT_OF(image_sides));
    tcase_add_loop_test(tests, no_count_is_believed, 0, COUNT_OF(overflowing_counts));
    tcase_add_loop_test(tests, levels_of_detail_and_emitters_are_limited, 0, 2);
    tcase_add_loop_test(tests, a_tree_s_depth_is_limited, 0, 3);
    tcase_add_loop_test(tests, a_tree_s_size_is_limited, 0, 2);
    tcase_add_loop_test(tests, a_directory_s_depth_is_limited, 0, 2);
    tcase_add_loop_test(tests, many_entries_may_not_share_one_huge_chain, 0, 2);
    tcase_add_test(tests, the_pack_s_tables_and_sections_are_limited);
    tcase_add_test(tests, many_textures_share_the_work_of_one_image);
    tcase_add_test(tests, many_cells_share_the_work_of_one_room);
    tcase_add_test(tests, a_portal_listed_over_and_over_is_kept_once);
    tcase_add_test(tests, memory_follows_the_size_of_many_small_rooms);
    tcase_add_test(tests, a_landblock_s_cells_are_limited);
}
