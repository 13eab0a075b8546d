/* A graphics pipeline from the few things in which one differs from another. */
#ifndef VIEWER_GPU_PIPELINE_H
#define VIEWER_GPU_PIPELINE_H

#include "viewer/gpu/images.h"

typedef struct pipeline_recipe {
    VkPipelineLayout layout;
    VkShaderModule vertex, fragment;
    VkBool32 fragment_option; /* specialisation constant 0 */
    const VkPipelineVertexInputStateCreateInfo *input;
    bool draws_lines, culls_back_faces, clamps_depth;
    float depth_bias; /* in slopes */
    uint32_t sample_count;
    bool alpha_to_coverage;

    bool has_color, writes_color, blends;
    VkBlendFactor source, destination;

    VkFormat depth_format, stencil_format; /* zero for no such test */
    VkCompareOp depth_compare, stencil_compare;
    bool writes_depth, writes_stencil;
} pipeline_recipe;

/* The viewport, the scissor and the stencil reference are set while recording. */
VkPipeline create_pipeline(const device *gpu, const pipeline_recipe *recipe);

#endif
