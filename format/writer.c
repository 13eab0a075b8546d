#include "format/writer.h"

#include "format/error.h"
#include "format/hash.h"

#include <string.h>

enum { LONGEST_COPY = 64 << 10 };

static uint64_t position(const pack_writer *writer) {
    return writer->block_offset + writer->block_used;
}

static void checksum_chunk(pack_writer *writer, size_t chunk) {
    writer->block_checksums[chunk] =
        XXH3_64bits(writer->sink->block + chunk * PACK_CHUNK_SIZE, PACK_CHUNK_SIZE);
}

static void add_checksums(pack_writer *writer) {
    size_t count = writer->block_used / PACK_CHUNK_SIZE;
    for (size_t chunk = 0; chunk < count; chunk++)
        if (!writer->block_checksums[chunk]) checksum_chunk(writer, chunk);
    buffer_append(&writer->checksums, writer->block_checksums, count * sizeof(uint64_t));
    memset(writer->block_checksums, 0, sizeof writer->block_checksums);
    if (writer->checksums.failed) (void)FAIL_OUT_OF_MEMORY(&writer->error);
}

static void flush(pack_writer *writer) {
    if (writer->error.code || writer->block_used == 0) return;
    if (writer->header.checksums_offset == 0) add_checksums(writer);
    if (writer->error.code) return;
    writer->error.code =
        writer->sink->flush(writer->sink, writer->block_offset, writer->block_used, &writer->error);
    writer->block_offset += writer->block_used;
    writer->block_used = 0;
}

/* Checksums each chunk that the run completes, while it is still in the processor's cache. */
void writer_fill(pack_writer *writer, uint64_t run_start, uint64_t offset, const void *bytes, size_t size) {
    size_t at = (size_t)(offset - writer->block_offset), end = at + size;
    size_t first_whole =
        (size_t)align_up(run_start - writer->block_offset, PACK_CHUNK_SIZE) / PACK_CHUNK_SIZE;
    for (const uint8_t *next = bytes; at < end;) {
        size_t piece = end - at < LONGEST_COPY ? end - at : LONGEST_COPY;
        memcpy(writer->sink->block + at, next, piece);
        for (size_t chunk = at / PACK_CHUNK_SIZE; chunk < (at + piece) / PACK_CHUNK_SIZE; chunk++)
            if (chunk >= first_whole) checksum_chunk(writer, chunk);
        at += piece;
        next += piece;
    }
}

static void advance(pack_writer *writer, size_t size) {
    writer->block_used += size;
    if (writer->block_used == PACK_BLOCK_SIZE) flush(writer);
}

static void put(pack_writer *writer, const uint8_t *bytes, size_t size) {
    while (size && !writer->error.code) {
        size_t room = PACK_BLOCK_SIZE - writer->block_used;
        size_t piece = size < room ? size : room;
        writer_fill(writer, writer->block_offset, position(writer), bytes, piece);
        advance(writer, piece);
        bytes += piece;
        size -= piece;
    }
}

static const uint8_t zeros[PACK_CHUNK_SIZE];

static void pad(pack_writer *writer, uint64_t alignment) {
    put(writer, zeros, (size_t)(align_up(position(writer), alignment) - position(writer)));
}

void writer_start(pack_writer *writer, pack_sink *sink) {
    *writer = (pack_writer){.header = {.format_version = PACK_FORMAT_VERSION}, .sink = sink};
    memcpy(writer->header.magic, PACK_MAGIC, PACK_MAGIC_SIZE);
    put(writer, zeros, sizeof writer->header);
}

void writer_begin_section(pack_writer *writer, uint32_t id, uint32_t version) {
    pack_header *header = &writer->header;
    if (!writer->error.code && header->section_count == PACK_MAX_SECTIONS)
        error_set(&writer->error, ACP_BAD_ARGUMENT, "a pack holds at most %d sections", PACK_MAX_SECTIONS);
    if (writer->error.code) return;
    pad(writer, PACK_SECTION_ALIGNMENT);
    header->sections[header->section_count++] =
        (pack_section){.id = id, .version = version, .offset = position(writer)};
}

void writer_append(pack_writer *writer, const void *bytes, size_t size) {
    if (writer->error.code) return;
    put(writer, bytes, size);
    writer->header.sections[writer->header.section_count - 1].size += size;
}

void writer_accept(pack_writer *writer, size_t size) {
    if (writer->error.code || size == 0) return;
    writer->header.sections[writer->header.section_count - 1].size += size;
    advance(writer, size);
}

void writer_add_section(pack_writer *writer, section_id id, const void *bytes, size_t size) {
    writer_begin_section(writer, id, section_version(id));
    writer_append(writer, bytes, size);
}

acp_result writer_finish(pack_writer *writer, acp_error *error) {
    pack_header *header = &writer->header;
    pad(writer, PACK_CHUNK_SIZE);
    flush(writer);

    header->checksums_offset = position(writer);
    buffer_align(&writer->checksums, PACK_CHUNK_SIZE);
    if (writer->checksums.failed) (void)FAIL_OUT_OF_MEMORY(&writer->error);
    header->checksums_hash = XXH3_64bits(writer->checksums.bytes, writer->checksums.size);
    put(writer, writer->checksums.bytes, writer->checksums.size);
    flush(writer);

    header->file_size = position(writer);
    header->checksum = XXH3_64bits(header, offsetof(pack_header, checksum));
    writer->block_offset = 0;
    put(writer, (const uint8_t *)header, sizeof *header);
    flush(writer);

    if (writer->error.code && error) *error = writer->error;
    return writer->error.code;
}

void writer_free(pack_writer *writer) {
    buffer_free(&writer->checksums);
}
