/* Whole landblocks of the two data sets, against a slow and plain walk of the same pack. */
#include "loader/assets/models.h"
#include "loader/motion/facing.h"
#include "tests/support/allocations.h"
#include "tests/support/draw_lists.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

#include <string.h>

enum { MOST = 1 << 15 };

static test_pack baked;
static acp_instance world[MOST]; /* every landblock, each in a place of its own */
static uint32_t world_count;

static void open_world(int set) {
    baked = test_data_open(set % 2 ? "oddities" : "basic");
    random_stream random = {3};
    for (uint32_t id; acp_id_at(baked.pack, ACP_KIND_LANDBLOCK, world_count, &id) == ACP_OK; world_count++) {
        acp_frame frame = random_frame(&random, 100);
        world[world_count] = instance_of(ACP_INSTANCE_LANDBLOCK, id);
        world[world_count].transform = transform_from_frame(&frame);
        world[world_count].user_data = world_count;
    }
}

static void close_world(void) {
    test_pack_close(&baked);
}

/* ---- The plain walk. It is run once for each pass, and checks the draws of that pass off the list. ---- */

typedef struct audit {
    acp_draw_list list;
    acp_draw_options options;
    acp_region region;
    const acp_material *materials;
    const acp_instance *instance;
    int pass;
    uint32_t checked;
} audit;

static void audit_batch(audit *walk, const acp_draw *batch, const acp_transform *transform, uint32_t kind) {
    const acp_material *material = &walk->materials[batch->material_index];
    bool cell = kind == ACP_INSTANCE_CELL, shell = kind == ACP_INSTANCE_BUILDING;
    bool armed = walk->options.flags & ACP_DRAW_DETAIL && (cell || shell);
    int pass = batch->mask & 8 ? CLIP_LIST : ALPHA_LIST;
    if (armed || !(batch->mask & 0x0E) || (!cell && material->blend == ACP_BLEND_CLIP)) pass = IN_PLACE;
    if (pass != walk->pass || (shell && !material->texture_id)) return;

    listed_draw draw = list_draw(&walk->list, walk->checked++);
    draw.command.first_instance = 0;
    REQUIRE(draw.pass == pass && memcmp(&draw.command, &batch->command, sizeof draw.command) == 0);
    REQUIRE(draw.data.material_index == batch->material_index && draw.data.opacity == material->opacity);
    REQUIRE(draw.data.user_data == walk->instance->user_data);
    EXPECT_NEAR(transform_point(&draw.data.transform, (acp_vector){1, 2, 3}),
                transform_point(transform, (acp_vector){1, 2, 3}), 1e-3f);
    REQUIRE(draw.run.pipeline == acp_select_pipeline(material, cell ? ACP_TARGET_CELL : 0));
    REQUIRE(draw.run.texture_id == material->texture_id);
    REQUIRE(!(draw.run.texture_key & ACP_TEXTURE_REPEAT) == !(batch->mask & 1));
    REQUIRE(!(draw.run.texture_key & ACP_TEXTURE_CLIP_MAP) == !(material->state & ACP_STATE_CLIP_TEXELS));
    REQUIRE(lroundf(draw.run.constants.alpha_reference * 255) == (long)material->alpha_reference);
    REQUIRE(draw.run.constants.no_fog == !!(material->type & ACP_SURFACE_ADDITIVE));
    acp_detail detail = cell ? walk->region.cell_detail : walk->region.building_detail;
    REQUIRE(draw.run.constants.detail_texture == (armed ? detail.texture_index : ACP_NO_INDEX));
}

static acp_vector sight_of(const audit *walk, const acp_mesh *mesh, const acp_transform *transform) {
    return vector_moved(transform_point(transform, mesh->sort_center), *walk->options.camera, -1);
}

