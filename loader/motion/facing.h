/* Turning a mesh towards the camera. Inline, because a frame does it for every particle and distant tree. */
#ifndef LOADER_MOTION_FACING_H
#define LOADER_MOTION_FACING_H

#include "loader/math/vectors.h"

/* acp_lod.mode */
enum { FACING_NONE = 1, FACING_FREE = 2, FACING_ABOUT_X = 3, FACING_ABOUT_Z = 5 };

static inline bool mode_faces_camera(uint32_t mode) {
    return mode >= FACING_FREE && mode <= FACING_ABOUT_Z;
}

/* `sight` leads from the camera to the sort centre of the mesh that owns the levels, and has any length.
 * The transform keeps its origin and the lengths of its axes. */
static inline void face_camera(uint32_t mode, acp_vector sight, acp_transform *transform) {
    if (!mode_faces_camera(mode)) return;
    const acp_vector up = {0, 0, 1}, zero = {0};
    acp_vector heading = unit_or(sight, up), axes[3];
    if (mode == FACING_FREE) {
        axes[0] = unit_or(cross(heading, up), (acp_vector){0, -1, 0});
        axes[1] = heading;
        axes[2] = cross(axes[0], heading);
    } else {
        uint32_t kept = mode - FACING_ABOUT_X;
        acp_vector column = column_of(transform, kept);
        acp_vector axis = times(column, 1 / vector_size_of(column));
        acp_vector facing = unit_or(vector_rejected(heading, axis), zero);
        if (vector_dot(facing, facing) == 0) return;
        axes[kept] = axis;
        axes[(kept + 2) % 3] = facing;
        axes[(kept + 1) % 3] = cross(facing, axis);
    }
    for (uint32_t i = 0; i < 3; i++)
        set_column(transform, i, times(axes[i], vector_size_of(column_of(transform, i))));
}

#endif
