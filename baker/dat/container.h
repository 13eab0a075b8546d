/* A DAT's header and directory. */
#ifndef BAKER_DAT_CONTAINER_H
#define BAKER_DAT_CONTAINER_H

#include "acrecords.h"
#include "baker/dat/chain.h"
#include "format/buffer.h"

#define DAT_ITERATION_ID 0xFFFF0001u

typedef struct dat_entry {
    uint32_t id, offset;
    unsigned size : 31; /* held at its largest, which is past every limit */
    unsigned compressed : 1;
} dat_entry;

/* Zeroed is a file with no records. */
typedef struct dat_file {
    const input_file *file;
    uint32_t block_size;
    uint32_t subset; /* which tells the game's high-res file from its portal file */
    buffer entries;  /* dat_entry, ascending by id */
} dat_file;

/* `role` is below ACB_DAT_COUNT. An optional file may be a stub, with no records. Close it even after a
 * failure. */
acp_result dat_open(dat_file *dat, const input_file *file, uint32_t role, acp_error *error);
void dat_close(dat_file *dat);

typedef struct dat_entries {
    const dat_entry *first;
    uint32_t count;
} dat_entries;

/* The entries with ids from `least` to `most`. */
dat_entries dat_between(const dat_file *dat, uint32_t least, uint32_t most);

/* Those of a portal file whose ids start with this byte. */
dat_entries dat_of_type(const dat_file *dat, uint32_t type);

/* NULL if there is none. */
const dat_entry *dat_find(const dat_file *dat, uint32_t id);

#endif
