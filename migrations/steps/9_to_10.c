#include "format/layout.h"
#include "format/material_state.h"
#include "format/texels/source_format.h"
#include "migrations/steps.h"

static bool add_state(acp_material *material, const pack_draft *draft) {
    bool paletted = false;
    if (material->texture_index != ACP_NO_INDEX) {
        size_t size;
        const pack_texture *textures = draft_section(draft, SECTION_TEXTURES, &size);
        if (!textures || material->texture_index >= size / sizeof *textures) return false;
        paletted = source_format_is_paletted(textures[material->texture_index].source_format);
    }
    material_resolve_state(material, paletted);
    return true;
}

static acp_result apply(pack_draft *draft) {
    return draft_upgrade_materials(draft, RECIPE_9_MATERIAL_SIZE, RECIPE_10_MATERIAL_SIZE, add_state);
}

const recipe_step step_9_to_10 = {"materials gain SetSurface state", apply};
