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

/* Ends the sink and gives its bytes to the caller. */
buffer memory_sink_take(memory_sink *sink);

#endif
