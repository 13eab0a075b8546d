/* Positions in the world, and the map coordinates by which players name them. */
#ifndef VIEWER_MAP_H
#define VIEWER_MAP_H

#include "acpack.h"

#include <stdbool.h>

typedef struct position {
    uint32_t cell_id; /* the cell that it is in, or outdoors its landblock's 0xXXYYFFFF */
    acp_vector point; /* from that landblock's south-west corner */
} position;

bool is_outdoors(uint32_t cell_id);
uint32_t landblock_of(uint32_t cell_id);

/* The same outdoor position, measured from the landblock that it lies in. The world's edges stop it. */
position settle_outdoors(position place);

/* Leaves `height` alone where there is no ground. */
void find_ground(const acp_pack *pack, position place, float *height);

/* Such as "42.1N 33.6E": in either order and either case, with spaces or a comma between. False for any other
 * text, and for a place off the map. The height is 0. */
bool parse_map_coordinates(const char *text, position *place);

typedef struct map_text {
    char text[32];
} map_text;

map_text map_coordinates_of(position place);

#endif
