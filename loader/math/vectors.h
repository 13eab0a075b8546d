/* The vector arithmetic of the loader, on the public types. */
#ifndef LOADER_MATH_VECTORS_H
#define LOADER_MATH_VECTORS_H

#include "format/transform.h"

#include <math.h>
#include <stdbool.h>

/* What the game takes for zero, in a length or a speed. */
#define NEGLIGIBLE 0.0002f

static inline acp_vector plus(acp_vector a, acp_vector b) {
    return (acp_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline acp_vector minus(acp_vector a, acp_vector b) {
    return (acp_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline acp_vector times(acp_vector v, float factor) {
    return (acp_vector){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
static inline acp_vector vector_moved(acp_vector a, acp_vector b, float factor) {
    return (acp_vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline acp_vector cross(acp_vector a, acp_vector b) {
    return (acp_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vector_size_of(acp_vector v) {
    return sqrtf(vector_dot(v, v));
}

static inline acp_vector absolute(acp_vector a) {
    return (acp_vector){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

/* Zero stays zero. */
static inline acp_vector unit(acp_vector a) {
    float length = vector_size_of(a);
    return length > 0 ? times(a, 1 / length) : a;
}

static inline acp_vector unit_or(acp_vector v, acp_vector if_negligible) {
    float length = vector_size_of(v);
    return length >= NEGLIGIBLE ? times(v, 1 / length) : if_negligible;
}

/* What is left of v without its share along an axis. */
static inline acp_vector vector_rejected(acp_vector v, acp_vector axis) {
    return vector_moved(v, axis, -vector_dot(axis, v));
}

/* Columns 0 to 2 are the axes, and 3 the origin. */
static inline acp_vector column_of(const acp_transform *transform, uint32_t column) {
    return (acp_vector){transform->rows[0][column], transform->rows[1][column], transform->rows[2][column]};
}

static inline void set_column(acp_transform *transform, uint32_t column, acp_vector v) {
    transform->rows[0][column] = v.x;
    transform->rows[1][column] = v.y;
    transform->rows[2][column] = v.z;
}

static inline acp_vector vector_turned(const acp_transform *transform, acp_vector v) {
    acp_vector sum = times(column_of(transform, 0), v.x);
    return vector_moved(vector_moved(sum, column_of(transform, 1), v.y), column_of(transform, 2), v.z);
}

/* Scales what the transform is applied to, which leaves its origin. */
static inline void scale_axes(acp_transform *transform, float factor) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) transform->rows[row][column] *= factor;
}

/* A turn about an axis, at its length in radians a second. */
static inline acp_transform turn_about(acp_vector omega, double seconds) {
    float rate = vector_size_of(omega);
    if (!(rate > 0)) return transform_identity();
    double turns = rate * seconds / (2 * M_PI);
    float half_angle = (float)((turns - floor(turns)) * M_PI);
    acp_vector axis = times(omega, sinf(half_angle) / rate);
    return transform_from_frame(&(acp_frame){.rotation = {cosf(half_angle), axis.x, axis.y, axis.z}});
}

#endif
