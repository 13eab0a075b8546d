#include "viewer/memory.h"

#include "viewer/fail.h"

#include <string.h>

static VkDeviceMemory allocate_memory(const device *gpu, VkMemoryRequirements needs,
                                      VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &properties);
    for (uint32_t type = 0; type < properties.memoryTypeCount; type++) {
        if (!(needs.memoryTypeBits >> type & 1) ||
            (properties.memoryTypes[type].propertyFlags & flags) != flags)
            continue;
        VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = needs.size,
                                     .memoryTypeIndex = type};
        VkDeviceMemory memory;
        check(vkAllocateMemory(gpu->handle, &info, NULL, &memory), "allocate device memory");
        return memory;
    }
    fail("%s has no suitable memory. Choose another with --device.", gpu->properties.deviceName);
}

gpu_buffer create_buffer(const device *gpu, VkBufferUsageFlags usage, const void *contents,
                         VkDeviceSize size) {
    gpu_buffer buffer;
    /* A pack's tables may be empty; a Vulkan buffer may not. */
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size ? size : 4, .usage = usage};
    check(vkCreateBuffer(gpu->handle, &info, NULL, &buffer.handle), "create a buffer");
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, buffer.handle, &needs);
    buffer.memory = allocate_memory(
        gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(gpu->handle, buffer.handle, buffer.memory, 0), "bind a buffer");
    check(vkMapMemory(gpu->handle, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes), "map a buffer");
    if (contents) memcpy(buffer.bytes, contents, size);
    return buffer;
}

void destroy_buffer(const device *gpu, const gpu_buffer *buffer) {
    vkDestroyBuffer(gpu->handle, buffer->handle, NULL);
    vkFreeMemory(gpu->handle, buffer->memory, NULL);
}

static VkImageSubresourceRange whole_image(const gpu_image *image) {
    return (VkImageSubresourceRange){.aspectMask = image->shape.format == DEPTH_FORMAT
                                                       ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                       : VK_IMAGE_ASPECT_COLOR_BIT,
                                     .levelCount = image->shape.level_count,
                                     .layerCount = 1};
}

gpu_image create_image(const device *gpu, VkImageUsageFlags usage, image_shape shape) {
    gpu_image image = {.shape = shape};
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = shape.format,
                              .extent = {shape.width, shape.height, 1},
                              .mipLevels = shape.level_count,
                              .arrayLayers = 1,
                              .samples = shape.sample_count,
                              .usage = usage};
    check(vkCreateImage(gpu->handle, &info, NULL, &image.handle), "create an image");
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->handle, image.handle, &needs);
    image.memory = allocate_memory(gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(gpu->handle, image.handle, image.memory, 0), "bind an image");
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image.handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = shape.format,
                                  .subresourceRange = whole_image(&image)};
    check(vkCreateImageView(gpu->handle, &view, NULL, &image.view), "create an image view");
    return image;
}

void destroy_image(const device *gpu, const gpu_image *image) {
    vkDestroyImageView(gpu->handle, image->view, NULL);
    vkDestroyImage(gpu->handle, image->handle, NULL);
    vkFreeMemory(gpu->handle, image->memory, NULL);
}

VkSampler create_sampler(const device *gpu, VkSamplerAddressMode wrap) {
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = VK_FILTER_LINEAR,
                                .minFilter = VK_FILTER_LINEAR,
                                .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                .addressModeU = wrap,
                                .addressModeV = wrap,
                                .compareEnable = wrap == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                                .compareOp = VK_COMPARE_OP_GREATER,
                                .maxLod = VK_LOD_CLAMP_NONE,
                                .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE};
    VkSampler sampler;
    check(vkCreateSampler(gpu->handle, &info, NULL, &sampler), "create a sampler");
    return sampler;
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
                                    .subresourceRange = whole_image(image)};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    image->layout = layout;
}
