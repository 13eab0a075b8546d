/* A frame's passes, run for single pixels, against rays traced through seeded buildings and dungeons. */
#include "loader/cells/space.h"
#include "loader/frames/pipelines.h"
#include "tests/support/cell_scene.h"
#include "tests/support/frame_client.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <stdlib.h>
#include <string.h>

enum { CAMERAS = 24, RAYS = 60 };

static cell_scene scene;
static frame_client client;

static void open_scene(cell_world_def def) {
    scene = cell_scene_open(def);
    client = client_open(scene.baked.pack, (acp_world_options){.radius = 2}, BOUND_IN_ARRAYS);
}

static void close_scene(void) {
    client_close(&client);
    cell_scene_close(&scene);
}

static acp_view view_of(const portal_camera *camera, uint32_t flags) {
    acp_view view = view_towards(camera->cell_id, camera->eye, camera->forward, flags);
    view.up = camera->up;
    view.field_of_view = atanf(1 / vector_size_of(camera->up)) * 360 / (float)M_PI;
    view.aspect = vector_size_of(camera->up) / vector_size_of(camera->right);
    return view;
}

static traced_ray random_ray(const portal_camera *camera) {
    float x = random_between(&scene.random, -1, 1);
    return ray_through(camera, x, random_between(&scene.random, -1, 1));
}

/* False if rounding or the near plane could decide. */
static bool check_pixel(const traced_ray *ray) {
    trace traced = trace_ray(scene.tracer, ray);
    if (traced.grazes || (traced.kind != MET_NOTHING && traced.distance < 0.11)) return false;
    frame_pixel pixel = client_pixel(&client, ray->direction);
    if (traced.kind == MET_NOTHING) {
        /* One that ends early has met the back of a wall, which is not drawn. */
        if (isfinite(traced.distance)) return false;
        REQUIRE(pixel.pipeline == ACP_NO_INDEX);
        return true;
    }
    /* The ground is drawn low, so a ray can skim past a point of it. */
    double climb = fabsf(ray->direction.z), tolerance = traced.kind == MET_GROUND ? 0.02 / climb : 0.002;
    if (traced.kind == MET_GROUND && climb < 0.02) return false;
    if (pixel.pipeline == ACP_NO_INDEX ||
        fabs(pixel.distance - traced.distance) > tolerance + 1e-4 * traced.distance)
        ck_abort_msg(
            "from 0x%08X, a ray through %u doorways meets kind %d at %f, but pipeline %d is drawn at %f",
            ray->cell_id, traced.doorway_count, traced.kind, traced.distance, (int)pixel.pipeline,
            pixel.distance);
    REQUIRE((pixel.pipeline == PIPELINE_CLOSED) == (traced.kind == MET_CLOSED_PORTAL));
    return true;
}

START_TEST(pixels_show_what_rays_meet) {
    cell_world_def def = varied_cell_world(_i);
    def.has_faults = false;
    open_scene(def);
    uint32_t checked = 0;
    for (int i = 0; i < CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        acp_view view = view_of(&camera, i % 4 ? 0 : ACP_VIEW_UNBATCHED);
        client_build(&client, &view, NULL, 0);
        for (int k = 0; k < RAYS; k++) {
            traced_ray ray = random_ray(&camera);
            checked += check_pixel(&ray);
        }
    }
    ck_assert_uint_gt(checked, CAMERAS * RAYS / 2);
}
END_TEST

/* Only a ray's first room is checked: a faulty portal may lead to a room that lies elsewhere. */
START_TEST(closed_portals_are_drawn_black) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = _i % 2, .has_faults = true});
    uint32_t closed = 0;
    for (int i = 0; i < 8 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        for (int k = 0; k < RAYS / 4; k++) {
            traced_ray ray = random_ray(&camera);
            trace traced = trace_ray(scene.tracer, &ray);
            if (traced.kind == MET_CLOSED_PORTAL && traced.cell_count == 1) closed += check_pixel(&ray);
        }
    }
    ck_assert_uint_gt(closed, 0);
}
END_TEST

/* Outdoors, 4 m from a doorway and up to `stray` aside. */
static portal_camera camera_before(const world_door *door, float stray, float spread) {
    acp_vector eye = vector_moved(door->center, door->outward, 4);
    eye.x += random_between(&scene.random, -stray, stray);
    eye.y += random_between(&scene.random, -stray, stray);
    return camera_towards(CELL_WORLD_HOME, eye, minus(door->center, eye), spread);
}

