/* What the migrations use of the baker, and the only header of it that they include: inspecting a pack
 * and its DATs, replacing the pack, and baking. */
#ifndef BAKER_BAKE_H
#define BAKER_BAKE_H

#include "baker/output/inspection.h"
#include "baker/output/output.h"

typedef struct bake_job {
    const game_install *install;
    const known_dat *known_dats; /* NULL, or one for each DAT; used only if every stamp still matches */
    stored_pack *previous;       /* NULL, or the pack that is being updated; it is closed on the way */
    bool reuses_texels;          /* of the previous pack */
    uint32_t
        guarded_dats; /* 0, or the files that differ from its sources: it may lose nothing to their damage */
    uint32_t thread_count;
    bool strict;
} bake_job;

/* Starts, fills and commits an open output. */
acp_result bake_job_run(const bake_job *job, pack_output *output, acb_report *report, acp_error *error);

#endif
