#include "tests/support/cell_scene.h"

#include "format/ids.h"
#include "loader/cells/space.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

const uint32_t cell_scene_landblocks[2] = {CELL_WORLD_HOME, CELL_WORLD_EAST};

cell_world_def varied_cell_world(int seed) {
    return (cell_world_def){(uint64_t)seed + 1, .has_buildings = seed & 1, .is_turned = seed & 2,
                            .has_faults = seed & 4, .has_spanning_objects = seed & 8};
}

cell_scene cell_scene_finish(dat_writer *writer, cell_world_def def, const cell_world *world) {
    cell_scene scene = {test_world_finish(writer), *world, def.has_buildings, .random = {def.seed * 77}};
    scene.tracer =
        ray_tracer_create(scene.baked.pack, cell_scene_landblocks, COUNT_OF(cell_scene_landblocks));
    void *memory = malloc(INTERIORS_USUAL_SIZE);
    if (!memory) abort();
    scene.cells = interiors_create(scene.baked.pack, memory, INTERIORS_USUAL_SIZE);
    return scene;
}

cell_scene cell_scene_open(cell_world_def def) {
    dat_writer *writer = test_world_create();
    cell_world world = add_random_cells(writer, &def);
    return cell_scene_finish(writer, def, &world);
}

void cell_scene_close(cell_scene *scene) {
    free(scene->cells);
    ray_tracer_destroy(scene->tracer);
    test_pack_close(&scene->baked);
}

portal_camera camera_towards(uint32_t cell_id, acp_vector eye, acp_vector forward, float spread) {
    forward = unit(forward);
    acp_vector right = unit(cross(forward, (acp_vector){0, 0, 1}));
    return (portal_camera){cell_id, eye, times(right, 1 / spread), times(cross(right, forward), 1 / spread),
                           forward};
}

portal_camera random_cell_camera(cell_scene *scene) {
    random_stream *random = &scene->random;
    acp_vector forward = random_point(random, 1);
    forward.z /= 4;
    float spread = random_between(random, 0.3f, 1.5f);
    const world_room *room;
    const world_door *door;
    do room = &scene->world.rooms[random_below(random, scene->world.room_count)];
    while (with_number(room->id, NUMBER_LANDBLOCK) != CELL_WORLD_HOME);
    do door = &scene->world.doors[random_below(random, scene->world.door_count)];
    while (with_number(door->cell_id, NUMBER_LANDBLOCK) != CELL_WORLD_HOME);

    uint32_t choice = random_below(random, scene->has_buildings ? 5 : 3);
    if (choice < 2) return camera_towards(room->id, random_point_in(random, room), forward, spread);
    if (choice == 2) {
        float inside = powf(10, random_between(random, -4, 0));
        return camera_towards(door->cell_id, minus(door->center, times(door->outward, inside)), forward,
                              spread);
    }
    acp_vector away = times(unit((acp_vector){forward.x, forward.y, 0}), -40);
    acp_vector eye =
        plus(room->frame.origin, plus(away, (acp_vector){0, 0, random_between(random, 0.5f, 3.5f)}));
    return camera_towards(CELL_WORLD_HOME, eye, minus(door->center, eye), spread / 4);
}

traced_ray ray_through(const portal_camera *camera, float x, float y) {
    acp_vector across = plus(times(camera->right, x / vector_dot(camera->right, camera->right)),
                             times(camera->up, y / vector_dot(camera->up, camera->up)));
    return (traced_ray){camera->cell_id == CELL_WORLD_HOME ? 0 : camera->cell_id, camera->eye,
                        .direction = unit(plus(camera->forward, across))};
}

sight cell_scene_see(const cell_scene *scene, const portal_camera *camera) {
    sight seen;
    REQUIRE(interiors_see(scene->cells, camera, cell_scene_landblocks, COUNT_OF(cell_scene_landblocks),
                          &seen) == ACP_OK);
    return seen;
}

const seen_cell *find_seen_cell(const sight *seen, uint32_t id) {
    for (uint32_t i = 0; i < seen->cell_count; i++)
        if (seen->cells[i].cell->id == id) return &seen->cells[i];
    return NULL;
}
