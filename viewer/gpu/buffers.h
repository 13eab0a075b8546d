/* Buffers. There are only a few, so each has an allocation of its own. */
#ifndef VIEWER_GPU_BUFFERS_H
#define VIEWER_GPU_BUFFERS_H

#include "viewer/gpu/device.h"

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *bytes; /* NULL unless it is mapped */
} gpu_buffer;

/* Makes a zeroed or mapped buffer into a mapped one of at least `size` bytes. Growing loses the contents. */
void reserve_buffer(const device *gpu, gpu_buffer *buffer, VkBufferUsageFlags usage, VkDeviceSize size);

/* A copy of `contents` in the device's own memory. Runs commands of its own. */
gpu_buffer upload_buffer(const device *gpu, VkBufferUsageFlags usage, const void *contents,
                         VkDeviceSize size);

/* Accepts a zeroed struct. */
void destroy_buffer(const device *gpu, const gpu_buffer *buffer);

/* Records that what transfers have written is ready for the host and for all later work. */
void finish_transfers(const device *gpu);

#endif
