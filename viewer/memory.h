/* Buffers, images and samplers. Each buffer and image has memory of its own, which is enough for one picture.
 */
#ifndef VIEWER_MEMORY_H
#define VIEWER_MEMORY_H

#include "viewer/device.h"

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *bytes; /* always mapped */
} gpu_buffer;

/* Copies `size` bytes from `contents`, unless that is NULL. */
gpu_buffer create_buffer(const device *gpu, VkBufferUsageFlags usage, const void *contents,
                         VkDeviceSize size);
void destroy_buffer(const device *gpu, const gpu_buffer *buffer);

/* Not sRGB: the game lights and blends its colours as they are stored. */
#define COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

typedef struct image_shape {
    VkFormat format;
    uint32_t width, height, level_count, sample_count;
} image_shape;

typedef struct gpu_image {
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
    VkImageLayout layout;
    image_shape shape;
} gpu_image;

gpu_image create_image(const device *gpu, VkImageUsageFlags usage, image_shape shape);

/* Both destroy calls accept a zeroed struct. */
void destroy_image(const device *gpu, const gpu_image *image);

/* A trilinear sampler. One that clamps to the border is for shadow maps: it gives 1 where the map holds a
 * smaller depth than the one asked about, and 0 beyond the map's edges. */
VkSampler create_sampler(const device *gpu, VkSamplerAddressMode wrap);

/* Records a change of layout, after all earlier work and before all later work. */
void change_layout(const device *gpu, gpu_image *image, VkImageLayout layout);

#endif
