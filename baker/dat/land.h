/* The records of the cell file. */
#ifndef BAKER_DAT_LAND_H
#define BAKER_DAT_LAND_H

#include "baker/dat/cursor.h"

acp_terrain read_landblock(cursor *in);

typedef struct dat_landblock_info {
    acp_placed *placed;
    acp_building *buildings;
    acp_building_portal *portals;
    uint16_t *portal_cells;
    acp_restriction *restrictions; /* ascending by cell */
    uint32_t placed_count, building_count, portal_count, portal_cell_count, restriction_count;
} dat_landblock_info;

dat_landblock_info read_landblock_info(cursor *in);

/* Lists stay in the record, not aligned: there are 735,000 of these to get through. */
typedef struct dat_cell {
    uint32_t flags, restriction_id;
    uint32_t environment_id, room_key;
    acp_frame frame;
    const uint8_t *shape_key; /* bytes that are equal when the room and the surfaces are */
    const uint8_t *portals;   /* acp_cell_portal */
    const uint8_t *visible;   /* uint16_t */
    acp_placed *placed;
    uint32_t shape_key_size, surface_count, portal_count, visible_count, placed_count;
} dat_cell;

enum { MAX_CELL_SURFACES = UINT8_MAX };

dat_cell read_cell(cursor *in);

/* Writes surface_count ids. */
void list_cell_surfaces(const dat_cell *cell, uint32_t *surface_ids);

#endif