static void audit_mesh(audit *walk, uint32_t id, acp_transform transform, uint32_t kind) {
    acp_mesh mesh;
    if (acp_find_mesh(baked.pack, id, &mesh) != ACP_OK) return;
    acp_vector sight = sight_of(walk, &mesh, &transform);
    float distance = vector_size_of(sight) / vector_size_of(column_of(&transform, 2));
    if (mesh.lod_count) face_camera(select_level(&mesh, distance)->mode, sight, &transform);
    if (acp_find_mesh(baked.pack, acp_select_lod(&mesh, distance), &mesh) != ACP_OK) return;
    for (uint32_t i = 0; i < mesh.draw_count; i++) audit_batch(walk, &mesh.draws[i], &transform, kind);
}

static acp_transform placed_at(const audit *walk, const acp_frame *frame) {
    acp_transform transform;
    acp_frame_transform(frame, &transform);
    return transform_multiply(&walk->instance->transform, &transform);
}

static void audit_model(audit *walk, const acp_placed *placed, uint32_t kind) {
    acp_transform transform = placed_at(walk, &placed->frame), pose[256];
    audit_mesh(walk, placed->model_id, transform, kind);
    acp_setup setup;
    if (acp_find_setup(baked.pack, placed->model_id, &setup) != ACP_OK) return;
    REQUIRE(setup.part_count <= COUNT_OF(pose));
    acp_rest_pose(&setup, pose);
    float distances[COUNT_OF(pose)] = {0};
    for (uint32_t i = 0; i < setup.part_count; i++) {
        pose[i] = transform_multiply(&transform, &pose[i]);
        acp_mesh mesh;
        if (walk->pass == ALPHA_LIST && acp_find_mesh(baked.pack, setup.parts[i].mesh_id, &mesh) == ACP_OK)
            distances[i] = vector_size_of(sight_of(walk, &mesh, &pose[i]));
    }
    /* The alpha list has the farthest part first, and the others the stored order. */
    for (uint32_t left = setup.part_count; left > 0; left--) {
        uint32_t next = 0;
        for (uint32_t i = 1; i < setup.part_count; i++)
            if (distances[i] > distances[next]) next = i;
        distances[next] = -1;
        audit_mesh(walk, setup.parts[next].mesh_id, pose[next], kind);
    }
}

static void audit_landblock(audit *walk) {
    acp_landblock block;
    REQUIRE(acp_find_landblock(baked.pack, walk->instance->id, &block) == ACP_OK);
    for (uint32_t i = 0; i < block.placed_count; i++) audit_model(walk, &block.placed[i], ACP_INSTANCE_MODEL);
    for (uint32_t i = 0; i < block.building_count; i++)
        audit_model(walk, &block.buildings[i].placed, ACP_INSTANCE_BUILDING);
    acp_cell cell;
    for (uint32_t index = 0; acp_cell_at(baked.pack, &block, index, &cell) == ACP_OK; index++) {
        acp_transform transform = placed_at(walk, cell.frame);
        for (uint32_t i = 0; i < cell.draw_count; i++)
            audit_batch(walk, &cell.draws[i], &transform, ACP_INSTANCE_CELL);
        for (uint32_t i = 0; i < cell.placed_count; i++)
            audit_model(walk, &cell.placed[i], ACP_INSTANCE_MODEL);
    }
}

START_TEST(every_batch_is_drawn_once_in_its_place) {
    open_world(_i);
    acp_vector camera = {20, 30, 40};
    audit walk = {.options = {.flags = _i / 2 ? ACP_DRAW_DETAIL : 0, .camera = &camera}};
    uint32_t material_count;
    ck_assert_int_eq(acp_get_materials(baked.pack, &walk.materials, &material_count), ACP_OK);
    ck_assert_int_eq(acp_get_region(baked.pack, &walk.region), ACP_OK);
    ck_assert(walk.region.building_detail.texture_id && walk.region.cell_detail.texture_id);
    walk.list = list_build(baked.pack, world, world_count, &walk.options);
    for (walk.pass = IN_PLACE; walk.pass <= ALPHA_LIST; walk.pass++)
        for (walk.instance = world; walk.instance < world + world_count; walk.instance++)
            audit_landblock(&walk);
    ck_assert(walk.checked == walk.list.draw_count && walk.checked > 100 && walk.list.missing_count == 0);
    list_free(&walk.list);
}
END_TEST

