/* Cells as they are stored, for the loader's calls that need less than a whole acp_cell. */
#ifndef LOADER_WORLD_CELLS_H
#define LOADER_WORLD_CELLS_H

#include "acpack/world.h"
#include "loader/assets/shapes.h"

static inline acp_result find_landblock_record(const acp_pack *pack, uint32_t id,
                                               const pack_landblock **landblock) {
    const void *found = NULL;
    uint32_t index;
    acp_result result =
        pack_find(pack, ACP_KIND_LANDBLOCK, with_number(id, NUMBER_LANDBLOCK), &found, &index);
    *landblock = found;
    return result;
}

/* ACP_OK, ACP_NOT_FOUND or ACP_DAMAGED. */
acp_result search_cells(const acp_pack *pack, const pack_landblock *landblock, uint16_t number,
                        const pack_cell **cell, uint32_t *index);

acp_result find_cell_record(const acp_pack *pack, uint32_t id, const pack_landblock **landblock,
                            const pack_cell **cell);

/* NULL if it is damaged. */
static inline const pack_shape *cell_shape(const acp_pack *pack, const pack_cell *cell, uint64_t *owner) {
    *owner = (uint64_t)READER_COUNT(&pack->reader, SECTION_MESHES, pack_mesh) + cell->shape_index;
    return READER_ITEMS(&pack->reader, SECTION_SHAPES, pack_shape, cell->shape_index, 1);
}

/* NULL if they are damaged. */
static inline const acp_placed *placed_in_cell(const acp_pack *pack, const pack_landblock *landblock,
                                               const pack_cell *cell) {
    return pack_cell_bytes(pack, landblock, cell->tail_offset,
                           (uint64_t)cell->placed_count * sizeof(acp_placed));
}

/* All of the view but its portals and its visible set, which take `rest_size` bytes after the objects. */
static inline acp_result cell_contents(const acp_pack *pack, const pack_landblock *landblock,
                                       const pack_cell *record, uint64_t rest_size, acp_cell *cell) {
    uint64_t owner, tail_size = (uint64_t)record->placed_count * sizeof(acp_placed) + rest_size;
    const pack_shape *shape = cell_shape(pack, record, &owner);
    cell->placed = pack_cell_bytes(pack, landblock, record->tail_offset, tail_size);
    if (!shape || !cell->placed) return ACP_DAMAGED;

    cell->id = with_number(landblock->id, record->number);
    cell->flags = record->flags;
    cell->restriction_id = record->restriction_id;
    cell->shape_index = record->shape_index;
    cell->frame = &record->frame;
    cell->bounds = &shape->bounds;
    cell->placed_count = record->placed_count;
    cell->draws = shape_geometry(pack, shape, owner, &cell->geometry);
    cell->draw_count = shape->draw_count;
    return cell->draws ? ACP_OK : ACP_DAMAGED;
}

static inline acp_result cell_collision(const acp_pack *pack, const pack_cell *cell,
                                        acp_collision *collision) {
    uint64_t owner;
    const pack_shape *shape = cell_shape(pack, cell, &owner);
    return shape ? shape_collision(pack, shape, owner, collision) : ACP_DAMAGED;
}

/* A NULL cell is a damaged one. `*inside` is always set. */
acp_result cell_record_contains(const acp_pack *pack, const pack_cell *cell, const acp_vector *point,
                                uint32_t *inside);

#endif
