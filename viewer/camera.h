/* Where the picture is taken from. Angles are degrees. */
#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "viewer/subject.h"

/* What is not given is chosen so that the whole subject fills the picture. */
typedef struct camera_request {
    bool has_eye, has_target, has_orbit;
    acp_vector eye, target;
    float heading, pitch; /* the orbit: where the camera stands, clockwise from north and above the level */
    float field_of_view;  /* vertical */
} camera_request;

/* Fills in the view's eye, direction, field of view and depth range. Returns the distance to the target. */
float place_camera(const camera_request *request, subject *named, float aspect, acp_view *view);

/* Sets the orbit to the side from which such a subject is best seen, unless one is given. */
void choose_orbit(camera_request *request, const subject *named);

#endif
