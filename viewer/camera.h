/* Where the picture is taken from. Angles are degrees. */
#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "viewer/scene.h"

/* What is not given is chosen so that the whole scene fills the picture. */
typedef struct camera_request {
    bool has_eye, has_target, has_orbit;
    acp_vector eye, target;
    float heading, pitch; /* the orbit: where the camera stands, clockwise from north and above the level */
    float field_of_view;  /* vertical */
} camera_request;

typedef struct camera {
    mat4 view_projection;
    vec3 eye, target;
} camera;

camera place_camera(const camera_request *request, scene *subject, float aspect);

/* The view matrix from a point along a direction, with Z up, or north up when looking along Z. */
void look_along(vec3 eye, vec3 direction, mat4 view);

#endif
