/* Comparing and making up points and frames. */
#ifndef TESTS_SUPPORT_VECTORS_H
#define TESTS_SUPPORT_VECTORS_H

#include "format/transform.h"
#include "tests/support/random.h"

#include <check.h>
#include <math.h>

#define EXPECT_NEAR(found, wanted, tolerance) expect_near_at(found, wanted, tolerance, __FILE__, __LINE__)

static inline void expect_near_at(acp_vector found, acp_vector wanted, float tolerance, const char *file,
                                  int line) {
    if (sqrtf(squared_distance(found, wanted)) <= tolerance) return;
    ck_abort_msg("%s:%d: (%g, %g, %g) is not (%g, %g, %g)", file, line, found.x, found.y, found.z, wanted.x,
                 wanted.y, wanted.z);
}

static inline acp_vector random_point(random_stream *random, float reach) {
    acp_vector point;
    point.x = random_between(random, -reach, reach);
    point.y = random_between(random, -reach, reach);
    point.z = random_between(random, -reach, reach);
    return point;
}

static inline acp_frame random_frame(random_stream *random, float reach) {
    acp_vector axis = random_point(random, 1);
    float w = random_between(random, 0.1f, 1), length = sqrtf(vector_dot(axis, axis) + w * w);
    return (acp_frame){random_point(random, reach),
                       {w / length, axis.x / length, axis.y / length, axis.z / length}};
}

/* By the quaternion's cross-product form, which shares nothing with the loader's matrices. */
static inline acp_vector frame_apply(const acp_frame *frame, acp_vector point) {
    acp_quaternion q = frame->rotation;
    acp_vector twice = {2 * (q.y * point.z - q.z * point.y), 2 * (q.z * point.x - q.x * point.z),
                        2 * (q.x * point.y - q.y * point.x)};
    return (acp_vector){frame->origin.x + point.x + q.w * twice.x + q.y * twice.z - q.z * twice.y,
                        frame->origin.y + point.y + q.w * twice.y + q.z * twice.x - q.x * twice.z,
                        frame->origin.z + point.z + q.w * twice.z + q.x * twice.y - q.y * twice.x};
}

#endif
