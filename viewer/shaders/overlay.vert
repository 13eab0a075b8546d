// Text, and the lines of collision shapes.
#version 450

layout(push_constant) uniform push_block { mat4 projection; };

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec4 vertex_color;

layout(location = 0) out vec4 color;

void main() {
    gl_Position = projection * vec4(vertex_position, 1.0);
    color = vertex_color;
}
