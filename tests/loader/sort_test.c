#include "tests/support/draw_lists.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

enum { MESH = 0x01000001, SETUP = 0x02000001, CELL = 0x01020100, MOST = 1000 };

static const struct {
    uint32_t kind, id;
    acp_vector center;
} things[] = {
    {ACP_INSTANCE_MODEL, MESH, {30, 0, 0}},      {ACP_INSTANCE_BUILDING, SETUP, {0, -20, 0}},
    {ACP_INSTANCE_CELL, CELL, {10, 10, 42}},     {ACP_INSTANCE_LANDBLOCK, CELL, {10, 10, 42}},
    {ACP_INSTANCE_MODEL, 0x0100FFFF, {0, 0, 0}},
};

static test_pack bake_things(void) {
    dat_writer *world = test_world_create();
    uint32_t surface_id = add_textured_surface(world, 0x08000001, 0, 0);
    gfx_obj_def mesh = quad_def(&surface_id);
    mesh.sort_center = things[0].center;
    dat_add_gfx_obj(world, MESH, &mesh);
    dat_add_setup(world, SETUP,
                  &(setup_def){LIST(uint32_t, MESH), .traits.sorting_sphere.center = things[1].center});
    add_cell(world, CELL, add_box_room(world, 0x0D000001), surface_id, (acp_vector){10, 10, 40});
    return test_world_finish(world);
}

static const uint32_t counts[] = {0, 1, 2, 3, 50, MOST};

START_TEST(instances_go_far_to_near_and_ties_keep_their_order) {
    static acp_instance before[MOST], sorted[MOST];
    static uint64_t scratch[2 * MOST];
    static float distances[MOST];
    test_pack baked = bake_things();
    random_stream random = {(uint64_t)_i};
    const acp_vector camera = {5, -6, 7};
    uint32_t count = counts[_i];
    for (uint32_t i = 0; i < count; i++) {
        random_stream place = {random_below(&random, count / 2 + 2)}; /* so that places repeat */
        uint32_t thing = random_below(&place, COUNT_OF(things));
        acp_frame frame = random_frame(&place, 60);
        before[i] = instance_of(things[thing].kind, things[thing].id);
        before[i].transform = transform_from_frame(&frame);
        before[i].user_data = i;
        sorted[i] = before[i];
        distances[i] = squared_distance(transform_point(&before[i].transform, things[thing].center), camera);
    }

    ck_assert_int_eq(acp_sort_far_to_near(baked.pack, &camera, sorted, count, scratch), ACP_OK);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = 0;
        for (uint32_t other = 0; other < count; other++)
            rank += distances[other] > distances[i] || (distances[other] == distances[i] && other < i);
        REQUIRE(sorted[rank].user_data == i && sorted[rank].id == before[i].id);
        REQUIRE(sorted[rank].transform.rows[2][3] == before[i].transform.rows[2][3]);
    }
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, instances_go_far_to_near_and_ties_keep_their_order, 0, COUNT_OF(counts));
}
