#include "loader/world/cells.h"

#include "format/visible_set.h"

acp_result search_cells(const acp_pack *pack, const pack_landblock *landblock, uint16_t number,
                        const pack_cell **cell, uint32_t *index) {
    uint32_t low = 0, high = landblock->cell_count;
    /* Numbers nearly always run without gaps, so the first guess is nearly always right. */
    for (uint32_t guess = (uint32_t)number - NUMBER_FIRST_CELL; low < high; guess = low + (high - low) / 2) {
        if (guess >= high) continue;
        *cell = pack_cell_at(pack, landblock, guess);
        *index = guess;
        if (!*cell) return ACP_DAMAGED;
        if ((*cell)->number == number) return ACP_OK;
        if ((*cell)->number < number)
            low = guess + 1;
        else
            high = guess;
    }
    return ACP_NOT_FOUND;
}

acp_result find_cell_record(const acp_pack *pack, uint32_t id, const pack_landblock **landblock,
                            const pack_cell **cell) {
    uint32_t index;
    acp_result result = find_landblock_record(pack, id, landblock);
    if (result == ACP_OK) result = search_cells(pack, *landblock, number_of(id), cell, &index);
    return result == ACP_OK || result == ACP_DAMAGED ? result : pack_explain_absence(pack, ACP_KIND_CELL, id);
}

static acp_result view_cell(const acp_pack *pack, const pack_landblock *landblock, const pack_cell *record,
                            acp_cell *cell) {
    visible_range visible = {record->visible_first, record->visible_last, record->visible_count};
    if (!visible_range_is_possible(visible)) return ACP_DAMAGED;
    uint64_t rest_size =
        record->portal_count * sizeof(acp_cell_portal) + visible_word_count(visible) * sizeof(uint32_t);
    acp_result result = cell_contents(pack, landblock, record, rest_size, cell);
    if (result != ACP_OK) return result;
    cell->portals = (const void *)(cell->placed + cell->placed_count);
    cell->portal_count = record->portal_count;
    cell->visible = (acp_visible_set){(const void *)(cell->portals + cell->portal_count), visible.first,
                                      visible.last, visible.count};
    return ACP_OK;
}

acp_result acp_find_cell(const acp_pack *pack, uint32_t id, acp_cell *cell) {
    const pack_landblock *landblock;
    const pack_cell *record;
    acp_result result = find_cell_record(pack, id, &landblock, &record);
    return result == ACP_OK ? view_cell(pack, landblock, record, cell) : result;
}

acp_result acp_cell_at(const acp_pack *pack, const acp_landblock *landblock, uint32_t index, acp_cell *cell) {
    const pack_landblock *owner;
    acp_result result = find_landblock_record(pack, landblock->id, &owner);
    if (result != ACP_OK) return result;
    if (index >= owner->cell_count) return ACP_NOT_FOUND;
    const pack_cell *record = pack_cell_at(pack, owner, index);
    return record ? view_cell(pack, owner, record, cell) : ACP_DAMAGED;
}

acp_result acp_find_cell_collision(const acp_pack *pack, uint32_t id, acp_collision *collision) {
    const pack_landblock *landblock;
    const pack_cell *record;
    acp_result result = find_cell_record(pack, id, &landblock, &record);
    return result == ACP_OK ? cell_collision(pack, record, collision) : result;
}

static visible_range range_of(const acp_cell *cell) {
    return (visible_range){cell->visible.first, cell->visible.last, cell->visible.count};
}

uint32_t acp_cell_sees(const acp_cell *cell, uint16_t number) {
    return visible_contains(cell->visible.words, range_of(cell), number);
}

void acp_list_visible(const acp_cell *cell, uint16_t *numbers) {
    visible_list(cell->visible.words, range_of(cell), numbers);
}
