// What the two stages of a frame's shaders share. Include frame_vertex.glsl or frame_fragment.glsl, which
// include this. It is GLSL 4.30, for OpenGL and Vulkan alike, and takes buffer bindings 0 to 2:
// acp_frame_data.uniforms, acp_frame_data.lights, and the client's ground patches.
#ifndef ACPACK_FRAME_GLSL
#define ACPACK_FRAME_GLSL

#include "acpack/fragment.glsl"
#include "acpack/ground.glsl"
#include "acpack/light.glsl"

// The bits of acp_frame_instance.style: see acpack/frames.h.
const uint ACP_STYLE_TEXTURED = 0x01000000u;
const uint ACP_STYLE_REPEAT = 0x02000000u;
const uint ACP_STYLE_FARTHEST = 0x04000000u;
const uint ACP_STYLE_CASTER = 0x08000000u;

layout(binding = 0, std140) uniform acp_frame_uniforms {
    mat4 view_projection, shadow_projection;
    acp_lighting lighting;
    vec3 eye;
    float shadow_energy;
    vec3 ground_ambient;
    float shadow_width;
    acp_fog fog;
} acp_frame;

layout(binding = 1, std430) readonly buffer acp_light_block { acp_point_light acp_lights[]; };

acp_point_light acp_light_at(uint index) {
    return acp_lights[index];
}

struct acp_ground_patch {
    vec4 vertices[81];
    uvec4 squares[64];
    uvec4 diagonals;
};

layout(binding = 2, std430) readonly buffer acp_ground_block { acp_ground_patch acp_ground_patches[]; };

// What the vertex stage hands to the fragment stage. `acp_shaded_light` is the light without the sun's.
#define ACP_VARYINGS(direction)                                                                              \
    layout(location = 0) direction vec3 acp_position;                                                        \
    layout(location = 1) direction vec3 acp_normal;                                                          \
    layout(location = 2) direction vec2 acp_uv;                                                              \
    layout(location = 3) direction vec3 acp_light;                                                           \
    layout(location = 4) direction vec3 acp_shaded_light;                                                    \
    layout(location = 5) flat direction float acp_opacity;                                                   \
    layout(location = 6) flat direction uint acp_style;                                                      \
    layout(location = 7) flat direction uint acp_layer;                                                      \
    layout(location = 8) flat direction uint acp_user_data;                                                  \
    layout(location = 9) flat direction float acp_alpha_reference

#endif
