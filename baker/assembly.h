/* The pack as it grows. One section at a time streams to the sink; the others, all small, are held
 * until the end. Failures are sticky, and assembly_check reports them. */
#ifndef BAKER_ASSEMBLY_H
#define BAKER_ASSEMBLY_H

#include "baker/hash_map.h"
#include "baker/table.h"
#include "format/writer.h"

typedef struct growing_section {
    uint64_t size;
    buffer held;
    hash_map stored; /* the offset of each blob, by its hash */
    bool written;
} growing_section;

typedef struct assembly {
    pack_writer writer;
    section_id streaming;
    growing_section sections[SECTION_COUNT];
    table tables[ACP_KIND_CELL];
} assembly;

void assembly_start(assembly *pack, pack_sink *sink);

/* From now on this section, which must be empty, streams, and the one before it is complete. */
void assembly_stream(assembly *pack, section_id section);

/* Gives the offset of these bytes in a section, adding them unless they are there already. */
uint64_t assembly_store_hashed(assembly *pack, section_id section, XXH128_hash_t hash, const void *bytes,
                               size_t size);
pack_blob assembly_store(assembly *pack, section_id section, const void *bytes, size_t size);

/* `other_bytes` is what the caller holds besides, which counts towards the limit on memory. */
acp_result assembly_check(const assembly *pack, uint64_t other_bytes, acp_error *error);

acp_result assembly_finish(assembly *pack, acp_error *error);
void assembly_free(assembly *pack);

#endif
