#include "viewer/camera.h"

#include "viewer/fail.h"

void look_along(vec3 eye, vec3 direction, mat4 view) {
    bool vertical = hypotf(direction[0], direction[1]) < 1e-4f * fabsf(direction[2]);
    glm_look(eye, direction, vertical ? GLM_YUP : GLM_ZUP, view);
}

/* Models face north, so they are seen from there. Rooms are seen from above, through their ceilings,
 * which face the other way and are culled. */
static void orbit_direction(const camera_request *request, acp_kind kind, vec3 forward) {
    float heading = 330, pitch = kind == ACP_KIND_CELL ? 45.0f : kind == ACP_KIND_LANDBLOCK ? 30.0f : 10.0f;
    if (request->has_orbit) {
        heading = request->heading;
        pitch = request->pitch;
    }
    forward[0] = -cosf(glm_rad(pitch)) * sinf(glm_rad(heading));
    forward[1] = -cosf(glm_rad(pitch)) * cosf(glm_rad(heading));
    forward[2] = -sinf(glm_rad(pitch));
}

/* Steps back from the target until all corners of the bounds are in view. Unless the target was asked
 * for, it also steps aside, to leave equal margins. */
static void fit_bounds(camera *placed, const camera_request *request, scene *subject, float aspect) {
    vec3 forward, aside = GLM_VEC3_ZERO_INIT;
    mat4 view;
    orbit_direction(request, subject->kind, forward);
    look_along(placed->target, forward, view);
    float margin = 1.08f, distance = 0;
    for (int axis = 0; axis < 2; axis++) {
        float slope = tanf(glm_rad(request->field_of_view) / 2) / margin * (axis == 0 ? aspect : 1);
        float low_edge = -FLT_MAX,
              high_edge = -FLT_MAX; /* the distance that each edge of the picture needs */
        for (int i = 0; i < 8; i++) {
            vec3 corner = {subject->bounds[i & 1][0], subject->bounds[i >> 1 & 1][1],
                           subject->bounds[i >> 2][2]};
            glm_mat4_mulv3(view, corner, 1, corner);
            low_edge = fmaxf(low_edge, corner[2] - corner[axis] / slope);
            high_edge = fmaxf(high_edge, corner[2] + corner[axis] / slope);
        }
        float imbalance = request->has_target ? 0 : (high_edge - low_edge) / 2;
        distance = fmaxf(distance, fmaxf(high_edge - imbalance, low_edge + imbalance));
        glm_vec3_muladds((vec3){view[0][axis], view[1][axis], view[2][axis]}, imbalance * slope, aside);
    }
    glm_vec3_add(placed->target, aside, placed->target);
    glm_vec3_copy(placed->target, placed->eye);
    glm_vec3_muladds(forward, -distance, placed->eye);
}

/* Depth runs from 0 to 1, as Vulkan has it, between planes that just hold the scene. */
static void project(camera *placed, vec3 bounds[2], float field_of_view, float aspect) {
    vec3 center, forward;
    glm_aabb_center(bounds, center);
    float radius = glm_aabb_radius(bounds), distance = glm_vec3_distance(placed->eye, center);
    float nearest = fmaxf(fminf(0.1f, radius / 100), (distance - radius) / 2),
          furthest = 2 * (distance + radius);
    mat4 view, projection;
    glm_vec3_sub(placed->target, placed->eye, forward);
    if (glm_vec3_norm(forward) == 0) fail_usage("the camera is at its target. Give another --target.");
    look_along(placed->eye, forward, view);
    glm_perspective(glm_rad(field_of_view), aspect, nearest, furthest, projection);
    glm_mat4_mul(projection, view, placed->view_projection);
}

camera place_camera(const camera_request *request, scene *subject, float aspect) {
    camera placed = {.eye = {request->eye.x, request->eye.y, request->eye.z},
                     .target = {request->target.x, request->target.y, request->target.z}};
    if (!request->has_target) glm_aabb_center(subject->bounds, placed.target);
    if (!request->has_eye) fit_bounds(&placed, request, subject, aspect);
    project(&placed, subject->bounds, request->field_of_view, aspect);
    return placed;
}
