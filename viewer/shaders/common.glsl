// What every stage shares. viewer/bindings.h is the same in C.
#include "acpack/fragment.glsl"

layout(binding = 0) uniform frame_block {
    mat4 view_projection, shadow_projection;
    vec3 eye;
    float shadow_energy;
    vec3 light_direction;
    float shadow_texel; // in metres
    vec3 light_color;
    float fog_start;
    vec3 ambient;
    float fog_end;
    vec3 fog_color;
} frame;

// What a vertex shader hands to a fragment shader.
#define SURFACE(direction)                                                                                   \
    layout(location = 0) direction vec3 position;                                                            \
    layout(location = 1) direction vec3 normal;                                                              \
    layout(location = 2) direction vec2 uv;                                                                  \
    layout(location = 3) direction vec3 tint;                                                                \
    layout(location = 4) flat direction float luminosity;                                                    \
    layout(location = 5) flat direction float diffuse;                                                       \
    layout(location = 6) flat direction float opacity
