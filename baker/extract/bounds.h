/* Bounds that skip NaNs. Start from bounds_empty, add to it, and end with bounds_close. */
#ifndef BAKER_EXTRACT_BOUNDS_H
#define BAKER_EXTRACT_BOUNDS_H

#include "acpack/records.h"

#include <math.h>

/* Processors differ in the NaN that they compute, so every one is stored as 0x7FC00000. */
static inline float canonical(float value) {
    return isnan(value) ? NAN : value;
}

/* These keep `held` when `offered` is a NaN. */
static inline float lesser(float offered, float held) {
    return offered < held ? offered : held;
}

static inline float greater(float offered, float held) {
    return offered > held ? offered : held;
}

static inline acp_bounds bounds_empty(void) {
    return (acp_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void bounds_add(acp_bounds *bounds, acp_vector min, acp_vector max) {
    bounds->min = (acp_vector){lesser(min.x, bounds->min.x), lesser(min.y, bounds->min.y),
                               lesser(min.z, bounds->min.z)};
    bounds->max = (acp_vector){greater(max.x, bounds->max.x), greater(max.y, bounds->max.y),
                               greater(max.z, bounds->max.z)};
}

/* The ends of a scaled interval. One is a NaN when a weight of 0 meets an infinity: the other then serves. */
static inline float low_end(float a, float b) {
    return isnan(b) ? a : lesser(a, b);
}

static inline float high_end(float a, float b) {
    return isnan(b) ? a : greater(a, b);
}

/* Adds the eight corners of a box. Rounding is monotonic, so the least sum is the sum of the least terms. */
static inline void bounds_add_box(acp_bounds *bounds, const acp_bounds *box, const acp_transform *transform) {
    float min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        const float *row = transform->rows[axis];
        acp_vector a = {row[0] * box->min.x, row[1] * box->min.y, row[2] * box->min.z};
        acp_vector b = {row[0] * box->max.x, row[1] * box->max.y, row[2] * box->max.z};
        min[axis] = low_end(a.x, b.x) + low_end(a.y, b.y) + low_end(a.z, b.z) + row[3];
        max[axis] = high_end(a.x, b.x) + high_end(a.y, b.y) + high_end(a.z, b.z) + row[3];
    }
    bounds_add(bounds, (acp_vector){min[0], min[1], min[2]}, (acp_vector){max[0], max[1], max[2]});
}

/* An axis that got nothing becomes zeros. */
static inline acp_bounds bounds_close(acp_bounds bounds) {
    if (bounds.min.x > bounds.max.x) bounds.min.x = bounds.max.x = 0;
    if (bounds.min.y > bounds.max.y) bounds.min.y = bounds.max.y = 0;
    if (bounds.min.z > bounds.max.z) bounds.min.z = bounds.max.z = 0;
    return bounds;
}

#endif
