/* Device memory. Vulkan promises only 4,096 allocations, so images share large blocks of it. */
#ifndef VIEWER_GPU_MEMORY_H
#define VIEWER_GPU_MEMORY_H

#include "viewer/gpu/device.h"

/* An allocation of its own, in memory with all of `flags`. It does without DEVICE_LOCAL if it has to. */
VkDeviceMemory allocate_memory(const device *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags);

typedef struct memory_block memory_block;

/* Set `gpu` and zero the rest. It is empty again once every share has been released. */
typedef struct memory_pool {
    const device *gpu;
    memory_block *blocks;
    uint32_t block_count;
    VkDeviceSize size; /* of all blocks */
} memory_pool;

typedef struct memory_share {
    VkDeviceMemory memory;
    VkDeviceSize offset;
} memory_share;

/* The first gap that fits, in the device's own memory. */
memory_share take_memory(memory_pool *pool, VkMemoryRequirements needs);

/* A block is freed with its last share. */
void release_memory(memory_pool *pool, memory_share share);

#endif
