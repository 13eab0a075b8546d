/* The pack as it grows. One section at a time streams to the sink; the others, all small, are held
 * until the end. Failures are sticky, and builder_check reports them. */
#ifndef BAKER_PACK_BUILDER_H
#define BAKER_PACK_BUILDER_H

#include "baker/pack/courier.h"
#include "baker/pack/hash_map.h"
#include "baker/pack/slice.h"
#include "format/bundle.h"
#include "format/kinds.h"
#include "format/writer.h"

/* ---- Records that are added in ascending order of id, with the index that finds them ---- */

typedef struct table {
    uint32_t id_type, record_size;
    buffer records, index;
} table;

/* The record starts with its id. */
void table_add(table *target, const void *record);

/* ACP_NO_INDEX for an id that is absent, or of another type. */
uint32_t table_place(const table *source, uint32_t id);

/* NULL for such an id. */
const void *table_find(const table *source, uint32_t id);

void table_free(table *target);

/* ---- The pack ---- */

typedef struct growing_section {
    uint64_t size;
    buffer held;
    hash_map stored; /* the offset of each blob, by its hash */
    bool written, takes_deliveries;
} growing_section;

typedef struct pack_builder {
    pack_writer writer;
    pack_courier courier;
    section_id streaming;
    uint64_t streaming_offset; /* in the file */
    buffer pieces;             /* pack_piece: placed, but not yet taken for delivery */
    uint64_t shared_bytes;     /* saved by storing equal blobs once, texels aside */
    growing_section sections[SECTION_COUNT];
    table tables[ACP_KIND_COUNT];
} pack_builder;

/* False when out of memory. There is then nothing to free. */
bool builder_start(pack_builder *pack, pack_sink *sink);

/* From now on this section, which must be empty, streams, and the one before it is complete. */
void builder_stream(pack_builder *pack, section_id section);

/* Streams a held section that is complete and no longer needed: all its bytes become pieces to deliver. */
void builder_release(pack_builder *pack, section_id section);

/* These give the place of the bytes in a section, adding them unless their hash is there already. Bytes that
 * come hashed, or are for the section that streams, are not copied: they must last until the courier has
 * delivered them. */
uint64_t builder_place(pack_builder *pack, section_id section, slice part);
pack_blob builder_store(pack_builder *pack, section_id section, slice part);

/* A hint that the section that streams will get about this many more blobs. */
void builder_expect_count(pack_builder *pack, uint32_t count);

/* A hint that these hashed bytes may soon be placed in the section that streams. */
void builder_expect(const pack_builder *pack, slice part);

/* Swaps the list of such bytes for an empty buffer. */
void builder_take_pieces(pack_builder *pack, buffer *pieces);

/* Fills a section that is one bundle, and does not stream. */
void builder_store_bundle(pack_builder *pack, section_id section, const bundle_part *parts, uint32_t count);

/* Adds an asset of a kind whose records are pack_entry. */
void builder_add_entry(pack_builder *pack, acp_kind kind, uint32_t id, slice part);

/* Such an asset's blob, or NULL if it is absent. The kind's data section must be one that does not stream.
 * `size` may be NULL. */
const void *builder_find_entry(const pack_builder *pack, acp_kind kind, uint32_t id, uint32_t *size);

/* `other_bytes` is what the caller holds besides, which counts towards the limit on memory. */
acp_result builder_check(const pack_builder *pack, uint64_t other_bytes, acp_error *error);

acp_result builder_finish(pack_builder *pack, acp_error *error);
void builder_free(pack_builder *pack);

#endif
