/* SetSurface, resolved once. The baker, the migrations and texture swaps all come here. */
#ifndef FORMAT_MATERIAL_STATE_H
#define FORMAT_MATERIAL_STATE_H

#include "acpack/records.h"

#include <stdbool.h>

/* The Surface's type with the Translucent bit that its translucency implies. */
uint32_t material_type(uint32_t stored_type, float translucency);

float material_opacity(uint32_t type, float translucency);

/* Sets blend, alpha_reference and state from the type and from whether the texture is paletted. */
void material_resolve_state(acp_material *material, bool paletted);

/* The bits of acp_draw.mask that a type decides. */
uint32_t material_mask(uint32_t type);

static inline bool material_is_textured(uint32_t type) {
    return type & (ACP_SURFACE_IMAGE | ACP_SURFACE_CLIP_MAP);
}

#endif
