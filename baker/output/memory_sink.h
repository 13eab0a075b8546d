/* A pack that is written to memory. */
#ifndef BAKER_OUTPUT_MEMORY_SINK_H
#define BAKER_OUTPUT_MEMORY_SINK_H

#include "format/writer.h"

typedef struct memory_sink {
    pack_sink sink;
    buffer pack;
} memory_sink;

/* `sink.block` is NULL when out of memory. */
memory_sink memory_sink_create(void);

/* The same in a buffer whose bytes are no longer needed, which it takes over. */
memory_sink memory_sink_reusing(buffer memory);

/* Ends the sink and gives its bytes to the caller. */
buffer memory_sink_take(memory_sink *sink);

#endif
