#include "viewer/gpu/images.h"

#include "viewer/fail.h"

static VkImageSubresourceRange whole_image(const device *gpu, const image_shape *shape) {
    VkImageAspectFlags aspects = VK_IMAGE_ASPECT_COLOR_BIT;
    if (shape->format == SHADOW_FORMAT) aspects = VK_IMAGE_ASPECT_DEPTH_BIT;
    if (shape->format == gpu->depth_stencil_format)
        aspects = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    return (VkImageSubresourceRange){aspects, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

gpu_image create_image(memory_pool *pool, VkImageUsageFlags usage, image_shape shape) {
    const device *gpu = pool->gpu;
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    if (shape.width > limits->maxImageDimension2D || shape.height > limits->maxImageDimension2D ||
        shape.layer_count > limits->maxImageArrayLayers)
        fail("an image of %ux%u is more than %s can hold", shape.width, shape.height,
             gpu->properties.deviceName);

    gpu_image image = {.shape = shape};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = shape.format,
                              .extent = {shape.width, shape.height, 1},
                              .mipLevels = shape.level_count,
                              .arrayLayers = shape.layer_count ? shape.layer_count : 1,
                              .samples = shape.sample_count,
                              .usage = usage};
    check(vkCreateImage(gpu->handle, &info, NULL, &image.handle), "create an image");
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->handle, image.handle, &needs);
    image.share = take_memory(pool, needs);
    check(vkBindImageMemory(gpu->handle, image.handle, image.share.memory, image.share.offset),
          "bind an image");
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image.handle,
                                  .viewType =
                                      shape.layer_count ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                                  .format = shape.format,
                                  .subresourceRange = whole_image(gpu, &shape)};
    check(vkCreateImageView(gpu->handle, &view, NULL, &image.view), "create an image view");
    return image;
}

void destroy_image(memory_pool *pool, gpu_image *image) {
    if (!image->handle) return;
    vkDestroyImageView(pool->gpu->handle, image->view, NULL);
    vkDestroyImage(pool->gpu->handle, image->handle, NULL);
    release_memory(pool, image->share);
    *image = (gpu_image){0};
}

void change_layout(const device *gpu, gpu_image *image, VkImageLayout layout) {
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = image->layout,
                                    .newLayout = layout,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = image->handle,
                                    .subresourceRange = whole_image(gpu, &image->shape)};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    image->layout = layout;
}

VkSampler create_sampler(const device *gpu, VkSamplerAddressMode wrap) {
    bool is_for_shadows = wrap == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = VK_FILTER_LINEAR,
                                .minFilter = VK_FILTER_LINEAR,
                                .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                .addressModeU = wrap,
                                .addressModeV = wrap,
                                .anisotropyEnable = gpu->anisotropy > 1 && !is_for_shadows,
                                .maxAnisotropy = gpu->anisotropy,
                                .compareEnable = is_for_shadows,
                                .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
                                .maxLod = VK_LOD_CLAMP_NONE,
                                .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    VkSampler sampler;
    check(vkCreateSampler(gpu->handle, &info, NULL, &sampler), "create a sampler");
    return sampler;
}
