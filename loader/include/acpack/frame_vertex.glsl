// The vertex shaders of a frame's three programs. Each is one of these lines, with gl_VertexID on OpenGL:
//
//     void main() { acp_mesh_vertex(); }
//     void main() { acp_ground_vertex(gl_VertexIndex); }
//     void main() { acp_portal_vertex(gl_VertexIndex); }
//
// Define ACP_WITHOUT_VERTICES first for the last two, which then ask for no vertex buffer.
#ifndef ACPACK_FRAME_VERTEX_GLSL
#define ACPACK_FRAME_VERTEX_GLSL

#include "acpack/frame.glsl"

// An acp_frame_instance.
layout(location = 3) in vec4 acp_instance_row_0;
layout(location = 4) in vec4 acp_instance_row_1;
layout(location = 5) in vec4 acp_instance_row_2;
layout(location = 6) in uvec4 acp_instance_words;  // style, layer, light_key, user_data
layout(location = 7) in uvec4 acp_instance_values; // opacity, luminosity, sun_share, scroll

ACP_VARYINGS(out);

// A doorway is drawn more than once, and its depths must agree.
invariant gl_Position;

mat3x4 acp_instance_transform() {
    return mat3x4(acp_instance_row_0, acp_instance_row_1, acp_instance_row_2);
}

void acp_place_vertex(vec3 position) {
    acp_style = acp_instance_words.x;
    acp_layer = acp_instance_words.y & 0xFFFFFFu;
    // A hair low, so that an alpha which equals it survives however the division rounds.
    acp_alpha_reference = (float(acp_instance_words.y >> 24) - 0.001) / 255.0;
    acp_user_data = acp_instance_words.w;
    acp_opacity = uintBitsToFloat(acp_instance_values.x);
    acp_position = position;
    bool casts = (acp_style & ACP_STYLE_CASTER) != 0u;
    gl_Position = (casts ? acp_frame.shadow_projection : acp_frame.view_projection) * vec4(position, 1.0);
    if ((acp_style & ACP_STYLE_FARTHEST) != 0u) gl_Position.z = gl_Position.w;
}

void acp_portal_vertex(int index) {
    // The transform's first three columns are the triangle's corners.
    acp_place_vertex(vec3(acp_instance_row_0[index], acp_instance_row_1[index], acp_instance_row_2[index]));
    acp_normal = acp_light = acp_shaded_light = vec3(0.0);
    acp_uv = vec2(0.0);
}

void acp_ground_vertex(int index) {
    // Two triangles for each way to cut a square, as steps east (2) and north (1) from its corner.
    const uint steps[12] = uint[](0u, 2u, 1u, 3u, 1u, 2u, 0u, 2u, 3u, 0u, 3u, 1u);
    uint number = acp_instance_words.y, square = uint(index) / 6u;
    uint cut = (acp_ground_patches[number].diagonals[square >> 5] >> (square & 31u)) & 1u;
    uint offset = steps[6u * cut + uint(index) % 6u];
    uvec2 corner = uvec2((square >> 3) + (offset >> 1), (square & 7u) + (offset & 1u));
    vec4 vertex = acp_ground_patches[number].vertices[9u * corner.x + corner.y];

    acp_uv = vec2(corner);
    acp_place_vertex(vec4(24.0 * acp_uv, vertex.w - ACP_GROUND_DROP, 1.0) * acp_instance_transform());
    acp_normal = vertex.xyz;
    acp_light = acp_light_ground(vertex.xyz, acp_frame.lighting.sun_direction, acp_frame.lighting.sun_color,
                                 acp_frame.ground_ambient);
    acp_shaded_light = min(acp_frame.ground_ambient, 1.0);
}

#ifndef ACP_WITHOUT_VERTICES

// An acp_vertex.
layout(location = 0) in vec3 acp_vertex_position;
layout(location = 1) in vec3 acp_vertex_normal;
layout(location = 2) in vec2 acp_vertex_uv;

void acp_mesh_vertex() {
    mat3x4 transform = acp_instance_transform();
    acp_place_vertex(vec4(acp_vertex_position, 1.0) * transform);
    acp_uv = acp_vertex_uv + vec2(acp_instance_values.w & 0xFFFFu, acp_instance_values.w >> 16) / 65536.0;

    // The cofactors turn a normal as the inverse transpose does, and exist even when a scale is 0.
    mat3 rows = mat3(transform);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    vec3 turned = acp_vertex_normal * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    acp_normal = dot(turned, turned) > 0.0 ? normalize(turned) : vec3(0.0);

    // Burnt light takes the normal's length as stored.
    uint key = acp_instance_words.z;
    float luminosity = uintBitsToFloat(acp_instance_values.y);
    acp_lighting lighting = acp_frame.lighting;
    lighting.sun_color *= uintBitsToFloat(acp_instance_values.z);
    acp_light = acp_vertex_light(lighting, key, acp_position, acp_normal * length(acp_vertex_normal), luminosity);
    bool has_sun = (key & ACP_LIT_MASK) == ACP_LIT_OUTDOORS;
    acp_shaded_light = has_sun ? clamp(lighting.ambient + luminosity, 0.0, 1.0) : acp_light;
}

#endif
#endif
