#version 450
#include "surface.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = acp_ground_fragment(ground_colors, ground_masks, shadowed());
}
