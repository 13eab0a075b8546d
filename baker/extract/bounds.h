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

/* X, Y and Z side by side. */
typedef float axes __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t axis_mask __attribute__((vector_size(sizeof(axes))));

static inline axes choose_axes(axis_mask mask, axes if_set, axes if_clear) {
    return (axes)((mask & (axis_mask)if_set) | (~mask & (axis_mask)if_clear));
}

static inline axes column_of(const acp_transform *transform, int column) {
    return (axes){transform->rows[0][column], transform->rows[1][column], transform->rows[2][column], 0};
}

typedef struct interval {
    axes low, high;
} interval;

/* One end is a NaN when a weight of 0 meets an infinity: the other then serves. */
static inline interval scale_interval(axes weights, float min, float max) {
    axes a = weights * min, b = weights * max;
    b = choose_axes(b <= INFINITY, b, a);
    return (interval){choose_axes(a < b, a, b), choose_axes(a > b, a, b)};
}

/* Adds the eight corners of a box. Rounding is monotonic, so the least sum is the sum of the least terms. */
static inline void bounds_add_box(acp_bounds *bounds, const acp_bounds *box, const acp_transform *transform) {
    interval x = scale_interval(column_of(transform, 0), box->min.x, box->max.x);
    interval y = scale_interval(column_of(transform, 1), box->min.y, box->max.y);
    interval z = scale_interval(column_of(transform, 2), box->min.z, box->max.z);
    axes origin = column_of(transform, 3);
    axes min = x.low + y.low + z.low + origin, max = x.high + y.high + z.high + origin;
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
