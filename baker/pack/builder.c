#include "baker/pack/builder.h"

#include "baker/dat/limits.h"
#include "format/error.h"

enum { RELEASED_PIECE_SIZE = 256 << 10 };

/* ---- Tables ---- */

void table_add(table *target, const void *record) {
    buffer_append(&target->records, record, target->record_size);
    index_add(&target->index, table_key(target->id_type, *(const uint32_t *)record));
}

uint32_t table_place(const table *source, uint32_t id) {
    uint32_t key = table_key(source->id_type, id);
    if (key / KEYS_IN_A_WORD >= BUFFER_COUNT(source->index, pack_index_word)) return ACP_NO_INDEX;
    return index_place(BUFFER_ITEMS(source->index, pack_index_word)[key / KEYS_IN_A_WORD], key);
}

const void *table_find(const table *source, uint32_t id) {
    uint32_t place = table_place(source, id);
    return place == ACP_NO_INDEX ? NULL : source->records.bytes + (size_t)place * source->record_size;
}

void table_free(table *target) {
    buffer_free(&target->records);
    buffer_free(&target->index);
}

/* ---- The pack ---- */

bool builder_start(pack_builder *pack, pack_sink *sink) {
    *pack = (pack_builder){.streaming = SECTION_COUNT};
    if (!courier_open(&pack->courier, &pack->writer)) return false;
    writer_start(&pack->writer, sink);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        const kind_layout *layout = kind_layout_of(kind);
        pack->tables[kind] = (table){.id_type = layout->info.id_type, .record_size = layout->record_size};
    }
    return true;
}

static void free_section(growing_section *section) {
    buffer_free(&section->held);
    hash_map_free(&section->stored);
}

void builder_stream(pack_builder *pack, section_id section) {
    if (pack->streaming != SECTION_COUNT) free_section(&pack->sections[pack->streaming]);
    pack->streaming = section;
    pack->sections[section].written = true;
    writer_begin_section(&pack->writer, section, section_version(section));
    pack->streaming_offset = pack->writer.block_offset + pack->writer.block_used;
}

void builder_release(pack_builder *pack, section_id section) {
    builder_stream(pack, section);
    const buffer *held = &pack->sections[section].held;
    for (size_t at = 0; at < held->size; at += RELEASED_PIECE_SIZE) {
        size_t size = held->size - at < RELEASED_PIECE_SIZE ? held->size - at : RELEASED_PIECE_SIZE;
        pack_piece piece = {held->bytes + at, NULL, pack->streaming_offset + at, (uint32_t)size, 0};
        buffer_append(&pack->pieces, &piece, sizeof piece);
    }
}

static void hold(pack_builder *pack, growing_section *target, pack_piece piece, bool can_wait) {
    buffer *held = piece.held = &target->held;
    target->takes_deliveries |= can_wait;
    if (target->takes_deliveries) courier_make_room(&pack->courier, held, (size_t)piece.padding + piece.size);
    if (!can_wait) {
        buffer_align(held, PACK_BLOB_ALIGNMENT);
        buffer_append(held, piece.bytes, piece.size);
    } else if (!held->failed) {
        held->size += (size_t)piece.padding + piece.size;
        buffer_append(&pack->pieces, &piece, sizeof piece);
    }
}

uint64_t builder_place(pack_builder *pack, section_id section, slice part) {
    growing_section *target = &pack->sections[section];
    XXH128_hash_t hash = is_hashed(part) ? part.hash : hashed(part).hash;
    uint64_t offset;
    if (hash_map_find(&target->stored, hash, &offset)) {
        if (section != SECTION_TEXELS) pack->shared_bytes += part.size;
        return offset;
    }
    offset = align_up(target->size, PACK_BLOB_ALIGNMENT);
    pack_piece piece = {part.bytes, NULL, offset, (uint32_t)part.size, (uint32_t)(offset - target->size)};
    if (section == pack->streaming) {
        piece.offset += pack->streaming_offset;
        buffer_append(&pack->pieces, &piece, sizeof piece);
    } else {
        hold(pack, target, piece, is_hashed(part));
    }
    target->size = offset + part.size;
    hash_map_add(&target->stored, hash, offset);
    return offset;
}

