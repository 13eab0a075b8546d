#include "viewer/gpu/memory.h"

#include "viewer/fail.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 32 << 20 };

typedef struct byte_range {
    VkDeviceSize start, end;
} byte_range;

struct memory_block {
    memory_block *next;
    VkDeviceMemory memory;
    VkDeviceSize size;
    uint32_t type;
    byte_range *taken; /* ascending */
    uint32_t taken_count, taken_capacity;
};

/* Drivers list types with fewer properties first, so the first that has them all is the plainest. */
static uint32_t memory_type(const device *gpu, uint32_t allowed, VkMemoryPropertyFlags flags) {
    for (int attempt = 0; attempt < 2;
         attempt++, flags &= ~(VkMemoryPropertyFlags)VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)
        for (uint32_t type = 0; type < gpu->memory.memoryTypeCount; type++)
            if ((allowed >> type & 1) && (gpu->memory.memoryTypes[type].propertyFlags & flags) == flags)
                return type;
    fail("%s has no suitable memory. Choose another with --device.", gpu->properties.deviceName);
}

VkDeviceMemory allocate_memory(const device *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex = memory_type(gpu, needs.memoryTypeBits, flags)};
    VkDeviceMemory memory;
    check(vkAllocateMemory(gpu->handle, &info, NULL, &memory), "allocate device memory");
    return memory;
}

static bool take_from(memory_block *block, VkMemoryRequirements needs, memory_share *share) {
    VkDeviceSize start = 0;
    uint32_t next = 0;
    while (next < block->taken_count && start + needs.size > block->taken[next].start)
        start = (block->taken[next++].end + needs.alignment - 1) / needs.alignment * needs.alignment;
    if (start + needs.size > block->size) return false;

    block->taken = grow(block->taken, &block->taken_capacity, block->taken_count + 1, sizeof *block->taken);
    memmove(block->taken + next + 1, block->taken + next,
            (block->taken_count++ - next) * sizeof *block->taken);
    block->taken[next] = (byte_range){start, start + needs.size};
    *share = (memory_share){block->memory, start};
    return true;
}

static memory_block *create_block(memory_pool *pool, VkMemoryRequirements needs, uint32_t type) {
    if (needs.size < BLOCK_SIZE) needs.size = BLOCK_SIZE;
    memory_block *block = allocate(1, sizeof *block);
    *block = (memory_block){.memory = allocate_memory(pool->gpu, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
                            .size = needs.size,
                            .type = type};
    pool->block_count++;
    pool->size += block->size;
    return block;
}

memory_share take_memory(memory_pool *pool, VkMemoryRequirements needs) {
    uint32_t type = memory_type(pool->gpu, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    memory_share share;
    for (memory_block **link = &pool->blocks;; link = &(*link)->next) {
        if (!*link) *link = create_block(pool, needs, type);
        if ((*link)->type == type && take_from(*link, needs, &share)) return share;
    }
}

void release_memory(memory_pool *pool, memory_share share) {
    memory_block **link = &pool->blocks;
    while ((*link)->memory != share.memory) link = &(*link)->next;
    memory_block *block = *link;
    uint32_t index = 0;
    while (block->taken[index].start != share.offset) index++;
    memmove(block->taken + index, block->taken + index + 1,
            (--block->taken_count - index) * sizeof *block->taken);
    if (block->taken_count > 0) return;

    *link = block->next;
    pool->block_count--;
    pool->size -= block->size;
    vkFreeMemory(pool->gpu->handle, block->memory, NULL);
    free(block->taken);
    free(block);
}
