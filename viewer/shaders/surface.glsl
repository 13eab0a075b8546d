// What the fragment shaders share. render/bindings.h has the same numbers in C.
#include "acpack/frame_fragment.glsl"

layout(constant_id = 0) const bool receives_shadows = false;

layout(push_constant) uniform push_block { acp_constants constants; };
layout(binding = 3) uniform sampler2D base_texture;
layout(binding = 4) uniform sampler2D detail_texture;
layout(binding = 5) uniform sampler2DArray ground_colors;
layout(binding = 6) uniform sampler2DArray ground_masks;
layout(binding = 7) uniform sampler2DShadow shadow_map;

float shadowed() {
    if (!receives_shadows) return 0.0;
    // Shadows fade in the outer fifth of the map, instead of being cut off at its edge.
    vec2 place = abs((acp_frame.shadow_projection * vec4(acp_position, 1.0)).xy);
    return acp_shadowed(shadow_map, -1.0) * (1.0 - smoothstep(0.8, 1.0, max(place.x, place.y)));
}

vec4 shade_mesh(float in_shadow) {
    vec4 base = texture(base_texture, acp_uv);
    vec4 detail = acp_is_armed(constants) ? texture(detail_texture, acp_uv * constants.detail_tiling) : base;
    return acp_mesh_fragment(base, detail, constants, in_shadow);
}
