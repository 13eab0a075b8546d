/* What portals and doorways must do to the pixels, on seeded worlds of rooms. */
#include "format/ids.h"
#include "loader/math/vectors.h"
#include "tests/support/vectors.h"
#include "tests/viewer/cell_stage.h"
#include "viewer/map.h"
#include "viewer/vectors.h"

#include <string.h>

enum { SHOTS = 24, MAGENTA = 0xFF00FF, PIXEL_COUNT = BOARD_PIXELS * BOARD_PIXELS };

#define EPSILON 0.0002f

static uint32_t color_number(const stage *board, int i) {
    return color_at(board, i / BOARD_PIXELS, i % BOARD_PIXELS);
}

static int count_color(const stage *board, uint32_t color) {
    int count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) count += color_number(board, i) == (color & 0xFFFFFF);
    return count;
}

/* In pixels, from a line of sight to the nearest of a room's twelve edges. */
static float distance_to_edges(const world_room *room, acp_vector eye, acp_vector sight, float pixel_size) {
    acp_vector corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = minus(
            frame_apply(&room->frame, (acp_vector){i & 1 ? 5.0f : -5, i & 2 ? 5.0f : -5, i & 4 ? 4.0f : 0}),
            eye);
    float nearest = INFINITY;
    for (int i = 0; i < 8; i++)
        for (int axis = 1; axis < 8; axis *= 2)
            nearest = fminf(nearest, fabsf(dot_of(unit(cross(corners[i], corners[i ^ axis])), sight)));
    return nearest / pixel_size;
}

/* Walls have no thickness, so on an edge of a room the next room is exactly as near, and the rasteriser's
 * rounding of corners to 1/256 of a pixel decides which shows. Only a pixel whose middle is within one such
 * step of an edge of the room that it shows may differ. This makes those equal. */
static void excuse_ties(const cell_stage *scene, stage *culled, shot camera) {
    const stage *whole = scene->board;
    float pixel_size = 2 * tanf(glm_rad(whole->request.camera.field_of_view) / 2) / BOARD_PIXELS;
    acp_vector forward = unit(minus(camera.target, camera.eye)), right = unit(cross(forward, UP));
    for (int i = 0; i < PIXEL_COUNT; i++) {
        if (color_number(whole, i) == color_number(culled, i)) continue;
        int row = i / BOARD_PIXELS, column = i % BOARD_PIXELS;
        acp_vector sight = moved(forward, right, pixel_size * ((float)column - (BOARD_PIXELS - 1) / 2.0f));
        sight = moved(sight, cross(forward, right), pixel_size * ((float)row - (BOARD_PIXELS - 1) / 2.0f));
        acp_vector far = moved(camera.eye, sight, 100);
        acp_hit hit;
        ck_assert_int_eq(
            acp_cast_ray(whole->state->world, camera.cell_id, &camera.eye, &far, ACP_HIT_ANYTHING, &hit),
            ACP_OK);
        for (const world_room *room = scene->world.rooms; room < scene->world.rooms + scene->world.room_count;
             room++) {
            if (hit.kind == ACP_HIT_ROOM && room->id == hit.id &&
                distance_to_edges(room, camera.eye, sight, pixel_size) <= 1.0f / 256)
                memcpy(culled->pixels[row][column], whole->pixels[row][column], sizeof **whole->pixels);
        }
    }
}

START_TEST(what_is_culled_from_a_dungeon_changes_no_pixel) {
    cell_stage scene = open_cell_stage(create_stage(), (cell_world_def){(uint64_t)_i, .is_turned = _i & 1});
    random_stream random = {(uint64_t)_i};
    uint32_t culled_count = 0;
    for (int i = 0; i < SHOTS; i++) {
        shot camera = random_shot(&random, &scene.world);
        scene.board->request.view_flags = 0;
        draw_shot(scene.board, camera);
        stage culled = *scene.board;
        scene.board->request.view_flags = ACP_VIEW_UNCULLED;
        draw_shot(scene.board, camera);
        excuse_ties(&scene, &culled, camera);
        expect_same_pixels(&culled, scene.board, camera);
        culled_count += scene.board->frame.cell_count - culled.frame.cell_count;
    }
    ck_assert_uint_gt(culled_count, SHOTS);
    destroy_stage(scene.board);
}
END_TEST

