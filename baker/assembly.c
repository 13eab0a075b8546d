#include "baker/assembly.h"

#include "baker/dat/limits.h"
#include "format/error.h"

void assembly_start(assembly *pack, pack_sink *sink) {
    *pack = (assembly){.streaming = SECTION_COUNT};
    writer_start(&pack->writer, sink);
    for (acp_kind kind = 0; kind < ACP_KIND_CELL; kind++) pack->tables[kind].layout = table_of(kind);
}

void assembly_stream(assembly *pack, section_id section) {
    if (pack->streaming != SECTION_COUNT) hash_map_free(&pack->sections[pack->streaming].stored);
    pack->streaming = section;
    pack->sections[section].written = true;
    writer_begin_section(&pack->writer, section);
}

static void append(assembly *pack, section_id section, const void *bytes, size_t size) {
    if (section == pack->streaming)
        writer_append(&pack->writer, bytes, size);
    else
        buffer_append(&pack->sections[section].held, bytes, size);
    pack->sections[section].size += size;
}

uint64_t assembly_store_hashed(assembly *pack, section_id section, XXH128_hash_t hash, const void *bytes,
                               size_t size) {
    static const uint8_t zeros[PACK_BLOB_ALIGNMENT];
    growing_section *target = &pack->sections[section];
    uint64_t offset;
    if (hash_map_find(&target->stored, hash, &offset)) return offset;
    offset = align_up(target->size, PACK_BLOB_ALIGNMENT);
    append(pack, section, zeros, (size_t)(offset - target->size));
    append(pack, section, bytes, size);
    hash_map_add(&target->stored, hash, offset);
    return offset;
}

pack_blob assembly_store(assembly *pack, section_id section, const void *bytes, size_t size) {
    if (size == 0) return (pack_blob){0};
    uint64_t offset = assembly_store_hashed(pack, section, XXH3_128bits(bytes, size), bytes, size);
    return (pack_blob){(uint32_t)offset, (uint32_t)size};
}

acp_result assembly_check(const assembly *pack, uint64_t other_bytes, acp_error *error) {
    if (pack->writer.error.code)
        return FAIL(error, pack->writer.error.code, "%s", pack->writer.error.message);
    uint64_t held_bytes = other_bytes;
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        const growing_section *section = &pack->sections[id];
        if (section->held.failed || section->stored.failed) return FAIL_OUT_OF_MEMORY(error);
        if (id != SECTION_TEXELS && section->size > UINT32_MAX)
            return FAIL(error, ACP_BAD_DATS, "the DATs are past a limit: the pack's %s would exceed 4 GiB",
                        section_name(id));
        held_bytes += section->held.size;
    }
    for (acp_kind kind = 0; kind < ACP_KIND_CELL; kind++) {
        if (pack->tables[kind].records.failed || pack->tables[kind].index.failed)
            return FAIL_OUT_OF_MEMORY(error);
        held_bytes += pack->tables[kind].records.size;
    }
    if (held_bytes > MAX_TABLE_BYTES)
        return FAIL(error, ACP_BAD_DATS, "the DATs are past a limit: the pack's tables would exceed %d MiB",
                    MAX_TABLE_BYTES >> 20);
    return ACP_OK;
}

static void write_section(assembly *pack, section_id id) {
    const buffer *bytes = &pack->sections[id].held;
    for (acp_kind kind = 0; kind < ACP_KIND_CELL; kind++) {
        const table *source = &pack->tables[kind];
        if (id == source->layout.records) bytes = &source->records;
        if (id == source->layout.index) bytes = &source->index;
    }
    writer_add_section(&pack->writer, id, bytes->bytes, bytes->size);
}

acp_result assembly_finish(assembly *pack, acp_error *error) {
    acp_result result = assembly_check(pack, 0, error);
    if (result != ACP_OK) return result;
    for (section_id id = 0; id < SECTION_COUNT; id++)
        if (!pack->sections[id].written && id != SECTION_MATERIALS) write_section(pack, id);
    /* Last, so that a recipe step that resizes it moves nothing else. */
    write_section(pack, SECTION_MATERIALS);
    return writer_finish(&pack->writer, error);
}

void assembly_free(assembly *pack) {
    writer_free(&pack->writer);
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        buffer_free(&pack->sections[id].held);
        hash_map_free(&pack->sections[id].stored);
    }
    for (acp_kind kind = 0; kind < ACP_KIND_CELL; kind++) table_free(&pack->tables[kind]);
}
