#include "baker/output/memory_sink.h"

#include "format/error.h"

#include <stdlib.h>
#include <string.h>

static acp_result store_block(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    buffer *pack = &((memory_sink *)sink)->pack;
    if (offset == pack->size && !buffer_extend(pack, size)) return FAIL_OUT_OF_MEMORY(error);
    memcpy(pack->bytes + offset, sink->block, size);
    return ACP_OK;
}

memory_sink memory_sink_create(void) {
    return (memory_sink){.sink = {malloc(PACK_BLOCK_SIZE), store_block}};
}

buffer memory_sink_take(memory_sink *sink) {
    free(sink->sink.block);
    return sink->pack;
}
