/* The records that a writer holds until its files are built. */
#ifndef EXAMPLES_DAT_WRITER_STORE_H
#define EXAMPLES_DAT_WRITER_STORE_H

#include "examples/dat_writer/dat_writer.h"

#define ITERATION_RECORD_ID 0xFFFF0001

struct dat_writer {
    buffer records[ACP_DAT_COUNT]; /* of written_record, ascending by id */
    bool failed;
};

/* Takes over `bytes`. */
void store_record(dat_writer *writer, uint32_t file, uint32_t id, buffer bytes);

#endif
