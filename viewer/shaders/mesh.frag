#version 450
#include "surface.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = shade_mesh(shadowed());
}
