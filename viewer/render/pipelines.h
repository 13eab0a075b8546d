/* A Vulkan pipeline for each row of the loader's table. */
#ifndef VIEWER_RENDER_PIPELINES_H
#define VIEWER_RENDER_PIPELINES_H

#include "acpack.h"
#include "viewer/gpu/pipeline.h"
#include "viewer/render/bindings.h"
#include "viewer/render/shaders.h"

typedef struct gpu_pipeline {
    VkPipeline handle;
    uint32_t program; /* ACP_PROGRAM_* */
} gpu_pipeline;

typedef struct pipelines {
    const bindings *slots;
    uint32_t sample_count;
    VkShaderModule shaders[SHADER_COUNT];
    gpu_pipeline table[ACP_FRAME_PIPELINE_COUNT];
} pipelines;

pipelines create_pipelines(const bindings *slots, uint32_t sample_count);
void destroy_pipelines(const pipelines *all);

/* The one for an acp_frame_run.pipeline, made when it is first asked for. */
gpu_pipeline pipeline_at(pipelines *all, uint32_t index);

/* Makes all that frames can name, so that no frame has to wait for one. */
void prepare_pipelines(pipelines *all);

#endif
