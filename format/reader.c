#include "format/reader.h"

#include "format/error.h"
#include "format/hash.h"
#include "format/kinds.h"

#include <inttypes.h>
#include <string.h>

#define REPAIR_ADVICE "; an update with the game's DAT files repairs it"

static bool sections_are_in_order(const pack_header *header) {
    if (header->section_count > PACK_MAX_SECTIONS) return false;
    uint64_t end = PACK_CHUNK_SIZE;
    for (uint32_t i = 0; i < header->section_count; i++) {
        const pack_section *section = &header->sections[i];
        if (section->offset < end || section->offset % PACK_SECTION_ALIGNMENT) return false;
        if (section->offset > header->checksums_offset) return false;
        if (section->size > header->checksums_offset - section->offset) return false;
        end = section->offset + section->size;
    }
    return true;
}

static bool checksums_fill_the_end(const pack_header *header) {
    uint64_t offset = header->checksums_offset;
    if (offset < PACK_CHUNK_SIZE || offset % PACK_CHUNK_SIZE || offset > header->file_size) return false;
    return header->file_size - offset ==
           align_up(offset / PACK_CHUNK_SIZE * sizeof(uint64_t), PACK_CHUNK_SIZE);
}

/* A crash can zero the first sector. The checksums still give a pack away: their first is that of a blank
 * header. */
static bool has_lost_its_start(const uint8_t *bytes, uint64_t size) {
    static const uint8_t blank[PACK_CHUNK_SIZE];
    if (size <= PACK_CHUNK_SIZE || size % PACK_CHUNK_SIZE || memcmp(bytes, blank, PACK_MAGIC_SIZE) != 0)
        return false;
    uint64_t per_chunk = PACK_CHUNK_SIZE / sizeof(uint64_t), first;
    uint64_t table_chunks = (size / PACK_CHUNK_SIZE + per_chunk) / (per_chunk + 1);
    memcpy(&first, bytes + size - table_chunks * PACK_CHUNK_SIZE, sizeof first);
    return first == XXH3_64bits(blank, sizeof blank);
}

static acp_result check_header(const void *bytes, uint64_t size, const char *name, acp_error *error) {
    const pack_header *header = bytes;
    if (size == 0) return FAIL(error, ACP_NOT_A_PACK, "%s is empty, not a pack", name);
    if (has_lost_its_start(bytes, size))
        return FAIL(error, ACP_DAMAGED, "%s has lost its header" REPAIR_ADVICE, name);
    if (memcmp(bytes, PACK_MAGIC, size < PACK_MAGIC_SIZE ? (size_t)size : PACK_MAGIC_SIZE) != 0)
        return FAIL(error, ACP_NOT_A_PACK, "%s is not a pack written by acbake", name);
    if ((uintptr_t)bytes % PACK_BLOB_ALIGNMENT)
        return FAIL(error, ACP_BAD_ARGUMENT, "%s must start at an address that is a multiple of 8", name);
    if (size < sizeof *header)
        return FAIL(error, ACP_DAMAGED, "%s is cut off within its header" REPAIR_ADVICE, name);
    if (header->checksum != XXH3_64bits(header, offsetof(pack_header, checksum)))
        return FAIL(error, ACP_DAMAGED, "%s has a damaged header" REPAIR_ADVICE, name);
    if (header->format_version > PACK_FORMAT_VERSION || header->recipe > PACK_RECIPE)
        return FAIL(error, ACP_NEWER_PACK,
                    "%s is newer (format %u, recipe %u) than this release reads (format %d, recipe %d); "
                    "use a later release",
                    name, header->format_version, header->recipe, PACK_FORMAT_VERSION, PACK_RECIPE);
    if (header->file_size != size)
        return FAIL(error, ACP_DAMAGED, "%s has %" PRIu64 " bytes but should have %" PRIu64 REPAIR_ADVICE,
                    name, size, header->file_size);
    if (header->format_version == 0 || !checksums_fill_the_end(header) || !sections_are_in_order(header))
        return FAIL(error, ACP_DAMAGED, "%s has an impossible header" REPAIR_ADVICE, name);
    return ACP_OK;
}

