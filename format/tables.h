/* The tables that are looked up by id. The baker fills them and the loader searches them by this list. */
#ifndef FORMAT_TABLES_H
#define FORMAT_TABLES_H

#include "format/ids.h"
#include "format/layout.h"

typedef struct table_layout {
    section_id records, index;
    uint32_t record_size;
    uint32_t type; /* the top byte of its ids; 0 for landblocks, which use all of theirs */
} table_layout;

/* Any kind but ACP_KIND_CELL: cells lie with their landblocks. */
static inline table_layout table_of(acp_kind kind) {
    static const table_layout layouts[ACP_KIND_CELL] = {
        [ACP_KIND_MATERIAL] = {SECTION_MATERIALS, SECTION_MATERIAL_INDEX, sizeof(acp_material),
                               TYPE_MATERIAL},
        [ACP_KIND_TEXTURE] = {SECTION_TEXTURES, SECTION_TEXTURE_INDEX, sizeof(pack_texture), TYPE_TEXTURE},
        [ACP_KIND_PALETTE] = {SECTION_PALETTES, SECTION_PALETTE_INDEX, sizeof(pack_palette), TYPE_PALETTE},
        [ACP_KIND_MESH] = {SECTION_MESHES, SECTION_MESH_INDEX, sizeof(pack_mesh), TYPE_MESH},
        [ACP_KIND_SETUP] = {SECTION_SETUPS, SECTION_SETUP_INDEX, sizeof(pack_setup), TYPE_SETUP},
        [ACP_KIND_LANDBLOCK] = {SECTION_LANDBLOCKS, SECTION_LANDBLOCK_INDEX, sizeof(pack_landblock), 0},
    };
    return layouts[kind];
}

/* ACP_NO_INDEX, which lies past every index, for an id of another kind. */
static inline uint32_t table_key(table_layout table, uint32_t id) {
    if (table.type) return type_of(id) == table.type ? portal_key(id) : ACP_NO_INDEX;
    return number_of(id) == NUMBER_LANDBLOCK ? landblock_key(id) : ACP_NO_INDEX;
}

/* The order of the problems section. */
static inline uint64_t problem_rank(uint32_t dat, uint32_t id) {
    return (uint64_t)(dat == ACP_DAT_CELL) << 32 | id;
}

#endif
