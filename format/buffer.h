/* Growable bytes. A failed allocation is sticky, so a run of appends needs one check at its end. */
#ifndef FORMAT_BUFFER_H
#define FORMAT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed is empty. Lower `size` to drop bytes. */
typedef struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

/* Makes room for `extra` more bytes and returns where they would start, or NULL. The size stays. */
void *buffer_reserve(buffer *target, size_t extra);

/* The same, and adds the bytes, uninitialised, to the size. */
void *buffer_extend(buffer *target, size_t extra);

void buffer_append(buffer *target, const void *bytes, size_t size);

/* Appends zeros up to a multiple of `alignment`. */
void buffer_align(buffer *target, size_t alignment);

void buffer_free(buffer *target);

/* A buffer as an array of one type. */
#define BUFFER_ITEMS(target, type) ((type *)(void *)(target).bytes)
#define BUFFER_COUNT(target, type) ((uint32_t)((target).size / sizeof(type)))

/* Appends items of its type, and gives the index of the first. */
#define BUFFER_APPEND(target, items, count) buffer_append_items(target, items, count, sizeof *(items))

static inline uint32_t buffer_append_items(buffer *target, const void *items, size_t count,
                                           size_t item_size) {
    uint32_t first = (uint32_t)(target->size / item_size);
    buffer_append(target, items, count * item_size);
    return first;
}

#endif
