/* Choosing a part's level of detail, for draw lists and frames. */
#ifndef LOADER_RENDER_LEVELS_H
#define LOADER_RENDER_LEVELS_H

#include "loader/math/vectors.h"

/* A part that is scaled up keeps its detail farther off. The scale is that of its z axis. */
static inline float level_distance(float squared_distance, const acp_transform *transform) {
    acp_vector z_axis = column_of(transform, 2);
    return sqrtf(squared_distance / vector_dot(z_axis, z_axis));
}

#endif
