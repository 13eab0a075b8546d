#include "format/layout.h"

#include <assert.h>
#include <stddef.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "a pack is used where it lies, and is little-endian");

/* Each size is the sum of the fields, so these also show that there is no padding. */
#define PIN_SIZE(type, size)                                                                                 \
    static_assert(sizeof(type) == (size), "the size of " #type " is part of the format")
#define PIN_OFFSET(type, field, offset)                                                                      \
    static_assert(offsetof(type, field) == (offset), #type "." #field " has a fixed place")

PIN_SIZE(pack_header, PACK_CHUNK_SIZE);
PIN_OFFSET(pack_header, format_version, 8);
PIN_OFFSET(pack_header, recipe, 12);
PIN_OFFSET(pack_header, sources, 48);
PIN_OFFSET(pack_header, sections, 128);
PIN_OFFSET(pack_header, checksum, 4088);
PIN_SIZE(pack_section, 24);
PIN_SIZE(pack_index_word, 8);
PIN_SIZE(pack_texture, 48);
PIN_OFFSET(pack_texture, texels_offset, 24);
PIN_SIZE(pack_entry, 12);
PIN_SIZE(pack_shape, 56);
PIN_SIZE(pack_mesh, 96);
PIN_SIZE(pack_setup, 48);
PIN_SIZE(pack_landblock, 60);
PIN_SIZE(pack_cell, 60);

PIN_SIZE(acp_frame, 28);
PIN_SIZE(acp_material, 48);
PIN_OFFSET(acp_material, opacity, 32);
PIN_SIZE(acp_vertex, 32);
PIN_SIZE(acp_draw_command, 20);
PIN_SIZE(acp_draw, 32);
PIN_OFFSET(acp_draw, material_index, 20);
PIN_SIZE(acp_lod, 20);
PIN_SIZE(acp_physics_node, 64);
PIN_SIZE(acp_cell_node, 32);
PIN_SIZE(acp_polygon, 28);
PIN_SIZE(acp_cylinder, 20);
PIN_SIZE(acp_part, 20);
PIN_SIZE(acp_location, 36);
PIN_SIZE(acp_light, 48);
PIN_SIZE(acp_particles, 168);
PIN_SIZE(acp_emitter, 224);
PIN_OFFSET(acp_emitter, particles, 56);
PIN_SIZE(acp_setup_traits, 72);
PIN_SIZE(acp_placed, 32);
PIN_SIZE(acp_cell_portal, 8);
PIN_SIZE(acp_building, 44);
PIN_SIZE(acp_building_portal, 12);
PIN_SIZE(acp_restriction, 8);
PIN_SIZE(acp_terrain, 244);
PIN_SIZE(acp_calendar, 24);
PIN_SIZE(acp_day_group, 28);
PIN_SIZE(acp_sky_object, 48);
PIN_SIZE(acp_sky_keyframe, 52);
PIN_SIZE(acp_sky_replacement, 36);
PIN_SIZE(acp_terrain_texture, 44);
PIN_SIZE(acp_blend_mask, 8);
PIN_SIZE(acp_detail, 12);
PIN_SIZE(acp_source, 24);
PIN_SIZE(acp_problem, 12);
PIN_SIZE(pack_notes, 8);
PIN_SIZE(pack_animation, 8);
PIN_SIZE(acp_hook, 64);
PIN_SIZE(acp_clip, 16);
PIN_SIZE(acp_motion_style, 8);
PIN_SIZE(acp_motion_entry, 44);
PIN_SIZE(acp_clothing_body, 12);
PIN_SIZE(acp_clothing_part, 16);
PIN_SIZE(acp_clothing_swap, 8);
PIN_SIZE(acp_clothing_template, 16);
PIN_SIZE(acp_dye, 12);
PIN_SIZE(acp_dye_range, 8);
PIN_SIZE(acp_script_effect, 12);
PIN_SIZE(acp_script_choice, 8);
PIN_SIZE(acp_scene_object, 72);
PIN_SIZE(acp_terrain_slots, 8);
PIN_SIZE(acp_scene_type, 8);
PIN_SIZE(acp_scene_choice, 12);
PIN_SIZE(acp_scenery_source, 84);

static_assert((int)SECTION_COUNT <= (int)PACK_MAX_SECTIONS, "the header has room for every section");

/* Raise a section's version when its layout changes, or what the same DATs bake to in it. Packs with the
 * old one then lack it until an update. The required sections stay at 0, for the sake of earlier releases. */
static const struct {
    const char *name;
    uint32_t version;
} sections[SECTION_COUNT] = {
    [SECTION_MATERIALS] = {"materials", 0},
    [SECTION_MATERIAL_INDEX] = {"material index", 0},
    [SECTION_TEXTURES] = {"textures", 0},
    [SECTION_TEXTURE_INDEX] = {"texture index", 0},
    [SECTION_TEXELS] = {"texels", 0},
    [SECTION_PALETTES] = {"palettes", 0},
    [SECTION_PALETTE_INDEX] = {"palette index", 0},
    [SECTION_COLORS] = {"colors", 0},
    [SECTION_MESHES] = {"meshes", 0},
    [SECTION_MESH_INDEX] = {"mesh index", 0},
    [SECTION_LODS] = {"levels of detail", 0},
    [SECTION_SHAPES] = {"cell shapes", 0},
    [SECTION_VERTICES] = {"vertices", 0},
    [SECTION_INDICES] = {"indices", 0},
    [SECTION_DRAWS] = {"draws", 0},
    [SECTION_COLLISION] = {"collision", 0},
    [SECTION_SETUPS] = {"setups", 0},
    [SECTION_SETUP_INDEX] = {"setup index", 0},
    [SECTION_SETUP_DATA] = {"setup data", 0},
    [SECTION_LANDBLOCKS] = {"landblocks", 0},
    [SECTION_LANDBLOCK_INDEX] = {"landblock index", 0},
    [SECTION_WORLD] = {"world", 0},
    [SECTION_REGION] = {"region", 0},
    [SECTION_PROBLEMS] = {"problems", 0},
    [SECTION_EMITTERS] = {"emitters", 1},
    [SECTION_EMITTER_INDEX] = {"emitter index", 1},
    [SECTION_EMITTER_DATA] = {"emitter data", 1},
    [SECTION_ANIMATIONS] = {"animations", 1},
    [SECTION_ANIMATION_INDEX] = {"animation index", 1},
    [SECTION_ANIMATION_DATA] = {"animation data", 1},
    [SECTION_MOTION_TABLES] = {"motion tables", 1},
    [SECTION_MOTION_TABLE_INDEX] = {"motion table index", 1},
    [SECTION_MOTION_TABLE_DATA] = {"motion table data", 1},
    [SECTION_PALETTE_SETS] = {"palette sets", 1},
    [SECTION_PALETTE_SET_INDEX] = {"palette set index", 1},
    [SECTION_PALETTE_SET_DATA] = {"palette set data", 1},
    [SECTION_CLOTHING] = {"clothing tables", 1},
    [SECTION_CLOTHING_INDEX] = {"clothing index", 1},
    [SECTION_CLOTHING_DATA] = {"clothing data", 1},
    [SECTION_SCRIPTS] = {"scripts", 1},
    [SECTION_SCRIPT_INDEX] = {"script index", 1},
    [SECTION_SCRIPT_DATA] = {"script data", 1},
    [SECTION_SCRIPT_TABLES] = {"script tables", 1},
    [SECTION_SCRIPT_TABLE_INDEX] = {"script table index", 1},
    [SECTION_SCRIPT_TABLE_DATA] = {"script table data", 1},
    [SECTION_SCENES] = {"scenes", 1},
    [SECTION_SCENE_INDEX] = {"scene index", 1},
    [SECTION_SCENE_DATA] = {"scene data", 1},
    [SECTION_SCENE_TABLES] = {"scene tables", 1},
    [SECTION_NOTES] = {"notes", 1},
};

const char *section_name(uint32_t id) {
    return id < SECTION_COUNT ? sections[id].name : "unknown";
}

uint32_t section_version(section_id id) {
    return sections[id].version;
}
