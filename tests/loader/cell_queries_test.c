/* Rays and moving points, against brute force. */
#include "format/ids.h"
#include "loader/cells/queries.h"
#include "loader/cells/space.h"
#include "tests/support/allocations.h"
#include "tests/support/cell_scene.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

static acp_hit cast(const cell_scene *scene, uint32_t cell_id, acp_vector from, acp_vector to,
                    uint32_t kinds) {
    acp_hit hit;
    REQUIRE(interiors_cast_ray(scene->cells, cell_id, &from, &to, kinds, &hit) == ACP_OK);
    return hit;
}

static acp_place follow(const cell_scene *scene, acp_place start, acp_vector step) {
    acp_vector to = plus(start.position, step);
    acp_place end;
    REQUIRE(interiors_follow_point(scene->cells, start.cell_id, &start.position, &to, &end) == ACP_OK);
    return end;
}

static bool is_outdoors(uint32_t id) {
    return number_of(id) == NUMBER_LANDBLOCK;
}

static uint32_t expect_same_hit(const cell_scene *scene, traced_ray ray) {
    static const uint32_t kinds[] = {[MET_GROUND] = ACP_HIT_GROUND,
                                     [MET_BUILDING] = ACP_HIT_BUILDING,
                                     [MET_OBJECT] = ACP_HIT_OBJECT,
                                     [MET_ROOM] = ACP_HIT_ROOM,
                                     [MET_CLOSED_PORTAL] = ACP_HIT_ROOM};
    ray.flags = TRACE_ANY_CELL;
    trace wanted = trace_ray(scene->tracer, &ray);
    acp_hit hit = cast(scene, ray.cell_id ? ray.cell_id : CELL_WORLD_HOME, ray.origin,
                       plus(ray.origin, times(ray.direction, 1000)), ACP_HIT_ANYTHING);
    if (wanted.grazes) return ACP_HIT_NOTHING;
    REQUIRE(wanted.last_cell_id ? hit.cell_id == wanted.last_cell_id : is_outdoors(hit.cell_id));
    if (isinf(wanted.distance)) {
        REQUIRE(hit.kind == ACP_HIT_NOTHING && fabsf(hit.distance - 1000) < 0.01f);
        return hit.kind;
    }
    /* It ended beside the overlap of two polygons, which the query counts as the room. */
    REQUIRE(hit.kind == (wanted.kind == MET_NOTHING ? ACP_HIT_ROOM : kinds[wanted.kind]));
    REQUIRE(fabs(hit.distance - wanted.distance) < 0.01);
    EXPECT_NEAR(hit.point, plus(ray.origin, times(ray.direction, (float)wanted.distance)), 0.01f);
    if (wanted.kind != MET_NOTHING) {
        REQUIRE(hit.id == wanted.id);
        EXPECT_NEAR(hit.normal, wanted.normal, 0.002f);
    }
    return hit.kind;
}

START_TEST(a_ray_hits_what_brute_force_hits) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    uint32_t kinds = 0;
    for (int i = 0; i < 3000; i++) {
        portal_camera camera = random_cell_camera(&scene);
        acp_vector place = random_point(&scene.random, 1);
        kinds |= expect_same_hit(&scene, ray_through(&camera, place.x, place.y / 3));
    }
    ck_assert_uint_eq(kinds, scene.has_buildings ? ACP_HIT_ANYTHING & ~ACP_HIT_SCENERY
                                                 : ACP_HIT_ROOM | ACP_HIT_OBJECT);
    cell_scene_close(&scene);
}
END_TEST

