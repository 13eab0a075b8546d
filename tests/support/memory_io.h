/* The baker's inputs and output, in memory. */
#ifndef TESTS_SUPPORT_MEMORY_IO_H
#define TESTS_SUPPORT_MEMORY_IO_H

#include "baker/dat/chain.h"
#include "baker/output/memory_sink.h"

typedef struct memory_file {
    input_file file;
    const uint8_t *bytes;
} memory_file;

memory_file memory_file_over(const char *name, const void *bytes, size_t size);

/* Recomputes a pack's checksums over whatever has been done to it, as one who crafts a file would. */
void reseal_pack(uint8_t *bytes, size_t size);

#endif
