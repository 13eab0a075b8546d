// The fragment formula, and the loader's records as shaders see them. It binds nothing, so any stage
// may include it. acpack/shading.h is the same formula in C.
#ifndef ACPACK_FRAGMENT_GLSL
#define ACPACK_FRAGMENT_GLSL

const uint ACP_NO_INDEX = 0xFFFFFFFFu;

// Fields of acp_draw_data.texture_key: see acpack/draw_list.h.
const uint ACP_TEXTURE_NUMBER = 0x00FFFFFFu;
const uint ACP_TEXTURE_PRESENT = 0x01000000u;
const uint ACP_TEXTURE_OWN = 0x02000000u;
const uint ACP_TEXTURE_CLIP_MAP = 0x04000000u;
const uint ACP_TEXTURE_REPEAT = 0x08000000u;

// These three match their C namesakes under std430.
struct acp_material {
    uint id, type;
    float translucency, luminosity, diffuse;
    uint color, texture_id, texture_index;
    float opacity;
    uint blend, alpha_reference, state;
};

struct acp_draw_data {
    mat3x4 transform; // the C rows as columns, so a point goes to vec4(point, 1) * transform
    uint material_index;
    float opacity;
    uint user_data, texture_key;
};

struct acp_constants {
    uint detail_texture;
    float detail_tiling, alpha_reference;
    uint no_fog;
};

struct acp_fog {
    vec3 color;
    float start, end;
};

struct acp_fragment {
    vec4 base;   // the texel, or acp_material_color
    vec4 detail; // the detail texel at uv * detail_tiling; read only when armed
    vec3 light;
    float opacity;  // acp_draw_data.opacity
    float distance; // from the camera
};

vec4 acp_material_color(acp_material material) {
    return vec4(unpackUnorm4x8(material.color).bgr, 1.0);
}

bool acp_is_armed(acp_constants constants) {
    return constants.detail_texture != ACP_NO_INDEX;
}

// Use it as: if (!acp_shade(fragment, constants, fog, color)) discard;
bool acp_shade(acp_fragment fragment, acp_constants constants, acp_fog fog, out vec4 color) {
    color = vec4(fragment.base.rgb * min(fragment.light, 1.0), fragment.opacity * fragment.base.a);
    if (acp_is_armed(constants)) {
        float weight = fragment.opacity * fragment.detail.a;
        color = vec4(mix(color.rgb, fragment.detail.rgb, weight), weight * fragment.detail.a);
    }
    if (color.a < constants.alpha_reference) return false;
    if (constants.no_fog == 0u) {
        float depth = (fragment.distance - fog.start) / max(0.001, fog.end - fog.start);
        color.rgb = mix(color.rgb, fog.color, clamp(depth, 0.0, 1.0));
    }
    return true;
}

#endif