static const world_door *random_doorway(void) {
    for (;;) {
        const world_door *door = &scene.world.doors[random_below(&scene.random, scene.world.door_count)];
        if (door->other_id == CELL_WORLD_HOME) return door;
    }
}

START_TEST(buildings_are_seen_through_other_buildings) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true, .is_turned = _i % 2});
    uint32_t twice_indoors = 0;
    for (int tries = 0; tries < 200000 && twice_indoors < 60; tries++) {
        portal_camera camera = camera_before(random_doorway(), 3, 0.4f);
        traced_ray ray = random_ray(&camera);
        if (trace_ray(scene.tracer, &ray).doorway_count < 2) continue;
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        twice_indoors += check_pixel(&ray);
    }
    ck_assert_uint_gt(twice_indoors, 0);
}
END_TEST

START_TEST(culled_rooms_change_no_pixel) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .is_turned = _i % 2});
    uint32_t added = 0, checked = 0;
    for (int i = 0; i < CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        added -= client.frame.cell_count;
        view.flags = ACP_VIEW_UNCULLED;
        client_build(&client, &view, NULL, 0);
        added += client.frame.cell_count;
        for (int k = 0; k < RAYS / 4; k++) {
            traced_ray ray = random_ray(&camera);
            checked += check_pixel(&ray);
        }
    }
    ck_assert_uint_gt(added, CAMERAS);
    ck_assert_uint_gt(checked, CAMERAS * (RAYS / 4) / 2);
}
END_TEST

/* Rays never meet the room that overlaps, since no portal leads to it. */
START_TEST(a_room_that_only_overlaps_changes_no_pixel) {
    open_scene((cell_world_def){(uint64_t)_i, _i / 2, .is_turned = _i % 2, .has_overlap = true});
    const world_room *first = scene.world.rooms;
    uint32_t would_show = 0;
    for (int i = 0; i < CAMERAS; i++) {
        acp_vector eye = random_point_in(&scene.random, first);
        portal_camera camera = camera_towards(first->id, eye, random_point(&scene.random, 1), 1);
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        for (int k = 0; k < RAYS / 4; k++) {
            traced_ray ray = random_ray(&camera);
            if (!check_pixel(&ray)) continue;
            double distance = trace_ray(scene.tracer, &ray).distance;
            ray.flags = TRACE_EVERYTHING;
            trace nearest = trace_ray(scene.tracer, &ray);
            would_show += nearest.id == scene.world.overlap_id && nearest.distance < distance - 0.1;
        }
    }
    ck_assert_uint_gt(would_show, 10);
}
END_TEST

START_TEST(ground_changes_no_pixel_of_a_cellar) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true, .is_turned = _i % 2});
    uint32_t from_inside = 0, through_a_door = 0;
    for (int tries = 0; tries < 100000 && (from_inside < 30 || through_a_door < 30); tries++) {
        portal_camera camera = tries % 2 ? camera_before(random_doorway(), 2, 1) : random_cell_camera(&scene);
        traced_ray ray = random_ray(&camera);
        trace traced = trace_ray(scene.tracer, &ray);
        uint32_t *count = ray.cell_id ? &from_inside : &through_a_door;
        if (traced.kind != MET_ROOM || *count == 30 ||
            ray.origin.z + ray.direction.z * traced.distance > CELL_WORLD_FLOOR - 0.1f)
            continue;
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        *count += check_pixel(&ray);
    }
    ck_assert(from_inside == 30 && through_a_door == 30);
}
END_TEST

/* The worlds' outdoor objects stand in for trees. The eye looks through one of them at a doorway, so
 * each seed needs a doorway on the side where they stand. */
