/* Textures on the GPU. A binding, as in acp_upload, is an index into `slots`. */
#ifndef VIEWER_RENDER_TEXTURES_H
#define VIEWER_RENDER_TEXTURES_H

#include "acpack.h"
#include "viewer/render/bindings.h"

typedef struct texture_slot {
    gpu_image image;
    uint32_t user_count; /* the image is freed when this falls to 0 */
    uint64_t dye_key;    /* only for a dyed texture */
} texture_slot;

typedef struct textures {
    const acp_pack *pack;
    acp_world *world;
    memory_pool *pool;
    uint32_t *first_sharers; /* for each of the pack's textures, the first that has the same image */
    texture_slot *slots;     /* two for each of those, plain and as a clip map; then the dyed ones */
    uint32_t slot_count, slot_capacity;
    gpu_image white, ground_colors, ground_masks;
    VkSampler clamp, repeat;
} textures;

textures create_textures(memory_pool *pool, const acp_pack *pack, acp_world *world);
void destroy_textures(textures *cache);

/* Textures that show the same image have the same binding. */
uint32_t binding_of(const textures *cache, const acp_texture *texture, uint32_t read_flags);

/* White for ACP_NO_INDEX. */
void bind_texture(const textures *cache, const bindings *slots, uint32_t slot, uint32_t binding,
                  bool repeats);

/* Where a read with `read_flags` and ACP_READ_ALL_LEVELS puts each level. */
acp_texture_layout layout_of(const acp_texture *texture, uint32_t read_flags);

/* Makes an image, and records its copy from texels that were read like that to `offset` in `staging`. */
gpu_image copy_texture(const textures *cache, const acp_texture *texture, uint32_t read_flags,
                       const gpu_buffer *staging, VkDeviceSize offset);

/* These two run commands of their own, so call them between frames. The second, with the cache as its
 * context, is an acp_dressing.handle_for.
 */
void load_ground_textures(textures *cache);
uint32_t load_dyed_texture(void *context, const acp_dyed_texture *dyed);

#endif
