/* Bytes on their way from a worker to the pack. */
#ifndef BAKER_PACK_SLICE_H
#define BAKER_PACK_SLICE_H

#include "format/buffer.h"
#include "format/hash.h"

typedef struct slice {
    void *bytes;
    size_t size;
    XXH128_hash_t hash; /* under which it is stored; zero until it is hashed */
} slice;

#define SLICE_OF(value) ((slice){&(value), .size = sizeof(value)})
#define SLICE_OF_ITEMS(items, count) ((slice){items, .size = (count) * sizeof *(items)})

static inline slice slice_of_buffer(const buffer *source) {
    return (slice){source->bytes, .size = source->size};
}

static inline bool is_hashed(slice part) {
    return part.hash.low64 | part.hash.high64;
}

/* A worker does this to what will be stored as it is, so that the commit need not read it. */
static inline slice hashed(slice part) {
    part.hash = XXH3_128bits(part.bytes, part.size);
    return part;
}

#endif
