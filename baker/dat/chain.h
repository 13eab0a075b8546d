/* Reads chains of blocks. Blocks are in no order but often adjacent, so it reads ahead by as much as
 * recent runs of adjacent blocks have been long. */
#ifndef BAKER_DAT_CHAIN_H
#define BAKER_DAT_CHAIN_H

#include "acpack/records.h"
#include "acpack/result.h"
#include "format/buffer.h"

#include <stddef.h>

/* A source of bytes, so that the DAT reader works on a file and on memory alike. Files are read rather
 * than mapped: one that shrinks then gives an error, not a signal. */
typedef struct input_file {
    const char *path;
    uint64_t size;
    /* Reads exactly these bytes, which lie within `size`. Safe from many threads. */
    acp_result (*read)(const struct input_file *file, uint64_t offset, void *bytes, size_t size,
                       acp_error *error);
} input_file;

enum { READ_ALIGNMENT = 64 };

/* The system copies a file's bytes fastest to the start of a cache line. Gives the first in this memory,
 * which must have READ_ALIGNMENT bytes to spare. */
static inline uint8_t *aligned_for_reading(uint8_t *memory) {
    return memory + -(uintptr_t)memory % READ_ALIGNMENT;
}

enum { DAT_HEADER_OFFSET = 0x140, DAT_HEADER_END = 0x164, CHAIN_LINK_SIZE = sizeof(uint32_t) };

/* For one thread and one file. Set the first two fields and zero the rest. */
typedef struct chain_reader {
    const input_file *file;
    uint32_t block_size;
    buffer window;
    uint64_t window_offset;
    uint64_t run_start, run_end; /* the adjacent blocks read most recently */
    uint64_t usual_run;
    buffer visited;
} chain_reader;

/* Copies the first `size` bytes along a chain. Gives ACP_DAMAGED, with no message, for a chain that
 * ends early, loops or leaves the file. */
acp_result chain_read(chain_reader *reader, uint32_t offset, void *bytes, uint32_t size, acp_error *error);

void chain_reader_free(chain_reader *reader);

#endif