START_TEST(an_object_before_a_doorway_hides_it) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true, .is_turned = _i % 2});
    acp_landblock home;
    REQUIRE(acp_find_landblock(scene.baked.pack, CELL_WORLD_HOME, &home) == ACP_OK);
    uint32_t hidden = 0;
    for (int tries = 0; tries < 10000 && hidden < 40; tries++) {
        acp_vector object = home.placed[random_below(&scene.random, home.placed_count)].frame.origin;
        acp_vector onward = unit(minus(random_doorway()->center, object));
        portal_camera camera =
            camera_towards(CELL_WORLD_HOME, vector_moved(object, onward, -2), onward, 0.1f);
        traced_ray ray = random_ray(&camera), past = ray;
        trace traced = trace_ray(scene.tracer, &ray);
        if (traced.kind != MET_OBJECT || traced.doorway_count) continue;
        past.origin = vector_moved(ray.origin, ray.direction, (float)traced.distance + 0.01f);
        if (!trace_ray(scene.tracer, &past).doorway_count) continue;
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        hidden += check_pixel(&ray);
    }
    ck_assert_uint_eq(hidden, 40);
}
END_TEST

/* Looks forwards, backwards and a little down, so that there is always a floor or the ground to see. */
START_TEST(stepping_through_an_opening_never_shows_the_clear_colour) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true, .is_turned = _i % 2});
    for (const world_door *door = scene.world.doors; door < scene.world.doors + scene.world.door_count;
         door++) {
        if (door->cell_id >> 16 != CELL_WORLD_HOME >> 16 || door->other_id >> 16 != CELL_WORLD_HOME >> 16)
            continue;
        for (int step = 0; step < 10; step++) {
            int millimetres = step / 2 - 2;
            acp_vector forward =
                plus(times(door->outward, step % 2 ? 1 : -1), (acp_vector){0.01f, 0.02f, -0.4f});
            acp_view view = view_towards(millimetres > 0 ? door->other_id : door->cell_id,
                                         vector_moved(door->center, door->outward, (float)millimetres / 1000),
                                         forward, 0);
            client_build(&client, &view, NULL, 0);
            REQUIRE(client_pixel(&client, forward).pipeline != ACP_NO_INDEX);
        }
    }
}
END_TEST

/* The weather is one sheet far below, which every ray that leads down meets. */
static void open_rainy_scene(cell_world_def def) {
    dat_writer *writer = test_world_create();
    cell_world world = add_random_cells(writer, &def);
    gfx_obj_def sheet = quad_def(&(uint32_t){add_color_surface(writer, 0x08007000, 0xFFFFFFFF)});
    vertex_def corners[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = sheet.vertices.items[i];
        corners[i].position = times(minus(corners[i].position, (acp_vector){0.5f, 0.5f, 0}), 1e4f);
    }
    sheet.vertices.items = corners;
    dat_add_gfx_obj(writer, 0x01007000, &sheet);
    acp_sky_object rain = {.model_id = 0x01007000, .properties = ACP_SKY_AFTER_SCENE | ACP_SKY_WEATHER};
    dat_add_region(writer, &(region_def){.day_groups = LIST(day_group_def, {.objects = {&rain, 1}})});
    scene = cell_scene_finish(writer, def, &world);
    client = client_open(scene.baked.pack, (acp_world_options){.radius = 2}, BINDLESS);
}

START_TEST(no_rain_falls_indoors) {
    open_rainy_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true});
    uint32_t wet = 0, dry_from_outdoors = 0;
    for (int i = 0; i < 4 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, NULL, 0);
        for (int k = 0; k < RAYS; k++) {
            traced_ray ray = random_ray(&camera);
            trace traced = trace_ray(scene.tracer, &ray);
            bool passes_a_building = traced.doorway_count && !traced.last_cell_id;
            if (traced.grazes || ray.direction.z > -0.05f || traced.kind == MET_NOTHING ||
                traced.distance < 0.11 || passes_a_building)
                continue;
            bool is_wet = client_pixel(&client, ray.direction).pipeline == PIPELINE_SKY;
            REQUIRE(is_wet == !traced.last_cell_id);
            wet += is_wet;
            dry_from_outdoors += !is_wet && !ray.cell_id;
        }
    }
    ck_assert(wet > 0 && dry_from_outdoors > 0);
}
END_TEST

static uint32_t count_draws_of(uint32_t user_data, uint32_t *light_key) {
    frame_draws draws = client_draws(&client);
    uint32_t count = 0;
    for (uint32_t i = 0; i < draws.count; i++) {
        if (draws.items[i].user_data != user_data) continue;
        *light_key = draws.items[i].instance.light_key;
        count++;
    }
    free(draws.items);
    return count;
}

enum { PANE = 0x01007001, BILLBOARD, ARM = 0x02007001, TWO_ARMS };

