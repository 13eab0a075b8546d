// The fragment shaders of a frame's programs. The client samples its own textures, however it binds them:
//
//     vec4 base = texture(base_texture, acp_uv); // or at vec3(acp_uv, acp_layer)
//     vec4 detail = acp_is_armed(constants) ? texture(detail_texture, acp_uv * constants.detail_tiling) : base;
//     color = acp_mesh_fragment(base, detail, constants, 0.0);
//
//     color = acp_ground_fragment(ground_colors, ground_masks, 0.0);
//
//     color = ACP_PORTAL_COLOR;
//
// The last argument is how much of the point lies in shadow: 0, or acp_shadowed(shadow_map, y_sign).
#ifndef ACPACK_FRAME_FRAGMENT_GLSL
#define ACPACK_FRAME_FRAGMENT_GLSL

#include "acpack/frame.glsl"

ACP_VARYINGS(in);

const vec4 ACP_PORTAL_COLOR = vec4(0.0, 0.0, 0.0, 1.0);

// For ACP_WORLD_ANY_WRAP.
bool acp_texture_repeats() {
    return (acp_style & ACP_STYLE_REPEAT) != 0u;
}

// The map compares with LESS_OR_EQUAL, and has a border at a depth of 1. `y_sign` is 1 if its first row is
// at the bottom of clip space, and -1 if at the top. Its depths must be those of clip space, from 0 to 1.
float acp_shadowed(sampler2DShadow map, float y_sign) {
    vec2 texel = 1.0 / vec2(textureSize(map, 0));
    // Looking a little way off the surface keeps it from shadowing itself.
    vec3 lifted = acp_position + acp_normal * (2.0 * acp_frame.shadow_width * texel.x);
    vec3 point = (acp_frame.shadow_projection * vec4(lifted, 1.0)).xyz;
    point.xy = point.xy * vec2(0.5, 0.5 * y_sign) + 0.5;
    float lit = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) lit += textureLod(map, point + vec3(vec2(x, y) * texel, 0.0), 0.0);
    return 1.0 - lit / 9.0;
}

vec4 acp_finish_fragment(vec4 base, vec4 detail, acp_constants constants, float shadowed) {
    vec3 light = mix(acp_light, acp_shaded_light, shadowed * acp_frame.shadow_energy);
    acp_fragment fragment =
        acp_fragment(base, detail, light, acp_opacity, distance(acp_position, acp_frame.eye));
    vec4 color;
    if (!acp_shade(fragment, constants, acp_frame.fog, color)) discard;
    return color;
}

// `base` is ignored for a draw with no texture, and `detail` for one that is not armed.
vec4 acp_mesh_fragment(vec4 base, vec4 detail, acp_constants constants, float shadowed) {
    if ((acp_style & ACP_STYLE_TEXTURED) == 0u) base = vec4(unpackUnorm4x8(acp_style).bgr, 1.0);
    constants.alpha_reference = max(constants.alpha_reference, acp_alpha_reference);
    return acp_finish_fragment(base, detail, constants, shadowed);
}

vec4 acp_ground_fragment(sampler2DArray colors, sampler2DArray masks, float shadowed) {
    uvec4 square = acp_ground_patches[acp_layer].squares[acp_ground_square_at(acp_uv)];
    vec4 base = vec4(acp_blend_ground(colors, masks, square, acp_uv, dFdx(acp_uv), dFdy(acp_uv)), 1.0);
    return acp_finish_fragment(base, base, acp_constants(ACP_NO_INDEX, 0.0, 0.0, 0u), shadowed);
}

#endif
