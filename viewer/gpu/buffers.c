#include "viewer/gpu/buffers.h"

#include "viewer/gpu/memory.h"

#include <string.h>

enum {
    MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    UPLOAD_STEP = 4 << 20
};

static gpu_buffer create_buffer(const device *gpu, VkBufferUsageFlags usage, VkDeviceSize size,
                                VkMemoryPropertyFlags flags) {
    /* A pack's tables may be empty; a Vulkan buffer may not. */
    gpu_buffer buffer = {.size = size ? size : 4};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = buffer.size, .usage = usage};
    check(vkCreateBuffer(gpu->handle, &info, NULL, &buffer.handle), "create a buffer");
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->handle, buffer.handle, &needs);
    buffer.memory = allocate_memory(gpu, needs, flags);
    check(vkBindBufferMemory(gpu->handle, buffer.handle, buffer.memory, 0), "bind a buffer");
    return buffer;
}

void reserve_buffer(const device *gpu, gpu_buffer *buffer, VkBufferUsageFlags usage, VkDeviceSize size) {
    if (buffer->handle && buffer->size >= size) return;
    /* Doubling makes growth rare. */
    if (size < 2 * buffer->size) size = 2 * buffer->size;
    destroy_buffer(gpu, buffer);
    /* What shaders read is best on the device, but there is too little such memory for transfers. */
    bool is_for_transfers = usage & (VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    *buffer = create_buffer(gpu, usage, size,
                            MAPPABLE | (is_for_transfers ? 0 : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT));
    check(vkMapMemory(gpu->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->bytes), "map a buffer");
}

gpu_buffer upload_buffer(const device *gpu, VkBufferUsageFlags usage, const void *contents,
                         VkDeviceSize size) {
    gpu_buffer buffer = create_buffer(gpu, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, size,
                                      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    gpu_buffer staging = {0};
    for (VkDeviceSize done = 0; done < size; done += UPLOAD_STEP) {
        VkBufferCopy copy = {.dstOffset = done,
                             .size = size - done < UPLOAD_STEP ? size - done : UPLOAD_STEP};
        reserve_buffer(gpu, &staging, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, copy.size);
        memcpy(staging.bytes, (const uint8_t *)contents + done, (size_t)copy.size);
        begin_commands(gpu);
        vkCmdCopyBuffer(gpu->commands, staging.handle, buffer.handle, 1, &copy);
        finish_transfers(gpu);
        run_commands(gpu);
    }
    destroy_buffer(gpu, &staging);
    return buffer;
}

void destroy_buffer(const device *gpu, const gpu_buffer *buffer) {
    vkDestroyBuffer(gpu->handle, buffer->handle, NULL);
    vkFreeMemory(gpu->handle, buffer->memory, NULL);
}

void finish_transfers(const device *gpu) {
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_MEMORY_READ_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0,
                         NULL, 0, NULL);
}
