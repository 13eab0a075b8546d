/* Copies bytes that have their places in the pack to the sink, and checksums them, on several threads at
 * once. They share the sink's one block: whoever completes it sends it on, and those with later bytes wait
 * for that. */
#ifndef BAKER_PACK_COURIER_H
#define BAKER_PACK_COURIER_H

#include "format/writer.h"

#include <uv.h>

typedef struct pack_piece {
    const void *bytes;
    uint64_t offset; /* in the file */
    uint32_t size;
    uint32_t padding; /* zeros before it: fewer than PACK_BLOB_ALIGNMENT */
} pack_piece;

typedef struct pack_courier {
    pack_writer *writer; /* NULL until it is open */
    uv_mutex_t lock;     /* guards the writer and what follows */
    uv_cond_t advanced;
    size_t filled_size; /* of the block, and not yet known to the writer */
} pack_courier;

/* False when out of memory. Closing accepts a zeroed courier. */
bool courier_open(pack_courier *courier, pack_writer *writer);
void courier_close(pack_courier *courier);

/* The pieces lie end to end. A call for every byte before them must have begun. */
acp_result courier_deliver(pack_courier *courier, const pack_piece *pieces, uint32_t count, acp_error *error);

/* After the last delivery, and before any other use of the writer. */
void courier_settle(pack_courier *courier);

#endif
