#include "viewer/render/pipelines.h"

#include "viewer/fail.h"

enum { INSTANCE_ATTRIBUTES = 5 };

static const VkVertexInputBindingDescription buffers[] = {
    {0, sizeof(acp_frame_instance), VK_VERTEX_INPUT_RATE_INSTANCE},
    {1, sizeof(acp_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
};

static const VkVertexInputAttributeDescription attributes[] = {
    {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(acp_frame_instance, transform.rows[0])},
    {4, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(acp_frame_instance, transform.rows[1])},
    {5, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(acp_frame_instance, transform.rows[2])},
    {6, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(acp_frame_instance, style)},
    {7, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(acp_frame_instance, opacity)},
    {0, 1, VK_FORMAT_R32G32B32_SFLOAT, offsetof(acp_vertex, position)},
    {1, 1, VK_FORMAT_R32G32B32_SFLOAT, offsetof(acp_vertex, normal)},
    {2, 1, VK_FORMAT_R32G32_SFLOAT, offsetof(acp_vertex, u)},
};

static const VkBlendFactor factors[] = {
    [ACP_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
    [ACP_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
    [ACP_FACTOR_SOURCE_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
    [ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
};

static VkPipeline create_row(const pipelines *all, const acp_frame_pipeline *row) {
    const device *gpu = all->slots->gpu;
    bool has_vertices = row->program == ACP_PROGRAM_MESH, casts = row->casts_shadow;
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = has_vertices ? 2 : 1,
        .pVertexBindingDescriptions = buffers,
        .vertexAttributeDescriptionCount = has_vertices ? COUNT_OF(attributes) : INSTANCE_ATTRIBUTES,
        .pVertexAttributeDescriptions = attributes};
    pipeline_recipe recipe = {.layout = all->slots->layout,
                              .vertex = all->shaders[SHADER_MESH_VERTEX + row->program],
                              .fragment = all->shaders[casts ? SHADER_CASTER : SHADER_MESH + row->program],
                              .fragment_option = (row->base.target & ACP_TARGET_ATMOSPHERIC) != 0,
                              .input = &input,
                              .culls_back_faces = row->cull_back_faces,
                              .clamps_depth = row->depth_clamp,
                              .depth_bias = casts ? 2 : 0,
                              .sample_count = casts ? 1 : all->sample_count,
                              .alpha_to_coverage = row->base.alpha_to_coverage,
                              .has_color = !casts,
                              .writes_color = row->color_write,
                              .blends = row->base.blend_enabled,
                              .source = factors[row->base.source_factor],
                              .destination = factors[row->base.destination_factor],
                              .depth_format = casts ? SHADOW_FORMAT : gpu->depth_stencil_format,
                              .stencil_format = casts ? VK_FORMAT_UNDEFINED : gpu->depth_stencil_format,
                              .depth_compare = row->depth_compare,
                              .stencil_compare = row->stencil_compare,
                              .writes_depth = row->base.depth_write,
                              .writes_stencil = row->stencil_write};
    return create_pipeline(gpu, &recipe);
}

gpu_pipeline pipeline_at(pipelines *all, uint32_t index) {
    if (!all->table[index].handle) {
        acp_frame_pipeline row;
        require(acp_get_frame_pipeline(index, &row), "a pipeline");
        all->table[index] = (gpu_pipeline){create_row(all, &row), row.program};
    }
    return all->table[index];
}

void prepare_pipelines(pipelines *all) {
    uint32_t unused_set = all->sample_count > 1 ? ACP_TARGET_ONE_SAMPLE : 0;
    for (uint32_t i = 0; i < ACP_FRAME_PIPELINE_COUNT; i++) {
        const acp_pipeline *row = acp_get_pipeline(i);
        if (!row || (row->target & ~(uint32_t)ACP_TARGET_ATMOSPHERIC) != unused_set) pipeline_at(all, i);
    }
}

pipelines create_pipelines(const bindings *slots, uint32_t sample_count) {
    pipelines all = {.slots = slots, .sample_count = sample_count};
    for (shader i = 0; i < SHADER_COUNT; i++) all.shaders[i] = create_shader(slots->gpu, i);
    return all;
}

void destroy_pipelines(const pipelines *all) {
    VkDevice handle = all->slots->gpu->handle;
    for (size_t i = 0; i < COUNT_OF(all->table); i++) vkDestroyPipeline(handle, all->table[i].handle, NULL);
    for (shader i = 0; i < SHADER_COUNT; i++) vkDestroyShaderModule(handle, all->shaders[i], NULL);
}
