/* Everything on the GPU that lasts as long as a pack is open. */
#ifndef VIEWER_RENDER_RENDERER_H
#define VIEWER_RENDER_RENDERER_H

#include "viewer/gpu/target.h"
#include "viewer/render/pipelines.h"
#include "viewer/render/streaming.h"

typedef struct renderer {
    const device *gpu;
    const acp_pack *pack;
    acp_world *world;
    memory_pool pool;
    bindings slots;
    pipelines pipelines;
    textures textures;
    streaming stream;
    gpu_buffer vertices, indices;                     /* the pack's pools, byte for byte */
    gpu_buffer uniforms, commands, instances, lights; /* the frame's */
    render_target images;
    gpu_image shadow_map; /* one texel until a frame has shadows */
    VkSampler shadow_sampler;
} renderer;

/* `radius` is in landblocks, as in acp_world_options. */
renderer *create_renderer(const device *gpu, const acp_pack *pack, uint32_t sample_count, uint32_t radius);
void destroy_renderer(renderer *state);

/* Builds a frame that suits the target, which must have its size. What is not uploaded yet is left out. */
acp_frame_data build_frame(renderer *state, acp_view view, const acp_actor *actors, uint32_t actor_count);

/* The same, but it waits until nothing is left out. Runs commands of its own. */
acp_frame_data build_whole_frame(renderer *state, acp_view view, const acp_actor *actors,
                                 uint32_t actor_count);

/* In passes.c. Leaves the picture in state->images. */
void record_frame(renderer *state, const acp_frame_data *frame);

#endif
