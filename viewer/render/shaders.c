#include "viewer/render/shaders.h"

static const uint32_t mesh_vertex[] = {
#include "mesh.vert.inc"
};
static const uint32_t ground_vertex[] = {
#include "ground.vert.inc"
};
static const uint32_t portal_vertex[] = {
#include "portal.vert.inc"
};
static const uint32_t mesh[] = {
#include "mesh.frag.inc"
};
static const uint32_t ground[] = {
#include "ground.frag.inc"
};
static const uint32_t portal[] = {
#include "portal.frag.inc"
};
static const uint32_t caster[] = {
#include "caster.frag.inc"
};
static const uint32_t overlay_vertex[] = {
#include "overlay.vert.inc"
};
static const uint32_t overlay[] = {
#include "overlay.frag.inc"
};

VkShaderModule create_shader(const device *gpu, shader which) {
    static const struct {
        const uint32_t *words;
        size_t size;
    } code[SHADER_COUNT] = {
        [SHADER_MESH_VERTEX] = {mesh_vertex, sizeof mesh_vertex},
        [SHADER_GROUND_VERTEX] = {ground_vertex, sizeof ground_vertex},
        [SHADER_PORTAL_VERTEX] = {portal_vertex, sizeof portal_vertex},
        [SHADER_MESH] = {mesh, sizeof mesh},
        [SHADER_GROUND] = {ground, sizeof ground},
        [SHADER_PORTAL] = {portal, sizeof portal},
        [SHADER_CASTER] = {caster, sizeof caster},
        [SHADER_OVERLAY_VERTEX] = {overlay_vertex, sizeof overlay_vertex},
        [SHADER_OVERLAY] = {overlay, sizeof overlay},
    };
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code[which].size,
                                     .pCode = code[which].words};
    VkShaderModule module;
    check(vkCreateShaderModule(gpu->handle, &info, NULL, &module), "load a shader");
    return module;
}
