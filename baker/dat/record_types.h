/* The table of record types: all that the baker can parse. */
#ifndef BAKER_DAT_RECORD_TYPES_H
#define BAKER_DAT_RECORD_TYPES_H

#include "baker/dat/cursor.h"

enum { MAX_INNER_TOTALS = 3, MAX_RECORD_TYPES = 32 };

typedef struct record_total {
    const char *name;
    uint64_t retail; /* in the end-of-retail files; 0 when it is not known */
} record_total;

/* What a scan learns from one record. */
typedef struct record_tally {
    uint32_t counts[MAX_INNER_TOTALS];
    const uint8_t *shape_key; /* of a cell */
    uint32_t shape_key_size;
} record_tally;

typedef struct record_type {
    uint32_t dat;         /* ACP_DAT_* */
    uint32_t least, most; /* of the id's top byte; in the cell file, of its low half */
    uint32_t size_limit;  /* stored or inflated */
    record_tally (*parse)(cursor *in);
    record_total records;
    record_total inner[MAX_INNER_TOTALS]; /* what the tally counts; the unused have no name */
} record_type;

extern const record_type record_types[];
extern const uint32_t record_type_count;

/* NULL for a record that the baker never parses. */
const record_type *record_type_of(uint32_t dat, uint32_t id);

#endif