/* In these worlds the rooms collide as they are drawn, and their objects not at all. */
START_TEST(a_ray_can_meet_collision_polygons_instead) {
    dat_writer *writer = test_world_create();
    cell_world_def def = varied_cell_world(10);
    cell_world world = add_random_cells(writer, &def);
    acp_placed floor = {add_quad_mesh(writer, 0x01000F00, add_color_surface(writer, 0x08000F00, 0xFFFFFFFF)),
                        .frame.origin = {7, 8, 9}};
    dat_add_land_block_info(writer, 0x2030FFFE, &(land_block_info_def){.placed = {&floor, 1}});
    cell_scene scene = cell_scene_finish(writer, def, &world);
    const uint32_t solid = ACP_HIT_ANYTHING | ACP_HIT_BY_COLLISION;
    for (int i = 0; i < 1000; i++) {
        portal_camera camera = random_cell_camera(&scene);
        acp_vector to = plus(camera.eye, times(camera.forward, 100));
        acp_hit hit = cast(&scene, camera.cell_id, camera.eye, to, solid);
        REQUIRE(hit.kind == ACP_HIT_ROOM);
        EXPECT_NEAR(hit.point, cast(&scene, camera.cell_id, camera.eye, to, ACP_HIT_ROOM).point, 0.001f);
    }
    acp_hit hit =
        cast(&scene, CELL_WORLD_HOME, (acp_vector){7.5f, 8.25f, 12}, (acp_vector){7.5f, 8.25f, 0}, solid);
    ck_assert(hit.kind == ACP_HIT_OBJECT && hit.id == floor.model_id && hit.distance == 3 &&
              hit.normal.z == 1);
    cell_scene_close(&scene);
}
END_TEST

static const acp_cylinder trunk = {{0.5f, 0, -1}, 1.5f, 3};
static const acp_sphere boulder = {{0, 0.5f, 0}, 2};

/* Below 0 inside the one or the other. */
static float clearance(bool is_trunk, const acp_frame *frame, acp_vector point) {
    acp_quaternion turn = frame->rotation;
    acp_vector local =
        frame_apply(&(acp_frame){.rotation = {-turn.w, turn.x, turn.y, turn.z}}, minus(point, frame->origin));
    if (!is_trunk) return sqrtf(squared_distance(local, boulder.center)) - boulder.radius;
    local = minus(local, trunk.origin);
    return fmaxf(hypotf(local.x, local.y) - trunk.radius, fmaxf(-local.z, local.z - trunk.height));
}

/* A setup with a cylinder and a sphere, with a sphere alone, and with both and a part that has polygons: each
 * outdoors, and then in a room. Its part is far smaller than either. */