START_TEST(a_cell_that_overlaps_but_is_not_reached_changes_no_pixel) {
    cell_world_def def = {(uint64_t)_i, .is_turned = _i & 1, .is_unlit = true};
    cell_stage plain = open_cell_stage(create_stage(), def);
    def.has_overlap = true;
    cell_stage doubled = open_cell_stage(create_stage(), def);
    random_stream random = {(uint64_t)_i};
    const world_room *first = plain.world.rooms;
    for (int i = 0; i < SHOTS; i++) {
        shot camera = random_shot(&random, &plain.world);
        if (i % 2)
            camera = (shot){first->id, random_point_in(&random, first), random_point_in(&random, first)};
        draw_shot(plain.board, camera);
        draw_shot(doubled.board, camera);
        expect_same_pixels(plain.board, doubled.board, camera);
    }
    destroy_stage(doubled.board);
    destroy_stage(plain.board);
}
END_TEST

/* Among buildings the camera looks down, since the sky has the clear colour by right. */
static void step_through(stage *board, const world_door *door, float tilt) {
    static const float offsets[] = {-0.1f, -0.002f, -0.001f, 0, 0.0001f, 0.001f, 0.002f, 0.1f};
    for (size_t i = 0; i < 2 * COUNT_OF(offsets); i++) {
        float offset = offsets[i / 2];
        bool is_through = is_outdoors(door->other_id) ? offset > EPSILON : offset > 0;
        acp_vector eye = moved(door->center, door->outward, offset);
        draw_from(board, is_through ? door->other_id : door->cell_id, eye,
                  moved(moved(eye, door->outward, i % 2 ? 1 : -1), UP, tilt));
        int holes = count_color(board, MAGENTA);
        ck_assert_msg(holes == 0, "%d pixels, %g m from 0x%08X towards 0x%08X, looking %s", holes, offset,
                      door->cell_id, door->other_id, i % 2 ? "on" : "back");
    }
}

START_TEST(stepping_through_a_door_never_shows_the_clear_colour) {
    bool has_buildings = _i & 2;
    cell_stage scene =
        open_cell_stage(create_stage(), (cell_world_def){(uint64_t)_i, has_buildings, .is_turned = _i & 1});
    scene.board->adjust = light_evenly;
    int doorways = 0, inner_doors = 0;
    for (const world_door *door = scene.world.doors; door < scene.world.doors + scene.world.door_count;
         door++) {
        int *count = is_outdoors(door->other_id) ? &doorways : &inner_doors;
        if (landblock_of(door->cell_id) == landblock_of(door->other_id) && (*count)++ < 4)
            step_through(scene.board, door, has_buildings ? -1 : 0);
    }
    ck_assert(inner_doors > 0 && (doorways > 0) == has_buildings);
    destroy_stage(scene.board);
}
END_TEST

/* ---- Ground, weather and outdoor things against rooms ---- */

static bool is_a_room(const cell_world *world, uint32_t color) {
    for (uint32_t i = 0; i < world->room_count; i++)
        if ((world->rooms[i].color & 0xFFFFFF) == color) return true;
    return false;
}

/* The rain is a sheet of glass a metre below the camera, which covers all that is below the horizon. */
static stage *create_rainy_stage(void) {
    enum { FOLLOWS_HEIGHT = 8 };
    stage *board = create_stage();
    board->serial = 0xE000;
    uint32_t water =
        add_textured_surface(board->world, new_id(board, TYPE_MATERIAL), ACP_SURFACE_ALPHA, 0x80123456);
    acp_sky_object rain = {.model_id =
                               stage_mesh(board, &(sheet){water, -500, -500, -1, 1000, .height = 1000}),
                           .properties = ACP_SKY_AFTER_SCENE | ACP_SKY_WEATHER | FOLLOWS_HEIGHT};
    keyframe_def day = {.light = {.fog_start = 1000, .fog_end = 2000}};
    dat_add_region(board->world, &(region_def){.day_groups = LIST(day_group_def, {.objects = {&rain, 1},
                                                                                  .keyframes = {&day, 1}})});
    return board;
}

