/* Copies bytes that have their places in the pack, on several threads at once: into a section that is held,
 * or to the sink with their checksums. The threads share the sink's one block: whoever completes it sends it
 * on, and those with later bytes wait for that. */
#ifndef BAKER_PACK_COURIER_H
#define BAKER_PACK_COURIER_H

#include "format/writer.h"

#include <uv.h>

typedef struct pack_piece {
    const void *bytes;
    buffer *held;    /* the section that it goes to; NULL for the file */
    uint64_t offset; /* in that */
    uint32_t size;
    uint32_t padding; /* zeros before it: fewer than PACK_BLOB_ALIGNMENT */
} pack_piece;

typedef struct pack_courier {
    pack_writer *writer; /* NULL until it is open */
    uv_mutex_t lock;     /* guards the writer and what follows */
    uv_cond_t advanced;
    size_t filled_size;  /* of the block, and not yet known to the writer */
    uv_rwlock_t holding; /* shared while copying into held sections; exclusive while one moves */
} pack_courier;

/* False when out of memory. Closing accepts a zeroed courier. */
bool courier_open(pack_courier *courier, pack_writer *writer);
void courier_close(pack_courier *courier);

/* As buffer_reserve, for a held section to which deliveries may be under way. */
void courier_make_room(pack_courier *courier, buffer *held, size_t extra);

/* The pieces for the file lie end to end, and a call for every byte before them must have begun. It uses the
 * array as scratch. */
acp_result courier_deliver(pack_courier *courier, pack_piece *pieces, uint32_t count, acp_error *error);

/* After the last delivery, and before any other use of the writer. */
void courier_settle(pack_courier *courier);

#endif
