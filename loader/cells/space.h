/* Landblock offsets, inverse transforms and boxes. A NaN overlaps nothing and widens nothing. */
#ifndef LOADER_CELLS_SPACE_H
#define LOADER_CELLS_SPACE_H

#include "acpack/queries.h"
#include "loader/math/vectors.h"

#include <math.h>
#include <stdbool.h>

/* A point this near a plane is in it. */
#define PLANE_TOLERANCE 0.0002f

static inline float least(float held, float offered) {
    return offered < held ? offered : held;
}

static inline float most(float held, float offered) {
    return offered > held ? offered : held;
}

/* What takes a point of one landblock to another's space. */
static inline acp_vector landblock_offset(uint32_t from_id, uint32_t to_id) {
    int32_t east = (int32_t)(from_id >> 24) - (int32_t)(to_id >> 24);
    int32_t north = (int32_t)(from_id >> 16 & 0xFF) - (int32_t)(to_id >> 16 & 0xFF);
    return (acp_vector){(float)(east * ACP_LANDBLOCK_METRES), (float)(north * ACP_LANDBLOCK_METRES), 0};
}

/* ---- Transforms ---- */

static inline acp_vector row_of(const acp_transform *transform, int row) {
    return (acp_vector){transform->rows[row][0], transform->rows[row][1], transform->rows[row][2]};
}

static inline acp_transform moved_by(const acp_transform *transform, acp_vector offset) {
    acp_transform moved = *transform;
    set_column(&moved, 3, plus(column_of(transform, 3), offset));
    return moved;
}

/* The rows of a transform's inverse, less its translation. Scales and quaternions whose length is not 1
 * rule out a transpose. */
typedef struct inverse_rows {
    acp_vector x, y, z;
} inverse_rows;

static inline inverse_rows invert(const acp_transform *transform) {
    acp_vector x = column_of(transform, 0), y = column_of(transform, 1), z = column_of(transform, 2);
    float scale = 1 / vector_dot(x, cross(y, z));
    return (inverse_rows){times(cross(y, z), scale), times(cross(z, x), scale), times(cross(x, y), scale)};
}

static inline acp_vector direction_into(const inverse_rows *inverse, acp_vector direction) {
    return (acp_vector){vector_dot(inverse->x, direction), vector_dot(inverse->y, direction),
                        vector_dot(inverse->z, direction)};
}

static inline acp_vector normal_out_of(const inverse_rows *inverse, acp_vector normal) {
    return unit(
        plus(plus(times(inverse->x, normal.x), times(inverse->y, normal.y)), times(inverse->z, normal.z)));
}

/* ---- Boxes ---- */

static inline acp_bounds no_box(void) {
    return (acp_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline acp_vector box_center(const acp_bounds *box) {
    return times(plus(box->min, box->max), 0.5f);
}

static inline acp_vector box_reach(const acp_bounds *box) {
    return times(minus(box->max, box->min), 0.5f);
}

static inline void widen_box(acp_bounds *box, acp_bounds other) {
    box->min = (acp_vector){least(box->min.x, other.min.x), least(box->min.y, other.min.y),
                            least(box->min.z, other.min.z)};
    box->max = (acp_vector){most(box->max.x, other.max.x), most(box->max.y, other.max.y),
                            most(box->max.z, other.max.z)};
}

static inline bool boxes_overlap(const acp_bounds *a, const acp_bounds *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

static inline acp_bounds box_around(const acp_bounds *box, const acp_transform *transform) {
    acp_vector center = transform_point(transform, box_center(box)), half = box_reach(box);
    acp_vector reach = {vector_dot(absolute(row_of(transform, 0)), half),
                        vector_dot(absolute(row_of(transform, 1)), half),
                        vector_dot(absolute(row_of(transform, 2)), half)};
    return (acp_bounds){minus(center, reach), plus(center, reach)};
}

static inline acp_sphere sphere_around(const acp_bounds *bounds) {
    return (acp_sphere){box_center(bounds), vector_size_of(box_reach(bounds))};
}

/* How far a transformed box goes along a normal, from a point. */
static inline float extent_along(const acp_bounds *box, const acp_transform *transform, acp_vector normal,
                                 acp_vector from) {
    acp_vector weights = {vector_dot(normal, column_of(transform, 0)),
                          vector_dot(normal, column_of(transform, 1)),
                          vector_dot(normal, column_of(transform, 2))};
    return vector_dot(normal, minus(column_of(transform, 3), from)) + vector_dot(weights, box_center(box)) +
           vector_dot(absolute(weights), box_reach(box));
}

#endif
