// What the fragment shaders share: the light, and the loader's one-pass formula.
#include "common.glsl"

layout(push_constant) uniform push_block { acp_constants constants; };
layout(binding = 3) uniform sampler2D base_texture;
layout(binding = 4) uniform sampler2D detail_texture;

SURFACE(in);

// Normals are stored as the game has them: of any length, and sometimes zero.
vec3 unit_normal() {
    return length(normal) > 0.0 ? normalize(normal) : vec3(0.0);
}

// `exposure` is the share of the directional light that arrives.
vec4 shade_surface(float exposure) {
    float facing = max(dot(unit_normal(), frame.light_direction), 0.0);
    acp_fragment fragment;
    fragment.base = texture(base_texture, uv) * vec4(tint, 1.0);
    fragment.detail = acp_is_armed(constants) ? texture(detail_texture, uv * constants.detail_tiling) : vec4(0.0);
    fragment.light = luminosity + frame.ambient + frame.light_color * (diffuse * facing * exposure);
    fragment.opacity = opacity;
    fragment.distance = distance(position, frame.eye);

    vec4 color;
    if (!acp_shade(fragment, constants, acp_fog(frame.fog_color, frame.fog_start, frame.fog_end), color)) discard;
    return color;
}
