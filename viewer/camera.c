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

/* How far back the camera must be for all corners of the bounds to be inside one edge of the picture.
 * `slope` is that edge's, along an axis of the view, and is negative for the left and bottom edges. */
static float distance_for_edge(vec3 bounds[2], mat4 view, int axis, float slope) {
    float distance = -FLT_MAX;
    for (int i = 0; i < 8; i++) {
        vec3 corner = {bounds[i & 1][0], bounds[i >> 1 & 1][1], bounds[i >> 2][2]};
        glm_mat4_mulv3(view, corner, 1, corner);
        distance = fmaxf(distance, corner[2] + corner[axis] / slope);
    }
    return distance;
}

/* Steps back until everything is in view. Unless the target was asked for, it also steps up or down,
 * because perspective makes the near side of a scene take more room than the far side. */
static void fit_bounds(camera *placed, const camera_request *request, scene *subject, float aspect) {
    vec3 forward;
    mat4 view;
    orbit_direction(request, subject->kind, forward);
    look_along(placed->target, forward, view);
    float margin = 1.08f, slope = tanf(glm_rad(request->field_of_view) / 2) / margin;
    float sides = fmaxf(distance_for_edge(subject->bounds, view, 0, slope * aspect),
                        distance_for_edge(subject->bounds, view, 0, -slope * aspect));
    float top = distance_for_edge(subject->bounds, view, 1, slope);
    float bottom = distance_for_edge(subject->bounds, view, 1, -slope);
    float imbalance = request->has_target ? 0 : (top - bottom) / 2;

    glm_vec3_muladds((vec3){view[0][1], view[1][1], view[2][1]}, imbalance * slope, placed->target);
    glm_vec3_copy(placed->target, placed->eye);
    glm_vec3_muladds(forward, -fmaxf(sides, fmaxf(top - imbalance, bottom + imbalance)), placed->eye);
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
