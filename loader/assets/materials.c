#include "acpack/assets.h"
#include "acpack/textures.h"
#include "format/material_state.h"
#include "loader/pack/pack.h"

static bool material_is_valid(const acp_pack *pack, const acp_material *material) {
    bool texture_fits = material->texture_id ? material->texture_index <
                                                   READER_COUNT(&pack->reader, SECTION_TEXTURES, pack_texture)
                                             : material->texture_index == ACP_NO_INDEX;
    return texture_fits && material->blend < ACP_BLEND_COUNT && material->alpha_reference <= UINT8_MAX;
}

acp_result acp_get_materials(const acp_pack *pack, const acp_material **materials, uint32_t *count) {
    *materials = reader_unchecked(&pack->reader, SECTION_MATERIALS);
    *count = READER_COUNT(&pack->reader, SECTION_MATERIALS, acp_material);
    if (once_done(pack->valid_wholes, WHOLE_MATERIALS)) return ACP_OK;
    if (!reader_section(&pack->reader, SECTION_MATERIALS)) return ACP_DAMAGED;
    for (uint32_t i = 0; i < *count; i++)
        if (!material_is_valid(pack, &(*materials)[i])) return ACP_DAMAGED;
    once_mark(pack->valid_wholes, WHOLE_MATERIALS);
    return ACP_OK;
}

acp_result acp_find_material(const acp_pack *pack, uint32_t id, const acp_material **material) {
    const void *record;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_MATERIAL, id, &record, &index);
    if (result != ACP_OK) return result;
    *material = record;
    return material_is_valid(pack, *material) ? ACP_OK : ACP_DAMAGED;
}

acp_result acp_swap_texture(const acp_pack *pack, const acp_material *material, uint32_t texture_id,
                            acp_material *swapped) {
    if (!material->texture_id) return ACP_BAD_ARGUMENT;
    acp_texture texture;
    acp_result result = acp_find_texture(pack, texture_id, &texture);
    if (result != ACP_OK) return result;
    *swapped = *material;
    swapped->texture_id = texture.id;
    swapped->texture_index = texture.index;
    material_resolve_state(swapped, texture.palette_id != 0);
    return ACP_OK;
}
