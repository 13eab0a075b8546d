/* Where a point is and what a ray hits, followed through portals and doorways.
 *
 * A `cell_id` says where something starts: a room, or for outdoors any other id of a landblock, such as
 * 0xXXYYFFFF. The points given with it are relative to that landblock, and may lie beyond it.
 * These calls work anywhere in the pack, whatever the world has in range. They allocate nothing, but keep
 * what they work out in the world, so they belong on the thread that builds its frames.
 * Each may give ACP_DAMAGED, or ACP_TOO_SMALL for a place far more crowded than any of the game's. */
#ifndef ACPACK_CELL_QUERIES_H
#define ACPACK_CELL_QUERIES_H

#include "acpack/frames.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The two calls that take `from` and `to` give ACP_BAD_ARGUMENT unless both are finite and at most this many
 * metres apart, and ACP_NOT_FOUND or ACP_LEFT_OUT if they start in a room that the pack lacks. */
enum { ACP_LONGEST_PATH = 4000 };

typedef struct acp_place {
    uint32_t cell_id;    /* a room, or 0xXXYYFFFF for the landblock under a point outdoors */
    acp_vector position; /* relative to that cell's landblock */
} acp_place;

/* Where a point is after moving in a straight line. Only portals and doorways change its room: nothing
 * stops it, so cast a ray first to keep it from going through walls. */
ACP_API acp_result acp_follow_point(acp_world *world, uint32_t cell_id, const acp_vector *from,
                                    const acp_vector *to, acp_place *place);

/* For a point with no past, such as after a teleport: the cell that acp_find_containing_cell gives, or
 * ACP_NOT_FOUND, but found through an index. Cells overlap, so prefer acp_follow_point. */
ACP_API acp_result acp_locate_point(acp_world *world, uint32_t landblock_id, const acp_vector *point,
                                    uint32_t *cell_id);

/* acp_hit.kind, and the bits of `kinds`. */
enum {
    ACP_HIT_NOTHING = 0x0,
    ACP_HIT_GROUND = 0x1,
    ACP_HIT_BUILDING = 0x2,
    ACP_HIT_SCENERY = 0x4,
    ACP_HIT_OBJECT = 0x8, /* a placed one, outdoors or in a room */
    ACP_HIT_ROOM = 0x10,  /* also a portal that leads nowhere */
    ACP_HIT_ANYTHING = 0x1F,
    /* Only in `kinds`: meet what things collide with instead of what is drawn, as a camera or a walker
     * should. That is a model's collision polygons, or else its cylinders, or else its spheres. Grass has
     * none. */
    ACP_HIT_BY_COLLISION = 0x100,
};

typedef struct acp_hit {
    uint32_t kind;
    uint32_t id;       /* of the model; for a room its cell's, and for ground its landblock's */
    uint32_t cell_id;  /* where the ray was when it ended, as in acp_place */
    float distance;    /* from `from`, in metres */
    acp_vector point;  /* relative to the landblock that the ray started in */
    acp_vector normal; /* a unit vector, facing the ray */
} acp_hit;

/* The first thing of these `kinds` between two points. A ray meets the fronts of drawn triangles, with
 * objects in their rest pose, and no actors, nor scenery in a world without it. If it meets none, the result
 * is ACP_OK with ACP_HIT_NOTHING at `to`. */
ACP_API acp_result acp_cast_ray(acp_world *world, uint32_t cell_id, const acp_vector *from,
                                const acp_vector *to, uint32_t kinds, acp_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
