#include "acpack/pack.h"
#include "baker/extract/stages.h"
#include "format/bundle.h"
#include "format/error.h"

/* The places in the terrain texture list that give the detail textures. */
enum { BUILDING_DETAIL_ENTRY = 1, CELL_DETAIL_ENTRY = 2 };

acp_result read_the_region(bake *state, acp_error *error) {
    const dat_file *dats = state->scheduler.dats;
    bool stands_in =
        !dat_find(&dats[ACP_DAT_PORTAL], DAT_REGION_ID) && dat_find(&dats[ACP_DAT_HIGHRES], DAT_REGION_ID);
    uint32_t role = stands_in ? ACP_DAT_HIGHRES : ACP_DAT_PORTAL;
    const char *path = dats[role].file->path;
    const dat_entry *entry = dat_find(&dats[role], DAT_REGION_ID);
    if (!entry)
        return FAIL(error, ACP_BAD_DATS, "%s has no Region (0x%08X); is it another file, renamed?", path,
                    DAT_REGION_ID);
    cursor in = record_open(&state->region_reader, dats, role, entry);
    read_region(&in, &state->region);
    acp_result result = record_reader_check(&state->region_reader, error);
    if (result != ACP_OK || !in.fault) return result;
    acp_problem_text text;
    acp_describe_problem(&(acp_problem){.cause = in.fault}, &text);
    return FAIL(error, ACP_BAD_DATS,
                "%s has a damaged Region (0x%08X): %s; replace the file with a valid copy", path,
                DAT_REGION_ID, text.reason);
}

static acp_detail detail_of(const bake *state, uint32_t entry) {
    const acp_detail off = {.texture_index = ACP_NO_INDEX};
    if (entry >= state->region.terrain_texture_count) return off;
    const acp_terrain_texture *source = &state->region.terrain_textures[entry];
    uint32_t index = table_place(&state->pack.tables[ACP_KIND_TEXTURE], source->detail_texture_id);
    if (index == ACP_NO_INDEX || source->detail_tiling == 0) return off;
    return (acp_detail){source->detail_texture_id, index, source->detail_tiling};
}

static acp_vector sort_center_of(const bake *state, uint32_t id) {
    const pack_mesh *mesh = table_find(&state->pack.tables[ACP_KIND_MESH], id);
    return mesh ? mesh->sort_center : (acp_vector){0};
}

acp_result store_region(bake *state, acp_error *error) {
    dat_region *region = &state->region;
    for (uint32_t i = 0; i < region->sky_object_count; i++)
        region->sky_objects[i].sort_center = sort_center_of(state, region->sky_objects[i].model_id);
    for (uint32_t i = 0; i < region->replacement_count; i++)
        region->replacements[i].sort_center = sort_center_of(state, region->replacements[i].mesh_id);
    acp_detail details[] = {detail_of(state, BUILDING_DETAIL_ENTRY), detail_of(state, CELL_DETAIL_ENTRY)};

    bundle_part parts[REGION_ARRAY_COUNT] = {
        [REGION_LAND_HEIGHTS] = BUNDLE_PART(region->land_heights, ACP_HEIGHT_STEPS),
        [REGION_CALENDAR] = BUNDLE_PART(&region->calendar, 1),
        [REGION_DETAILS] = BUNDLE_PART(details, 2),
        [REGION_DAY_GROUPS] = BUNDLE_PART(region->day_groups, region->day_group_count),
        [REGION_LETTERS] = BUNDLE_PART(region->letters, region->letter_count),
        [REGION_SKY_OBJECTS] = BUNDLE_PART(region->sky_objects, region->sky_object_count),
        [REGION_KEYFRAMES] = BUNDLE_PART(region->keyframes, region->keyframe_count),
        [REGION_REPLACEMENTS] = BUNDLE_PART(region->replacements, region->replacement_count),
        [REGION_TERRAIN_COLORS] = BUNDLE_PART(region->terrain_colors, region->terrain_color_count),
        [REGION_TERRAIN_TEXTURES] = BUNDLE_PART(region->terrain_textures, region->terrain_texture_count),
        [REGION_CORNER_MASKS] = BUNDLE_PART(region->corner_masks, region->corner_mask_count),
        [REGION_SIDE_MASKS] = BUNDLE_PART(region->side_masks, region->side_mask_count),
        [REGION_ROAD_MASKS] = BUNDLE_PART(region->road_masks, region->road_mask_count),
    };
    builder_store_bundle(&state->pack, SECTION_REGION, parts, REGION_ARRAY_COUNT);
    return store_scene_tables(state, error);
}
