// What the vertex shaders share.
#include "common.glsl"

// An acp_vertex.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;

SURFACE(out);

void place_vertex(mat3x4 transform) {
    position = vec4(vertex_position, 1.0) * transform;
    normal = inverse(mat3(transform)) * vertex_normal;
    uv = vertex_uv;
    gl_Position = frame.view_projection * vec4(position, 1.0);
}

// A draw with no texture samples a white texel, so its colour shows through the tint.
void apply_material(acp_material material) {
    tint = material.texture_id == 0u ? acp_material_color(material).rgb : vec3(1.0);
    luminosity = material.luminosity;
    diffuse = material.diffuse;
}
