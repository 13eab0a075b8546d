/* Memory for one record at a time: taken piece by piece, and given back all at once. */
#ifndef BAKER_DAT_ARENA_H
#define BAKER_DAT_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed is empty. */
typedef struct arena {
    struct arena_block *newest;
    uint8_t *next;
    size_t room;
    bool failed; /* sticky */
} arena;

enum { ARENA_ALIGNMENT = 8 };

bool arena_grow(arena *memory, size_t size);

/* Uninitialised. NULL only when out of memory. */
static inline void *arena_take(arena *memory, size_t size) {
    size = (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    if (size >= memory->room && !arena_grow(memory, size)) return NULL;
    void *taken = memory->next;
    memory->next += size;
    memory->room -= size;
    return taken;
}

/* Gives back what was taken since `earlier` was copied from it, unless it has grown since. */
static inline void arena_rewind(arena *memory, arena earlier) {
    if (memory->newest != earlier.newest) return;
    memory->next = earlier.next;
    memory->room = earlier.room;
}

/* Keeps the newest block for the next record, unless it is huge. */
void arena_reset(arena *memory);

void arena_free(arena *memory);

#endif