/* With a pane of glass, the same that turns to the camera, and setups of one pane and of two. */
static void open_glazed_scene(cell_world_def def) {
    dat_writer *writer = test_world_create();
    cell_world world = add_random_cells(writer, &def);
    add_quad_mesh(writer, PANE, add_textured_surface(writer, 0x08007001, ACP_SURFACE_ALPHA, 0x80FFFFFF));
    gfx_obj_def billboard = quad_def(&(uint32_t){0x08007001});
    billboard.degrade_id = 0x11007001;
    dat_add_gfx_obj(writer, BILLBOARD, &billboard);
    dat_add_degrade_info(writer, billboard.degrade_id,
                         &(degrade_info_def){LIST(acp_lod, {PANE, 2, .max_distance = 50})});
    dat_add_setup(writer, ARM, &(setup_def){.part_ids = LIST(uint32_t, PANE)});
    dat_add_setup(writer, TWO_ARMS, &(setup_def){.part_ids = LIST(uint32_t, PANE, PANE)});
    scene = cell_scene_finish(writer, def, &world);
    client = client_open(scene.baked.pack, (acp_world_options){.radius = 2}, BINDLESS);
}

/* Makes the pane 2 cm wide, and sets it across a ray. */
static acp_transform across(const traced_ray *ray, float distance) {
    acp_vector back = times(unit(ray->direction), -0.02f);
    acp_vector right = times(unit(cross((acp_vector){0, 0, 1}, back)), 0.02f), up = cross(unit(back), right);
    acp_transform made;
    set_column(&made, 0, right);
    set_column(&made, 1, up);
    set_column(&made, 2, back);
    set_column(&made, 3,
               vector_moved(vector_moved(vector_moved(ray->origin, ray->direction, distance), right, -0.3f),
                            up, -0.6f));
    return made;
}

static uint32_t count_blends(const acp_view *view, const traced_ray *ray, uint32_t cell_id, float distance) {
    acp_actor pane = {.cell_id = cell_id};
    acp_init_instance(&pane.instance, ACP_INSTANCE_MODEL, PANE);
    pane.instance.transform = across(ray, distance);
    client_build(&client, view, &pane, 1);
    return client_pixel(&client, ray->direction).blend_count;
}

START_TEST(glass_outdoors_shows_once_before_a_building_or_through_it) {
    open_glazed_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true, .is_turned = _i % 2});
    uint32_t through = 0, hidden = 0;
    for (int tries = 0; tries < 100000 && through < 40; tries++) {
        const world_door *door = random_doorway();
        portal_camera camera = camera_before(door, 2, 0.2f);
        traced_ray ray = random_ray(&camera);
        trace traced = trace_ray(scene.tracer, &ray);
        bool ends_indoors = traced.last_cell_id;
        if (traced.grazes || !traced.doorway_count || traced.cell_ids[0] != door->cell_id ||
            (ends_indoors && (hidden > through || traced.kind == MET_NOTHING)))
            continue;
        acp_view view = view_of(&camera, tries % 2 ? ACP_VIEW_UNBATCHED : 0);
        float to_door = vector_dot(minus(door->center, ray.origin), door->outward) /
                        vector_dot(ray.direction, door->outward);
        REQUIRE(count_blends(&view, &ray, 0, to_door - 0.2f) == 1);
        float far_off = ends_indoors ? 150 : fminf(150, (float)traced.distance - 0.1f);
        REQUIRE(count_blends(&view, &ray, 0, far_off) == !ends_indoors);
        /* What is outdoors is not seen within a room, even if it stands there. */
        if (ends_indoors && traced.doorway_count == 1 && traced.distance > to_door + 0.4f)
            REQUIRE(count_blends(&view, &ray, 0, to_door + 0.2f) == 0);
        *(ends_indoors ? &hidden : &through) += 1;
    }
    ck_assert(through > 10 && hidden > 10);
}
END_TEST

START_TEST(glass_just_inside_an_exit_shows_once) {
    open_glazed_scene((cell_world_def){.seed = 3, .has_buildings = true});
    const world_door *door = scene.world.doors;
    while (door->other_id != CELL_WORLD_HOME) door++;
    traced_ray ray = {door->cell_id, vector_moved(door->center, door->outward, -0.6f), door->outward, 0};
    acp_view view = view_towards(ray.cell_id, ray.origin, ray.direction, 0);
    ck_assert_uint_eq(count_blends(&view, &ray, door->cell_id, 0.4f), 1);
}
END_TEST

