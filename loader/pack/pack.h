/* The inside of an acp_pack, for the loader's own files. */
#ifndef LOADER_PACK_PACK_H
#define LOADER_PACK_PACK_H

#include "acpack/pack.h"
#include "format/bundle.h"
#include "format/kinds.h"
#include "loader/pack/hint_queue.h"
#include "platform/mapping.h"

struct acp_pack {
    pack_reader reader;
    mapping file; /* empty when the bytes are the caller's */
    /* Checks too long to repeat on each lookup are remembered here. */
    once_bits valid_wholes;     /* by pack_whole */
    once_bits valid_geometry;   /* by mesh index, then by shape index */
    once_bits valid_collisions; /* the same */
    hint_queue *_Atomic hints;  /* NULL until the first */
};

typedef enum pack_whole {
    WHOLE_MATERIALS,
    WHOLE_DRAWS,
    WHOLE_REGION,
    WHOLE_SCENE_TABLES,
    WHOLE_COUNT
} pack_whole;

/* Why an asset is not in its table: ACP_NOT_BAKED, ACP_LEFT_OUT, ACP_NOT_FOUND or ACP_DAMAGED. */
static inline acp_result pack_explain_absence(const acp_pack *pack, acp_kind kind, uint32_t id) {
    if (!reader_has(&pack->reader, kind_layout_of(kind)->records)) return ACP_NOT_BAKED;
    const acp_problem *problem;
    acp_result result = acp_find_problem(pack, kind, id, &problem);
    return result == ACP_OK ? ACP_LEFT_OUT : result == ACP_NOT_FOUND ? ACP_NOT_FOUND : ACP_DAMAGED;
}

/* A reference to what the pack lacks is no error: it draws nothing. */
static inline acp_result ignore_absence(acp_result result) {
    return result == ACP_NOT_FOUND || result == ACP_LEFT_OUT || result == ACP_NOT_BAKED ? ACP_OK : result;
}

/* Finds the table record of any kind but a cell: a pack_texture for ACP_KIND_TEXTURE, and so on.
 * Its bytes are checked, its contents not. `index` gets its place in the table.
 * Inline, so that each caller gets a copy with its table's layout folded in. */
static inline acp_result pack_find(const acp_pack *pack, acp_kind kind, uint32_t id, const void **record,
                                   uint32_t *index) {
    const pack_reader *reader = &pack->reader;
    const kind_layout *table = kind_layout_of(kind);
    uint32_t key = table_key(table->info.id_type, id);
    if (key == ACP_NO_INDEX) return ACP_NOT_FOUND;
    *index = ACP_NO_INDEX;
    if (key / KEYS_IN_A_WORD < READER_COUNT(reader, table->index, pack_index_word)) {
        const pack_index_word *word =
            READER_ITEMS(reader, table->index, pack_index_word, key / KEYS_IN_A_WORD, 1);
        if (!word) return ACP_DAMAGED;
        *index = index_place(*word, key);
    }
    if (*index == ACP_NO_INDEX) return pack_explain_absence(pack, kind, id);
    *record = reader_bytes(reader, table->records, (uint64_t)*index * table->record_size, table->record_size);
    return *record && *(const uint32_t *)*record == id ? ACP_OK : ACP_DAMAGED;
}

/* For a kind whose records are pack_entry: the asset's blob, checked against its checksums. */
static inline acp_result pack_find_blob(const acp_pack *pack, acp_kind kind, uint32_t id, const void **bytes,
                                        uint32_t *size) {
    const void *record;
    uint32_t index;
    acp_result result = pack_find(pack, kind, id, &record, &index);
    if (result != ACP_OK) return result;
    pack_blob blob = ((const pack_entry *)record)->data;
    *bytes = reader_blob(&pack->reader, kind_layout_of(kind)->last_section, blob);
    *size = blob.size;
    return *bytes ? ACP_OK : ACP_DAMAGED;
}

/* An asset of such a kind whose checks are too long to repeat on each lookup. */
typedef struct pack_asset {
    bundle data;
    bool known_valid;
    once_bits valid_entries;
    uint32_t index;
} pack_asset;

/* `array_count` is 0 for a blob that is one bare array. */
static inline acp_result pack_find_asset(const acp_pack *pack, acp_kind kind, uint32_t id,
                                         uint32_t array_count, pack_asset *asset) {
    const void *record;
    acp_result result = pack_find(pack, kind, id, &record, &asset->index);
    if (result != ACP_OK) return result;
    pack_blob blob = ((const pack_entry *)record)->data;
    section_id section = kind_layout_of(kind)->last_section;
    asset->valid_entries = pack->reader.valid_entries[kind];
    asset->known_valid = once_done(asset->valid_entries, asset->index);
    asset->data = asset->known_valid ? bundle_reopen(&pack->reader, section, blob)
                                     : bundle_open(&pack->reader, section, blob, array_count);
    return ACP_OK;
}

/* Remembers a passed check. */
static inline acp_result pack_judge_asset(const pack_asset *asset, bool valid) {
    if (valid) once_mark(asset->valid_entries, asset->index);
    return valid ? ACP_OK : ACP_DAMAGED;
}

/* Bytes within a landblock's cells, or NULL. Only they are checked: a landblock can be large. */
static inline const void *pack_cell_bytes(const acp_pack *pack, const pack_landblock *landblock,
                                          uint64_t offset, uint64_t size) {
    pack_blob cells = landblock->cells;
    if (offset + size > cells.size || (cells.offset | offset) % sizeof(uint32_t)) return NULL;
    return reader_bytes(&pack->reader, SECTION_WORLD, cells.offset + offset, size);
}

static inline const pack_cell *pack_cell_at(const acp_pack *pack, const pack_landblock *landblock,
                                            uint32_t index) {
    return pack_cell_bytes(pack, landblock, (uint64_t)index * sizeof(pack_cell), sizeof(pack_cell));
}

#endif
