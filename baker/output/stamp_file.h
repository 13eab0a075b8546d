/* PACK.stamp: what was learnt by reading whole files, for as long as their stamps stay the same.
 * It is only a cache, so failing to read or write it is no error. */
#ifndef BAKER_OUTPUT_STAMP_FILE_H
#define BAKER_OUTPUT_STAMP_FILE_H

#include "acpack/records.h"
#include "files/stamp.h"

typedef struct known_dat {
    file_stamp stamp;
    uint64_t hash;
} known_dat;

typedef struct known_pack {
    file_stamp stamp;
    uint64_t is_damaged;
} known_pack;

/* Zeroed knows nothing. Each entry is true by itself: the DATs need not be those of the pack. */
typedef struct known_files {
    known_pack pack;
    known_dat dats[ACP_DAT_COUNT];
    uint64_t declines_highres; /* a copy of the pack's note, for a repair that can no longer read that */
} known_files;

void stamp_file_load(known_files *known, const char *pack_path);
void stamp_file_save(const known_files *known, const char *pack_path);

#endif
