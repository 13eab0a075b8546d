/* What the ground's files share. */
#ifndef LOADER_WORLD_GROUND_H
#define LOADER_WORLD_GROUND_H

#include "acpack/outdoors.h"
#include "loader/world/squares.h"

/* Of a square's overlays, the first three are terrain. The road's two share one colour, its last. */
enum { TERRAIN_OVERLAYS = 3, ROAD_COLOR = TERRAIN_OVERLAYS + 1, ROAD_TYPE = 32 };

/* Fills all of `ground` but what depends on the textures: the arrays' sizes, and which ids are missing. */
acp_result plan_ground(const acp_region *region, acp_ground *ground);

static inline uint32_t color_of_overlay(uint32_t overlay) {
    return overlay < TERRAIN_OVERLAYS ? overlay + 1 : ROAD_COLOR;
}

/* A layer's texture at its own size, as RGBA8, in memory to release with free. A missing one is one texel. */
acp_result read_layer_source(const acp_pack *pack, acp_decoder *decoder, const acp_ground *ground,
                             uint32_t array, uint32_t layer, uint32_t flags, acp_texture_layout *layout,
                             uint8_t **texels);

#endif
