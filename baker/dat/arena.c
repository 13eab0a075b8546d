#include "baker/dat/arena.h"

#include "platform/mapping.h"

#include <stdlib.h>

enum { SMALLEST_BLOCK = 256 << 10, LARGEST_KEPT_BLOCK = 8 << 20 };

typedef struct arena_block {
    struct arena_block *older;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) uint8_t bytes[];
} arena_block;

bool arena_grow(arena *memory, size_t size) {
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION /* where each piece is a block, so that ASan guards it */
    size_t least = memory->newest && memory->newest->size < LARGEST_KEPT_BLOCK ? 2 * memory->newest->size : 0;
    size = (size > least ? size : least) + SMALLEST_BLOCK;
#endif
    arena_block *block = malloc(sizeof *block + size);
    memory->failed |= !block;
    if (!block) return false;
    prefer_huge_pages(block, sizeof *block + size);
    block->older = memory->newest;
    block->size = size;
    *memory = (arena){block, block->bytes, size, memory->failed};
    return true;
}

static void free_blocks(arena_block *block) {
    while (block) {
        arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(arena *memory) {
    arena_block *block = memory->newest;
    if (block && block->size <= LARGEST_KEPT_BLOCK) {
        free_blocks(block->older);
        block->older = NULL;
        *memory = (arena){block, block->bytes, block->size, memory->failed};
    } else {
        arena_free(memory);
    }
}

void arena_free(arena *memory) {
    free_blocks(memory->newest);
    *memory = (arena){.failed = memory->failed};
}
