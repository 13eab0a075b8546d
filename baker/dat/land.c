#include "baker/dat/land.h"

#include "baker/dat/cursor.h"
#include "format/ids.h"

enum {
    INFO_HAS_RESTRICTIONS = 1,
    CELL_HAS_PLACED = 2,
    CELL_HAS_RESTRICTION = 8,
    LEAST_BUILDING_SIZE = 40,
    LEAST_BUILDING_PORTAL_SIZE = 8,
};

acp_terrain read_landblock(cursor *in) {
    acp_terrain terrain = {0};
    read_u32(in); /* whether there is a LandBlockInfo, which the directory tells better */
    READ(in, terrain.words);
    READ(in, terrain.heights);
    skip_padding(in);
    return terrain;
}

static void read_building(cursor *in, dat_landblock_info *info, acp_building *building) {
    READ(in, building->placed);
    READ(in, building->leaf_count);
    building->first_portal = info->portal_count;
    building->portal_count = read_count(in, LEAST_BUILDING_PORTAL_SIZE);
    for (uint32_t i = 0; i < building->portal_count; i++) {
        acp_building_portal portal = {.first_cell = info->portal_cell_count};
        READ(in, portal.flags);
        READ(in, portal.other_cell);
        READ(in, portal.other_portal);
        portal.cell_count = (uint16_t)possible_count(in, read_u16(in), sizeof(uint16_t));
        if (in->fault) return;
        read_bytes(in, info->portal_cells + portal.first_cell, portal.cell_count * sizeof(uint16_t));
        skip_padding(in);
        info->portal_cell_count += portal.cell_count;
        info->portals[info->portal_count++] = portal;
    }
}

dat_landblock_info read_landblock_info(cursor *in) {
    dat_landblock_info info = {0};
    read_u32(in); /* a count of cells, too low in some retail landblocks */
    READ_LIST(in, info.placed, info.placed_count);
    info.building_count = possible_count(in, read_u16(in), LEAST_BUILDING_SIZE);
    uint16_t mask = read_u16(in);

    /* Room for as many as the record could hold. */
    uint32_t most_portals = in->size / LEAST_BUILDING_PORTAL_SIZE, most_cells = in->size / sizeof(uint16_t);
    ALLOCATE(in, info.portals, most_portals);
    ALLOCATE(in, info.portal_cells, most_cells);
    ALLOCATE(in, info.buildings, info.building_count);
    for (uint32_t i = 0; i < info.building_count; i++) read_building(in, &info, &info.buildings[i]);

    if (mask & INFO_HAS_RESTRICTIONS) {
        info.restriction_count = read_u16(in);
        read_u16(in); /* unused */
        READ_ITEMS(in, info.restrictions, info.restriction_count);
        SORT_BY_KEY(in, info.restrictions, info.restriction_count);
    }
    return info;
}

dat_cell read_cell(cursor *in) {
    dat_cell cell;
    cell.flags = read_u32(in);
    read_u32(in); /* the id again */
    cell.surface_count = read_u8(in);
    cell.portal_count = read_u8(in);
    cell.visible_count = read_u16(in);
    cell.shape_key = skip(in, cell.surface_count * sizeof(uint16_t));
    cell.shape_key_size = (cell.surface_count + 2) * sizeof(uint16_t);
    cell.environment_id = TYPE_ENVIRONMENT << 24 | read_u16(in);
    cell.room_key = read_u16(in);
    READ(in, cell.frame);
    cell.portals = skip(in, cell.portal_count * sizeof(acp_cell_portal));
    cell.visible = skip(in, cell.visible_count * sizeof(uint16_t));
    cell.placed_count = cell.flags & CELL_HAS_PLACED ? read_u32(in) : 0;
    READ_ITEMS(in, cell.placed, cell.placed_count);
    cell.restriction_id = cell.flags & CELL_HAS_RESTRICTION ? read_u32(in) : 0;
    return cell;
}

void list_cell_surfaces(const dat_cell *cell, uint32_t *surface_ids) {
    for (size_t i = 0; i < cell->surface_count; i++) {
        uint16_t low_half;
        memcpy(&low_half, cell->shape_key + i * sizeof low_half, sizeof low_half);
        surface_ids[i] = TYPE_MATERIAL << 24 | low_half;
    }
}
