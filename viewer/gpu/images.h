/* Images and samplers. */
#ifndef VIEWER_GPU_IMAGES_H
#define VIEWER_GPU_IMAGES_H

#include "viewer/gpu/memory.h"

/* Not sRGB: the game lights and blends its colours as they are stored. */
#define COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define SHADOW_FORMAT VK_FORMAT_D32_SFLOAT

typedef struct image_shape {
    VkFormat format;
    uint32_t width, height, level_count, sample_count;
    uint32_t layer_count; /* 0 unless shaders see it as an array */
} image_shape;

typedef struct gpu_image {
    VkImage handle;
    VkImageView view;
    memory_share share;
    VkImageLayout layout;
    image_shape shape;
} gpu_image;

gpu_image create_image(memory_pool *pool, VkImageUsageFlags usage, image_shape shape);

/* Zeroes the struct, and accepts a zeroed one. */
void destroy_image(memory_pool *pool, gpu_image *image);

/* Records a change of layout, after all earlier work and before all later work. */
void change_layout(const device *gpu, gpu_image *image, VkImageLayout layout);

/* A trilinear sampler. One that clamps to the border is for shadow maps: it gives 0 where the map holds a
 * smaller depth than the one asked about, and 1 elsewhere and beyond the map's edges. */
VkSampler create_sampler(const device *gpu, VkSamplerAddressMode wrap);

#endif