/* The actor stands well short of each door, on one side, and the eye sees its limb on the other. */
START_TEST(a_posed_limb_shows_beyond_a_portal_or_a_doorway) {
    open_glazed_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = _i / 2, .is_turned = _i % 2});
    uint32_t checked = 0;
    for (uint32_t i = 0; i < 2 * scene.world.door_count; i++) {
        const world_door *door = &scene.world.doors[i / 2];
        bool is_doorway = door->other_id == CELL_WORLD_HOME, is_outside = i % 2;
        if (!is_doorway && (is_outside || scene.has_buildings)) continue;
        acp_vector onward = times(door->outward, is_outside ? -1 : 1);
        /* Only an opening in sight is looked for, so at a doorway the eye faces it. */
        traced_ray ray = {is_outside ? door->cell_id : door->other_id,
                          vector_moved(door->center, onward, is_doorway ? 0.6f : 0.2f),
                          times(onward, is_doorway ? -1 : 1), 0};
        acp_actor actor = {.cell_id = is_outside ? door->other_id : door->cell_id};
        acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, ARM);
        acp_vector stands = vector_moved(door->center, onward, -4);
        set_column(&actor.instance.transform, 3, stands);
        acp_transform pose = across(&ray, 0.2f);
        set_column(&pose, 3, minus(column_of(&pose, 3), stands));
        actor.instance.appearance = &(acp_appearance){.pose = &pose, .pose_count = 1};
        acp_view view = view_towards(ray.cell_id, ray.origin, ray.direction, 0);
        client_build(&client, &view, &actor, 1);
        REQUIRE(client_pixel(&client, ray.direction).blend_count > 0);
        checked++;
    }
    ck_assert_uint_gt(checked, 3);
}
END_TEST

/* The eye looks through a pane on each side of the opening. At some, two buildings adjoin. */
START_TEST(each_pane_of_an_actor_in_an_opening_blends_once) {
    open_glazed_scene((cell_world_def){.seed = (uint64_t)_i, .has_buildings = true, .is_turned = _i % 2});
    uint32_t checked = 0;
    for (uint32_t i = 0; i < 4 * scene.world.door_count; i++) {
        const world_door *door = &scene.world.doors[i / 4];
        if (door->cell_id >> 16 != CELL_WORLD_HOME >> 16) continue;
        bool looks_in = i & 1;
        acp_vector onward = times(door->outward, looks_in ? -1 : 1);
        uint32_t eye_cell_id = looks_in ? door->other_id : door->cell_id;
        traced_ray ray = {.origin = vector_moved(door->center, onward, -0.6f), onward};
        acp_actor actor = {.cell_id = i & 2 ? door->other_id : door->cell_id};
        acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, TWO_ARMS);
        set_column(&actor.instance.transform, 3, door->center);
        acp_transform pose[2];
        for (int arm = 0; arm < 2; arm++) {
            /* The first is sometimes so near a doorway that its mark, which is drawn nearer, passes it. */
            pose[arm] = across(&ray, arm                                          ? 0.8f
                                     : i % 3 || door->other_id != CELL_WORLD_HOME ? 0.4f
                                                                                  : 0.5997f);
            pose[arm] = moved_by(&pose[arm], times(door->center, -1));
        }
        actor.instance.appearance = &(acp_appearance){.pose = pose, .pose_count = 2};
        acp_view view = view_towards(eye_cell_id, ray.origin, onward, _i & 2 ? ACP_VIEW_UNBATCHED : 0);
        client_build(&client, &view, &actor, 1);
        uint32_t blend_count = client_pixel(&client, onward).blend_count;
        ck_assert_msg(blend_count == 2, "%u blends from 0x%08X, of an actor in 0x%08X", blend_count,
                      eye_cell_id, actor.cell_id);
        checked += door->other_id == CELL_WORLD_HOME;
    }
    ck_assert_uint_gt(checked, 8);
}
END_TEST

