/* The images that a frame is drawn into, and reading them back. */
#ifndef VIEWER_TARGET_H
#define VIEWER_TARGET_H

#include "acpack.h"
#include "viewer/memory.h"

typedef struct target {
    gpu_image color, depth;
    gpu_image resolved; /* with several samples only */
    gpu_buffer pixels;  /* RGBA, top row first, once the commands have run */
} target;

target create_target(const device *gpu, uint32_t width, uint32_t height, uint32_t sample_count);
void destroy_target(const device *gpu, const target *images);

/* Record draws between these. */
void begin_target(const device *gpu, target *images, acp_rgb background);
void end_target(const device *gpu, target *images);

/* Begins rendering to a cleared depth image, and to `color` unless that is NULL. */
void begin_pass(const device *gpu, const VkRenderingAttachmentInfo *color, gpu_image *depth);

#endif
