/* A landblock's ground in its Region colours. Terrain is in neither the pools nor the draw lists. */
#ifndef VIEWER_TERRAIN_H
#define VIEWER_TERRAIN_H

#include "viewer/renderer.h"

/* Zeroed, it draws nothing. */
typedef struct terrain {
    gpu_buffer vertices, indices, colors;
} terrain;

terrain build_terrain(const renderer *state, const acp_landblock *landblock);
void destroy_terrain(const renderer *state, const terrain *ground);

void record_terrain(const renderer *state, const terrain *ground, VkPipeline pipeline);

#endif
