#include "tests/support/memory_io.h"

#include "format/error.h"
#include "format/hash.h"

#include <stdlib.h>
#include <string.h>

static acp_result store_block(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    buffer *pack = &((memory_sink *)sink)->pack;
    if (offset == pack->size && !buffer_extend(pack, size)) return FAIL_OUT_OF_MEMORY(error);
    memcpy(pack->bytes + offset, sink->block, size);
    return ACP_OK;
}

memory_sink memory_sink_create(void) {
    uint8_t *block = malloc(PACK_BLOCK_SIZE);
    if (!block) abort();
    return (memory_sink){.sink = {block, store_block}};
}

buffer memory_sink_take(memory_sink *sink) {
    free(sink->sink.block);
    return sink->pack;
}

static acp_result read_memory(const input_file *file, uint64_t offset, void *bytes, size_t size,
                              acp_error *error) {
    (void)error;
    if (offset > file->size || size > file->size - offset) abort();
    memcpy(bytes, ((const memory_file *)file)->bytes + offset, size);
    return ACP_OK;
}

memory_file memory_file_over(const char *name, const void *bytes, size_t size) {
    return (memory_file){{name, size, read_memory}, bytes};
}

void reseal_pack(uint8_t *bytes, size_t size) {
    if (size < sizeof(pack_header)) return;
    pack_header *header = (pack_header *)bytes;
    uint64_t table = header->checksums_offset, chunk_count = table / PACK_CHUNK_SIZE;
    if (table <= size && chunk_count * sizeof(uint64_t) <= size - table) {
        for (uint64_t chunk = 1; chunk < chunk_count; chunk++) {
            uint64_t checksum = XXH3_64bits(bytes + chunk * PACK_CHUNK_SIZE, PACK_CHUNK_SIZE);
            memcpy(bytes + table + chunk * sizeof checksum, &checksum, sizeof checksum);
        }
        header->checksums_hash = XXH3_64bits(bytes + table, size - table);
    }
    header->checksum = XXH3_64bits(header, offsetof(pack_header, checksum));
}
