/* Projections, and the volumes that they see. */
#ifndef LOADER_FRAMES_CAMERA_H
#define LOADER_FRAMES_CAMERA_H

#include "acpack/frames.h"
#include "loader/motion/facing.h"

/* After that, whose parameters its names would shadow. */
#include "loader/cells/views.h"

typedef transform_row float4;
typedef int32_t mask4 __attribute__((vector_size(4 * sizeof(int32_t))));

/* Bit i is set if lane i is. */
static inline uint32_t lanes_of(mask4 mask) {
#ifdef __SSE__
    return (uint32_t)__builtin_ia32_movmskps((float4)mask);
#else
    mask &= (mask4){1, 2, 4, 8};
    return (uint32_t)(mask[0] | mask[1] | mask[2] | mask[3]);
#endif
}

static inline float4 larger_lanes(float4 a, float4 b) {
#ifdef __SSE__
    return __builtin_ia32_maxps(b, a);
#else
    mask4 takes_b = b > a;
    return (float4)(((mask4)b & takes_b) | ((mask4)a & ~takes_b));
#endif
}

/* The squared lengths of a transform's three axes and its origin. */
static inline float4 squared_columns(const acp_transform *transform) {
    float4 rows[3];
    memcpy(rows, transform, sizeof rows);
    return rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2];
}

static inline float4 magnitudes(float4 values) {
    return (float4)((mask4)values & INT32_MAX);
}

/* Four side planes, one to a lane, and a far one. They face inwards. Zeroed, it holds everything. */
typedef struct volume {
    float4 x, y, z, offset;
    acp_plane far_plane;
} volume;

static inline float4 side_distances(const volume *seen, acp_vector point) {
    return seen->x * point.x + seen->y * point.y + seen->z * point.z + seen->offset;
}

static inline float far_distance_of(const volume *seen, acp_vector point) {
    return vector_dot(seen->far_plane.normal, point) + seen->far_plane.offset;
}

/* These are true of anything with a NaN. */
static inline bool volume_meets_sphere(const volume *seen, acp_sphere sphere) {
    return !lanes_of(side_distances(seen, sphere.center) < -sphere.radius) &&
           !(far_distance_of(seen, sphere.center) < -sphere.radius);
}

static inline bool volume_meets_box(const volume *seen, acp_vector center, acp_vector half) {
    float4 radii = magnitudes(seen->x) * half.x + magnitudes(seen->y) * half.y + magnitudes(seen->z) * half.z;
    acp_vector normal = seen->far_plane.normal;
    float depth = fabsf(normal.x) * half.x + fabsf(normal.y) * half.y + fabsf(normal.z) * half.z;
    return !lanes_of(side_distances(seen, center) < -radii) && !(far_distance_of(seen, center) < -depth);
}

/* The same volume for points that must first be moved by `offset`. */
static inline volume volume_from(const volume *seen, acp_vector offset) {
    volume moved = *seen;
    moved.offset = side_distances(seen, offset);
    moved.far_plane.offset = far_distance_of(seen, offset);
    return moved;
}

/* Of a transform: the least and the most by which it can multiply a squared length, under any scale or shear.
 */
typedef struct stretch {
    float least, most;
} stretch;

/* Gershgorin's bounds, which are exact when the axes are at right angles. */
static inline stretch stretch_of(const acp_transform *transform) {
    float4 lengths = {0}, skews = {0};
    for (int i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        float4 values = {row[0], row[1], row[2], row[3]};
        lengths += values * values;
        skews += values * __builtin_shufflevector(values, values, 1, 2, 0, 3);
    }
    skews = magnitudes(skews);
    float4 others = __builtin_shufflevector(skews, skews, 2, 0, 1, 3);
    float4 low = lengths - skews - others, high = lengths + skews + others;
    return (stretch){least(least(low[0], low[1]), low[2]), most(most(high[0], high[1]), high[2])};
}

/* A sphere that holds the transformed one. */
static inline acp_sphere transform_sphere(const acp_transform *transform, acp_sphere sphere) {
    return (acp_sphere){transform_point(transform, sphere.center),
                        sphere.radius * sqrtf(stretch_of(transform).most)};
}

typedef struct placed_box {
    acp_bounds bounds; /* before the transform */
    acp_transform transform;
} placed_box;

static inline acp_sphere sphere_around_box(const placed_box *box) {
    return transform_sphere(&box->transform, sphere_around(&box->bounds));
}

typedef struct frame_camera {
    portal_camera walker;
    float far_distance;
    bool culls;
} frame_camera;

/* Writes the view-projection matrix too. False if the view makes no sense. */
bool aim_camera(const acp_view *view, float reach, frame_camera *camera, float *matrix);

/* What the camera sees through a part of the screen. */
volume camera_volume(const frame_camera *camera, screen_view part);

/* Looks at a sphere from a direction. The volume is open towards the light, where casters may be. */
volume aim_shadow(acp_sphere sphere, acp_vector towards_light, float *matrix);

#endif
