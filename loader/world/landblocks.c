#include "acpack/world.h"
#include "format/bundle.h"
#include "loader/world/cells.h"

static bool buildings_fit(const acp_landblock *landblock) {
    for (uint32_t i = 0; i < landblock->building_count; i++) {
        const acp_building *building = &landblock->buildings[i];
        if (!range_fits(building->first_portal, building->portal_count, landblock->building_portal_count))
            return false;
    }
    for (uint32_t i = 0; i < landblock->building_portal_count; i++) {
        const acp_building_portal *portal = &landblock->building_portals[i];
        if (!range_fits(portal->first_cell, portal->cell_count, landblock->building_cell_count)) return false;
    }
    return true;
}

acp_result acp_find_landblock(const acp_pack *pack, uint32_t id, acp_landblock *landblock) {
    const pack_landblock *record;
    acp_result result = find_landblock_record(pack, id, &record);
    if (result != ACP_OK) return result;
    if (record->cell_count > NUMBER_LANDBLOCK_INFO - NUMBER_FIRST_CELL) return ACP_DAMAGED;
    landblock->id = record->id;
    landblock->first_cell = record->first_cell;
    landblock->cell_count = record->cell_count;
    landblock->bounds = record->bounds;

    landblock->terrain = NULL;
    if (record->terrain.size) {
        landblock->terrain = reader_blob(&pack->reader, SECTION_WORLD, record->terrain);
        if (!landblock->terrain || record->terrain.size != sizeof(acp_terrain)) return ACP_DAMAGED;
    }

    bundle data = bundle_open(&pack->reader, SECTION_WORLD, record->outdoors, OUTDOORS_ARRAY_COUNT);
    BUNDLE_READ(&data, OUTDOORS_PLACED, landblock->placed, landblock->placed_count);
    BUNDLE_READ(&data, OUTDOORS_BUILDINGS, landblock->buildings, landblock->building_count);
    BUNDLE_READ(&data, OUTDOORS_BUILDING_PORTALS, landblock->building_portals,
                landblock->building_portal_count);
    BUNDLE_READ(&data, OUTDOORS_BUILDING_CELLS, landblock->building_cells, landblock->building_cell_count);
    BUNDLE_READ(&data, OUTDOORS_RESTRICTIONS, landblock->restrictions, landblock->restriction_count);
    return !data.damaged && buildings_fit(landblock) ? ACP_OK : ACP_DAMAGED;
}
