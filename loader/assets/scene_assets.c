#include "acpack/scene_assets.h"

#include "loader/pack/pack.h"

acp_result acp_find_scene(const acp_pack *pack, uint32_t id, acp_scene *scene) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_SCENE, id, 0, &asset);
    if (result != ACP_OK) return result;
    scene->id = id;
    BUNDLE_READ_WHOLE(&asset.data, scene->objects, scene->object_count);
    return asset.data.damaged ? ACP_DAMAGED : ACP_OK;
}

static bool scene_tables_are_valid(const acp_scene_tables *tables) {
    bool valid = true;
    for (uint32_t i = 0; i < tables->terrain_type_count; i++)
        valid &= range_fits(tables->terrain_types[i].first_slot, tables->terrain_types[i].slot_count,
                            tables->slot_count);
    for (uint32_t i = 0; i < tables->slot_count; i++)
        valid &= tables->slots[i] < tables->scene_type_count || tables->slots[i] == ACP_NO_INDEX;
    for (uint32_t i = 0; i < tables->scene_type_count; i++)
        valid &= range_fits(tables->scene_types[i].first_choice, tables->scene_types[i].choice_count,
                            tables->choice_count);
    for (uint32_t i = 0; i < tables->choice_count; i++) {
        const acp_scene_choice *choice = &tables->choices[i];
        valid &= range_fits(choice->first_object, choice->object_count, tables->source_count) &&
                 choice->object_count <= ACP_MAX_SCENE_OBJECTS;
    }
    for (uint32_t i = 0; i < tables->source_count; i++) {
        const acp_scenery_source *source = &tables->sources[i];
        valid &= range_fits(source->first_sphere, source->sphere_count, tables->sphere_count) &&
                 source->sphere_count <= ACP_MAX_FOOTPRINT_SPHERES;
    }
    return valid;
}

acp_result acp_get_scene_tables(const acp_pack *pack, acp_scene_tables *tables) {
    const pack_reader *reader = &pack->reader;
    if (!reader_has(reader, SECTION_SCENE_TABLES)) return ACP_NOT_BAKED;
    bool known_valid = once_done(pack->valid_wholes, WHOLE_SCENE_TABLES);
    pack_blob whole = {0, (uint32_t)reader->sections[SECTION_SCENE_TABLES].size};
    bundle data = known_valid ? bundle_reopen(reader, SECTION_SCENE_TABLES, whole)
                              : bundle_open(reader, SECTION_SCENE_TABLES, whole, SCENERY_ARRAY_COUNT);
    BUNDLE_READ(&data, SCENERY_TERRAIN_TYPES, tables->terrain_types, tables->terrain_type_count);
    BUNDLE_READ(&data, SCENERY_SLOTS, tables->slots, tables->slot_count);
    BUNDLE_READ(&data, SCENERY_SCENE_TYPES, tables->scene_types, tables->scene_type_count);
    BUNDLE_READ(&data, SCENERY_CHOICES, tables->choices, tables->choice_count);
    BUNDLE_READ(&data, SCENERY_SOURCES, tables->sources, tables->source_count);
    tables->frequencies = bundle_fixed(&data, SCENERY_FREQUENCIES, sizeof(float), tables->source_count);
    BUNDLE_READ(&data, SCENERY_SPHERES, tables->spheres, tables->sphere_count);
    if (known_valid) return ACP_OK;
    if (data.damaged || !scene_tables_are_valid(tables)) return ACP_DAMAGED;
    once_mark(pack->valid_wholes, WHOLE_SCENE_TABLES);
    return ACP_OK;
}