/* As it stands, the part lies wholly short of the door. */
START_TEST(a_swapped_part_that_turns_may_reach_the_next_room) {
    open_glazed_scene((cell_world_def){.seed = 1});
    const world_door *door = scene.world.doors;
    acp_part_swap swap = {.part = 0, .mesh_id = _i ? BILLBOARD : PANE};
    acp_actor actor = {.cell_id = door->cell_id};
    acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, ARM);
    actor.instance.appearance = &(acp_appearance){.part_swaps = &swap, .part_swap_count = 1};
    set_column(&actor.instance.transform, 0, times(door->outward, -1));
    set_column(&actor.instance.transform, 1, cross(door->outward, (acp_vector){0, 0, 1}));
    set_column(&actor.instance.transform, 3, vector_moved(door->center, door->outward, -0.1f));
    actor.instance.user_data = 7;
    acp_view view =
        view_towards(door->other_id, vector_moved(door->center, door->outward, 0.1f), door->outward, 0);
    client_build(&client, &view, &actor, 1);
    ck_assert_uint_eq(count_draws_of(7, &(uint32_t){0}), (uint32_t)_i);
}
END_TEST

/* Any mesh, made into a bar that lies 3 m either way along a direction. */
static acp_actor bar_at(uint32_t cell_id, acp_vector center, acp_vector direction) {
    acp_actor actor = {.cell_id = cell_id};
    acp_mesh mesh;
    uint32_t id;
    REQUIRE(acp_id_at(scene.baked.pack, ACP_KIND_MESH, 0, &id) == ACP_OK &&
            acp_find_mesh(scene.baked.pack, id, &mesh) == ACP_OK);
    REQUIRE(mesh.draw_count == 1);
    acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, id);
    acp_transform *transform = &actor.instance.transform;
    scale_axes(transform, 0.01f);
    set_column(transform, 0, times(direction, 3 / box_reach(&mesh.bounds).x));
    set_column(transform, 3, minus(center, vector_turned(transform, box_center(&mesh.bounds))));
    actor.instance.user_data = 7;
    return actor;
}

static bool sees_cell(uint32_t id) {
    for (uint32_t i = 0; i < client.frame.cell_count; i++)
        if (client.frame.cell_ids[i] == id) return true;
    return false;
}

START_TEST(an_actor_in_two_rooms_is_drawn_once_from_the_second) {
    open_scene((cell_world_def){.seed = (uint64_t)_i});
    uint32_t hidden_homes = 0, key = 0;
    for (const world_door *door = scene.world.doors; door < scene.world.doors + scene.world.door_count;
         door++) {
        acp_actor actor = bar_at(door->cell_id, door->center, door->outward);
        acp_view view =
            view_towards(door->other_id, vector_moved(door->center, door->outward, 1), door->outward, 0);
        client_build(&client, &view, &actor, 1);
        REQUIRE(count_draws_of(7, &key) == 1 && (key & ACP_LIT_MASK) == ACP_LIT_INDOORS);
        if (sees_cell(door->cell_id)) continue;
        hidden_homes++;
        actor = bar_at(door->cell_id, vector_moved(door->center, door->outward, -4), door->outward);
        view.flags = ACP_VIEW_WITHOUT_OBJECTS;
        client_build(&client, &view, &actor, 1);
        REQUIRE(count_draws_of(7, &key) == 0);
    }
    ck_assert_uint_gt(hidden_homes, 0);
}
END_TEST

static uint32_t count_draws_at(acp_vector origin) {
    frame_draws draws = client_draws(&client);
    uint32_t count = 0;
    for (uint32_t i = 0; i < draws.count; i++)
        count += squared_distance(column_of(&draws.items[i].transform, 3), origin) < 1e-6f;
    free(draws.items);
    return count;
}

/* A beam has its middle 1 m short of a door and 0.7 m below the door's, and reaches 2.5 m past it. */
START_TEST(a_placed_object_in_two_rooms_is_drawn_once_from_the_second) {
    open_scene((cell_world_def){.seed = (uint64_t)_i, .is_turned = _i % 2, .has_spanning_objects = true});
    uint32_t beams = 0;
    for (const world_door *door = scene.world.doors; door < scene.world.doors + scene.world.door_count;
         door++) {
        acp_vector low = plus(door->center, (acp_vector){0, 0, -0.7f}), middle = minus(low, door->outward);
        acp_vector eye = plus(door->center, door->outward);
        acp_view view = view_towards(door->other_id, eye, times(door->outward, -1), ACP_VIEW_UNCULLED);
        client_build(&client, &view, NULL, 0);
        if (!count_draws_at(middle)) continue;
        beams++;
        view.flags = 0;
        client_build(&client, &view, NULL, 0);
        REQUIRE(count_draws_at(middle) == 1);

        traced_ray ray = {door->other_id, eye, unit(minus(vector_moved(low, door->outward, 2.3f), eye)), 0};
        view.forward = ray.direction;
        client_build(&client, &view, NULL, 0);
        REQUIRE(!sees_cell(door->cell_id) && count_draws_at(middle) == 1 && check_pixel(&ray));
    }
    ck_assert_uint_gt(beams, 5);
}
END_TEST

