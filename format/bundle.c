#include "format/bundle.h"

static size_t part_size(bundle_part part) {
    return part.count * part.item_size;
}

void bundle_write(buffer *out, const bundle_part *parts, uint32_t part_count) {
    buffer_align(out, PACK_BLOB_ALIGNMENT);
    uint64_t offset = part_count * sizeof(pack_array);
    for (uint32_t i = 0; i < part_count; i++) {
        pack_array array = {(uint32_t)offset, parts[i].count};
        buffer_append(out, &array, sizeof array);
        offset += align_up(part_size(parts[i]), PACK_BLOB_ALIGNMENT);
    }
    for (uint32_t i = 0; i < part_count; i++) {
        buffer_append(out, parts[i].items, part_size(parts[i]));
        buffer_align(out, PACK_BLOB_ALIGNMENT);
    }
}
