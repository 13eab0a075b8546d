/* The inside of an acp_world, and the steps of building a frame with it. */
#ifndef LOADER_FRAMES_WORLD_H
#define LOADER_FRAMES_WORLD_H

#include "loader/frames/batcher.h"
#include "loader/frames/openings.h"
#include "loader/frames/range.h"

/* What an actor's swaps mean for one of its parts. */
typedef struct part_outfit {
    uint32_t mesh_id, index, near_shape;
    bool is_swapped;
    uint32_t first_swap, swap_end; /* the texture swaps that may apply lie between these */
} part_outfit;

struct acp_world {
    void *allocation;
    acp_region region;
    acp_ground ground;
    acp_ground_patch patch;    /* of the last change */
    uint32_t prefetched_frame; /* the last whose missed resources the disk was asked for */
    resources held;
    range around;
    interiors *rooms;
    frame_output output;
    batcher draws;

    acp_point_light *lights;
    uint32_t light_capacity;
    uint32_t *cell_ids;      /* with the output's capacity */
    uint32_t *landblock_ids; /* one for each of the range's steps */
    acp_transform *pose;     /* these two hold one setup's parts */
    part_outfit *outfits;
    setup_model lone_setup; /* stands for an actor that is a mesh */
    acp_part lone_part;
    acp_instance *particles; /* of one object */
    uint32_t particle_capacity;

    /* The frame that is being built. */
    acp_view view;
    const acp_actor *actors;
    uint32_t actor_count;
    frame_camera camera;
    acp_lighting lighting;
    sight seen;
    openings gaps;
    uint32_t *doorway_actors; /* the outdoor ones that stand in an opening; with the output's capacity */
    uint32_t doorway_actor_count;
    uint32_t light_count;
    acp_result failure;
    const char *bad_actor; /* what is wrong with one, or NULL */
};

static inline void note_result(acp_world *world, acp_result result) {
    if (world->failure == ACP_OK) world->failure = result;
}

/* Once a frame has failed, no more time is spent on it. */
static inline bool has_failed(const acp_world *world) {
    return world->failure != ACP_OK || world->output.overflowed;
}

/* False if the frame's table has no room for so many more. */
static inline bool has_room_for_lights(acp_world *world, uint32_t count) {
    bool fits = count <= world->light_capacity - world->light_count;
    world->output.overflowed |= !fits;
    return fits;
}

/* ---- models.c ---- */

/* What the parts of one object have in common. */
typedef struct placing {
    const volume *seen;
    uint32_t cell_id;  /* the room whose lights it takes, or 0 outdoors */
    acp_vector offset; /* of its landblock */
    shape_use use;
    uint32_t user_data;
} placing;

/* In the actor's own space, as it is posed and dressed. */
acp_bounds bounds_of_actor(acp_world *world, const acp_actor *actor);

/* The transforms of these are relative to the object's own landblock. The first returns a loose sphere around
 * the actor, seen or not. */
acp_sphere add_actor(acp_world *world, const placing *where, const acp_actor *actor);
void add_playing_object(acp_world *world, const placing *where, const setup_model *setup,
                        const acp_transform *transform);
void add_cell_part(acp_world *world, const placing *where, const cell_part *part);

/* ---- outdoors.c ---- */

void add_ground(acp_world *world, const volume *seen);
void add_outdoor_objects(acp_world *world, const volume *seen);

/* ---- sky.c ---- */

void add_sky(acp_world *world, bool after_scene);

/* ---- indoors.c ---- */

/* Draws what is seen through doorways, over the solids of the outdoors, whose blended draws wait from `mark`
 * on. */
void draw_through_doorways(acp_world *world, uint32_t mark);
void draw_from_inside(acp_world *world);

/* Adds the rooms, with all that is in them, to a stage that is open. */
void add_cutaway_rooms(acp_world *world);

/* Adds the actors that are outdoors, or that stand in an opening. */
void add_outdoor_actors(acp_world *world, const volume *seen);

#endif