START_TEST(an_actor_in_a_doorway_shows_on_both_sides) {
    open_scene((cell_world_def){.seed = 3, .has_buildings = true});
    const world_door *door = scene.world.doors;
    while (door->other_id != CELL_WORLD_HOME) door++;
    acp_actor actor = bar_at(_i ? door->cell_id : CELL_WORLD_HOME, door->center, door->outward);
    acp_view view = view_towards(CELL_WORLD_HOME, vector_moved(door->center, door->outward, 4),
                                 times(door->outward, -1), 0);
    client_build(&client, &view, &actor, 1);
    uint32_t key = 0;
    ck_assert_uint_ge(count_draws_of(7, &key), 2);
    ck_assert_uint_eq(key & ACP_LIT_MASK, _i ? ACP_LIT_INDOORS : ACP_LIT_OUTDOORS);
}
END_TEST

START_TEST(a_dungeon_has_its_own_light_and_nothing_of_the_outdoors) {
    cell_world_def def = {.seed = 1};
    dat_writer *writer = test_world_create();
    cell_world world = add_random_cells(writer, &def);
    /* The game's dungeons have ground above them. */
    dat_add_land_block(writer, CELL_WORLD_HOME, &(land_block_def){0});
    scene = cell_scene_finish(writer, def, &world);
    client = client_open(scene.baked.pack, (acp_world_options){.radius = 2}, BOUND_IN_ARRAYS);
    const world_room *room = &scene.world.rooms[0];
    acp_view view = view_towards(room->id, random_point_in(&scene.random, room), (acp_vector){0, 1, 0}, 0);
    view.viewer_light.z = 0.5f;
    client_build(&client, &view, NULL, 0);
    const acp_frame_data *frame = &client.frame;
    ck_assert(!frame->outside && frame->pass_count == 1 && frame->clear_color.b == 0);
    ck_assert(frame->uniforms.lighting.ambient.g == 0.2f &&
              frame->uniforms.lighting.viewer.position.z == view.eye.z + 0.5f);
    for (uint32_t i = 0; i < frame->instance_count; i++)
        REQUIRE(frame->instances[i].light_key & ACP_LIT_MASK);
    for (acp_change change; client_take_change(&client, 0, &change);)
        REQUIRE(change.kind != ACP_CHANGE_GROUND);
}
END_TEST

/* The client checks that each frame's ranges fit together. */
START_TEST(mangled_portals_and_wild_actors_give_a_frame) {
    open_glazed_scene((cell_world_def){(uint64_t)_i, _i % 2, .has_faults = _i / 2, .is_mangled = true});
    uint32_t cells = 0;
    for (int i = 0; i < 4 * CAMERAS; i++) {
        portal_camera camera = random_cell_camera(&scene);
        const world_door *door = &scene.world.doors[random_below(&scene.random, scene.world.door_count)];
        acp_transform pose[2] = {transform_identity(), transform_identity()};
        acp_actor actor = {.cell_id = i % 2 ? door->cell_id : door->other_id};
        acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, TWO_ARMS);
        set_column(&actor.instance.transform, 3, door->center);
        actor.instance.appearance = &(acp_appearance){.pose = pose, .pose_count = 2};
        (i % 3 ? pose : &actor.instance.transform)->rows[i / 3 % 3][i / 9 % 4] = i % 5 ? NAN : INFINITY;
        acp_view view = view_of(&camera, 0);
        client_build(&client, &view, &actor, 1);
        cells += client.frame.cell_count;
    }
    ck_assert_uint_gt(cells, 4 * CAMERAS);
}
END_TEST

