/* Lists the assets of each kind. */
#include "loader/pack/pack.h"

const acp_kind_info *acp_get_kind(acp_kind kind) {
    return kind < ACP_KIND_COUNT ? &kind_layout_of(kind)->info : NULL;
}

uint32_t acp_has_kind(const acp_pack *pack, acp_kind kind) {
    return kind < ACP_KIND_COUNT && reader_has(&pack->reader, kind_layout_of(kind)->records);
}

uint32_t acp_count(const acp_pack *pack, acp_kind kind) {
    if (kind >= ACP_KIND_COUNT) return 0;
    if (kind == ACP_KIND_CELL) return pack->reader.header->cell_count;
    const kind_layout *table = kind_layout_of(kind);
    return (uint32_t)(pack->reader.sections[table->records].size / table->record_size);
}

static acp_result cell_id_at(const acp_pack *pack, uint32_t index, uint32_t *id) {
    const pack_reader *reader = &pack->reader;
    for (uint32_t low = 0, high = acp_count(pack, ACP_KIND_LANDBLOCK); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const pack_landblock *landblock = READER_ITEMS(reader, SECTION_LANDBLOCKS, pack_landblock, middle, 1);
        if (!landblock) break;
        if (index < landblock->first_cell) {
            high = middle;
        } else if (index - landblock->first_cell >= landblock->cell_count) {
            low = middle + 1;
        } else {
            const pack_cell *cell = pack_cell_at(pack, landblock, index - landblock->first_cell);
            if (!cell) break;
            *id = with_number(landblock->id, cell->number);
            return ACP_OK;
        }
    }
    return ACP_DAMAGED;
}

acp_result acp_id_at(const acp_pack *pack, acp_kind kind, uint32_t index, uint32_t *id) {
    if (index >= acp_count(pack, kind)) return ACP_NOT_FOUND;
    if (kind == ACP_KIND_CELL) return cell_id_at(pack, index, id);
    const kind_layout *table = kind_layout_of(kind);
    const uint32_t *stored =
        reader_bytes(&pack->reader, table->records, (uint64_t)index * table->record_size, sizeof *id);
    if (!stored) return ACP_DAMAGED;
    *id = *stored;
    return table_key(table->info.id_type, *id) == ACP_NO_INDEX ? ACP_DAMAGED : ACP_OK;
}
