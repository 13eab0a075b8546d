/* The inside of an acp_world, and the steps of building a frame with it. */
#ifndef LOADER_FRAMES_WORLD_H
#define LOADER_FRAMES_WORLD_H

#include "loader/frames/batcher.h"
#include "loader/frames/openings.h"
#include "loader/frames/outfits.h"
#include "loader/frames/range.h"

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
    outfit_table outfits;

    acp_point_light *lights;
    uint32_t light_capacity;
    uint32_t *cell_ids;      /* with the output's capacity */
    uint32_t *landblock_ids; /* one for each of the range's steps */
    acp_transform *pose;     /* of one setup */
    setup_model lone_setup;  /* stands for an actor that is a mesh */
    acp_part lone_part;
    acp_instance *particles; /* of one object */
    uint32_t particle_capacity;

    /* The frame that is being built. */
    acp_view view;
    const acp_actor *actors;
    uint32_t actor_count;
    bool gathers_outfits; /* whether an actor's plain parts may be added at once */
    frame_camera camera;
    acp_lighting lighting;
    sight seen;
    openings gaps;
    uint32_t *doorway_actors; /* those that stand in an opening, in order; with the output's capacity */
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
    return world->failure != ACP_OK || world->output.overflowed || world->draws.table.is_full;
}

/* False if the frame's table has no room for so many more. */
static inline bool has_room_for_lights(acp_world *world, uint32_t count) {
    bool fits = count <= world->light_capacity - world->light_count;
    world->output.overflowed |= !fits;
    return fits;
}

/* What the parts of one object have in common. Its own transform is relative to its own landblock. */
typedef struct placing {
    const volume *seen;
    uint32_t cell_id;  /* the room whose lights it takes, or 0 outdoors */
    acp_vector offset; /* of its landblock */
    shape_use use;
    uint32_t user_data;
} placing;

/* ---- actors.c ---- */

static inline shape_use use_of(const acp_actor *actor) {
    return actor->instance.kind == ACP_INSTANCE_BUILDING ? USE_SHELL : USE_OBJECT;
}

/* In the actor's own space, as it is posed and dressed. */
acp_bounds bounds_of_actor(acp_world *world, const acp_actor *actor);

/* Unless `sphere` is NULL, it gets a loose one around an actor that has parts, seen or not. */
void add_actor(acp_world *world, const placing *where, const acp_actor *actor, acp_sphere *sphere);

/* ---- objects.c ---- */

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