START_TEST(neither_ground_nor_rain_gets_into_a_room) {
    cell_world_def def = {(uint64_t)_i / 2, .has_buildings = true, .has_low_ground = true,
                          .is_turned = _i & 2};
    cell_stage plain = open_cell_stage(create_stage(), def);
    bool rains = _i & 1;
    def.has_low_ground = rains;
    cell_stage changed = open_cell_stage(rains ? create_rainy_stage() : create_stage(), def);
    plain.board->adjust = changed.board->adjust = light_evenly;
    random_stream random = {(uint64_t)_i};
    int room_pixels[2] = {0}, other_changes = 0; /* seen from indoors, and from outdoors */
    for (int i = 0; i < 2 * SHOTS; i++) {
        shot camera = random_shot(&random, &plain.world);
        camera.target.z -= 1;
        draw_shot(plain.board, camera);
        draw_shot(changed.board, camera);
        for (int pixel = 0; pixel < PIXEL_COUNT; pixel++) {
            uint32_t before = color_number(plain.board, pixel), after = color_number(changed.board, pixel);
            bool shows_room = is_a_room(&plain.world, before);
            if (shows_room && before != after)
                ck_abort_msg("shot %d from 0x%08X, pixel %d: %06X became %06X", i, camera.cell_id, pixel,
                             before, after);
            room_pixels[is_outdoors(camera.cell_id)] += shows_room;
            other_changes += before != after;
        }
    }
    ck_assert(room_pixels[0] > PIXEL_COUNT && room_pixels[1] > PIXEL_COUNT && other_changes > 1000);
    destroy_stage(changed.board);
    destroy_stage(plain.board);
}
END_TEST

START_TEST(a_tree_before_a_doorway_hides_it) {
    const uint32_t green = 0xFF01FE02;
    stage *board = create_stage();
    board->serial = 0xE000;
    acp_actor tree = {0};
    acp_init_instance(
        &tree.instance, ACP_INSTANCE_MODEL,
        stage_mesh(board, &(sheet){stage_glowing_surface(board, green), -1, -1, 0, 2, 2, .two_sided = true}));
    cell_stage scene =
        open_cell_stage(board, (cell_world_def){(uint64_t)_i, .has_buildings = true, .is_turned = _i & 2});
    const world_door *door = scene.world.doors;
    while (!is_outdoors(door->other_id)) door++;
    acp_vector out = door->outward, place = moved(door->center, out, 0.5f);
    tree.instance.transform =
        (acp_transform){{{out.y, 0, out.x, place.x}, {-out.x, 0, out.y, place.y}, {0, 1, 0, place.z}}};

    board->adjust = light_evenly;
    draw_from(board, door->other_id, moved(door->center, out, 1.5f), door->center);
    int room_pixels = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) room_pixels += is_a_room(&scene.world, color_number(board, i));
    ck_assert_int_gt(room_pixels, PIXEL_COUNT / 2);
    draw_actors(board, ACP_KIND_LANDBLOCK, door->other_id, &tree, 1);
    ck_assert_int_eq(count_color(board, green), PIXEL_COUNT);
    destroy_stage(board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_is_culled_from_a_dungeon_changes_no_pixel, 0, 6);
    tcase_add_loop_test(tests, a_cell_that_overlaps_but_is_not_reached_changes_no_pixel, 0, 2);
    tcase_add_loop_test(tests, stepping_through_a_door_never_shows_the_clear_colour, 0, 4);
    tcase_add_loop_test(tests, neither_ground_nor_rain_gets_into_a_room, 0, 4);
    tcase_add_loop_test(tests, a_tree_before_a_doorway_hides_it, 0, 4);
}
