/* The table of kinds. The baker fills a pack by it, and the loader lists, searches and verifies one by it. */
#ifndef FORMAT_KINDS_H
#define FORMAT_KINDS_H

#include "format/buffer.h"
#include "format/ids.h"
#include "format/layout.h"

typedef struct kind_layout {
    acp_kind_info info;
    uint32_t record_size; /* 0 for cells, which have no table: they lie with their landblocks */
    /* Its sections, whose ids run from the first to the last. A pack_entry's blob lies in the last. */
    section_id records, index, last_section;
} kind_layout;

/* Inline, so that a lookup has its kind's layout folded in. */
static inline const kind_layout *kind_layout_of(acp_kind kind) {
    /* clang-format off */
    static const kind_layout kinds[ACP_KIND_COUNT] = {
        [ACP_KIND_MATERIAL] = {{"material", "materials", TYPE_MATERIAL}, sizeof(acp_material),
                               SECTION_MATERIALS, SECTION_MATERIAL_INDEX, SECTION_MATERIAL_INDEX},
        [ACP_KIND_TEXTURE] = {{"texture", "textures", TYPE_TEXTURE}, sizeof(pack_texture),
                              SECTION_TEXTURES, SECTION_TEXTURE_INDEX, SECTION_TEXELS},
        [ACP_KIND_PALETTE] = {{"palette", "palettes", TYPE_PALETTE}, sizeof(pack_entry),
                              SECTION_PALETTES, SECTION_PALETTE_INDEX, SECTION_COLORS},
        [ACP_KIND_MESH] = {{"mesh", "meshes", TYPE_MESH}, sizeof(pack_mesh),
                           SECTION_MESHES, SECTION_MESH_INDEX, SECTION_LODS},
        [ACP_KIND_SETUP] = {{"setup", "setups", TYPE_SETUP}, sizeof(pack_setup),
                            SECTION_SETUPS, SECTION_SETUP_INDEX, SECTION_SETUP_DATA},
        [ACP_KIND_LANDBLOCK] = {{"landblock", "landblocks", 0}, sizeof(pack_landblock),
                                SECTION_LANDBLOCKS, SECTION_LANDBLOCK_INDEX, SECTION_WORLD},
        [ACP_KIND_CELL] = {{"cell", "cells", 0}, 0,
                           SECTION_WORLD, SECTION_WORLD, SECTION_WORLD},
        [ACP_KIND_EMITTER] = {{"emitter", "emitters", TYPE_EMITTER}, sizeof(pack_entry),
                              SECTION_EMITTERS, SECTION_EMITTER_INDEX, SECTION_EMITTER_DATA},
        [ACP_KIND_ANIMATION] = {{"animation", "animations", TYPE_ANIMATION}, sizeof(pack_entry),
                                SECTION_ANIMATIONS, SECTION_ANIMATION_INDEX, SECTION_ANIMATION_DATA},
        [ACP_KIND_MOTION_TABLE] = {{"motion_table", "motion tables", TYPE_MOTION_TABLE}, sizeof(pack_entry),
                                   SECTION_MOTION_TABLES, SECTION_MOTION_TABLE_INDEX, SECTION_MOTION_TABLE_DATA},
        [ACP_KIND_PALETTE_SET] = {{"palette_set", "palette sets", TYPE_PALETTE_SET}, sizeof(pack_entry),
                                  SECTION_PALETTE_SETS, SECTION_PALETTE_SET_INDEX, SECTION_PALETTE_SET_DATA},
        [ACP_KIND_CLOTHING] = {{"clothing", "clothing tables", TYPE_CLOTHING}, sizeof(pack_entry),
                               SECTION_CLOTHING, SECTION_CLOTHING_INDEX, SECTION_CLOTHING_DATA},
        [ACP_KIND_SCRIPT] = {{"script", "scripts", TYPE_SCRIPT}, sizeof(pack_entry),
                             SECTION_SCRIPTS, SECTION_SCRIPT_INDEX, SECTION_SCRIPT_DATA},
        [ACP_KIND_SCRIPT_TABLE] = {{"script_table", "script tables", TYPE_SCRIPT_TABLE}, sizeof(pack_entry),
                                   SECTION_SCRIPT_TABLES, SECTION_SCRIPT_TABLE_INDEX, SECTION_SCRIPT_TABLE_DATA},
        [ACP_KIND_SCENE] = {{"scene", "scenes", TYPE_SCENE}, sizeof(pack_entry),
                            SECTION_SCENES, SECTION_SCENE_INDEX, SECTION_SCENE_DATA},
    };
    /* clang-format on */
    return &kinds[kind];
}

static inline bool kind_has_table(acp_kind kind) {
    return kind_layout_of(kind)->record_size != 0;
}

/* The kind's plural for a section of a kind, else the section's own name. */
const char *section_content(section_id section);

/* ---- A table's index finds a record's place with one load: a bit for each key, and a running count. ---- */

/* ACP_NO_INDEX, which lies past every index, for an id that is not of this type. */
static inline uint32_t table_key(uint32_t id_type, uint32_t id) {
    if (id_type) return type_of(id) == id_type ? portal_key(id) : ACP_NO_INDEX;
    return number_of(id) == NUMBER_LANDBLOCK ? landblock_key(id) : ACP_NO_INDEX;
}

enum { KEYS_IN_A_WORD = 32 };

/* `words` is an array of pack_index_word. Keys must come in ascending order. */
void index_add(buffer *words, uint32_t key);

/* `word` is the one at key / KEYS_IN_A_WORD. Gives ACP_NO_INDEX for an absent key. */
static inline uint32_t index_place(pack_index_word word, uint32_t key) {
    uint32_t bit = 1u << key % KEYS_IN_A_WORD;
    return word.present & bit ? word.rank + (uint32_t)__builtin_popcount(word.present & (bit - 1))
                              : ACP_NO_INDEX;
}

#endif