START_TEST(a_setup_collides_by_polygons_or_else_cylinders_or_else_spheres) {
    enum { PART = 0x01000001, TREE = 0x02000001, ROOM = 0x20300100 };
    bool is_trunk = _i % 3 != 1, has_polygons = _i % 3 == 2, is_indoors = _i >= 3;
    random_stream random = {(uint64_t)_i};
    dat_writer *writer = test_world_create();
    uint32_t surface = add_color_surface(writer, 0x08000001, 0xFFFFFFFF);
    gfx_obj_def part = quad_def(&surface);
    part.physics_polygons.count = has_polygons;
    dat_add_gfx_obj(writer, PART, &part);
    dat_add_setup(
        writer, TREE,
        &(setup_def){LIST(uint32_t, PART), .cylinders = {&trunk, is_trunk}, .spheres = {&boulder, 1}});
    acp_placed placed = {TREE, random_frame(&random, 1)};
    placed.frame.origin = (acp_vector){20, 20, 2};
    if (is_indoors)
        dat_add_env_cell(writer, ROOM,
                         &(env_cell_def){add_box_room(writer, 0x0D000001),
                                         0,
                                         {&surface, 1},
                                         .frame.origin = {20, 20, 0},
                                         .placed = {&placed, 1}});
    else
        dat_add_land_block_info(writer, 0x2030FFFE, &(land_block_info_def){.placed = {&placed, 1}});
    cell_scene scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});

    const acp_frame *frame = &placed.frame;
    uint32_t start = is_indoors ? ROOM : CELL_WORLD_HOME, hit_count = 0;
    for (int i = 0; i < 500; i++) {
        acp_vector from = plus(frame->origin, random_point(&random, 3)),
                   to = plus(frame->origin, random_point(&random, 3));
        acp_hit hit = cast(&scene, start, from, to, ACP_HIT_OBJECT | ACP_HIT_BY_COLLISION);
        hit_count += hit.kind != ACP_HIT_NOTHING;
        if (has_polygons) {
            EXPECT_NEAR(hit.point, cast(&scene, start, from, to, ACP_HIT_OBJECT).point, 0.001f);
        } else if (clearance(is_trunk, frame, from) < 0) {
            REQUIRE(hit.kind == ACP_HIT_NOTHING);
        } else {
            for (int step = 0; step <= 100; step++)
                REQUIRE(clearance(is_trunk, frame,
                                  plus(from, times(minus(hit.point, from), (float)step / 100))) > -0.001f);
            if (!hit.kind) continue;
            REQUIRE(hit.id == TREE && fabsf(clearance(is_trunk, frame, hit.point)) < 0.001f);
            REQUIRE(fabsf(clearance(is_trunk, frame, plus(hit.point, hit.normal)) - 1) < 0.001f);
        }
    }
    ck_assert_uint_gt(hit_count, has_polygons ? 0 : 100);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_ray_finds_rough_ground_in_any_landblock) {
    dat_writer *writer = test_world_create();
    random_stream random = {(uint64_t)_i};
    for (uint32_t i = 0; i < COUNT_OF(cell_scene_landblocks); i++) {
        land_block_def land = {0};
        for (int j = 0; j < ACP_TERRAIN_VERTICES; j++)
            land.terrain.heights[j] = (uint8_t)random_below(&random, 20);
        dat_add_land_block(writer, cell_scene_landblocks[i], &land);
    }
    cell_scene scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});
    uint32_t hits = 0;
    for (int i = 0; i < 2000; i++) {
        acp_vector from = plus(random_point(&random, 200), (acp_vector){192, 96, 0}),
                   direction = random_point(&random, 1);
        from.z = random_between(&random, 0, 60);
        direction = i % 8 ? (acp_vector){direction.x, i % 8 == 1 ? 0 : direction.y, direction.z / 3}
                          : (acp_vector){0, 0, -1};
        hits += expect_same_hit(&scene, (traced_ray){0, from, .direction = unit(direction)});
    }
    ck_assert_uint_gt(hits, 300);

    /* Straight down onto vertices and edges, where two or more triangles meet. */
    for (int i = 0; i < 16 * 16; i++) {
        int x = i / 16, y = i % 16;
        acp_vector above = {12 * (float)x, 12 * (float)y, 100}, below = {above.x, above.y, -100};
        REQUIRE(cast(&scene, CELL_WORLD_HOME, above, below, ACP_HIT_GROUND).kind == ACP_HIT_GROUND);
        REQUIRE(cast(&scene, CELL_WORLD_HOME, above, below, ACP_HIT_OBJECT).kind == ACP_HIT_NOTHING);
    }
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_ray_hits_scenery_where_it_stands) {
    cell_scene scene = {.baked = test_data_open("outdoors")};
    void *memory = malloc(INTERIORS_USUAL_SIZE);
    scene.cells = interiors_create(scene.baked.pack, memory, INTERIORS_USUAL_SIZE);
    uint32_t hits = 0;
    const acp_pack *pack = scene.baked.pack;
    for (uint32_t i = 0, id, count; acp_id_at(pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++) {
        acp_scenery_object objects[1024];
        acp_landblock landblock;
        ck_assert_int_eq(acp_find_landblock(pack, id, &landblock), ACP_OK);
        ck_assert_int_eq(acp_list_scenery(pack, &landblock, objects, COUNT_OF(objects), &count), ACP_OK);
        for (const acp_scenery_object *object = objects; object < objects + count; object++) {
            acp_mesh mesh;
            if (acp_find_mesh(pack, object->model_id, &mesh) != ACP_OK || mesh.draw_count == 0) continue;
            acp_vector corners[3];
            for (int j = 0; j < 3; j++)
                corners[j] = transform_point(&object->transform,
                                             mesh.geometry.vertices[mesh.geometry.indices[j]].position);
            acp_vector middle = times(plus(plus(corners[0], corners[1]), corners[2]), 1.0f / 3);
            acp_vector step =
                times(unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]))), 0.002f);
            acp_hit hit = cast(&scene, id, plus(middle, step), minus(middle, step), ACP_HIT_SCENERY);
            REQUIRE(hit.kind == ACP_HIT_SCENERY && hit.id == object->model_id);
            EXPECT_NEAR(hit.point, middle, 0.003f);
            hits++;
        }
    }
    ck_assert_uint_gt(hits, 20);
    free(memory);
    test_pack_close(&scene.baked);
}
END_TEST

