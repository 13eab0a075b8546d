/* Flying and walking in the sample world, without a window. */
#include "tests/support/random.h"
#include "tests/viewer/stage.h"
#include "viewer/vectors.h"
#include "viewer/window/traveller.h"

#define OUTDOORS 0xA9B4FFFFu
#define ROOM 0xA9B40100u
#define CELLAR 0xA9B40101u
#define HALL 0x01900102u
#define OAK 0x02000002u
#define FIR 0x02000003u
#define TRUNK_RADIUS 0.4f

/* A camera's near plane cuts into what is nearer than this. */
#define LEAST_CLEARANCE 0.15f

enum { NORTH = 0, EAST = 90, SOUTH = 180, WEST = 270 };

static acp_pack *pack;
static acp_world *world;

static void open_sample(void) {
    pack = acp_open(bake_sample_world().text, NULL);
    world = acp_create_world(pack, &(acp_world_options){.struct_size = sizeof(acp_world_options)}, NULL);
    ck_assert_ptr_nonnull(world);
}

static void close_sample(void) {
    acp_destroy_world(world);
    acp_close(pack);
}

static traveller start_at(position eye, bool walks) {
    traveller body = new_traveller(pack, world);
    body.eye = eye;
    body.walks = walks;
    return body;
}

/* `rate` is in frames a second. */
static void go(traveller *body, float heading, float seconds, int rate) {
    body->heading = heading;
    for (int i = 0; i < (int)(seconds * (float)rate); i++)
        travel(body, (steering){.forward = 1}, 1 / (float)rate);
}

static const int rates[] = {5, 60, 500};

START_TEST(a_walker_falls_to_the_ground_and_stops_at_a_wall) {
    traveller body = start_at((position){OUTDOORS, {90, 108, 6}}, true);
    for (int i = 0; i < 2 * rates[_i]; i++) travel(&body, (steering){0}, 1 / (float)rates[_i]);
    ck_assert_float_eq_tol(body.eye.point.z, EYE_METRES, 0.01f);
    go(&body, WEST, 3, rates[_i]);
    ck_assert_uint_eq(body.eye.cell_id, OUTDOORS);
    ck_assert(body.eye.point.x > 88 && body.eye.point.x < 89);
    go(&body, WEST + 20, 0.4f, rates[_i]);
    ck_assert(body.eye.point.x > 88 && body.eye.point.y > 108.3f);
}
END_TEST

START_TEST(a_walker_who_grazes_a_wall_keeps_clear_of_it) {
    traveller body = start_at((position){OUTDOORS, {90, 106, EYE_METRES}}, true);
    acp_hit wall =
        cast_ray(&body, body.eye, direction_of(WEST, 0), 9, ACP_HIT_BUILDING | ACP_HIT_BY_COLLISION);
    ck_assert_uint_eq(wall.kind, ACP_HIT_BUILDING);
    body.eye.point.x = wall.point.x + 0.3f;
    go(&body, NORTH - 5, 1, rates[_i]);
    ck_assert_float_gt(body.eye.point.y, 109);
    ck_assert_float_gt(body.eye.point.x - wall.point.x, LEAST_CLEARANCE);
}
END_TEST

/* From 2 m south of the trunk and a little to its side. Returns the least gap between the eye and the bark.
 */
static float walk_at_tree(const acp_scenery_object *tree, float aside, int rate) {
    acp_vector foot = transformed(&tree->transform, (acp_vector){0});
    traveller body = start_at((position){0}, true);
    land_at(&body, (position){OUTDOORS, {foot.x + aside, foot.y - 2, 0}});
    float nearest = INFINITY;
    for (int i = 0; i < rate; i++) {
        travel(&body, (steering){.forward = 1}, 1 / (float)rate);
        nearest = fminf(nearest, hypotf(body.eye.point.x - foot.x, body.eye.point.y - foot.y));
    }
    if (aside == 0) ck_assert_float_lt(body.eye.point.y, foot.y);
    if (aside >= TRUNK_RADIUS * tree->scale) ck_assert_float_gt(body.eye.point.y, foot.y);
    return nearest - TRUNK_RADIUS * tree->scale;
}

