// The draws of a draw list.
#version 450
#include "vertex.glsl"

layout(binding = 1, std430) readonly buffer material_block { acp_material materials[]; };
layout(binding = 2, std430) readonly buffer draw_block { acp_draw_data draws[]; };

void main() {
    acp_draw_data draw = draws[gl_InstanceIndex];
    place_vertex(draw.transform);
    apply_material(materials[draw.material_index]);
    opacity = draw.opacity;
}