static acp_result find_sections(pack_reader *reader, const pack_header *header, const char *name,
                                acp_error *error) {
    for (const pack_section *each = header->sections; each < header->sections + header->section_count;
         each++) {
        if (each->id >= SECTION_COUNT || each->version != section_version(each->id)) continue;
        if (reader_has(reader, each->id))
            return FAIL(error, ACP_DAMAGED, "%s has its %s twice" REPAIR_ADVICE, name,
                        section_name(each->id));
        reader->sections[each->id] = (pack_extent){each->offset, each->size};
    }
    for (section_id id = 0; id < SECTION_COUNT; id++)
        if (section_is_required(id) && !reader_has(reader, id))
            return FAIL(error, ACP_DAMAGED, "%s has lost its %s" REPAIR_ADVICE, name, section_name(id));
    return ACP_OK;
}

static void drop_incomplete_kinds(pack_reader *reader) {
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        const kind_layout *layout = kind_layout_of(kind);
        bool complete = true;
        for (section_id id = layout->records; id <= layout->last_section; id++)
            complete &= reader_has(reader, id);
        for (section_id id = layout->records; id <= layout->last_section && !complete; id++)
            reader->sections[id] = (pack_extent){0};
    }
}

static uint64_t entry_count(const pack_reader *reader, acp_kind kind) {
    const kind_layout *layout = kind_layout_of(kind);
    return layout->record_size == sizeof(pack_entry) ? READER_COUNT(reader, layout->records, pack_entry) : 0;
}

/* One allocation, in which each run of bits starts a word. */
static bool create_bits(pack_reader *reader) {
    uint64_t starts[ACP_KIND_COUNT], count = reader->header->checksums_offset / PACK_CHUNK_SIZE;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        starts[kind] = align_up(count, 64);
        count = starts[kind] + entry_count(reader, kind);
    }
    reader->valid_chunks = once_create(count);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT && reader->valid_chunks; kind++)
        reader->valid_entries[kind] = reader->valid_chunks + starts[kind] / 64;
    return reader->valid_chunks;
}

acp_result reader_open(pack_reader *reader, const void *bytes, uint64_t size, const char *name,
                       acp_error *error) {
    *reader = (pack_reader){0};
    acp_result result = check_header(bytes, size, name, error);
    if (result == ACP_OK) result = find_sections(reader, bytes, name, error);
    if (result != ACP_OK) return result;
    drop_incomplete_kinds(reader);

    const pack_header *header = bytes;
    reader->bytes = bytes;
    reader->header = header;
    if (!create_bits(reader)) return FAIL_OUT_OF_MEMORY(error);
    once_mark(reader->valid_chunks, 0); /* the header has its own checksum */
    return ACP_OK;
}

void reader_close(pack_reader *reader) {
    free(reader->valid_chunks);
    *reader = (pack_reader){0};
}

bool reader_check_chunks(const pack_reader *reader, uint64_t first, uint64_t end) {
    const uint64_t *checksums = (const void *)(reader->bytes + reader->header->checksums_offset);
    for (uint64_t chunk = first; chunk < end; chunk++) {
        if (once_done(reader->valid_chunks, chunk)) continue;
        if (XXH3_64bits(reader->bytes + chunk * PACK_CHUNK_SIZE, PACK_CHUNK_SIZE) != checksums[chunk])
            return false;
        once_mark(reader->valid_chunks, chunk);
    }
    return true;
}

bool reader_check_all(const pack_reader *reader, uint64_t *offset) {
    const pack_header *header = reader->header;
    *offset = header->checksums_offset;
    size_t table_size = (size_t)(header->file_size - *offset);
    if (XXH3_64bits(reader->bytes + *offset, table_size) != header->checksums_hash) return false;
    for (*offset = 0; *offset < header->checksums_offset; *offset += PACK_CHUNK_SIZE)
        if (!reader_check_chunks(reader, *offset / PACK_CHUNK_SIZE, *offset / PACK_CHUNK_SIZE + 1))
            return false;
    return true;
}
