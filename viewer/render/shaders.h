/* The shaders, compiled when acview is built. */
#ifndef VIEWER_RENDER_SHADERS_H
#define VIEWER_RENDER_SHADERS_H

#include "viewer/gpu/device.h"

/* The first three, and the three after them, are in the order of ACP_PROGRAM_*. */
typedef enum shader {
    SHADER_MESH_VERTEX,
    SHADER_GROUND_VERTEX,
    SHADER_PORTAL_VERTEX,
    SHADER_MESH,
    SHADER_GROUND,
    SHADER_PORTAL,
    SHADER_CASTER,
    SHADER_OVERLAY_VERTEX,
    SHADER_OVERLAY,
    SHADER_COUNT,
} shader;

VkShaderModule create_shader(const device *gpu, shader which);

#endif
