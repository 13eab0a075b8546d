/* The properties of docs/visibility.md, against traced rays. */
#include "format/ids.h"
#include "loader/cells/views.h"
#include "tests/support/cell_scene.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum { WORLDS = 16, CAMERAS = 40, RAYS = 60, MOST_SEEN = MOST_WORLD_ROOMS + 1 };

typedef struct pixel {
    float x, y;
    trace met;
} pixel;

/* Half of them lie near the horizon, where the doors are. */
static pixel random_pixel(cell_scene *scene, const portal_camera *camera) {
    for (;;) {
        pixel chosen = {.x = random_between(&scene->random, -1, 1)};
        chosen.y = random_between(&scene->random, -1, 1);
        if (random_below(&scene->random, 2))
            chosen.y = fmaxf(-1, fminf(1, chosen.y / 8 - camera->forward.z * camera->up.z));
        traced_ray ray = ray_through(camera, chosen.x, chosen.y);
        chosen.met = trace_ray(scene->tracer, &ray);
        if (!chosen.met.grazes || random_below(&scene->random, 4) == 0) return chosen;
    }
}

static bool holds(screen_view view, const pixel *place) {
    return view_holds(view, (screen_view){place->x, place->y, place->x, place->y});
}

static const seen_object *find_object(const sight *seen, const acp_placed *placed) {
    const seen_object *found = NULL;
    for (const seen_object *object = seen->objects; object < seen->objects + seen->object_count; object++) {
        if (object->placed != placed) continue;
        REQUIRE(!found);
        found = object;
    }
    return found;
}

static bool some_polygon_holds(const portal_camera *camera, const seen_polygon *polygons, uint32_t count,
                               const pixel *place) {
    for (const seen_polygon *polygon = polygons; polygon < polygons + count; polygon++)
        if (holds(view_of_polygon(camera, minus(camera->eye, polygon->offset), polygon->corners,
                                  polygon->corner_count),
                  place))
            return true;
    return false;
}

static bool some_doorway_shows(const sight *seen, uint32_t cell_id, const pixel *place) {
    for (const seen_doorway *door = seen->doorways; door < seen->doorways + seen->doorway_count; door++)
        for (uint32_t i = 0; i < door->cell_count; i++)
            if (door->cell_ids[i] == cell_id && holds(door->polygon.view, place)) return true;
    return false;
}

/* Whether the ray through a pixel passes through a sphere. */
static bool ray_meets_sphere(const portal_camera *camera, const pixel *place, acp_sphere sphere) {
    traced_ray ray = ray_through(camera, place->x, place->y);
    float along = most(0, vector_dot(minus(sphere.center, ray.origin), ray.direction));
    return squared_distance(vector_moved(ray.origin, ray.direction, along), sphere.center) <=
           sphere.radius * sphere.radius;
}

/* Only a portal whose plane holds the eye lets the whole screen through, unless it is very near. */
static bool is_by_a_portal(const sight *seen) {
    return view_holds(seen->outside, whole_view());
}

static void expect_covered(const portal_camera *camera, const sight *seen, const pixel *place) {
    const trace *met = &place->met;
    if (met->grazes) return;
    for (uint32_t i = 0; i < met->cell_count; i++) {
        const seen_cell *cell = find_seen_cell(seen, met->cell_ids[i]);
        REQUIRE(cell && holds(cell->view, place));
        if (!met->gets_outdoors) REQUIRE(cell->ways & SEEN_FROM_INSIDE);
    }
    if (met->gets_outdoors) REQUIRE(holds(seen->outside, place));
    if (met->gets_outdoors && seen->eye_cell && !is_by_a_portal(seen))
        REQUIRE(some_polygon_holds(camera, seen->exits, seen->exit_count, place));
    if (met->doorway_count && met->last_cell_id) REQUIRE(some_doorway_shows(seen, met->last_cell_id, place));
    if (met->kind == MET_CLOSED_PORTAL && !met->doorway_count && met->distance > 0.1)
        REQUIRE(some_polygon_holds(camera, seen->closed, seen->closed_count, place));
    if (met->kind == MET_OBJECT && met->last_cell_id) {
        const seen_object *object = find_object(seen, met->placed);
        REQUIRE(object && holds(object->view, place));
        bool is_in_view = false;
        for (uint32_t i = 0; i < object->part_count; i++) {
            acp_sphere sphere = {plus(object->parts[i].sphere.center, object->offset),
                                 object->parts[i].sphere.radius};
            is_in_view |= ray_meets_sphere(camera, place, sphere);
        }
        REQUIRE(is_in_view);
    }
}

