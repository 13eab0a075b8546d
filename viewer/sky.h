/* The sky's objects at one moment. They keep their own order and blending, so they are drawn one batch
 * at a time and not from a draw list. */
#ifndef VIEWER_SKY_H
#define VIEWER_SKY_H

#include "viewer/renderer.h"

typedef struct sky_draw {
    acp_draw_command command;
    sky_constants constants;
    uint32_t texture_key;
    bool after_scene;
} sky_draw;

/* Zeroed, it draws nothing. */
typedef struct sky {
    sky_draw *draws;
    uint32_t draw_count, capacity;
} sky;

/* Also loads the textures that the sky needs. */
sky build_sky(renderer *state, const acp_sky_time *when);
void destroy_sky(const sky *built);

/* Records the objects that go before the scene, or those that go after it. */
void record_sky(const renderer *state, const sky *built, bool after_scene);

#endif