START_TEST(a_walker_stops_at_a_tree_or_slides_round_it) {
    acp_landblock landblock;
    acp_scenery_object objects[512];
    uint32_t count, tried = 0;
    ck_assert_int_eq(acp_find_landblock(pack, OUTDOORS, &landblock), ACP_OK);
    ck_assert_int_eq(acp_list_scenery(pack, &landblock, objects, COUNT_OF(objects), &count), ACP_OK);
    for (const acp_scenery_object *tree = objects; tree < objects + count && tried < 4; tree++) {
        acp_vector foot = transformed(&tree->transform, (acp_vector){0});
        if ((tree->model_id != OAK && tree->model_id != FIR) ||
            fmaxf(fabsf(foot.x - 96), fabsf(foot.y - 96)) > 93)
            continue;
        for (int step = 0; step <= 4; step++) {
            float aside = TRUNK_RADIUS * tree->scale * (float)step / 4,
                  gap = walk_at_tree(tree, aside, rates[_i]);
            ck_assert_msg(gap > LEAST_CLEARANCE && gap < 1,
                          "%g m from the tree at %g, %g, starting %g m aside", gap, foot.x, foot.y, aside);
        }
        tried++;
    }
    ck_assert_uint_eq(tried, 4);
}
END_TEST

START_TEST(a_walker_takes_the_stairs_down_and_up) {
    traveller body = start_at((position){ROOM, {87.2f, 105.85f, 1.8f}}, true);
    go(&body, WEST, 3, rates[_i]);
    ck_assert_uint_eq(body.eye.cell_id, CELLAR);
    ck_assert_float_lt(body.eye.point.z, 0);
    go(&body, EAST, 3, rates[_i]);
    ck_assert_uint_eq(body.eye.cell_id, ROOM);
    ck_assert_float_gt(body.eye.point.z, EYE_METRES);
}
END_TEST

START_TEST(a_walker_never_leaves_a_dungeon) {
    traveller body = start_at((position){HALL, {0, 14, EYE_METRES}}, true);
    random_stream random = {(uint64_t)_i};
    uint32_t visited = 0;
    for (int leg = 0; leg < 400; leg++) {
        go(&body, random_between(&random, 0, 360), 2, 5 + 10 * _i);
        uint32_t inside;
        ck_assert_int_eq(acp_cell_contains(pack, body.eye.cell_id, &body.eye.point, &inside), ACP_OK);
        ck_assert_msg(inside, "leg %d ends at %g, %g", leg, body.eye.point.x, body.eye.point.y);
        visited |= 1u << (body.eye.cell_id & 7);
    }
    ck_assert_int_ge(__builtin_popcount(visited), 3);
}
END_TEST

START_TEST(a_flyer_knows_its_cell_beyond_a_wall) {
    traveller body = start_at((position){OUTDOORS, {94, 108, 1.5f}}, false);
    go(&body, WEST, 0.5f, 60);
    ck_assert_uint_eq(body.eye.cell_id, ROOM);
    go(&body, EAST, 9, 60);
    ck_assert_uint_eq(body.eye.cell_id, 0xAAB4FFFF);

    body = start_at((position){HALL, {0, 25, 2}}, false);
    go(&body, NORTH, 0.5f, 60);
    ck_assert(body.is_in_rock && body.eye.cell_id == HALL);
    go(&body, SOUTH, 0.5f, 60);
    ck_assert(!body.is_in_rock && body.eye.cell_id == HALL);
}
END_TEST

START_TEST(a_jump_into_a_building_ends_in_its_room) {
    traveller body = new_traveller(pack, world);
    land_at(&body, (position){OUTDOORS, {84, 108, 0}});
    ck_assert_uint_eq(body.eye.cell_id, ROOM);
    land_at(&body, (position){OUTDOORS, {94, 108, 0}});
    ck_assert_uint_eq(body.eye.cell_id, OUTDOORS);
}
END_TEST

START_TEST(a_flyer_stops_at_the_edge_of_the_world_and_comes_back) {
    traveller body = start_at((position){0x00FFFFFF, {5, 190, 50}}, false);
    go(&body, WEST + 45, 2, 60);
    ck_assert_uint_eq(body.eye.cell_id, 0x00FFFFFF);
    go(&body, EAST, 11, 60);
    ck_assert_uint_eq(body.eye.cell_id, 0x01FFFFFF);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, open_sample, close_sample);
    tcase_add_loop_test(tests, a_walker_falls_to_the_ground_and_stops_at_a_wall, 0, 3);
    tcase_add_loop_test(tests, a_walker_who_grazes_a_wall_keeps_clear_of_it, 0, 3);
    tcase_add_loop_test(tests, a_walker_stops_at_a_tree_or_slides_round_it, 0, 3);
    tcase_add_loop_test(tests, a_walker_takes_the_stairs_down_and_up, 0, 3);
    tcase_add_loop_test(tests, a_walker_never_leaves_a_dungeon, 0, 3);
    tcase_add_test(tests, a_flyer_knows_its_cell_beyond_a_wall);
    tcase_add_test(tests, a_jump_into_a_building_ends_in_its_room);
    tcase_add_test(tests, a_flyer_stops_at_the_edge_of_the_world_and_comes_back);
}