START_TEST(every_cell_that_a_ray_enters_is_seen_at_its_pixel) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    uint32_t deep = 0, in_again = 0, culled = 0;
    for (int i = 0; i < 2 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        sight seen = cell_scene_see(&scene, &camera);
        culled += seen.cell_count < scene.world.room_count / 2;
        for (int j = 0; j < RAYS; j++) {
            pixel place = random_pixel(&scene, &camera);
            expect_covered(&camera, &seen, &place);
            deep += place.met.cell_count > 2;
            in_again += place.met.doorway_count > (seen.eye_cell ? 0 : 1);
        }
    }
    ck_assert_uint_gt(deep, 20);
    ck_assert_uint_gt(culled, CAMERAS);
    if (scene.has_buildings) ck_assert_uint_gt(in_again, 5);
    cell_scene_close(&scene);
}
END_TEST

static bool is_on_a_stab_list(const cell_scene *scene, uint32_t id) {
    acp_landblock landblock;
    REQUIRE(acp_find_landblock(scene->baked.pack, id, &landblock) == ACP_OK);
    for (const acp_building_portal *door = landblock.building_portals;
         door < landblock.building_portals + landblock.building_portal_count; door++) {
        if (door->other_cell == number_of(id)) return true;
        for (uint32_t i = 0; i < door->cell_count; i++)
            if (landblock.building_cells[door->first_cell + i] == number_of(id)) return true;
    }
    return false;
}

static float distance_to(const seen_cell *cell, acp_vector eye) {
    acp_vector center = transform_point(cell->transform, box_center(cell->cell->bounds));
    return sqrtf(squared_distance(plus(center, cell->offset), eye));
}

START_TEST(cells_are_permitted_listed_once_and_far_to_near) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    for (int i = 0; i < 4 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        sight seen = cell_scene_see(&scene, &camera);
        for (uint32_t j = 0; j < seen.cell_count; j++) {
            const seen_cell *cell = &seen.cells[j];
            uint32_t id = cell->cell->id;
            REQUIRE(find_seen_cell(&seen, id) == cell && !view_is_empty(cell->view));
            bool is_visible =
                seen.eye_cell && (id == seen.eye_cell->id || acp_cell_sees(seen.eye_cell, number_of(id)));
            REQUIRE((is_visible && cell->ways == SEEN_FROM_INSIDE) || is_on_a_stab_list(&scene, id));
            if (cell->cell == seen.eye_cell)
                REQUIRE(j == seen.cell_count - 1);
            else if (j > 0)
                REQUIRE(distance_to(cell, camera.eye) < distance_to(cell - 1, camera.eye) + 0.01f);
        }
        if (!scene.has_buildings) REQUIRE(view_is_empty(seen.outside) && seen.exit_count == 0);
    }
    cell_scene_close(&scene);
}
END_TEST

typedef struct kept_sight {
    uint32_t ids[MOST_SEEN], count, object_count;
    screen_view views[MOST_SEEN], outside;
} kept_sight;

static kept_sight keep(sight seen) {
    kept_sight kept = {.count = seen.cell_count, seen.object_count, .outside = seen.outside};
    for (uint32_t i = 0; i < seen.cell_count; i++) {
        kept.ids[i] = seen.cells[i].cell->id;
        kept.views[i] = seen.cells[i].view;
    }
    return kept;
}

