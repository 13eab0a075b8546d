#version 450
#define ACP_WITHOUT_VERTICES
#include "acpack/frame_vertex.glsl"

void main() {
    acp_portal_vertex(gl_VertexIndex);
}
