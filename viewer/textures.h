/* The pack's textures on the GPU, each decoded the first time that it is needed.
 * They are named by texture keys, as in acp_run.texture_key. */
#ifndef VIEWER_TEXTURES_H
#define VIEWER_TEXTURES_H

#include "viewer/bindings.h"

typedef struct textures {
    const bindings *slots;
    const acp_pack *pack;
    acp_decoder *decoder;
    gpu_image *images; /* for each of the pack's textures: as it is, and as a clip map */
    gpu_image white;   /* for keys that name no texture */
    VkSampler clamp, repeat;
} textures;

textures create_textures(const bindings *slots, const acp_pack *pack);
void destroy_textures(textures *cache);

/* Runs commands of its own, so call it before recording the frame. */
void load_texture(textures *cache, uint32_t key);

void bind_texture(const textures *cache, uint32_t binding, uint32_t key);

#endif