START_TEST(a_narrower_frustum_never_sees_more) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    uint32_t fewer = 0;
    for (int i = 0; i < 4 * CAMERAS; i++) {
        portal_camera wide = random_cell_camera(&scene), narrow = wide;
        narrow.right = times(wide.right, random_between(&scene.random, 1.01f, 4));
        narrow.up = times(wide.up, random_between(&scene.random, 1.01f, 4));
        kept_sight less = keep(cell_scene_see(&scene, &narrow));
        sight more = cell_scene_see(&scene, &wide);
        for (uint32_t j = 0; j < less.count; j++) REQUIRE(find_seen_cell(&more, less.ids[j]));
        REQUIRE(view_is_empty(less.outside) || !view_is_empty(more.outside));
        fewer += less.count < more.cell_count;
    }
    ck_assert_uint_gt(fewer, 10);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_work_limit_only_shows_more) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    uint32_t grown = 0;
    for (uint32_t i = 0; i < CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        interiors_limit_work(scene.cells, UINT32_MAX);
        kept_sight exact = keep(cell_scene_see(&scene, &camera));
        interiors_limit_work(scene.cells, i % 5);
        sight limited = cell_scene_see(&scene, &camera);
        for (uint32_t j = 0; j < exact.count; j++) {
            const seen_cell *cell = find_seen_cell(&limited, exact.ids[j]);
            REQUIRE(cell && view_holds(cell->view, exact.views[j]));
        }
        REQUIRE(view_is_empty(exact.outside) || view_holds(limited.outside, exact.outside));
        grown += limited.cell_count > exact.count;
    }
    ck_assert_uint_gt(grown, 0);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(nothing_culled_from_a_closed_dungeon_would_show) {
    cell_scene scene =
        cell_scene_open((cell_world_def){(uint64_t)_i, .is_turned = _i & 1, .has_spanning_objects = true});
    uint32_t traced = 0;
    for (int i = 0; i < CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        sight seen = cell_scene_see(&scene, &camera);
        for (int j = 0; j < RAYS; j++) {
            /* A ray beside the overlap of two unequal polygons would slip through the back of a wall. */
            pixel place = random_pixel(&scene, &camera);
            if (place.met.grazes || place.met.kind == MET_NOTHING) continue;
            traced_ray ray = ray_through(&camera, place.x, place.y);
            ray.flags = TRACE_EVERYTHING;
            trace nearest = trace_ray(scene.tracer, &ray);
            REQUIRE(nearest.kind == MET_ROOM ? !!find_seen_cell(&seen, nearest.id)
                                             : !!find_object(&seen, nearest.placed));
            traced++;
        }
    }
    ck_assert_uint_gt(traced, CAMERAS * RAYS / 2);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_cell_that_only_overlaps_is_never_seen) {
    cell_scene scene =
        cell_scene_open((cell_world_def){(uint64_t)_i, .has_buildings = _i & 1, .has_overlap = true});
    const world_room *first = &scene.world.rooms[0];
    sight seen;
    ck_assert_int_eq(interiors_see_all(scene.cells, first->id, first->frame.origin, &seen), ACP_OK);
    const acp_placed *crate = find_seen_cell(&seen, scene.world.overlap_id)->cell->placed;
    ck_assert(find_object(&seen, crate));
    for (int i = 0; i < CAMERAS; i++) {
        portal_camera camera = camera_towards(first->id, random_point_in(&scene.random, first),
                                              random_point(&scene.random, 1), 1);
        seen = cell_scene_see(&scene, &camera);
        REQUIRE(!find_seen_cell(&seen, scene.world.overlap_id) && !find_object(&seen, crate));
    }
    cell_scene_close(&scene);
}
END_TEST

