/* Fetches records: follows the chain, inflates, and checks the leading id. */
#ifndef BAKER_DAT_RECORD_READER_H
#define BAKER_DAT_RECORD_READER_H

#include "baker/dat/chain.h"
#include "baker/dat/container.h"
#include "baker/dat/cursor.h"

/* For one thread. Start it zeroed. */
typedef struct record_reader {
    chain_reader chains[ACB_DAT_COUNT];
    struct libdeflate_decompressor *inflaters[2];
    parse_memory memory;
    acp_error failure; /* sticky: a failed read or allocation, which is not the record's fault */
} record_reader;

/* Gives a cursor just past the record's leading id, or one with a fault. `role` is an ACP_DAT_*.
 * This ends the life of the record before, and of all that was parsed from it. */
cursor record_open(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role,
                   const dat_entry *entry);

/* The same at the start of a record of any type, if it is no larger than `limit`. */
cursor record_fetch(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role,
                    const dat_entry *entry, uint32_t limit);

/* Whether anything but the records themselves has gone wrong so far. */
acp_result record_reader_check(const record_reader *reader, acp_error *error);

void record_reader_free(record_reader *reader);

/* About what a record takes in memory. For a large compressed one, that costs a read. */
uint32_t record_weight(record_reader *reader, const dat_file *dat, uint32_t role, const dat_entry *entry);

/* Refuses a file whose compressed records would inflate to far more than it holds. */
acp_result check_inflation(record_reader *reader, const dat_file *dat, uint32_t role, acp_error *error);

/* 0 when the file does not say. */
int32_t read_iteration(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role);

#endif
