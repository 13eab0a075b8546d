/* The indoor half of a frame: which rooms and objects are seen through portals, and what lights them.
 *
 * An `interiors` is a cache. What a cell needs is worked out when it is first met, and all is forgotten
 * when the memory fills, so nothing is done as a landblock comes into range or leaves. One thread may use
 * it at a time, and it never allocates. */
#ifndef LOADER_CELLS_INTERIORS_H
#define LOADER_CELLS_INTERIORS_H

#include "acpack/light.h"
#include "acpack/sky.h"
#include "acpack/world.h"
#include "format/ids.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct interiors interiors;

/* The usual size holds all of the game's largest dungeon at once. */
enum { INTERIORS_USUAL_SIZE = 32 << 20, INTERIORS_LEAST_SIZE = 16 << 10 };

/* `memory` is aligned to 16, and need not be zeroed. There is nothing to release. */
interiors *interiors_create(const acp_pack *pack, void *memory, size_t size);

/* Any other id of a landblock stands for its outdoors. */
static inline bool is_room_id(uint32_t id) {
    return number_of(id) >= NUMBER_FIRST_CELL && number_of(id) < NUMBER_LANDBLOCK_INFO;
}

/* ---- The walk ---- */

/* A perspective camera. A point p is at (right . d, up . d) / (forward . d) on the screen, where
 * d = p - eye, and the screen runs from -1 to 1. So the three vectors are the first three columns of rows
 * 0, 1 and 3 of a view-projection matrix. */
typedef struct portal_camera {
    uint32_t cell_id; /* the eye's room; for outdoors, any id of its landblock that is not a room's */
    acp_vector eye;   /* relative to that landblock */
    acp_vector right, up, forward;
} portal_camera;

/* A rectangle of the screen. */
typedef struct screen_view {
    float left, bottom, right, top;
} screen_view;

static inline bool view_is_empty(screen_view view) {
    return !(view.left < view.right && view.bottom < view.top);
}

/* Bits of `ways`. From a room, both can be set: the thing is then in both stages of the picture. */
enum {
    SEEN_FROM_INSIDE = 0x1, /* from the eye's room, without going outdoors */
    SEEN_BY_DOORWAY = 0x2,
};

/* Below, `offset` takes a point of the thing's own landblock to the eye's. */

typedef struct seen_cell {
    const acp_cell *cell;
    const acp_transform *transform;
    const acp_point_light *lights; /* those of its burnt light that reach the room */
    uint32_t light_count;          /* at most ACP_LIGHT_COUNT */
    uint32_t ways;
    acp_vector offset;
    screen_view view;
} seen_cell;

enum { PART_LIGHTS = 8 };

/* The lights that reach a part, nearest first. */
typedef struct part_lights {
    const acp_point_light *nearest[PART_LIGHTS];
    uint32_t count;
} part_lights;

/* A mesh of an object in a cell, in its rest pose. Parts whose mesh the pack lacks are left out. */
typedef struct cell_part {
    acp_transform transform;
    acp_bounds bounds; /* the mesh's, before the transform */
    acp_sphere sphere; /* the mesh's, after it */
    uint32_t mesh_id;
    part_lights lights;
} cell_part;

/* Listed once, however many of the cells that it reaches are seen. It is not yet culled by its view. */
typedef struct seen_object {
    const acp_placed *placed;
    const cell_part *parts;
    uint32_t part_count;
    uint32_t cell_id; /* the cell that lists it */
    uint32_t ways;
    acp_vector offset;
    screen_view view; /* around the views of the cells that it reaches */
} seen_object;

/* A convex polygon of either winding, to be drawn as a fan. */
typedef struct seen_polygon {
    const acp_vector *corners;
    uint32_t corner_count;
    uint32_t cell_id; /* the cell whose portal it is */
    uint32_t ways;
    acp_vector offset;
    acp_vector normal; /* towards that cell's room */
    screen_view view;
} seen_polygon;

typedef struct seen_doorway {
    seen_polygon polygon;
    const uint32_t *cell_ids; /* of the cells that are seen through it, its entry cell first */
    uint32_t cell_count;
} seen_doorway;

/* Its arrays last until the next interiors_see or query. */
typedef struct sight {
    const acp_cell *eye_cell; /* NULL outdoors. An eye in a doorway's very plane is in its entry cell */
    screen_view outside;      /* empty when no sky, weather or outdoors is seen */
    const seen_cell *cells;   /* far to near */
    const seen_object *objects;
    const seen_doorway *doorways; /* far to near */
    const seen_polygon *exits;    /* portals to the outdoors, to be written to depth */
    const seen_polygon *closed;   /* portals to be drawn black */
    uint32_t cell_count, object_count, doorway_count, exit_count, closed_count;
} sight;

/* Each doorway is walked by itself, so crafted buildings could otherwise take any time. A step is a look at
 * one entry of a stab list. */
enum { MOST_WALK_STEPS = 1 << 26, STEPS_IN_A_PORTAL = 8 };

/* Walks from the eye, and in by the doorways of the landblocks listed. Fails with ACP_NOT_FOUND or
 * ACP_LEFT_OUT if the eye's room is missing, with ACP_DAMAGED, with ACP_BAD_DATS past MOST_WALK_STEPS, or
 * with ACP_TOO_SMALL if what is seen does not fit the memory. */
acp_result interiors_see(interiors *self, const portal_camera *camera, const uint32_t *landblock_ids,
                         uint32_t landblock_count, sight *seen);

/* No walk: a room and its visible set, or for any other id all the cells of its landblock. They are seen
 * from inside, in the whole view, and sorted for `eye`. There are no polygons and no outside view. */
acp_result interiors_see_all(interiors *self, uint32_t cell_id, acp_vector eye, sight *seen);

/* After so many visits to cells, a walk stops narrowing views. It starts at a generous value. */
void interiors_limit_work(interiors *self, uint32_t visits);

/* ---- The client's own objects. Call these after interiors_see. ---- */

/* For an object that a cell lists, sets the `ways` in which it is seen, or 0, and its `view`. Only the
 * parts' transforms and bounds are read; one part may stand for the whole. A missing cell hides it. */
acp_result interiors_see_object(interiors *self, uint32_t cell_id, const cell_part *parts,
                                uint32_t part_count, uint32_t *ways, screen_view *view);

/* The sphere is relative to the cell's landblock. A missing cell has no lights. */
acp_result interiors_light_part(interiors *self, uint32_t cell_id, acp_sphere sphere, part_lights *lights);

/* ---- Light, relative to the eye's landblock ---- */

/* `eye_cell` is the sight's. `lamp` is where the viewer's light is: 2 m above the player's feet, or at the
 * camera. */
acp_lighting lighting_at_eye(const acp_cell *eye_cell, const acp_sky_light *sky, acp_vector lamp);

/* These append to a frame's table of lights, which holds `*count`, and return the instance's light key.
 * The table must have room for the cell's light_count, or for PART_LIGHTS, and `*count` must not be above
 * ACP_LIGHT_FIRST. The sphere is relative to the part's own landblock. */
uint32_t append_room_lights(const seen_cell *room, acp_point_light *table, uint32_t *count);
uint32_t append_part_lights(const part_lights *lights, acp_sphere sphere, acp_vector offset,
                            const acp_lighting *lighting, acp_point_light *table, uint32_t *count);

#endif
