#include "viewer/pipelines.h"

#include "viewer/fail.h"

/* The loader keeps handles as plain 64-bit words. */
typedef union pipeline_handle {
    VkPipeline pipeline;
    uint64_t word;
} pipeline_handle;

static VkPipelineColorBlendAttachmentState blend_state(const acp_pipeline *state) {
    static const VkBlendFactor factors[] = {
        [ACP_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
        [ACP_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
        [ACP_FACTOR_SOURCE_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
        [ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    };
    return (VkPipelineColorBlendAttachmentState){.blendEnable = state->blend_enabled,
                                                 .srcColorBlendFactor = factors[state->source_factor],
                                                 .dstColorBlendFactor = factors[state->destination_factor],
                                                 .srcAlphaBlendFactor = factors[state->source_factor],
                                                 .dstAlphaBlendFactor = factors[state->destination_factor],
                                                 .colorWriteMask =
                                                     VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                                     VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

/* The states that are the same in every pipeline. */
static const VkPipelineVertexInputStateCreateInfo vertex_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = &(const VkVertexInputBindingDescription){.stride = sizeof(acp_vertex)},
    .vertexAttributeDescriptionCount = 3,
    .pVertexAttributeDescriptions = (const VkVertexInputAttributeDescription[]){
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(acp_vertex, position)},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(acp_vertex, normal)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(acp_vertex, u)},
    }};
static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
static const VkPipelineDynamicStateCreateInfo any_size = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 2,
    .pDynamicStates = (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};

static VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits which, VkShaderModule module) {
    return (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = which,
                                             .module = module,
                                             .pName = "main"};
}

static VkResult build_pipeline(const pipelines *all, shader vertex, shader fragment,
                               const acp_pipeline *state, uint32_t sample_count, VkPipeline *pipeline) {
    bool is_sky = vertex == SHADER_SKY, is_caster = fragment == SHADER_CASTER;
    VkPipelineShaderStageCreateInfo stages[] = {stage(VK_SHADER_STAGE_VERTEX_BIT, all->shaders[vertex]),
                                                stage(VK_SHADER_STAGE_FRAGMENT_BIT, all->shaders[fragment])};
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = is_sky || is_caster ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = is_caster,
        .depthBiasSlopeFactor = 2,
        .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = sample_count,
        .alphaToCoverageEnable = state->alpha_to_coverage};
    VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = !is_sky,
        .depthWriteEnable = state->depth_write,
        .depthCompareOp = VK_COMPARE_OP_LESS};
    VkPipelineColorBlendAttachmentState attachment = blend_state(state);
    VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = !is_caster,
                                                 .pAttachments = &attachment};
    VkPipelineRenderingCreateInfo formats = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = !is_caster,
                                             .pColorAttachmentFormats = &(VkFormat){COLOR_FORMAT},
                                             .depthAttachmentFormat = DEPTH_FORMAT};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &formats,
                                         .stageCount = COUNT_OF(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &vertex_input,
                                         .pInputAssemblyState = &triangles,
                                         .pViewportState = &one_viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &any_size,
                                         .layout = all->slots->layout};
    return vkCreateGraphicsPipelines(all->slots->gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

/* ---- The loader's table ---- */

static acp_result create_from_table(void *context, const acp_pipeline *row, uint32_t sample_count,
                                    uint64_t *word) {
    shader fragment = row->target & ACP_TARGET_ATMOSPHERIC ? SHADER_ATMOSPHERIC : SHADER_ORDINARY;
    pipeline_handle handle;
    if (build_pipeline(context, SHADER_MESH, fragment, row, sample_count, &handle.pipeline) != VK_SUCCESS)
        return ACP_OUT_OF_MEMORY;
    *word = handle.word;
    return ACP_OK;
}

static void destroy_from_table(void *context, uint64_t word) {
    const pipelines *all = context;
    vkDestroyPipeline(all->slots->gpu->handle, (pipeline_handle){.word = word}.pipeline, NULL);
}

VkPipeline table_pipeline(const pipelines *all, uint32_t index) {
    return (pipeline_handle){.word = all->table.handles[index]}.pipeline;
}

/* ---- The viewer's own ---- */

static VkPipeline create_own(const pipelines *all, shader vertex, shader fragment, uint32_t blend) {
    const acp_pipeline *state = acp_get_pipeline(acp_select_pipeline(&(acp_material){.blend = blend}, 0));
    uint32_t sample_count = fragment == SHADER_CASTER ? 1 : all->factory.sample_count;
    VkPipeline pipeline;
    check(build_pipeline(all, vertex, fragment, state, sample_count, &pipeline), "create a pipeline");
    return pipeline;
}

void create_pipelines(pipelines *all, const bindings *slots, uint32_t sample_count, bool atmospheric) {
    *all = (pipelines){.slots = slots,
                       .factory = {.create = create_from_table,
                                   .destroy = destroy_from_table,
                                   .context = all,
                                   .sample_count = sample_count,
                                   .atmospheric = atmospheric}};
    for (shader i = 0; i < SHADER_COUNT; i++) all->shaders[i] = create_shader(slots->gpu, i);

    acp_error error;
    if (acp_create_pipelines(&all->factory, &all->table, &error) != ACP_OK) fail("%s", error.message);

    all->terrain =
        create_own(all, SHADER_TERRAIN, atmospheric ? SHADER_ATMOSPHERIC : SHADER_ORDINARY, ACP_BLEND_OPAQUE);
    all->sky = create_own(all, SHADER_SKY, SHADER_ORDINARY, ACP_BLEND_STRAIGHT_ALPHA);
    all->additive_sky = create_own(all, SHADER_SKY, SHADER_ORDINARY, ACP_BLEND_ALPHA_ADDITIVE);
    if (!atmospheric) return;
    all->mesh_caster = create_own(all, SHADER_MESH, SHADER_CASTER, ACP_BLEND_OPAQUE);
    all->terrain_caster = create_own(all, SHADER_TERRAIN, SHADER_CASTER, ACP_BLEND_OPAQUE);
}

void destroy_pipelines(pipelines *all) {
    VkDevice handle = all->slots->gpu->handle;
    VkPipeline own[] = {all->terrain, all->sky, all->additive_sky, all->mesh_caster, all->terrain_caster};
    for (size_t i = 0; i < COUNT_OF(own); i++) vkDestroyPipeline(handle, own[i], NULL);
    acp_destroy_pipelines(&all->factory, &all->table);
    for (shader i = 0; i < SHADER_COUNT; i++) vkDestroyShaderModule(handle, all->shaders[i], NULL);
}
