/* One picture, from start to finish. Begin reading here. */
#ifndef VIEWER_FRAME_H
#define VIEWER_FRAME_H

#include "viewer/camera.h"
#include "viewer/renderer.h"

typedef struct frame_request {
    uint32_t width, height;
    camera_request camera;
    acp_sky_time when;
    bool detail;
} frame_request;

/* Writes width * height RGBA pixels, top row first. Returns the number of draws in the draw list. */
uint32_t draw_frame(renderer *state, scene *subject, const frame_request *request, uint8_t *pixels);

#endif
