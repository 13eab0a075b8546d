/* Streaming without waiting: one thread decodes textures, and another reads landblocks before they are in
 * range. */
#ifndef VIEWER_WINDOW_STREAMER_H
#define VIEWER_WINDOW_STREAMER_H

#include "viewer/render/renderer.h"

typedef struct streamer streamer;

/* `radius` is the renderer's. Does all slow loading that does not depend on the place. */
streamer *create_streamer(renderer *state, uint32_t radius);
void destroy_streamer(streamer *self);

/* Call it once a frame, after begin_commands and before building the frame. Sets view->landblock_limit. */
void step_streamer(streamer *self, acp_view *view);

#endif
