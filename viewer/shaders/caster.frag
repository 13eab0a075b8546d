// Draws into the shadow map. Only the discard matters: it lets light through a cut-out.
#version 450
#include "surface.glsl"

void main() {
    shade_mesh(0.0);
}
