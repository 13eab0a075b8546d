/* The images that frames are drawn into, and reading them back. */
#ifndef VIEWER_GPU_TARGET_H
#define VIEWER_GPU_TARGET_H

#include "viewer/gpu/buffers.h"
#include "viewer/gpu/images.h"

/* Set `pool` and `sample_count`, and zero the rest. */
typedef struct render_target {
    memory_pool *pool;
    uint32_t sample_count;
    gpu_image picture;        /* the result */
    gpu_image samples, depth; /* the first only with several samples */
    gpu_buffer pixels;
} render_target;

/* Makes the images anew if their size differs. */
void size_target(render_target *images, uint32_t width, uint32_t height);
void destroy_target(render_target *images);

/* Begins rendering to the cleared target. End it with vkCmdEndRendering. */
void begin_target(render_target *images, VkClearColorValue background);

/* Records a copy of the picture, and returns where it will be once the commands have run: RGBA, top row
 * first. */
const uint8_t *read_target(render_target *images);

/* Begins rendering over `color` as it is, or to a cleared `depth`. The other is NULL. */
void begin_single_image(const device *gpu, gpu_image *color, gpu_image *depth);

#endif
