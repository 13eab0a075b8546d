#include "viewer/gpu/pipeline.h"

static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                                VK_DYNAMIC_STATE_STENCIL_REFERENCE};

static VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits which, VkShaderModule module,
                                             const VkSpecializationInfo *constants) {
    return (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = which,
                                             .module = module,
                                             .pName = "main",
                                             .pSpecializationInfo = constants};
}

static VkPipelineColorBlendAttachmentState blend_state(const pipeline_recipe *recipe) {
    VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    return (VkPipelineColorBlendAttachmentState){.blendEnable = recipe->blends,
                                                 .srcColorBlendFactor = recipe->source,
                                                 .dstColorBlendFactor = recipe->destination,
                                                 .srcAlphaBlendFactor = recipe->source,
                                                 .dstAlphaBlendFactor = recipe->destination,
                                                 .colorWriteMask = recipe->writes_color ? all : 0};
}

static VkPipelineDepthStencilStateCreateInfo depth_state(const pipeline_recipe *recipe) {
    VkStencilOpState stencil = {.passOp = recipe->writes_stencil ? VK_STENCIL_OP_REPLACE : VK_STENCIL_OP_KEEP,
                                .compareOp = recipe->stencil_compare,
                                .compareMask = 0xFF,
                                .writeMask = 0xFF};
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = recipe->depth_format != VK_FORMAT_UNDEFINED,
        .depthWriteEnable = recipe->writes_depth,
        .depthCompareOp = recipe->depth_compare,
        .stencilTestEnable = recipe->stencil_format != VK_FORMAT_UNDEFINED,
        .front = stencil,
        .back = stencil};
}

VkPipeline create_pipeline(const device *gpu, const pipeline_recipe *recipe) {
    VkSpecializationInfo constants = {1, &(VkSpecializationMapEntry){.size = sizeof(VkBool32)},
                                      sizeof(VkBool32), &recipe->fragment_option};
    VkPipelineShaderStageCreateInfo stages[] = {
        stage(VK_SHADER_STAGE_VERTEX_BIT, recipe->vertex, NULL),
        stage(VK_SHADER_STAGE_FRAGMENT_BIT, recipe->fragment, &constants)};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology =
            recipe->draws_lines ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = recipe->clamps_depth,
        .cullMode = recipe->culls_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = recipe->depth_bias != 0,
        .depthBiasSlopeFactor = recipe->depth_bias,
        .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = recipe->sample_count,
        .alphaToCoverageEnable = recipe->alpha_to_coverage};
    VkPipelineDepthStencilStateCreateInfo depth = depth_state(recipe);
    VkPipelineColorBlendAttachmentState attachment = blend_state(recipe);
    VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = recipe->has_color,
                                                 .pAttachments = &attachment};
    VkPipelineDynamicStateCreateInfo dynamic = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                .dynamicStateCount = depth.stencilTestEnable ? 3 : 2,
                                                .pDynamicStates = dynamic_states};
    VkPipelineRenderingCreateInfo formats = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = recipe->has_color,
                                             .pColorAttachmentFormats = &(VkFormat){COLOR_FORMAT},
                                             .depthAttachmentFormat = recipe->depth_format,
                                             .stencilAttachmentFormat = recipe->stencil_format};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &formats,
                                         .stageCount = COUNT_OF(stages),
                                         .pStages = stages,
                                         .pVertexInputState = recipe->input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &one_viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = recipe->layout};
    VkPipeline pipeline;
    check(vkCreateGraphicsPipelines(gpu->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
          "create a pipeline");
    return pipeline;
}
