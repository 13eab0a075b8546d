/* Writes the container: sections one after another, then the checksums, then the header. */
#ifndef FORMAT_WRITER_H
#define FORMAT_WRITER_H

#include "acpack/result.h"
#include "format/buffer.h"
#include "format/layout.h"

enum { PACK_BLOCK_SIZE = 2 << 20 };

/* Where the bytes go. Offsets and sizes are whole chunks, which lets a file bypass the page cache. */
typedef struct pack_sink {
    uint8_t *block; /* PACK_BLOCK_SIZE bytes for the writer to fill */
    /* Stores the start of `block` at `offset`, perhaps later, and may point `block` at other memory.
     * Stores must land in order: the header is stored last, over zeros. */
    acp_result (*flush)(struct pack_sink *sink, uint64_t offset, size_t size, acp_error *error);
} pack_sink;

typedef struct pack_writer {
    pack_header header; /* the caller sets recipe, encoder_id, sources and cell_count before finishing */
    pack_sink *sink;
    uint64_t block_offset;
    size_t block_used;
    buffer checksums;                                            /* of the blocks before this one */
    uint64_t block_checksums[PACK_BLOCK_SIZE / PACK_CHUNK_SIZE]; /* 0 for one that is yet to be made */
    acp_error error; /* sticky: after a failure, every call does nothing */
} pack_writer;

void writer_start(pack_writer *writer, pack_sink *sink);

/* Ends the open section and starts another. */
void writer_begin_section(pack_writer *writer, uint32_t id, uint32_t version);

/* Appends to the open section. */
void writer_append(pack_writer *writer, const void *bytes, size_t size);

/* The same in two steps, of which the first may run on several threads at once. It copies bytes to their
 * offset in the file, which must lie in the block. The caller has itself filled from `run_start` up to there.
 */
void writer_fill(pack_writer *writer, uint64_t run_start, uint64_t offset, const void *bytes, size_t size);

/* Appends the next bytes of the block, which have all been filled. */
void writer_accept(pack_writer *writer, size_t size);

/* A whole section in one call, in this release's version. */
void writer_add_section(pack_writer *writer, section_id id, const void *bytes, size_t size);

/* Afterwards header.file_size is set. */
acp_result writer_finish(pack_writer *writer, acp_error *error);

/* Needed whether or not the writer finished. */
void writer_free(pack_writer *writer);

#endif