/* Every door of every world, both ways, a millimetre at a time and by way of the very plane. */
START_TEST(stepping_through_a_door_never_loses_sight_of_either_side) {
    cell_world_def def = varied_cell_world(_i);
    cell_scene scene = cell_scene_open(def);
    for (const world_door *door = scene.world.doors; door < scene.world.doors + scene.world.door_count;
         door++) {
        static const float stops[] = {-0.002f, -0.001f, -0.0001f, 0, 0.0001f, 0.0003f, 0.001f, 0.002f};
        enum { STOPS = COUNT_OF(stops) };
        acp_place place = {door->cell_id, minus(door->center, door->outward)};
        for (int i = 0; i < 2 * STOPS; i++) {
            float beyond = stops[i < STOPS ? i : 2 * STOPS - 1 - i];
            place = follow(&scene, place,
                           minus(plus(door->center, times(door->outward, beyond)), place.position));
            if (beyond < -0.0002f || (beyond < 0.0002f && (i < STOPS || is_outdoors(door->other_id))))
                REQUIRE(place.cell_id == door->cell_id);
            if (beyond > 0.0002f) REQUIRE(place.cell_id == door->other_id);

            portal_camera camera = camera_towards(place.cell_id, place.position, times(door->outward, -1), 1);
            sight seen = cell_scene_see(&scene, &camera);
            const seen_cell *behind = find_seen_cell(&seen, door->cell_id);
            REQUIRE(behind && behind->view.left == -1 && behind->view.top == 1);
            camera = camera_towards(place.cell_id, place.position, door->outward, 1);
            seen = cell_scene_see(&scene, &camera);
            const seen_cell *ahead = find_seen_cell(&seen, door->other_id);
            screen_view view = ahead ? ahead->view : seen.outside;
            REQUIRE((ahead || is_outdoors(door->other_id)) && view.left == -1 && view.top == 1);
        }
        if (!is_outdoors(door->other_id)) continue;
        portal_camera camera = camera_towards(
            door->other_id, plus(door->center, times(door->outward, 0.0001f)), door->outward, 1);
        sight seen = cell_scene_see(&scene, &camera);
        REQUIRE(seen.eye_cell && seen.eye_cell->id == door->cell_id);
    }
    cell_scene_close(&scene);
}
END_TEST

/* The second room starts 4 mm beyond the first one's portal, as the game's data allows. */
START_TEST(a_gap_between_two_rooms_is_bridged) {
    dat_writer *writer = test_world_create();
    uint32_t room = add_box_room(writer, 0x0D000001),
             surface = add_textured_surface(writer, 0x08000001, 0, 0xFFFFFFFF);
    acp_frame frames[2] = {{.origin = {0, 0, 0}}, {{0, 10.004f, 0}, {0, 0, 0, 1}}};
    for (uint16_t i = 0; i < 2; i++) {
        uint16_t other = (uint16_t)(0x0101 - i);
        acp_cell_portal portal = {3, BOX_PORTAL_KEY, other, 0};
        dat_add_env_cell(
            writer, 0x20300100u + i,
            &(env_cell_def){room, 0, {&surface, 1}, frames[i], {&portal, 1}, .visible_cells = {&other, 1}});
    }
    cell_scene scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});
    acp_place place = follow(&scene, (acp_place){0x20300100, {0, 4, 2}}, (acp_vector){0, 1.001f, 0});
    ck_assert_uint_eq(place.cell_id, 0x20300101);
    portal_camera back = camera_towards(place.cell_id, place.position, (acp_vector){0, -1, 0}, 1);
    ck_assert_uint_eq(cell_scene_see(&scene, &back).cell_count, 2);
    ck_assert_uint_eq(follow(&scene, place, (acp_vector){0, -0.002f, 0}).cell_id, 0x20300100);
    cell_scene_close(&scene);
}
END_TEST