START_TEST(a_full_list_gives_the_size_needed) {
    open_world(0);
    acp_draw_list whole = list_build(baked.pack, world, world_count, NULL);
    const uint32_t capacities[] = {1, whole.draw_count / 2, whole.draw_count - 1};
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        acp_draw_list list = list_create(capacities[i]);
        ck_assert_int_eq(acp_build_draw_list(baked.pack, world, world_count, NULL, &list), ACP_TOO_SMALL);
        ck_assert(list.draw_count == whole.draw_count && list.run_count == 0);
        list_free(&list);
    }
    list_free(&whole);
}
END_TEST

static uint32_t split_world(acp_instance *pieces) {
    uint32_t total = 0;
    for (uint32_t i = 0, count, needed; i < world_count; i++, total += count) {
        REQUIRE(acp_split_instance(baked.pack, &world[i], pieces + total, MOST - total, &count) == ACP_OK);
        REQUIRE(acp_split_instance(baked.pack, &world[i], NULL, 0, &needed) ==
                (count ? ACP_TOO_SMALL : ACP_OK));
        REQUIRE(needed == count);
    }
    return total;
}

START_TEST(pieces_draw_the_same_as_the_whole) {
    static acp_instance pieces[MOST];
    open_world(_i);
    for (uint32_t i = 0; i < world_count; i++) world[i].opacity = i % 3 ? 1 : 0.5f;
    acp_draw_options options = {.flags = ACP_DRAW_DETAIL};
    acp_draw_list whole = list_build(baked.pack, world, world_count, &options);
    acp_draw_list split = list_build(baked.pack, pieces, split_world(pieces), &options);
    ck_assert(split.draw_count == whole.draw_count && split.run_count == whole.run_count);
    ck_assert_mem_eq(split.commands, whole.commands, whole.draw_count * sizeof *whole.commands);
    ck_assert_mem_eq(split.data, whole.data, whole.draw_count * sizeof *whole.data);
    ck_assert_mem_eq(split.runs, whole.runs, whole.run_count * sizeof *whole.runs);
    list_free(&whole);
    list_free(&split);
}
END_TEST

START_TEST(flags_leave_out_objects_and_cells) {
    static acp_instance pieces[MOST];
    open_world(0);
    for (uint32_t i = 0; i < world_count; i++) world[i].flags = (uint32_t)_i;
    uint32_t counts[3] = {0};
    for (uint32_t i = split_world(pieces); i-- > 0;) counts[pieces[i].kind]++;
    ck_assert_uint_eq(counts[ACP_INSTANCE_CELL],
                      _i & ACP_WITHOUT_CELLS ? 0 : acp_count(baked.pack, ACP_KIND_CELL));
    ck_assert_uint_eq(counts[ACP_INSTANCE_MODEL] == 0, _i & ACP_WITHOUT_OBJECTS);
    ck_assert_uint_gt(counts[ACP_INSTANCE_BUILDING], 0);
}
END_TEST

/* A client's own buffers, filled as pieces are first drawn. */
typedef struct uploads {
    buffer vertices, indices;
    acp_geometry_base bases[ACP_KIND_COUNT][MOST];
    bool present[ACP_KIND_COUNT][MOST], refuse;
} uploads;

