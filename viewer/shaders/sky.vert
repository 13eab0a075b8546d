// One draw of a sky object.
#version 450
#include "vertex.glsl"

layout(push_constant) uniform push_block {
    acp_constants constants;
    mat3x4 transform;
    acp_material material;
    vec2 uv_offset;
} sky;

void main() {
    place_vertex(sky.transform);
    apply_material(sky.material);
    opacity = sky.material.opacity;
    uv += sky.uv_offset;
    // Around the camera, and at a depth that the near plane cannot clip.
    gl_Position = frame.view_projection * vec4(position, 0.0);
    gl_Position.z = 0.5 * gl_Position.w;
}