/* These rooms do not overlap, so position alone says where a point that passes no wall must be. */
START_TEST(a_wandering_point_is_always_in_the_cell_that_holds_it) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    acp_place place = {0};
    uint32_t changes = 0;
    allocations_start();
    for (int i = 0; i < 6000; i++) {
        const world_room *room = &scene.world.rooms[random_below(&scene.random, scene.world.room_count)];
        if (i % 30 == 0) place = (acp_place){room->id, random_point_in(&scene.random, room)};
        acp_vector step = random_point(&scene.random, 15);
        step.z = CELL_WORLD_FLOOR + 2 + step.z / 10 - place.position.z;
        acp_hit wall = cast(&scene, place.cell_id, place.position, plus(place.position, step),
                            ACP_HIT_ROOM | ACP_HIT_BUILDING);
        if (wall.kind && vector_dot(unit(step), wall.normal) * wall.distance > -0.1f) continue;
        acp_place next = follow(&scene, place, times(unit(step), wall.distance * 0.9f));
        changes += next.cell_id != place.cell_id;
        place = next;

        uint32_t inside, found;
        if (is_outdoors(place.cell_id)) {
            REQUIRE(place.position.x >= 0 && place.position.x <= 192 && place.position.y >= 0 &&
                    place.position.y <= 192);
            REQUIRE(interiors_locate_point(scene.cells, place.cell_id, &place.position, &found) ==
                    ACP_NOT_FOUND);
        } else {
            REQUIRE(acp_cell_contains(scene.baked.pack, place.cell_id, &place.position, &inside) == ACP_OK &&
                    inside);
        }
    }
    ck_assert_uint_eq(allocations_stop().count, 0);
    ck_assert_uint_gt(changes, 500);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_point_outdoors_moves_into_the_next_landblock) {
    cell_scene scene = cell_scene_open(varied_cell_world(1));
    acp_place place = follow(&scene, (acp_place){0x20300001, {190, 2, 30}}, (acp_vector){5, -3, 0});
    ck_assert_uint_eq(place.cell_id, 0x212FFFFF);
    EXPECT_NEAR(place.position, ((acp_vector){3, 191, 30}), 0);
    place = follow(&scene, (acp_place){0x00FFFFFF, {1, 190, 30}}, (acp_vector){-500, 500, 0});
    ck_assert_uint_eq(place.cell_id, 0x00FFFFFF);
    ck_assert_uint_eq(follow(&scene, (acp_place){0x20300100, {1, 2, 3}}, (acp_vector){0}).cell_id,
                      0x20300100);
    ck_assert_uint_eq(
        follow(&scene, (acp_place){0x2030FFFF, {1e30f, -1e30f, 0}}, (acp_vector){0, 0, 1}).cell_id,
        0xFF00FFFF);

    acp_hit hit;
    acp_vector from = {0}, bad[] = {{ACP_LONGEST_PATH + 1, 0, 0}, {NAN, 0, 0}, {0, INFINITY, 0}};
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(interiors_follow_point(scene.cells, CELL_WORLD_HOME, &from, &bad[i], &place),
                         ACP_BAD_ARGUMENT);
    ck_assert_int_eq(interiors_cast_ray(scene.cells, CELL_WORLD_HOME, &from, &from, 0x20, &hit),
                     ACP_BAD_ARGUMENT);
    ck_assert_int_eq(interiors_follow_point(scene.cells, 0x20300900, &from, &from, &place), ACP_NOT_FOUND);
    cell_scene_close(&scene);
}
END_TEST

/* Trees of random planes, many of them open, under any rotation. */
START_TEST(the_index_finds_the_first_cell_that_holds_a_point) {
    enum { ROOMS = 12, CELLS = 150 };
    random_stream random = {(uint64_t)_i};
    dat_writer *writer = test_world_create();
    for (uint32_t i = 0; i < ROOMS; i++) {
        node_def tree[32] = {0};
        room_def room = box_room_def();
        uint32_t count = i == 3 ? 7 : 10 + random_below(&random, 21);
        for (uint32_t j = 0; j < count; j++)
            tree[j] =
                (node_def){"BPnn", .plane = {random_point(&random, 1), random_between(&random, -0.2f, 3)}};
        if (i > 2) room.cell_tree = (tree_def){tree, count + 1};
        dat_add_environment(writer, 0x0D000001 + i, &(environment_def){{&room, 1}});
    }
    for (uint32_t i = 0; i < CELLS; i++) {
        env_cell_def cell = {0x0D000001 + random_below(&random, ROOMS), .frame = random_frame(&random, 30)};
        if (i % 40 == 39) cell.frame.rotation.w *= 2;
        dat_add_env_cell(writer, 0x20300100 + i + i / 100, &cell);
    }
    cell_scene scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});
    acp_landblock landblock;
    ck_assert_int_eq(acp_find_landblock(scene.baked.pack, CELL_WORLD_HOME, &landblock), ACP_OK);
    uint32_t found_count = 0;
    for (int i = 0; i < 3000; i++) {
        acp_vector point = random_point(&random, i % 10 ? 35 : powf(10, (float)(i % 7 + 1)));
        uint32_t wanted = 0, inside = 0, found;
        acp_cell cell;
        for (uint32_t j = 0; !inside && acp_cell_at(scene.baked.pack, &landblock, j, &cell) == ACP_OK; j++)
            if (acp_cell_contains(scene.baked.pack, cell.id, &point, &inside) == ACP_OK && inside)
                wanted = cell.id;
        acp_result result = wanted ? ACP_OK : ACP_NOT_FOUND;
        REQUIRE(interiors_locate_point(scene.cells, CELL_WORLD_HOME, &point, &found) == result &&
                found == wanted);
        REQUIRE(acp_find_containing_cell(scene.baked.pack, &landblock, &point, &cell) == result &&
                (!wanted || cell.id == wanted));
        found_count += inside;
    }
    ck_assert_uint_gt(found_count, 100);
    ck_assert_uint_lt(found_count, 2950);
    cell_scene_close(&scene);
}
END_TEST