static uint32_t upload(void *context, acp_kind kind, uint32_t index, const acp_geometry *geometry,
                       acp_geometry_base *base) {
    uploads *own = context;
    if (!own->present[kind][index]) {
        own->present[kind][index] = true;
        own->bases[kind][index] = (acp_geometry_base){(uint32_t)(own->vertices.size / sizeof(acp_vertex)),
                                                      (uint32_t)(own->indices.size / sizeof(uint16_t))};
        buffer_append(&own->vertices, geometry->vertices, geometry->vertex_count * sizeof(acp_vertex));
        buffer_append(&own->indices, geometry->indices, geometry->index_count * sizeof(uint16_t));
    }
    *base = own->bases[kind][index];
    return !own->refuse;
}

static const void *corner_of(const void *vertices, const void *indices, acp_draw_command command,
                             uint32_t corner) {
    return (const acp_vertex *)vertices + command.vertex_offset +
           ((const uint16_t *)indices)[command.first_index + corner];
}

START_TEST(rebased_commands_reach_the_same_vertices) {
    static uploads own;
    open_world(_i);
    const acp_vertex *vertices;
    const uint16_t *indices;
    uint32_t count;
    ck_assert(acp_get_vertices(baked.pack, &vertices, &count) == ACP_OK &&
              acp_get_indices(baked.pack, &indices, &count) == ACP_OK);
    acp_draw_options options = {.rebase = upload, .context = &own};
    acp_draw_list pooled = list_build(baked.pack, world, world_count, NULL);
    acp_draw_list rebased = list_build(baked.pack, world, world_count, &options);
    ck_assert_uint_eq(rebased.draw_count, pooled.draw_count);
    for (uint32_t i = 0; i < pooled.draw_count; i++)
        for (uint32_t corner = 0; corner < pooled.commands[i].index_count; corner++)
            REQUIRE(memcmp(corner_of(vertices, indices, pooled.commands[i], corner),
                           corner_of(own.vertices.bytes, own.indices.bytes, rebased.commands[i], corner),
                           sizeof *vertices) == 0);

    own.refuse = true;
    ck_assert_int_eq(acp_build_draw_list(baked.pack, world, world_count, &options, &rebased), ACP_OK);
    ck_assert(rebased.draw_count == 0 && rebased.missing_count > 0);
    list_free(&pooled);
    list_free(&rebased);
    buffer_free(&own.vertices);
    buffer_free(&own.indices);
}
END_TEST

START_TEST(a_frame_allocates_nothing_warm_or_cold) {
    static acp_instance pieces[MOST];
    static uint64_t scratch[2 * MOST];
    open_world(0);
    acp_draw_list list = list_create(MOST);
    acp_draw_options options = {.flags = ACP_DRAW_DETAIL, .camera = &(acp_vector){0}};
    allocations_start();
    for (int frame = 0; frame < 2; frame++) {
        uint32_t count = split_world(pieces);
        REQUIRE(acp_sort_far_to_near(baked.pack, options.camera, pieces, count, scratch) == ACP_OK);
        REQUIRE(acp_build_draw_list(baked.pack, pieces, count, &options, &list) == ACP_OK && list.run_count);
        acp_region region;
        acp_sky_time when;
        acp_shadow shadow;
        REQUIRE(acp_get_region(baked.pack, &region) == ACP_OK &&
                acp_get_sky_time(&region, frame, &when) == ACP_OK);
        REQUIRE(acp_get_shadow(&region, &when, &shadow) == ACP_OK);
    }
    allocation_totals totals = allocations_stop();
    ck_assert(totals.count == 0 && totals.bytes == 0);
    list_free(&list);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, close_world);
    tcase_add_loop_test(tests, every_batch_is_drawn_once_in_its_place, 0, 4);
    tcase_add_test(tests, a_full_list_gives_the_size_needed);
    tcase_add_loop_test(tests, pieces_draw_the_same_as_the_whole, 0, 2);
    tcase_add_loop_test(tests, flags_leave_out_objects_and_cells, 0, 4);
    tcase_add_loop_test(tests, rebased_commands_reach_the_same_vertices, 0, 2);
    tcase_add_test(tests, a_frame_allocates_nothing_warm_or_cold);
}
