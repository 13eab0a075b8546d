#include "viewer/camera.h"

#include "viewer/fail.h"
#include "viewer/vectors.h"

/* Models face north, so they are seen from there. Rooms are seen from above, through their ceilings,
 * which face the other way and are culled. */
void choose_orbit(camera_request *request, const subject *named) {
    if (request->has_orbit) return;
    request->has_orbit = true;
    request->heading = 330;
    request->pitch = named->is_indoors ? 45.0f : is_model(named) ? 10.0f : 30.0f;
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
static acp_vector fit_bounds(camera_request request, subject *named, float aspect, acp_vector *target) {
    choose_orbit(&request, named);
    acp_vector back = direction_of(request.heading, request.pitch);
    mat4 view;
    glm_look(AS_VEC3(*target), (vec3){-back.x, -back.y, -back.z},
             fabsf(request.pitch) > 89.99f ? GLM_YUP : GLM_ZUP, view);
    float margin = 1.08f, slope = tanf(glm_rad(request.field_of_view) / 2) / margin;
    float sides = fmaxf(distance_for_edge(named->bounds, view, 0, slope * aspect),
                        distance_for_edge(named->bounds, view, 0, -slope * aspect));
    float top = distance_for_edge(named->bounds, view, 1, slope);
    float bottom = distance_for_edge(named->bounds, view, 1, -slope);
    float imbalance = request.has_target ? 0 : (top - bottom) / 2;

    *target = moved(*target, (acp_vector){view[0][1], view[1][1], view[2][1]}, imbalance * slope);
    return moved(*target, back, fmaxf(sides, fmaxf(top - imbalance, bottom + imbalance)));
}

float place_camera(const camera_request *request, subject *named, float aspect, acp_view *view) {
    acp_sphere around = sphere_of(named);
    acp_vector target = request->has_target ? request->target : around.center;
    view->eye = request->has_eye ? request->eye : fit_bounds(*request, named, aspect, &target);
    float length = distance_between(view->eye, target);
    if (length == 0) fail_usage("the camera is at its target. Give another --target.");
    view->forward = moved((acp_vector){0}, moved(target, view->eye, -1), 1 / length);
    if (hypotf(view->forward.x, view->forward.y) < 1e-4f) view->up = (acp_vector){0, 1, 0};
    view->field_of_view = request->field_of_view;

    /* The planes just hold the subject, unless there is a landscape round the camera. */
    float distance = distance_between(view->eye, around.center);
    bool has_landscape = request->has_eye && !is_model(named);
    view->near_distance =
        has_landscape ? 0 : fmaxf(fminf(0.1f, around.radius / 100), (distance - around.radius) / 2);
    view->far_distance =
        2 * (distance + around.radius) + (has_landscape ? 4.0f * ACP_MAX_RADIUS * ACP_LANDBLOCK_METRES : 0);
    return length;
}
