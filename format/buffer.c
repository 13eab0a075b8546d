#include "format/buffer.h"

#include "platform/mapping.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 256 };

void *buffer_reserve(buffer *target, size_t extra) {
    if (target->failed) return NULL;
    if (!target->bytes || extra > target->capacity - target->size) {
        size_t capacity = target->size + extra + target->capacity / 2 + SMALLEST_CAPACITY;
        uint8_t *bytes = extra <= SIZE_MAX / 4 ? realloc(target->bytes, capacity) : NULL;
        target->failed = !bytes;
        if (!bytes) return NULL;
        prefer_huge_pages(bytes, capacity);
        target->bytes = bytes;
        target->capacity = capacity;
    }
    return target->bytes + target->size;
}

void *buffer_extend(buffer *target, size_t extra) {
    void *room = buffer_reserve(target, extra);
    if (room) target->size += extra;
    return room;
}

void buffer_append(buffer *target, const void *bytes, size_t size) {
    void *room = size ? buffer_extend(target, size) : NULL;
    if (room) memcpy(room, bytes, size);
}

void buffer_align(buffer *target, size_t alignment) {
    size_t padding = (alignment - target->size % alignment) % alignment;
    void *room = padding ? buffer_extend(target, padding) : NULL;
    if (room) memset(room, 0, padding);
}

void buffer_free(buffer *target) {
    free(target->bytes);
    *target = (buffer){0};
}
