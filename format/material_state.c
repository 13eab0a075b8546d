#include "format/material_state.h"

#include <math.h>

enum { PALETTED_ALPHA_REFERENCE = 100, DIRECT_ALPHA_REFERENCE = 200 };

uint32_t material_type(uint32_t stored_type, float translucency) {
    return translucency > 0.0002f ? stored_type | ACP_SURFACE_TRANSLUCENT : stored_type;
}

float material_opacity(uint32_t type, float translucency) {
    if (!(type & ACP_SURFACE_TRANSLUCENT) || isnan(translucency)) return 1.0f;
    float opacity = 1.0f - translucency;
    return opacity < 0.0f ? 0.0f : opacity > 1.0f ? 1.0f : opacity;
}

static uint32_t flagged_blend(uint32_t type) {
    bool additive = type & ACP_SURFACE_ADDITIVE;
    if (type & ACP_SURFACE_ALPHA) return additive ? ACP_BLEND_ALPHA_ADDITIVE : ACP_BLEND_STRAIGHT_ALPHA;
    if (type & ACP_SURFACE_INVERSE_ALPHA)
        return additive ? ACP_BLEND_INVERSE_ADDITIVE : ACP_BLEND_INVERSE_ALPHA;
    return additive ? ACP_BLEND_ADDITIVE : ACP_BLEND_OPAQUE;
}

void material_resolve_state(acp_material *material, bool paletted) {
    uint32_t type = material->type;
    bool clip_map = type & ACP_SURFACE_CLIP_MAP;
    bool alpha_test = clip_map;
    uint32_t blend = flagged_blend(type);
    if (clip_map && blend == ACP_BLEND_OPAQUE) blend = ACP_BLEND_CLIP;
    if (type & ACP_SURFACE_TRANSLUCENT && (clip_map || blend == ACP_BLEND_OPAQUE)) {
        blend = ACP_BLEND_STRAIGHT_ALPHA;
        alpha_test = false;
    }

    material->blend = blend;
    material->alpha_reference = 0;
    material->state = 0;
    if (alpha_test) {
        material->alpha_reference = paletted ? PALETTED_ALPHA_REFERENCE : DIRECT_ALPHA_REFERENCE;
        material->state |= ACP_STATE_ALPHA_TEST;
    }
    if (!(type & ACP_SURFACE_ADDITIVE)) material->state |= ACP_STATE_FOG;
    if (blend == ACP_BLEND_OPAQUE || alpha_test) material->state |= ACP_STATE_DEPTH_WRITE;
    if (clip_map && paletted) material->state |= ACP_STATE_CLIP_TEXELS;
}

uint32_t material_mask(uint32_t type) {
    if (type & (ACP_SURFACE_ALPHA | ACP_SURFACE_INVERSE_ALPHA | ACP_SURFACE_ADDITIVE))
        return ACP_MASK_BLENDED;
    if (type & ACP_SURFACE_CLIP_MAP) return ACP_MASK_CLIP;
    return type & ACP_SURFACE_TRANSLUCENT ? ACP_MASK_TRANSLUCENT : 0;
}
