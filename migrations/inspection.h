/* Reads whole files, side by side: hashes DATs and checks every byte of a pack. */
#ifndef MIGRATIONS_INSPECTION_H
#define MIGRATIONS_INSPECTION_H

#include "baker/input_file.h"
#include "baker/progress_span.h"
#include "format/reader.h"

typedef struct inspection {
    const input_file *files[ACP_DAT_COUNT]; /* NULL for one that need not be hashed */
    const pack_reader *pack;                /* NULL if it need not be checked */
    uint64_t hashes[ACP_DAT_COUNT];
    bool pack_is_damaged;
} inspection;

/* With nothing to read, it starts no thread and reports no progress. */
acp_result inspect(inspection *work, uint32_t thread_count, progress_span *progress, acp_error *error);

#endif
