/* A random cell world, baked and open, with what the tests of portals, light and queries all need. */
#ifndef TESTS_SUPPORT_CELL_SCENE_H
#define TESTS_SUPPORT_CELL_SCENE_H

#include "loader/cells/interiors.h"
#include "tests/support/random_cells.h"
#include "tests/support/ray_tracer.h"

typedef struct cell_scene {
    test_pack baked;
    cell_world world;
    bool has_buildings;
    ray_tracer *tracer; /* relative to CELL_WORLD_HOME, as all here is */
    interiors *cells;
    random_stream random;
} cell_scene;

extern const uint32_t cell_scene_landblocks[2];

/* The low bits of the seed turn on buildings, turning, faults and spanning objects. */
cell_world_def varied_cell_world(int seed);

cell_scene cell_scene_open(cell_world_def def);

/* The same for a writer that a test has changed since add_random_cells. It is destroyed. */
cell_scene cell_scene_finish(dat_writer *writer, cell_world_def def, const cell_world *world);

void cell_scene_close(cell_scene *scene);

/* `spread` is the tangent of half the field of view. */
portal_camera camera_towards(uint32_t cell_id, acp_vector eye, acp_vector forward, float spread);

/* In a room, some right by a door, or among buildings outdoors. */
portal_camera random_cell_camera(cell_scene *scene);

/* The ray through a place on the screen. */
traced_ray ray_through(const portal_camera *camera, float x, float y);

sight cell_scene_see(const cell_scene *scene, const portal_camera *camera);

/* NULL if it is not seen. */
const seen_cell *find_seen_cell(const sight *seen, uint32_t id);

#endif
