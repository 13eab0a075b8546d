/* What a placed object does by itself: its default animation and script, as functions of time alone.
 * With no state to update, an object out of view costs nothing. */
#ifndef LOADER_MOTION_AMBIENT_H
#define LOADER_MOTION_AMBIENT_H

#include "loader/motion/script_plan.h"

/* Bits of ambient.does. With none, the object is still. */
enum {
    AMBIENT_POSES = 0x1,
    AMBIENT_MOVES = 0x2, /* the whole object turns or is scaled */
    AMBIENT_CHANGES_LOOK = 0x4,
    AMBIENT_EMITS = 0x8,
};

enum { AMBIENT_MAX_EMITTERS = PLANNED_EMITTERS, AMBIENT_PARTICLE_ROOM = 64 };

/* The same for every copy of a setup. It holds only views into the pack. */
typedef struct ambient {
    uint32_t does;
    uint32_t particle_limit; /* the most that ambient_particles writes */
    float reach;             /* from the object's origin, of its parts' origins at any time */
    float particle_reach;    /* likewise of its particles, with their meshes */

    const acp_part *parts;
    const acp_frame *rest_frames, *animation_frames;
    uint32_t part_count, animated_count, frame_count, emitter_count;
    acp_vector omega;
    float scale;
    script_plan plan;
} ambient;

/* Reads every frame of the animation, so keep the result. The only failure is ACP_DAMAGED. */
acp_result ambient_find(const acp_pack *pack, const acp_setup *setup, ambient *found);

static inline uint32_t ambient_particle_mesh(const ambient *object, uint32_t emitter) {
    return object->plan.emitters[emitter].settings->hardware_mesh_id;
}

/* Multiply the object's transform by this, on the right. */
acp_transform ambient_movement(const ambient *object, double time);

/* Writes part_count transforms. `flags` are those of acp_get_pose. */
void ambient_pose(const ambient *object, double time, uint32_t flags, acp_transform *parts);

acp_part_look ambient_look(const ambient *object, double time, uint32_t part);

/* Writes up to `capacity` particles and returns how many. `seed` tells one copy of a setup from another.
 * `transform` is the object's, with its movement. */
uint32_t ambient_particles(const ambient *object, double time, uint64_t seed, const acp_transform *transform,
                           acp_instance *instances, uint32_t capacity);

#endif
