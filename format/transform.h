/* The arithmetic whose results reach the pack, so its order of operations is fixed.
 * Inline, because the baker and draw lists run it for every object. */
#ifndef FORMAT_TRANSFORM_H
#define FORMAT_TRANSFORM_H

#include "acpack/records.h"

#include <string.h>

static inline acp_transform transform_identity(void) {
    return (acp_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

static inline acp_transform transform_from_frame(const acp_frame *frame) {
    float w = frame->rotation.w, x = frame->rotation.x, y = frame->rotation.y, z = frame->rotation.z;
    return (acp_transform){{
        {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), frame->origin.x},
        {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), frame->origin.y},
        {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), frame->origin.z},
    }};
}

/* Translate, rotate and scale, the scale applying first. A NULL frame is the identity. */
static inline acp_transform transform_from_part(const acp_frame *frame, acp_vector scale) {
    acp_transform result = frame ? transform_from_frame(frame) : transform_identity();
    for (int row = 0; row < 3; row++) {
        result.rows[row][0] *= scale.x;
        result.rows[row][1] *= scale.y;
        result.rows[row][2] *= scale.z;
    }
    return result;
}

/* A row as one vector, which compilers do not see for themselves. */
typedef float transform_row __attribute__((vector_size(4 * sizeof(float))));

/* A transform made ready to multiply many: each of its numbers fills a vector, or for a shift its last lane.
 */
typedef struct spread_transform {
    transform_row weights[3][4];
} spread_transform;

static inline spread_transform spread_out(const acp_transform *transform) {
    const transform_row ones = {1, 1, 1, 1}, last = {0, 0, 0, 1};
    spread_transform spread;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            spread.weights[row][column] = transform->rows[row][column] * (column < 3 ? ones : last);
    return spread;
}

static inline acp_transform spread_multiply(const spread_transform *outer, const acp_transform *inner) {
    transform_row rows[3];
    for (int row = 0; row < 3; row++) {
        const float *values = inner->rows[row];
        rows[row] = (transform_row){values[0], values[1], values[2], values[3]};
    }
    acp_transform result;
    for (int row = 0; row < 3; row++) {
        const transform_row *weights = outer->weights[row];
        transform_row sum = weights[0] * rows[0] + weights[1] * rows[1] + weights[2] * rows[2] + weights[3];
        memcpy(result.rows[row], &sum, sizeof sum);
    }
    return result;
}

static inline acp_transform transform_multiply(const acp_transform *outer, const acp_transform *inner) {
    spread_transform spread = spread_out(outer);
    return spread_multiply(&spread, inner);
}

static inline acp_vector transform_point(const acp_transform *transform, acp_vector point) {
    float result[3];
    for (int row = 0; row < 3; row++) {
        const float *weights = transform->rows[row];
        result[row] = weights[0] * point.x + weights[1] * point.y + weights[2] * point.z + weights[3];
    }
    return (acp_vector){result[0], result[1], result[2]};
}

static inline float vector_dot(acp_vector a, acp_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float squared_distance(acp_vector a, acp_vector b) {
    acp_vector offset = {a.x - b.x, a.y - b.y, a.z - b.z};
    return vector_dot(offset, offset);
}

#endif
