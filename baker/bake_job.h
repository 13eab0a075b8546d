/* One bake from files to a file, for acb_bake and for updates. */
#ifndef BAKER_BAKE_JOB_H
#define BAKER_BAKE_JOB_H

#include "baker/output/output.h"
#include "baker/output/stored_pack.h"

typedef struct bake_job {
    const game_install *install;
    const known_dat *known_dats; /* NULL, or one for each DAT; used only if every stamp still matches */
    stored_pack *previous;       /* NULL, or a pack whose texels may be reused; it is closed on the way */
    uint32_t thread_count;
    bool strict;
} bake_job;

/* Starts, fills and commits an open output. */
acp_result bake_job_run(const bake_job *job, pack_output *output, acb_report *report, acp_error *error);

#endif
