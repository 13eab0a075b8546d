/* Keeps the GPU in step with what is in range. Textures come in batches, each in three steps, so that a
 * client can leave the slow one to another thread. Batches do not overlap. */
#ifndef VIEWER_RENDER_STREAMING_H
#define VIEWER_RENDER_STREAMING_H

#include "viewer/render/textures.h"

enum { BATCH_TEXTURES = 64 };

typedef struct arrival {
    acp_texture texture;
    uint32_t resource, read_flags, binding;
    VkDeviceSize offset,
        size; /* in the staging buffer; no size if the image is there or on its way already */
} arrival;

typedef struct streaming {
    textures *cache;
    gpu_buffer patches, staging;
    acp_decoder *decoder;
    uint32_t *held; /* by resource: 0, or 1 more than the binding that it uses */
    uint32_t held_count, held_capacity;
    arrival batch[BATCH_TEXTURES];
    uint32_t batch_count;
    bool has_ground; /* some patch has arrived */
} streaming;

streaming create_streaming(textures *cache, uint32_t patch_count);
void destroy_streaming(const streaming *stream);

/* Frees what has left, takes in ground, and gathers a batch. `flags` is for acp_next_change. The GPU must
 * have finished all earlier commands. False if nothing had changed. */
bool gather_batch(streaming *stream, uint32_t flags);

/* Any thread may do this. */
void decode_batch(streaming *stream);

/* Records the copies, and lets the next frame use the textures. */
void upload_batch(streaming *stream);

#endif
