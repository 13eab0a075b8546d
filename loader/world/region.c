#include "acpack/world.h"
#include "format/bundle.h"
#include "loader/pack/pack.h"

static bool detail_fits(const acp_pack *pack, acp_detail detail) {
    return detail.texture_id ? detail.texture_index < acp_count(pack, ACP_KIND_TEXTURE)
                             : detail.texture_index == ACP_NO_INDEX;
}

static bool region_is_valid(const acp_pack *pack, const acp_region *region) {
    for (uint32_t i = 0; i < region->day_group_count; i++) {
        const acp_day_group *group = &region->day_groups[i];
        if (!range_fits(group->first_letter, group->letter_count, region->letter_count) ||
            !range_fits(group->first_object, group->object_count, region->sky_object_count) ||
            !range_fits(group->first_keyframe, group->keyframe_count, region->keyframe_count))
            return false;
    }
    for (uint32_t i = 0; i < region->keyframe_count; i++) {
        const acp_sky_keyframe *keyframe = &region->keyframes[i];
        if (!range_fits(keyframe->first_replacement, keyframe->replacement_count, region->replacement_count))
            return false;
    }
    return detail_fits(pack, region->building_detail) && detail_fits(pack, region->cell_detail);
}

acp_result acp_get_region(const acp_pack *pack, acp_region *region) {
    pack_blob whole = {0, (uint32_t)pack->reader.sections[SECTION_REGION].size};
    bundle data = bundle_open(&pack->reader, SECTION_REGION, whole, REGION_ARRAY_COUNT);
    region->land_heights = bundle_fixed(&data, REGION_LAND_HEIGHTS, sizeof(float), ACP_HEIGHT_STEPS);
    region->calendar = bundle_fixed(&data, REGION_CALENDAR, sizeof(acp_calendar), 1);
    const acp_detail *details = bundle_fixed(&data, REGION_DETAILS, sizeof(acp_detail), 2);
    BUNDLE_READ(&data, REGION_DAY_GROUPS, region->day_groups, region->day_group_count);
    BUNDLE_READ(&data, REGION_LETTERS, region->letters, region->letter_count);
    BUNDLE_READ(&data, REGION_SKY_OBJECTS, region->sky_objects, region->sky_object_count);
    BUNDLE_READ(&data, REGION_KEYFRAMES, region->keyframes, region->keyframe_count);
    BUNDLE_READ(&data, REGION_REPLACEMENTS, region->replacements, region->replacement_count);
    BUNDLE_READ(&data, REGION_TERRAIN_COLORS, region->terrain_colors, region->terrain_color_count);
    BUNDLE_READ(&data, REGION_TERRAIN_TEXTURES, region->terrain_textures, region->terrain_texture_count);
    BUNDLE_READ(&data, REGION_CORNER_MASKS, region->corner_masks, region->corner_mask_count);
    BUNDLE_READ(&data, REGION_SIDE_MASKS, region->side_masks, region->side_mask_count);
    BUNDLE_READ(&data, REGION_ROAD_MASKS, region->road_masks, region->road_mask_count);
    if (data.damaged) return ACP_DAMAGED;
    region->building_detail = details[0];
    region->cell_detail = details[1];

    if (once_done(pack->valid_wholes, WHOLE_REGION)) return ACP_OK;
    if (!region_is_valid(pack, region)) return ACP_DAMAGED;
    once_mark(pack->valid_wholes, WHOLE_REGION);
    return ACP_OK;
}