pack_blob builder_store(pack_builder *pack, section_id section, slice part) {
    return (pack_blob){part.size ? (uint32_t)builder_place(pack, section, part) : 0, (uint32_t)part.size};
}

void builder_expect_count(pack_builder *pack, uint32_t count) {
    hash_map *stored = &pack->sections[pack->streaming].stored;
    hash_map_reserve(stored, stored->count + count);
}

void builder_expect(const pack_builder *pack, slice part) {
    hash_map_prefetch(&pack->sections[pack->streaming].stored, part.hash);
}

void builder_take_pieces(pack_builder *pack, buffer *pieces) {
    buffer empty = *pieces;
    *pieces = pack->pieces;
    pack->pieces = empty;
}

void builder_store_bundle(pack_builder *pack, section_id section, const bundle_part *parts, uint32_t count) {
    bundle_write(&pack->sections[section].held, parts, count);
    pack->sections[section].size = pack->sections[section].held.size;
}

void builder_add_entry(pack_builder *pack, acp_kind kind, uint32_t id, slice part) {
    pack_entry entry = {id, builder_store(pack, kind_layout_of(kind)->last_section, part)};
    table_add(&pack->tables[kind], &entry);
}

const void *builder_find_entry(const pack_builder *pack, acp_kind kind, uint32_t id, uint32_t *size) {
    const pack_entry *entry = table_find(&pack->tables[kind], id);
    if (!entry) return NULL;
    if (size) *size = entry->data.size;
    if (entry->data.size == 0) return entry; /* the section may have no bytes to point at */
    return pack->sections[kind_layout_of(kind)->last_section].held.bytes + entry->data.offset;
}

acp_result builder_check(const pack_builder *pack, uint64_t other_bytes, acp_error *error) {
    if (pack->shared_bytes > PACK_MAX_SHARED_BYTES)
        return FAIL(error, ACP_BAD_DATS,
                    "the DATs are past a limit: over 2 GiB of their records repeat others");
    uint64_t held_bytes = other_bytes;
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        const growing_section *section = &pack->sections[id];
        if (section->held.failed || section->stored.failed) return FAIL_OUT_OF_MEMORY(error);
        if (id != SECTION_TEXELS && section->size > UINT32_MAX)
            return FAIL(error, ACP_BAD_DATS, "the DATs are past a limit: the pack's %s would exceed 4 GiB",
                        section_name(id));
        held_bytes += section->held.size;
    }
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        if (pack->tables[kind].records.failed || pack->tables[kind].index.failed)
            return FAIL_OUT_OF_MEMORY(error);
        held_bytes += pack->tables[kind].records.size;
    }
    if (held_bytes > MAX_TABLE_BYTES)
        return FAIL(error, ACP_BAD_DATS, "the DATs are past a limit: the pack's tables would exceed %d MiB",
                    MAX_TABLE_BYTES >> 20);
    return ACP_OK;
}

static void write_section(pack_builder *pack, section_id id) {
    const buffer *bytes = &pack->sections[id].held;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        if (!kind_has_table(kind)) continue;
        if (id == kind_layout_of(kind)->records) bytes = &pack->tables[kind].records;
        if (id == kind_layout_of(kind)->index) bytes = &pack->tables[kind].index;
    }
    writer_add_section(&pack->writer, id, bytes->bytes, bytes->size);
}

acp_result builder_finish(pack_builder *pack, acp_error *error) {
    acp_result result = builder_check(pack, 0, error);
    if (result != ACP_OK) return result;
    for (section_id id = 0; id < SECTION_COUNT; id++)
        if (!pack->sections[id].written && id != SECTION_MATERIALS) write_section(pack, id);
    /* Last, so that a recipe step that resizes it moves nothing else. */
    write_section(pack, SECTION_MATERIALS);
    return writer_finish(&pack->writer, error);
}

void builder_free(pack_builder *pack) {
    courier_close(&pack->courier);
    writer_free(&pack->writer);
    buffer_free(&pack->pieces);
    for (section_id id = 0; id < SECTION_COUNT; id++) free_section(&pack->sections[id]);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) table_free(&pack->tables[kind]);
}