START_TEST(without_a_walk_all_cells_or_a_visible_set_are_listed) {
    cell_scene scene = cell_scene_open(varied_cell_world(12));
    const world_room *first = &scene.world.rooms[0];
    sight seen;
    ck_assert_int_eq(interiors_see_all(scene.cells, CELL_WORLD_HOME, first->frame.origin, &seen), ACP_OK);
    uint32_t object_count = 0;
    for (uint32_t i = 0; i < seen.cell_count; i++) object_count += seen.cells[i].cell->placed_count;
    ck_assert(!seen.eye_cell && seen.cell_count == scene.world.room_count &&
              seen.object_count == object_count);

    ck_assert_int_eq(interiors_see_all(scene.cells, first->id, first->frame.origin, &seen), ACP_OK);
    ck_assert(seen.cell_count == seen.eye_cell->visible.count + 1 &&
              seen.cell_count < scene.world.room_count);
    cell_scene_close(&scene);
}
END_TEST

static const acp_placed *find_beam(const cell_scene *scene, const world_door *door) {
    acp_cell cell;
    REQUIRE(acp_find_cell(scene->baked.pack, door->cell_id, &cell) == ACP_OK);
    for (uint32_t i = 0; i < cell.placed_count; i++) {
        acp_mesh mesh;
        if (acp_find_mesh(scene->baked.pack, cell.placed[i].model_id, &mesh) == ACP_OK &&
            mesh.bounds.max.x > 3 && squared_distance(cell.placed[i].frame.origin, door->center) < 2)
            return &cell.placed[i];
    }
    return NULL;
}

START_TEST(an_object_in_two_cells_is_listed_once_from_either) {
    cell_scene scene =
        cell_scene_open((cell_world_def){(uint64_t)_i, .is_turned = _i & 1, .has_spanning_objects = true});
    uint32_t beams = 0;
    for (const world_door *door = scene.world.doors; door < scene.world.doors + scene.world.door_count;
         door++) {
        const acp_placed *beam = find_beam(&scene, door);
        if (!beam) continue;
        beams++;
        acp_vector eye = plus(door->center, door->outward);
        portal_camera away = camera_towards(door->other_id, eye, door->outward, 1);
        sight seen = cell_scene_see(&scene, &away);
        const seen_object *object = find_object(&seen, beam);
        ck_assert(!find_seen_cell(&seen, door->cell_id) && object && object->cell_id == door->cell_id);

        /* The same as one of the client's own, and then drawn back into its own room. */
        cell_part part = object->parts[0];
        uint32_t ways;
        screen_view view;
        ck_assert_int_eq(interiors_see_object(scene.cells, door->cell_id, &part, 1, &ways, &view), ACP_OK);
        ck_assert(ways == SEEN_FROM_INSIDE && view_holds(view, whole_view()));
        part.bounds.max.x = 0.9f;
        ck_assert_int_eq(interiors_see_object(scene.cells, door->cell_id, &part, 1, &ways, &view), ACP_OK);
        ck_assert_uint_eq(ways, 0);

        portal_camera back = camera_towards(door->other_id, eye, times(door->outward, -1), 1);
        seen = cell_scene_see(&scene, &back);
        ck_assert(find_seen_cell(&seen, door->cell_id) && find_object(&seen, beam));
    }
    ck_assert_uint_gt(beams, 5);
    cell_scene_close(&scene);
}
END_TEST

START_TEST(a_cache_that_keeps_filling_gives_the_same_sights) {
    cell_scene scene = cell_scene_open(varied_cell_world(8 + _i)), small = scene;
    const size_t size = 80 << 10;
    void *memory = malloc(size);
    small.cells = interiors_create(scene.baked.pack, memory, size);
    uint32_t fitted = 0;
    for (int i = 0; i < 4 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        kept_sight wanted = keep(cell_scene_see(&scene, &camera));
        sight seen;
        acp_result result = interiors_see(small.cells, &camera, cell_scene_landblocks, 2, &seen);
        REQUIRE(result == ACP_OK || (result == ACP_TOO_SMALL && seen.cell_count == 0));
        if (result != ACP_OK) continue;
        fitted++;
        REQUIRE(seen.cell_count == wanted.count && seen.object_count == wanted.object_count);
        for (uint32_t j = 0; j < wanted.count; j++) REQUIRE(seen.cells[j].cell->id == wanted.ids[j]);
    }
    ck_assert_uint_gt(fitted, 3 * CAMERAS);

    sight seen;
    small.cells = interiors_create(scene.baked.pack, memory, INTERIORS_LEAST_SIZE);
    ck_assert_int_eq(interiors_see_all(small.cells, CELL_WORLD_HOME, (acp_vector){0}, &seen), ACP_TOO_SMALL);
    free(memory);
    cell_scene_close(&scene);
}
END_TEST

