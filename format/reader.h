/* The container of a pack of any recipe: its header, its sections and their checksums. */
#ifndef FORMAT_READER_H
#define FORMAT_READER_H

#include "acpack/result.h"
#include "format/layout.h"
#include "format/once.h"

#include <stddef.h>

typedef struct pack_extent {
    uint64_t offset, size;
} pack_extent;

typedef struct pack_reader {
    const uint8_t *bytes;
    const pack_header *header;
    pack_extent sections[SECTION_COUNT]; /* all zeros for one that the pack lacks */
    once_bits valid_chunks;
    once_bits valid_entries[ACP_KIND_COUNT]; /* by place in a table of pack_entry; within valid_chunks */
} pack_reader;

/* Checks the header alone; `name` is for messages. An older recipe opens. The failures are
 * ACP_NOT_A_PACK (an empty file too), ACP_NEWER_PACK, ACP_DAMAGED, ACP_BAD_ARGUMENT for bytes that are
 * not aligned to 8, and ACP_OUT_OF_MEMORY. */
acp_result reader_open(pack_reader *reader, const void *bytes, uint64_t size, const char *name,
                       acp_error *error);

/* Accepts a zeroed reader, or one whose opening failed. */
void reader_close(pack_reader *reader);

/* A section in another version is lacking too, and so are all of a kind's if one is. */
static inline bool reader_has(const pack_reader *reader, section_id section) {
    return reader->sections[section].offset != 0;
}

/* Compares chunks [first, end) with their checksums, unless that was done before. */
bool reader_check_chunks(const pack_reader *reader, uint64_t first, uint64_t end);

/* Checks every byte of the file. On failure `*offset` is the start of the first bad chunk. */
bool reader_check_all(const pack_reader *reader, uint64_t *offset);

/* Bytes of a section, or NULL if they leave it or are damaged. */
static inline const void *reader_bytes(const pack_reader *reader, section_id section, uint64_t offset,
                                       uint64_t size) {
    pack_extent extent = reader->sections[section];
    if (offset > extent.size || size > extent.size - offset) return NULL;
    uint64_t start = extent.offset + offset;
    uint64_t first = start / PACK_CHUNK_SIZE, last = (start + size - 1) / PACK_CHUNK_SIZE;
    bool valid = size == 0 || (first == last && once_done(reader->valid_chunks, first)) ||
                 reader_check_chunks(reader, first, last + 1);
    return valid ? reader->bytes + start : NULL;
}

static inline const void *reader_section(const pack_reader *reader, section_id section) {
    return reader_bytes(reader, section, 0, reader->sections[section].size);
}

/* For bytes that have passed their checks before. */
static inline const void *reader_unchecked(const pack_reader *reader, section_id section) {
    return reader->bytes + reader->sections[section].offset;
}

static inline const void *reader_blob(const pack_reader *reader, section_id section, pack_blob blob) {
    return blob.offset % PACK_BLOB_ALIGNMENT ? NULL : reader_bytes(reader, section, blob.offset, blob.size);
}

/* The same for a section that is an array of `type`. */
#define READER_ITEMS(reader, section, type, first, count)                                                    \
    ((const type *)reader_bytes(reader, section, (uint64_t)(first) * sizeof(type),                           \
                                (uint64_t)(count) * sizeof(type)))
#define READER_COUNT(reader, section, type) ((uint32_t)((reader)->sections[section].size / sizeof(type)))

#endif
