#include "viewer/shaders.h"

static const uint32_t mesh[] = {
#include "mesh.vert.inc"
};
static const uint32_t terrain[] = {
#include "terrain.vert.inc"
};
static const uint32_t sky[] = {
#include "sky.vert.inc"
};
static const uint32_t ordinary[] = {
#include "ordinary.frag.inc"
};
static const uint32_t atmospheric[] = {
#include "atmospheric.frag.inc"
};
static const uint32_t caster[] = {
#include "caster.frag.inc"
};

VkShaderModule create_shader(const device *gpu, shader which) {
    static const struct {
        const uint32_t *words;
        size_t size;
    } code[SHADER_COUNT] = {
        [SHADER_MESH] = {mesh, sizeof mesh},
        [SHADER_TERRAIN] = {terrain, sizeof terrain},
        [SHADER_SKY] = {sky, sizeof sky},
        [SHADER_ORDINARY] = {ordinary, sizeof ordinary},
        [SHADER_ATMOSPHERIC] = {atmospheric, sizeof atmospheric},
        [SHADER_CASTER] = {caster, sizeof caster},
    };
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code[which].size,
                                     .pCode = code[which].words};
    VkShaderModule module;
    check(vkCreateShaderModule(gpu->handle, &info, NULL, &module), "load a shader");
    return module;
}
