/* Atmospheric mode's shadow map, as seen from the sun or a moon. Ordinary mode calls nothing here. */
#ifndef VIEWER_SHADOW_H
#define VIEWER_SHADOW_H

#include "viewer/camera.h"
#include "viewer/draws.h"
#include "viewer/terrain.h"

typedef struct shadow_map {
    bool has_source;
    gpu_image depth;
    gpu_buffer uniforms; /* the frame's, with the light as the camera */
    VkSampler sampler;
} shadow_map;

/* Also fills the shadow fields of `uniforms`. */
shadow_map create_shadow_map(const renderer *state, const acp_sky_time *when, scene *subject, camera *view,
                             frame_uniforms *uniforms);
void destroy_shadow_map(const renderer *state, const shadow_map *map);

/* Records the pass that draws the map, and leaves it bound. */
void record_shadow_map(const renderer *state, shadow_map *map, const terrain *ground, const draws *objects);

#endif
