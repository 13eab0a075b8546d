#include "tests/support/allocations.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

enum { FIRST_CELL = 0x01020100, CELL_COUNT = 24, ROOM = 0x0D000001, SURFACE = 0x08000001 };

static dat_writer *world_with_room(room_def room) {
    dat_writer *world = test_world_create();
    add_textured_surface(world, SURFACE, 0, 0);
    dat_add_environment(world, ROOM, &(environment_def){{&room, 1}});
    return world;
}

static bool contains(const acp_pack *pack, uint32_t id, acp_vector point) {
    uint32_t inside = 2;
    REQUIRE(acp_cell_contains(pack, id, &point, &inside) == ACP_OK && inside < 2);
    return inside;
}

/* From the box's corners in the landblock, with no tree and no inverse. */
static bool box_contains(const acp_frame *frame, acp_vector point) {
    const acp_vector low = {-5, -5, 0}, ends[] = {{5, -5, 0}, {-5, 5, 0}, {-5, -5, 4}};
    acp_vector corner = frame_apply(frame, low);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        acp_vector end = frame_apply(frame, ends[i]);
        acp_vector edge = {end.x - corner.x, end.y - corner.y, end.z - corner.z};
        float along = vector_dot(edge, point);
        if (along < vector_dot(edge, corner) || along > vector_dot(edge, end)) return false;
    }
    return true;
}

START_TEST(a_point_is_in_the_first_box_around_it) {
    dat_writer *world = world_with_room(box_room_def());
    random_stream random = {5};
    acp_frame frames[CELL_COUNT];
    for (uint32_t i = 0; i < CELL_COUNT; i++) {
        frames[i] = random_frame(&random, 12);
        dat_add_env_cell(world, FIRST_CELL + 3 * i,
                         &(env_cell_def){ROOM, .surface_ids = LIST(uint32_t, SURFACE), .frame = frames[i]});
    }
    test_pack baked = test_world_finish(world);
    acp_landblock block;
    ck_assert_int_eq(acp_find_landblock(baked.pack, FIRST_CELL, &block), ACP_OK);

    uint32_t held = 0;
    allocations_start();
    for (int sample = 0; sample < 1000; sample++) {
        acp_vector point = random_point(&random, 14);
        uint32_t first = 0;
        for (uint32_t i = CELL_COUNT; i-- > 0;) {
            bool inside = box_contains(&frames[i], point);
            REQUIRE(contains(baked.pack, FIRST_CELL + 3 * i, point) == inside);
            if (inside) first = FIRST_CELL + 3 * i;
        }
        acp_cell cell;
        REQUIRE(acp_find_containing_cell(baked.pack, &block, &point, &cell) ==
                (first ? ACP_OK : ACP_NOT_FOUND));
        REQUIRE(!first || cell.id == first);
        held += first != 0;
    }
    REQUIRE(allocations_stop().count == 0);
    ck_assert(held > 100 && held < 900);
    test_pack_close(&baked);
}
END_TEST

START_TEST(only_positive_children_count_and_a_hair_outside_is_inside) {
    room_def room = box_room_def();
    const node_def tree[] = {{"BPIN", .plane = {{1, 0, 0}, 0}},
                             {"BpIN", .plane = {{0, 1, 0}, 0}},
                             {"BPOL", .plane = {{0, 0, 1}, -9}},
                             {"BPOL", .plane = {{0, 0, -1}, -9}}};
    room.cell_tree = (tree_def)ALL_OF(tree);
    dat_writer *world = world_with_room(room);
    add_cell(world, FIRST_CELL, ROOM, SURFACE, (acp_vector){0});
    test_pack baked = test_world_finish(world);
    ck_assert(contains(baked.pack, FIRST_CELL, (acp_vector){-0.0002f, -0.0002f, 0}));
    ck_assert(contains(baked.pack, FIRST_CELL, (acp_vector){100, 100, 0}));
    ck_assert(!contains(baked.pack, FIRST_CELL, (acp_vector){-0.00021f, 1, 0}));
    ck_assert(!contains(baked.pack, FIRST_CELL, (acp_vector){1, -0.00021f, 0}));
    ck_assert(!contains(baked.pack, FIRST_CELL, (acp_vector){NAN, 1, 0}));
    ck_assert_int_eq(acp_cell_contains(baked.pack, FIRST_CELL + 1, &(acp_vector){0}, &(uint32_t){0}),
                     ACP_NOT_FOUND);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_stretched_frame_holds_what_it_draws) {
    dat_writer *world = world_with_room(box_room_def());
    acp_frame frame = {{1, 2, 3}, {1, 0, 0, 1}};
    dat_add_env_cell(world, FIRST_CELL,
                     &(env_cell_def){ROOM, .surface_ids = LIST(uint32_t, SURFACE), .frame = frame});
    test_pack baked = test_world_finish(world);
    ck_assert(contains(baked.pack, FIRST_CELL, frame_apply(&frame, (acp_vector){4.9f, 4.9f, 1})));
    ck_assert(!contains(baked.pack, FIRST_CELL, frame_apply(&frame, (acp_vector){5.1f, 0, 1})));
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_point_is_in_the_first_box_around_it);
    tcase_add_test(tests, only_positive_children_count_and_a_hair_outside_is_inside);
    tcase_add_test(tests, a_stretched_frame_holds_what_it_draws);
}
