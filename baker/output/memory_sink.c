#include "baker/output/memory_sink.h"

#include "format/error.h"

#include <string.h>

/* The block lies at the end of the pack, so only the header is ever copied. */
static acp_result store_block(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    buffer *pack = &((memory_sink *)sink)->pack;
    if (offset < pack->size) {
        memcpy(pack->bytes + offset, sink->block, size);
        return ACP_OK;
    }
    pack->size += size;
    sink->block = buffer_reserve(pack, PACK_BLOCK_SIZE);
    return sink->block ? ACP_OK : FAIL_OUT_OF_MEMORY(error);
}

memory_sink memory_sink_reusing(buffer memory) {
    memory.size = 0;
    uint8_t *block = buffer_reserve(&memory, PACK_BLOCK_SIZE);
    return (memory_sink){{block, store_block}, memory};
}

memory_sink memory_sink_create(void) {
    return memory_sink_reusing((buffer){0});
}

buffer memory_sink_take(memory_sink *sink) {
    return sink->pack;
}
