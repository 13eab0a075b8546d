/* What the shaders read. acpack/frame.glsl numbers the buffers, and shaders/surface.glsl the images. */
#ifndef VIEWER_RENDER_BINDINGS_H
#define VIEWER_RENDER_BINDINGS_H

#include "viewer/gpu/buffers.h"
#include "viewer/gpu/images.h"

enum {
    BINDING_UNIFORMS,
    BINDING_LIGHTS,
    BINDING_GROUND_PATCHES,
    BINDING_BASE_TEXTURE,
    BINDING_DETAIL_TEXTURE,
    BINDING_GROUND_COLORS,
    BINDING_GROUND_MASKS,
    BINDING_SHADOW_MAP,
    BINDING_COUNT,
};

/* The one layout of all pipelines. Descriptors are pushed, so there are no pools or sets to manage. */
typedef struct bindings {
    const device *gpu;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
} bindings;

bindings create_bindings(const device *gpu);
void destroy_bindings(const bindings *slots);

void bind_buffer(const bindings *slots, uint32_t binding, const gpu_buffer *buffer);
void bind_image(const bindings *slots, uint32_t binding, const gpu_image *image, VkSampler sampler);

/* There is room for one 4 x 4 matrix. */
void push_constants(const bindings *slots, const void *constants, uint32_t size);

#endif
