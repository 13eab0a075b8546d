#include "tests/support/memory_io.h"

#include "format/hash.h"

#include <stdlib.h>
#include <string.h>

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
