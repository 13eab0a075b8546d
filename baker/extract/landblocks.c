#include "baker/dat/land.h"
#include "baker/extract/bounds.h"
#include "baker/extract/cells.h"
#include "format/bundle.h"

enum { LANDBLOCK_RECORD = CELLS_PART_COUNT, LANDBLOCK_TERRAIN, LANDBLOCK_OUTDOORS, LANDBLOCK_PART_COUNT };

/* Takes the last entry off the list if it has this number. */
static const dat_entry *take_last(dat_entries *entries, uint32_t number) {
    if (entries->count == 0 || number_of(entries->first[entries->count - 1].id) != number) return NULL;
    return &entries->first[--entries->count];
}

static bool extract_terrain(const bake *state, worker *self, const dat_entry *entry, acp_terrain *terrain,
                            acp_bounds *bounds) {
    const float side = 192;
    cursor in = worker_open(self, ACP_DAT_CELL, entry);
    *terrain = read_landblock(&in);
    if (worker_refuses(self, &in, ACP_DAT_CELL, entry->id)) return false;
    float lowest = INFINITY, highest = -INFINITY;
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        lowest = lesser(state->region.land_heights[terrain->heights[i]], lowest);
        highest = greater(state->region.land_heights[terrain->heights[i]], highest);
    }
    bounds_add(bounds, (acp_vector){0, 0, lowest}, (acp_vector){side, side, highest});
    return true;
}

static void extract_outdoors(const bake *state, worker *self, const dat_entry *entry, buffer *out,
                             acp_bounds *bounds) {
    cursor in = worker_open(self, ACP_DAT_CELL, entry);
    dat_landblock_info info = read_landblock_info(&in);
    if (worker_refuses(self, &in, ACP_DAT_CELL, entry->id)) return;
    bound_placed(state, info.placed, info.placed_count, bounds);
    for (uint32_t i = 0; i < info.building_count; i++)
        bound_placed(state, &info.buildings[i].placed, 1, bounds);
    bundle_part parts[OUTDOORS_ARRAY_COUNT] = {
        [OUTDOORS_PLACED] = BUNDLE_PART(info.placed, info.placed_count),
        [OUTDOORS_BUILDINGS] = BUNDLE_PART(info.buildings, info.building_count),
        [OUTDOORS_BUILDING_PORTALS] = BUNDLE_PART(info.portals, info.portal_count),
        [OUTDOORS_BUILDING_CELLS] = BUNDLE_PART(info.portal_cells, info.portal_cell_count),
        [OUTDOORS_RESTRICTIONS] = BUNDLE_PART(info.restrictions, info.restriction_count),
    };
    bundle_write(out, parts, OUTDOORS_ARRAY_COUNT);
}

void extract_landblock(void *context, worker *self, work_item item) {
    const bake *state = context;
    pack_landblock landblock = {.id = with_number(item.entries.first->id, NUMBER_LANDBLOCK)};
    const dat_entry *terrain_entry = take_last(&item.entries, NUMBER_LANDBLOCK);
    const dat_entry *info_entry = take_last(&item.entries, NUMBER_LANDBLOCK_INFO);

    slice parts[LANDBLOCK_PART_COUNT] = {[LANDBLOCK_RECORD] = SLICE_OF(landblock)};
    acp_bounds bounds = bounds_empty();
    landblock.cell_count = extract_cells(state, self, item.entries, &bounds, parts);
    buffer *outdoors = worker_scratch(self, SCRATCH_BUNDLE);
    if (info_entry) extract_outdoors(state, self, info_entry, outdoors, &bounds);
    parts[LANDBLOCK_OUTDOORS] = outdoors->size ? hashed(slice_of_buffer(outdoors)) : (slice){0};
    acp_terrain terrain;
    bool has_terrain = terrain_entry && extract_terrain(state, self, terrain_entry, &terrain, &bounds);
    if (has_terrain) parts[LANDBLOCK_TERRAIN] = hashed(SLICE_OF(terrain));
    landblock.bounds = bounds_close(bounds);
    if (has_terrain || outdoors->size || landblock.cell_count) SEND_ARRAY(self, parts);
}

void commit_landblock(void *context, const slice *parts) {
    pack_builder *pack = &((bake *)context)->pack;
    pack_landblock *landblock = parts[LANDBLOCK_RECORD].bytes;
    slice terrain = parts[LANDBLOCK_TERRAIN], outdoors = parts[LANDBLOCK_OUTDOORS];
    landblock->terrain = builder_store(pack, SECTION_WORLD, terrain);
    landblock->outdoors = builder_store(pack, SECTION_WORLD, outdoors);
    landblock->cells = commit_cells(context, parts, landblock->cell_count);
    landblock->first_cell = pack->writer.header.cell_count;
    pack->writer.header.cell_count += landblock->cell_count;
    table_add(&pack->tables[ACP_KIND_LANDBLOCK], landblock);
}

void amend_landblock(const slice *parts) {
    amend_cells(parts, ((const pack_landblock *)parts[LANDBLOCK_RECORD].bytes)->cell_count);
}

acp_result list_landblocks(bake *state, acp_error *error) {
    acp_result result = scheduler_add_landblocks(&state->scheduler, error);
    buffer_reserve(&state->pack.tables[ACP_KIND_LANDBLOCK].records,
                   BUFFER_COUNT(state->scheduler.items, work_item) * sizeof(pack_landblock));
    return result;
}
