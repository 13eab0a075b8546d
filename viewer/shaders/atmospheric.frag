// The ordinary shader, with the shadow map taking away some of the directional light.
#version 450
#include "surface.glsl"

layout(binding = 5) uniform sampler2DShadow shadow_map;

layout(location = 0) out vec4 color;

float shadowed_share() {
    // Looking a little way off the surface keeps it from shadowing itself.
    vec3 lifted = position + unit_normal() * (2.0 * frame.shadow_texel);
    vec3 point = (frame.shadow_projection * vec4(lifted, 1.0)).xyz * vec3(0.5, -0.5, 1.0) + vec3(0.5, 0.5, 0.0);
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) sum += textureLod(shadow_map, point + vec3(vec2(x, y) * texel, 0.0), 0.0);
    return sum / 9.0;
}

void main() {
    color = shade_surface(1.0 - frame.shadow_energy * shadowed_share());
}