/* A half of space, a wedge and a corner: none has edges that bound it. */
START_TEST(the_index_holds_all_of_an_open_tree) {
    random_stream random = {(uint64_t)_i};
    node_def tree[4] = {0};
    uint32_t count = (uint32_t)_i + 1;
    for (uint32_t i = 0; i < count; i++) tree[i] = (node_def){"BPnn", .plane = {random_point(&random, 1), 1}};
    room_def room = box_room_def();
    room.cell_tree = (tree_def){tree, count + 1};
    dat_writer *writer = test_world_create();
    dat_add_environment(writer, 0x0D000001, &(environment_def){{&room, 1}});
    dat_add_env_cell(writer, 0x20300100, &(env_cell_def){.environment_id = 0x0D000001});
    cell_scene scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});
    uint32_t found_count = 0;
    for (int i = 0; i < 1000; i++) {
        acp_vector point = random_point(&random, 5000);
        uint32_t inside, found;
        REQUIRE(acp_cell_contains(scene.baked.pack, 0x20300100, &point, &inside) == ACP_OK);
        REQUIRE(interiors_locate_point(scene.cells, CELL_WORLD_HOME, &point, &found) ==
                (inside ? ACP_OK : ACP_NOT_FOUND));
        found_count += inside;
    }
    ck_assert_uint_gt(found_count, 10);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_world_answers_before_its_first_frame) {
    cell_scene scene = cell_scene_open(varied_cell_world(0));
    acp_world *world = acp_create_world(scene.baked.pack,
                                        &(acp_world_options){.struct_size = sizeof(acp_world_options)}, NULL);
    const world_door *door = &scene.world.doors[0];
    acp_vector from = minus(door->center, door->outward), to = plus(door->center, door->outward);
    acp_vector below = {to.x, to.y, 0};
    acp_place place;
    acp_hit hit;
    uint32_t cell_id;
    ck_assert(acp_follow_point(world, door->cell_id, &from, &to, &place) == ACP_OK &&
              place.cell_id == door->other_id);
    ck_assert(acp_locate_point(world, CELL_WORLD_HOME, &to, &cell_id) == ACP_OK && cell_id == door->other_id);
    ck_assert(acp_cast_ray(world, cell_id, &to, &below, ACP_HIT_ROOM, &hit) == ACP_OK && hit.id == cell_id);
    ck_assert_float_eq_tol(hit.point.z, CELL_WORLD_FLOOR, 0.001f);
    acp_destroy_world(world);
    cell_scene_close(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ray_hits_what_brute_force_hits, 0, 16);
    tcase_add_test(tests, a_ray_can_meet_collision_polygons_instead);
    tcase_add_loop_test(tests, a_setup_collides_by_polygons_or_else_cylinders_or_else_spheres, 0, 6);
    tcase_add_loop_test(tests, a_ray_finds_rough_ground_in_any_landblock, 0, 2);
    tcase_add_test(tests, a_ray_hits_scenery_where_it_stands);
    tcase_add_loop_test(tests, stepping_through_a_door_never_loses_sight_of_either_side, 0, 4);
    tcase_add_loop_test(tests, the_index_holds_all_of_an_open_tree, 0, 3);
    tcase_add_test(tests, a_world_answers_before_its_first_frame);
    tcase_add_test(tests, a_gap_between_two_rooms_is_bridged);
    tcase_add_loop_test(tests, a_wandering_point_is_always_in_the_cell_that_holds_it, 0, 4);
    tcase_add_test(tests, a_point_outdoors_moves_into_the_next_landblock);
    tcase_add_loop_test(tests, the_index_finds_the_first_cell_that_holds_a_point, 0, 4);
}
