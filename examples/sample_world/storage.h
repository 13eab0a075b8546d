/* Growing arrays for a program that has nothing to lose by stopping. */
#ifndef SAMPLE_WORLD_STORAGE_H
#define SAMPLE_WORLD_STORAGE_H

#include "format/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static inline void store(buffer *array, const void *item, size_t size) {
    buffer_append(array, item, size);
    if (!array->failed) return;
    fputs("make-sample-world: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

/* A buffer of `type` as one of the DAT writer's lists. */
#define STORED_LIST(type, array)                                                                             \
    { BUFFER_ITEMS(array, type), BUFFER_COUNT(array, type) }

#endif
