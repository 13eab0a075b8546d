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

#endif
