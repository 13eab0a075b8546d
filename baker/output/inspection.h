/* The facts that a plan is made from: the pack, the DATs, and what reading them whole has shown. */
#ifndef BAKER_OUTPUT_INSPECTION_H
#define BAKER_OUTPUT_INSPECTION_H

#include "acbake.h"
#include "baker/install/install.h"
#include "baker/output/stamp_file.h"
#include "baker/output/stored_pack.h"
#include "baker/schedule/progress.h"

typedef enum highres_choice { HIGHRES_AS_BEFORE, HIGHRES_DECLINED, HIGHRES_WANTED } highres_choice;

typedef struct inspection_request {
    const char *pack_path;
    const char *dat_directory; /* may be NULL */
    uint32_t thread_count;
    bool trusts_no_stamp; /* and checks every reference of the pack */
    highres_choice highres;
} inspection_request;

typedef struct pack_inspection {
    file_path pack_path; /* past any symbolic link */
    stored_pack pack;
    game_install install; /* zeroed without a dat_directory */
    known_files known;    /* complete if the pack's header is valid; otherwise only what was known before */
} pack_inspection;

/* Reads only the files that neither `evidence` nor the stamp file knows by their present stamps.
 * It reports on the part of `progress` that has begun. */
acp_result inspection_open(pack_inspection *inspection, const inspection_request *request,
                           const known_files *evidence, progress_span *progress, acp_error *error);

/* Hashes every file of the install, and reports on the part of `progress` that has begun. */
acp_result hash_dats(const game_install *install, uint64_t hashes[ACP_DAT_COUNT], uint32_t thread_count,
                     progress_span *progress, acp_error *error);

/* Needed after inspection_open, whatever that gave. */
void inspection_close(pack_inspection *inspection);

#endif
