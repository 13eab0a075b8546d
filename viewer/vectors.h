/* Arithmetic on acp_vector, by value. Matrices are left to cglm. */
#ifndef VIEWER_VECTORS_H
#define VIEWER_VECTORS_H

#include "acpack.h"

#include <cglm/cglm.h>

#define UP ((acp_vector){0, 0, 1})
#define AS_VEC3(vector) ((vec3){(vector).x, (vector).y, (vector).z})

static inline acp_vector moved(acp_vector point, acp_vector direction, float steps) {
    return (acp_vector){point.x + direction.x * steps, point.y + direction.y * steps,
                        point.z + direction.z * steps};
}

static inline float dot_of(acp_vector one, acp_vector other) {
    return glm_vec3_dot(AS_VEC3(one), AS_VEC3(other));
}

static inline float distance_between(acp_vector one, acp_vector other) {
    return glm_vec3_distance(AS_VEC3(one), AS_VEC3(other));
}

static inline acp_vector transformed(const acp_transform *transform, acp_vector point) {
    vec3 result;
    for (int i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        result[i] = dot_of((acp_vector){row[0], row[1], row[2]}, point) + row[3];
    }
    return (acp_vector){result[0], result[1], result[2]};
}

/* A unit vector, from degrees clockwise from north and above the level. */
static inline acp_vector direction_of(float heading, float pitch) {
    float level = cosf(glm_rad(pitch));
    return (acp_vector){level * sinf(glm_rad(heading)), level * cosf(glm_rad(heading)), sinf(glm_rad(pitch))};
}

#endif
