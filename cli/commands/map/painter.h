/* Paints the world from above. */
#ifndef CLI_COMMANDS_MAP_PAINTER_H
#define CLI_COMMANDS_MAP_PAINTER_H

#include "acpack.h"

enum { MAP_CHANNELS = 3 };

/* A rectangle of landblocks, and its picture with north up. */
typedef struct world_map {
    const acp_pack *pack;
    acp_region region;
    uint32_t west, south, columns, rows;
    uint32_t scale;  /* pixels along a landblock */
    uint8_t *pixels; /* R, G, B; zeroed to begin with, and left so where there is no terrain */
} world_map;

/* Paints the terrain of one row of landblocks, counted from the south. Threads may paint different rows. */
acp_result paint_terrain_row(const world_map *map, uint32_t row);

/* After all the terrain, because a building can reach into the next landblock. */
acp_result paint_buildings(const world_map *map);

#endif
