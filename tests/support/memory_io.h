/* The baker's inputs and output, in memory. */
#ifndef TESTS_SUPPORT_MEMORY_IO_H
#define TESTS_SUPPORT_MEMORY_IO_H

#include "baker/dat/chain.h"
#include "format/writer.h"

typedef struct memory_sink {
    pack_sink sink;
    buffer pack;
} memory_sink;

memory_sink memory_sink_create(void);

/* Ends the sink and gives its bytes to the caller. */
buffer memory_sink_take(memory_sink *sink);

typedef struct memory_file {
    input_file file;
    const uint8_t *bytes;
} memory_file;

memory_file memory_file_over(const char *name, const void *bytes, size_t size);

/* Recomputes a pack's checksums over whatever has been done to it, as one who crafts a file would. */
void reseal_pack(uint8_t *bytes, size_t size);

#endif
