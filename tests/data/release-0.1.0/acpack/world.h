/* Cells, landblocks and the Region. Positions are relative to the landblock's south-west corner. */
#ifndef ACPACK_WORLD_H
#define ACPACK_WORLD_H

#include "acpack/assets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Cells ---- */

/* Bits of acp_cell.flags. */
enum { ACP_CELL_SEEN_OUTSIDE = 0x1, ACP_CELL_RESTRICTED = 0x8 };

/* A compressed set of cell numbers. Read it with acp_cell_sees and acp_list_visible. */
typedef struct acp_visible_set {
    const uint32_t *words;
    uint16_t first, last;
    uint32_t count;
} acp_visible_set;

/* An EnvCell. Its id is 0xXXYYnnnn, where nnnn is its number in the landblock. */
typedef struct acp_cell {
    uint32_t id, flags;
    uint32_t restriction_id;
    uint32_t shape_index; /* cells with the same one draw and collide alike */
    const acp_frame *frame;
    const acp_bounds *bounds; /* of the room, before the frame applies */
    const acp_draw *draws;
    const acp_cell_portal *portals;
    const acp_placed *placed;
    uint32_t draw_count, portal_count, placed_count;
    acp_geometry geometry;
    acp_visible_set visible;
} acp_cell;

acp_result acp_find_cell(const acp_pack *pack, uint32_t id, acp_cell *cell);

/* The room's collision, before the cell's frame applies. */
acp_result acp_find_cell_collision(const acp_pack *pack, uint32_t id, acp_collision *collision);

/* 1 if the cell with this number is in the cell's visible set, else 0. */
uint32_t acp_cell_sees(const acp_cell *cell, uint16_t number);

/* Writes cell->visible.count cell numbers, ascending. Some may name cells that do not exist. */
void acp_list_visible(const acp_cell *cell, uint16_t *numbers);

/* ---- Landblocks ---- */

typedef struct acp_landblock {
    uint32_t id;                     /* 0xXXYYFFFF */
    uint32_t first_cell, cell_count; /* its cells' indices for acp_id_at */
    acp_bounds bounds;               /* of the terrain, objects, buildings, cells and the cells' objects */
    const acp_terrain *terrain;      /* NULL when the DATs had none, or a damaged one */
    const acp_placed *placed;
    const acp_building *buildings;
    const acp_building_portal *building_portals;
    const uint16_t *building_cells;
    const acp_restriction *restrictions;
    uint32_t placed_count, building_count, building_portal_count, building_cell_count, restriction_count;
} acp_landblock;

/* The low 16 bits of the id are ignored, so a cell's id finds its landblock. */
acp_result acp_find_landblock(const acp_pack *pack, uint32_t id, acp_landblock *landblock);

/* A landblock's cells in ascending order of id. ACP_NOT_FOUND from landblock->cell_count on. */
acp_result acp_cell_at(const acp_pack *pack, const acp_landblock *landblock, uint32_t index, acp_cell *cell);

/* ---- The Region ---- */

typedef struct acp_region {
    const float *land_heights; /* ACP_HEIGHT_STEPS, in metres */
    const acp_calendar *calendar;
    acp_detail building_detail, cell_detail;
    const acp_day_group *day_groups;
    const char *letters; /* the day groups' names: Windows-1252, with no terminators */
    const acp_sky_object *sky_objects;
    const acp_sky_keyframe *keyframes;
    const acp_sky_replacement *replacements;
    const uint32_t *terrain_colors; /* by terrain type */
    const acp_terrain_texture *terrain_textures;
    const acp_blend_mask *corner_masks, *side_masks, *road_masks;
    uint32_t day_group_count, letter_count, sky_object_count, keyframe_count, replacement_count;
    uint32_t terrain_color_count, terrain_texture_count, corner_mask_count, side_mask_count, road_mask_count;
} acp_region;

acp_result acp_get_region(const acp_pack *pack, acp_region *region);

#ifdef __cplusplus
}
#endif

#endif
