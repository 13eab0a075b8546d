/* One picture, from start to finish. Begin reading here. */
#ifndef VIEWER_PICTURE_H
#define VIEWER_PICTURE_H

#include "viewer/camera.h"
#include "viewer/render/renderer.h"

typedef struct picture_request {
    uint32_t width, height;
    camera_request camera;
    acp_sky_time when;
    float seconds;
    uint32_t view_flags; /* ACP_VIEW_* */
    bool shadows;
} picture_request;

/* Sizes the target, and builds the picture's frame. A model is drawn as its actors alone. */
acp_frame_data frame_picture(renderer *state, subject *named, const picture_request *request,
                             const acp_actor *actors, uint32_t actor_count);

/* Draws a frame and waits for it. The pixels are RGBA, top row first, and last until the next picture. */
const uint8_t *draw_picture(renderer *state, const acp_frame_data *frame);

/* The view that such a picture is drawn with. */
acp_view view_of(subject *named, const picture_request *request, float *target_distance);

/* For rooms that are seen from outside them, `distance` metres away: an even light, and no fog. */
void light_cutaway(acp_frame_data *frame, float distance);

#endif
