/* What running emitters and those of placed objects have in common. */
#ifndef LOADER_MOTION_EMISSION_H
#define LOADER_MOTION_EMISSION_H

#include "acpack/draw_list.h"
#include "acpack/particles.h"

#include <math.h>
#include <stdbool.h>

/* Bits of acp_particles.emitter_type. The first wins. */
enum { BIRTHS_BY_TIME = 0x1, BIRTHS_BY_DISTANCE = 0x2 };

static inline uint32_t count_within(int32_t count, uint32_t most) {
    return count < 0 ? 0 : (uint32_t)count < most ? (uint32_t)count : most;
}

/* acp_bear_particle with numbers from a seed, which it advances. */
acp_particle bear_from_seed(const acp_particles *settings, uint64_t *seed, acp_vector origin,
                            const acp_transform *parent);

void particle_instance(const acp_particles *settings, const acp_particle *particle, double age,
                       const acp_transform *parent, acp_instance *instance);

/* Both of the above, for a particle that is not kept. False, with nothing written, if it has died. */
bool recall_particle(const acp_particles *settings, const acp_vector *origin, uint64_t seed, double age,
                     const acp_transform *at_birth, const acp_transform *parent, acp_instance *instance);

/* No particle gets further than this from its parent's origin, or is drawn at a larger scale. */
float particle_range(const acp_particles *settings, acp_vector origin);
float largest_particle_scale(const acp_particles *settings);

static inline double longest_lifespan(const acp_particles *settings) {
    double longest = settings->lifespan + fabs(settings->lifespan_spread);
    return longest > 0 ? longest : 0;
}

/* An emitter's parent: the object with its part's transform, less the part's own scale. */
acp_transform part_as_parent(const acp_transform *object, float object_scale, const acp_transform *part,
                             acp_vector part_scale);

#endif