static bool enters_a_cell_twice(const trace *met) {
    for (uint32_t i = 0; i < met->cell_count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (met->cell_ids[i] == met->cell_ids[j]) return true;
    return false;
}

static void spoil_camera(random_stream *random, portal_camera *camera) {
    acp_vector *vectors[] = {&camera->eye, &camera->right, &camera->up, &camera->forward};
    acp_vector *spoiled = vectors[random_below(random, COUNT_OF(vectors))];
    *(random_below(random, 2) ? &spoiled->x : &spoiled->z) = random_below(random, 2) ? NAN : INFINITY;
}

/* With no limit on visits, a walk that went round and round would fail at MOST_WALK_STEPS. */
START_TEST(a_walk_through_mangled_portals_ends_and_misses_nothing) {
    cell_world_def def = varied_cell_world(_i);
    def.is_mangled = true;
    cell_scene scene = cell_scene_open(def);
    uint32_t looped = 0, deep = 0;
    for (int i = 0; i < 4 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        bool is_spoiled = i % 4 == 3;
        interiors_limit_work(scene.cells, i % 3 ? UINT32_MAX : random_below(&scene.random, 5));
        if (is_spoiled) spoil_camera(&scene.random, &camera);
        sight seen = cell_scene_see(&scene, &camera);
        for (const seen_cell *cell = seen.cells; cell < seen.cells + seen.cell_count; cell++)
            REQUIRE(find_seen_cell(&seen, cell->cell->id) == cell && view_holds(whole_view(), cell->view));
        /* Nothing passes a portal that is nowhere, or to an eye that is. */
        if (isnan(vector_size_of(camera.eye)) || (seen.eye_cell && isnan(seen.eye_cell->frame->origin.y)))
            REQUIRE(seen.cell_count == (seen.eye_cell ? 1 : 0));
        for (int j = 0; !is_spoiled && j < RAYS / 3; j++) {
            pixel place = random_pixel(&scene, &camera);
            expect_covered(&camera, &seen, &place);
            looped += enters_a_cell_twice(&place.met);
            deep += place.met.cell_count > 1 && !place.met.grazes;
        }
    }
    ck_assert(looped > 0 && deep > 100);
    cell_scene_close(&scene);
}
END_TEST

/* Rooms in one place, whose shared portal leads to every one of them, itself too, many times over. */
START_TEST(cycles_bad_indices_and_nans_end_the_walk) {
    enum { CELLS = 200, PORTALS = 250 };
    dat_writer *writer = test_world_create();
    uint32_t room = add_box_room(writer, 0x0D000001),
             surface = add_textured_surface(writer, 0x08000001, 0, 0xFFFFFFFF);
    uint16_t visible[CELLS];
    acp_cell_portal portals[PORTALS];
    for (uint32_t i = 0; i < CELLS; i++) visible[i] = (uint16_t)(NUMBER_FIRST_CELL + i);
    for (uint32_t i = 0; i < PORTALS; i++)
        portals[i] = (acp_cell_portal){2, i == PORTALS - 1 ? 999 : BOX_PORTAL_KEY,
                                       (uint16_t)(NUMBER_FIRST_CELL + i), (uint16_t)(i * i)};
    for (uint32_t i = 0; i < CELLS; i++) {
        acp_frame frame = {.origin = {i % 50 == 49 ? NAN : 0.001f * (float)i, 0, 0}};
        dat_add_env_cell(
            writer, with_number(CELL_WORLD_HOME, visible[i]),
            &(env_cell_def){
                room, 0, {&surface, 1}, frame, ALL_OF(portals), .visible_cells = ALL_OF(visible)});
    }
    cell_scene scene = {.baked = test_world_finish(writer)};
    void *memory = malloc(INTERIORS_USUAL_SIZE);
    scene.cells = interiors_create(scene.baked.pack, memory, INTERIORS_USUAL_SIZE);

    portal_camera camera = camera_towards(0x20300100, (acp_vector){0, 0, 2}, (acp_vector){0, 1, 0}, 2);
    sight seen = cell_scene_see(&scene, &camera);
    ck_assert_uint_eq(seen.cell_count, CELLS);
    ck_assert_uint_eq(seen.closed_count, (CELLS - CELLS / 50) * (PORTALS - CELLS - 1));
    camera.right.x = NAN;
    ck_assert_uint_eq(cell_scene_see(&scene, &camera).cell_count, 1);
    camera = camera_towards(0x20300100, (acp_vector){NAN, INFINITY, 2}, (acp_vector){0, 1, 0}, 2);
    ck_assert_uint_eq(cell_scene_see(&scene, &camera).cell_count, 1);
    camera.cell_id = 0x20300900;
    ck_assert_int_eq(interiors_see(scene.cells, &camera, NULL, 0, &seen), ACP_NOT_FOUND);
    free(memory);
    test_pack_close(&scene.baked);
}
END_TEST

/* A ring of rooms in one place, each with an object that reaches all the others. */
START_TEST(objects_that_reach_every_cell_are_each_listed_once) {
    enum { CELLS = 700 };
    dat_writer *writer = test_world_create();
    uint32_t room = add_box_room(writer, 0x0D000001),
             surface = add_color_surface(writer, 0x08000001, 0xFFFFFFFF);
    acp_placed beam = {add_quad_mesh(writer, 0x01000001, surface), .frame.origin = {0, 4.5f, 1}};
    for (uint32_t i = 0; i < CELLS; i++) {
        acp_cell_portal next = {3, BOX_PORTAL_KEY, (uint16_t)(0x0100 + (i + 1) % CELLS), 0};
        dat_add_env_cell(
            writer, 0x20300100 + i,
            &(env_cell_def){room, 0, {&surface, 1}, .portals = {&next, 1}, .placed = {&beam, 1}});
    }
    cell_scene scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});
    sight seen;
    ck_assert_int_eq(interiors_see_all(scene.cells, 0x20300200, (acp_vector){0}, &seen), ACP_OK);
    ck_assert(seen.cell_count == 1 && seen.object_count == CELLS);
    ck_assert_int_eq(interiors_see_all(scene.cells, CELL_WORLD_HOME, (acp_vector){0}, &seen), ACP_OK);
    ck_assert(seen.cell_count == CELLS && seen.object_count == CELLS);
    cell_scene_close(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, objects_that_reach_every_cell_are_each_listed_once);
    tcase_add_loop_test(tests, every_cell_that_a_ray_enters_is_seen_at_its_pixel, 0, WORLDS);
    tcase_add_loop_test(tests, cells_are_permitted_listed_once_and_far_to_near, 0, 8);
    tcase_add_loop_test(tests, a_narrower_frustum_never_sees_more, 0, 8);
    tcase_add_loop_test(tests, a_work_limit_only_shows_more, 0, 8);
    tcase_add_loop_test(tests, nothing_culled_from_a_closed_dungeon_would_show, 0, 4);
    tcase_add_loop_test(tests, a_cell_that_only_overlaps_is_never_seen, 0, 4);
    tcase_add_loop_test(tests, an_object_in_two_cells_is_listed_once_from_either, 0, 4);
    tcase_add_loop_test(tests, a_cache_that_keeps_filling_gives_the_same_sights, 0, 2);
    tcase_add_test(tests, without_a_walk_all_cells_or_a_visible_set_are_listed);
    tcase_add_loop_test(tests, a_walk_through_mangled_portals_ends_and_misses_nothing, 0, WORLDS);
    tcase_add_test(tests, cycles_bad_indices_and_nans_end_the_walk);
}
