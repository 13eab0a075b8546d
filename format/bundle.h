/* A blob of several arrays. It holds no outside offsets, so equal content gives equal bytes. */
#ifndef FORMAT_BUNDLE_H
#define FORMAT_BUNDLE_H

#include "format/buffer.h"
#include "format/reader.h"

typedef struct bundle_part {
    const void *items;
    uint32_t count;
    size_t item_size;
} bundle_part;

/* For an array whose type is the one that layout.h gives. */
#define BUNDLE_PART(items, count) ((bundle_part){items, count, sizeof *(items)})
#define BUNDLE_BUFFER(source, type) BUNDLE_PART(BUFFER_ITEMS(source, type), BUFFER_COUNT(source, type))

/* Appends a bundle of these arrays. */
void bundle_write(buffer *out, const bundle_part *parts, uint32_t part_count);

/* Reading has a sticky error: check `damaged` after the last array. */
typedef struct bundle {
    const uint8_t *bytes;
    uint32_t size;
    bool damaged;
} bundle;

/* An empty blob opens as a bundle of empty arrays. */
static inline bundle bundle_open(const pack_reader *reader, section_id section, pack_blob blob,
                                 uint32_t array_count) {
    const uint8_t *bytes = reader_blob(reader, section, blob);
    bool damaged = !bytes || (blob.size && blob.size < array_count * sizeof(pack_array));
    return (bundle){bytes, damaged ? 0 : blob.size, damaged};
}

/* For a blob that has passed bundle_open before. */
static inline bundle bundle_reopen(const pack_reader *reader, section_id section, pack_blob blob) {
    return (bundle){(const uint8_t *)reader_unchecked(reader, section) + blob.offset, blob.size, false};
}

static inline const void *bundle_array(bundle *source, uint32_t index, size_t item_size, uint32_t *count) {
    pack_array array = source->size ? ((const pack_array *)source->bytes)[index] : (pack_array){0};
    if (array.offset % PACK_BLOB_ALIGNMENT ||
        array.offset + (uint64_t)array.count * item_size > source->size) {
        source->damaged = true;
        array = (pack_array){0};
    }
    *count = array.count;
    return source->damaged ? NULL : source->bytes + array.offset;
}

/* An array that must have exactly `count` items. */
static inline const void *bundle_fixed(bundle *source, uint32_t index, size_t item_size, uint64_t count) {
    uint32_t found;
    const void *items = bundle_array(source, index, item_size, &found);
    source->damaged |= found != count;
    return items;
}

/* Points `items` at an array and sets `count`. */
#define BUNDLE_READ(source, index, items, count)                                                             \
    ((items) = bundle_array(source, index, sizeof *(items), &(count)))

/* The same for a blob that is one bare array. */
#define BUNDLE_READ_WHOLE(source, items, count)                                                              \
    ((source)->damaged |= (source)->size % sizeof *(items) != 0, (items) = (const void *)(source)->bytes,    \
     (count) = (source)->size / sizeof *(items))

/* For ranges that must lie end to end, so that their sum is no more than their array. */
static inline bool range_follows(uint32_t first, uint32_t count, uint64_t *next) {
    bool follows = first == *next;
    *next += count;
    return follows;
}

static inline bool range_fits(uint32_t first, uint32_t count, uint64_t size) {
    return (uint64_t)first + count <= size;
}

#endif