/* Each doorway leads to one room, whose other portals all have to be sought in a long stab list. */
START_TEST(a_walk_past_its_limit_is_refused) {
    enum { PORTALS = 250, STABS = 8000, ALLOWED = MOST_WALK_STEPS / (PORTALS * STABS) };
    static const uint16_t stab_list[STABS];
    building_portal_def doorways[ALLOWED + 1];
    for (size_t i = 0; i < COUNT_OF(doorways); i++)
        doorways[i] = (building_portal_def){1, 0x0100, 0, ALL_OF(stab_list)};
    acp_cell_portal portals[PORTALS + 1] = {{0, BOX_PORTAL_KEY, 0xFFFF, 0}};
    for (size_t i = 1; i <= PORTALS; i++) portals[i] = (acp_cell_portal){0, BOX_PORTAL_KEY, 0x0200, 0};
    portals[0].flags = 2;

    dat_writer *writer = test_world_create();
    uint32_t surface = add_color_surface(writer, 0x08000001, 0xFFFFFFFF);
    dat_add_env_cell(
        writer, 0x20300100,
        &(env_cell_def){add_box_room(writer, 0x0D000001), 0, {&surface, 1}, .portals = ALL_OF(portals)});
    building_def building = {{add_quad_mesh(writer, 0x01000001, surface), {.rotation.w = 1}},
                             .portals = {doorways, ALLOWED + (uint32_t)_i}};
    dat_add_land_block_info(writer, CELL_WORLD_HOME - 1,
                            &(land_block_info_def){1, .buildings = {&building, 1}});
    scene = cell_scene_finish(writer, (cell_world_def){0}, &(cell_world){0});
    client = client_open(scene.baked.pack, (acp_world_options){0}, BINDLESS);

    acp_view view = view_towards(CELL_WORLD_HOME, (acp_vector){0, 9, 2}, (acp_vector){0, -1, 0}, 0);
    acp_error error;
    ck_assert_int_eq(acp_build_frame(client.world, &view, NULL, 0, &client.frame, &error),
                     _i ? ACP_BAD_DATS : ACP_OK);
    ck_assert(_i ? strstr(error.message, "too many doorways") != NULL : client.frame.cell_count == 1);
    view.forward.y = 1;
    client_build(&client, &view, NULL, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, close_scene);
    tcase_add_loop_test(tests, pixels_show_what_rays_meet, 0, 16);
    tcase_add_loop_test(tests, closed_portals_are_drawn_black, 0, 4);
    tcase_add_loop_test(tests, buildings_are_seen_through_other_buildings, 0, 4);
    tcase_add_loop_test(tests, stepping_through_an_opening_never_shows_the_clear_colour, 0, 2);
    tcase_add_loop_test(tests, no_rain_falls_indoors, 0, 2);
    tcase_add_loop_test(tests, glass_outdoors_shows_once_before_a_building_or_through_it, 0, 3);
    tcase_add_test(tests, glass_just_inside_an_exit_shows_once);
    tcase_add_loop_test(tests, a_posed_limb_shows_beyond_a_portal_or_a_doorway, 0, 4);
    tcase_add_loop_test(tests, a_swapped_part_that_turns_may_reach_the_next_room, 0, 2);
    tcase_add_loop_test(tests, culled_rooms_change_no_pixel, 0, 2);
    tcase_add_loop_test(tests, an_actor_in_two_rooms_is_drawn_once_from_the_second, 0, 2);
    tcase_add_loop_test(tests, an_actor_in_a_doorway_shows_on_both_sides, 0, 2);
    tcase_add_loop_test(tests, a_room_that_only_overlaps_changes_no_pixel, 0, 4);
    tcase_add_loop_test(tests, ground_changes_no_pixel_of_a_cellar, 0, 4);
    tcase_add_loop_test(tests, an_object_before_a_doorway_hides_it, 4, 8);
    tcase_add_loop_test(tests, each_pane_of_an_actor_in_an_opening_blends_once, 0, 4);
    tcase_add_loop_test(tests, a_placed_object_in_two_rooms_is_drawn_once_from_the_second, 0, 4);
    tcase_add_loop_test(tests, mangled_portals_and_wild_actors_give_a_frame, 0, 4);
    tcase_add_loop_test(tests, a_walk_past_its_limit_is_refused, 0, 2);
    tcase_add_test(tests, a_dungeon_has_its_own_light_and_nothing_of_the_outdoors);
}
