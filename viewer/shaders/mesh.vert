#version 450
#include "acpack/frame_vertex.glsl"

void main() {
    acp_mesh_vertex();
}
