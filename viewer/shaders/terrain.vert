// The ground, with a colour for each vertex.
#version 450
#include "vertex.glsl"

layout(binding = 2, std430) readonly buffer color_block { uint colors[]; };

void main() {
    place_vertex(mat3x4(1.0));
    tint = unpackUnorm4x8(colors[gl_VertexIndex]).bgr;
    luminosity = 0.0;
    diffuse = 1.0;
    opacity = 1.0;
}
