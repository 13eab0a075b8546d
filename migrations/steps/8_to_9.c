#include "format/layout.h"
#include "format/material_state.h"
#include "migrations/steps.h"

static bool add_opacity(acp_material *material, const pack_draft *draft) {
    (void)draft;
    material->opacity = material_opacity(material->type, material->translucency);
    return true;
}

static acp_result apply(pack_draft *draft) {
    return draft_upgrade_materials(draft, RECIPE_8_MATERIAL_SIZE, RECIPE_9_MATERIAL_SIZE, add_opacity);
}

const recipe_step step_8_to_9 = {"materials gain opacity", apply};
