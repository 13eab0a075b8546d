/* Single emitters and their particles, in memory that the caller owns. acpack/effects.h runs these for
 * you; they are for emitters that no script starts. */
#ifndef ACPACK_PARTICLES_H
#define ACPACK_PARTICLES_H

#include "acpack/assets.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ACP_BIRTH_NUMBERS = 14 };

/* What is fixed at a particle's birth. */
typedef struct acp_particle {
    double birth_time, lifespan; /* on its emitter's clock */
    acp_transform parent;
    acp_vector offset, a, b, c;
    float start_scale, final_scale, start_translucency, final_translucency;
} acp_particle;

/* A particle born at time 0 from ACP_BIRTH_NUMBERS random numbers in 0..1. `parent` has no scale, and
 * `origin` is the emitter's place in it. */
ACP_API void acp_bear_particle(const acp_particles *settings, const float *random, const acp_vector *origin,
                               const acp_transform *parent, acp_particle *particle);

/* Where to draw settings->hardware_mesh_id at an age. `parent` is the parent as it is now. */
ACP_API void acp_place_particle(const acp_particles *settings, const acp_particle *particle, double age,
                                const acp_transform *parent, acp_transform *transform, float *translucency);

typedef struct acp_running_emitter {
    /* Set by the caller. */
    const acp_particles *settings;
    acp_particle *particles; /* `room` entries */
    uint64_t seed;
    acp_vector origin; /* within its parent */
    uint32_t room;
    uint32_t stopped; /* set it at any time, and it bears no more */

    /* Set by the calls. It has ended when it is stopped and has no particles. */
    uint32_t particle_count;
    uint64_t birth_count;
    double time, last_birth_time;
    acp_vector last_birth_place;
} acp_running_emitter;

/* Bears the initial particles. */
ACP_API void acp_start_emitter(acp_running_emitter *emitter, const acp_transform *parent);

/* One update, in which old particles die and at most one is born. The game makes 30 a second.
 * A negative or NaN step counts as 0, and one over a second as 1. */
ACP_API void acp_update_emitter(acp_running_emitter *emitter, double seconds, const acp_transform *parent);

/* Turns a mesh that is drawn at `transform` towards the camera, as its level of detail at that distance
 * asks, and returns that level's mode: 1 if it has no levels. Frames do this for you. */
ACP_API uint32_t acp_face_camera(const acp_mesh *mesh, const acp_vector *camera, acp_transform *transform);

#ifdef __cplusplus
}
#endif

#endif
