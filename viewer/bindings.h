/* What the shaders read. shaders/common.glsl is the same in GLSL. */
#ifndef VIEWER_BINDINGS_H
#define VIEWER_BINDINGS_H

#include "acpack.h"
#include "viewer/memory.h"

#include <cglm/cglm.h>

enum {
    BINDING_FRAME,
    BINDING_MATERIALS,
    BINDING_DRAW_DATA, /* or the terrain's colours */
    BINDING_BASE_TEXTURE,
    BINDING_DETAIL_TEXTURE,
    BINDING_SHADOW_MAP,
    BINDING_COUNT,
};

typedef struct frame_uniforms {
    mat4 view_projection, shadow_projection;
    acp_vector eye;
    float shadow_energy;
    acp_vector light_direction;
    float shadow_texel;
    acp_rgb light_color;
    float fog_start;
    acp_rgb ambient;
    float fog_end;
    acp_rgb fog_color;
} frame_uniforms;

/* The push constants. Only the sky uses more than the first field. */
typedef struct sky_constants {
    acp_constants constants;
    acp_transform transform;
    acp_material material;
    float u_offset, v_offset;
} sky_constants;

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
void push_constants(const bindings *slots, const void *constants, uint32_t size);

/* Arrays of acp_vertex and of uint16_t. */
void bind_geometry(const device *gpu, const gpu_buffer *vertices, const gpu_buffer *indices);

#endif
