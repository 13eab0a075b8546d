/* Vulkan pipelines: those of the loader's table, and the few that it leaves to the client. */
#ifndef VIEWER_PIPELINES_H
#define VIEWER_PIPELINES_H

#include "viewer/bindings.h"
#include "viewer/shaders.h"

typedef struct pipelines {
    const bindings *slots;
    VkShaderModule shaders[SHADER_COUNT];
    acp_pipeline_factory factory;
    acp_pipeline_handles table;
    VkPipeline terrain, sky, additive_sky;
    VkPipeline mesh_caster, terrain_caster; /* in atmospheric mode only */
} pipelines;

/* `all` must not move afterwards. */
void create_pipelines(pipelines *all, const bindings *slots, uint32_t sample_count, bool atmospheric);
void destroy_pipelines(pipelines *all);

/* The pipeline for an acp_run.pipeline. */
VkPipeline table_pipeline(const pipelines *all, uint32_t index);

#endif
