/* Everything on the GPU that lasts as long as a pack is open. */
#ifndef VIEWER_RENDERER_H
#define VIEWER_RENDERER_H

#include "viewer/pipelines.h"
#include "viewer/textures.h"

typedef struct renderer {
    const device *gpu;
    const acp_pack *pack;
    acp_region region;
    uint32_t sample_count;
    bool atmospheric;
    gpu_buffer vertices, indices, materials; /* the pack's tables, byte for byte */
    bindings slots;
    pipelines pipelines;
    textures textures;
} renderer;

renderer *create_renderer(const device *gpu, const acp_pack *pack, uint32_t sample_count, bool atmospheric);
void destroy_renderer(renderer *state);

/* Binds what one run needs: a pipeline, its two textures and its push constants. */
void bind_run(const renderer *state, VkPipeline pipeline, const acp_run *run);

/* Loads those two textures. */
void load_run(renderer *state, const acp_run *run);

#endif
