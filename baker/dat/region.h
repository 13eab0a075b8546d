/* The Region, and the Scenes that it names. */
#ifndef BAKER_DAT_REGION_H
#define BAKER_DAT_REGION_H

#include "acpack/scene_records.h"
#include "baker/dat/cursor.h"

#define DAT_REGION_ID 0x13000000u

/* The sky's lists are flat, as in the pack, and its sort centres are zero. */
typedef struct dat_region {
    float land_heights[ACP_HEIGHT_STEPS];
    acp_calendar calendar;
    acp_day_group *day_groups;
    char *letters;
    acp_sky_object *sky_objects;
    acp_sky_keyframe *keyframes;
    acp_sky_replacement *replacements;
    uint32_t *terrain_colors;
    acp_terrain_texture *terrain_textures;
    acp_blend_mask *corner_masks, *side_masks, *road_masks;
    acp_scene_type *scene_types;      /* ranges of scene_ids */
    acp_terrain_slots *terrain_slots; /* ranges of slots, one for each terrain colour */
    uint32_t *scene_ids, *slots;
    uint32_t scene_type_count, scene_id_count, slot_count;
    uint32_t day_group_count, letter_count, sky_object_count, keyframe_count, replacement_count;
    uint32_t terrain_color_count, terrain_texture_count, corner_mask_count, side_mask_count, road_mask_count;
} dat_region;

void read_region(cursor *in, dat_region *region);

typedef struct dat_scene {
    acp_scene_object *objects;
    uint32_t object_count;
} dat_scene;

dat_scene read_scene(cursor *in);

#endif
