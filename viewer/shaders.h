/* The shaders, compiled when acview is built. */
#ifndef VIEWER_SHADERS_H
#define VIEWER_SHADERS_H

#include "viewer/device.h"

typedef enum shader {
    SHADER_MESH,
    SHADER_TERRAIN,
    SHADER_SKY,
    SHADER_ORDINARY,
    SHADER_ATMOSPHERIC,
    SHADER_CASTER,
    SHADER_COUNT,
} shader;

VkShaderModule create_shader(const device *gpu, shader which);

#endif
