/* Replaces a pack so that nothing is lost: write beside it, sync, rename, sync the directory. */
#ifndef BAKER_OUTPUT_OUTPUT_H
#define BAKER_OUTPUT_OUTPUT_H

#include "baker/install/install.h"
#include "baker/output/stamp_file.h"
#include "baker/schedule/progress.h"
#include "files/partial_file.h"
#include "format/writer.h"

typedef struct pack_output {
    file_path path; /* past any symbolic link, which stays */
    file_path directory;
    bool force;
    progress_span *progress;
    partial_file partial;
    pack_sink *sink;
} pack_output;

/* Makes missing directories and takes the lock. `force` is ACB_BAKE_FORCE. */
acp_result output_open(pack_output *output, const char *path, bool force, progress_span *progress,
                       acp_error *error);

/* Sets `sink`, if what is there may be replaced and the volume has `least_size` bytes free. No file of
 * `inputs` is ever replaced. Calling it again starts over. */
acp_result output_start(pack_output *output, const game_install *inputs, uint64_t least_size,
                        acp_error *error);

/* Puts what the sink was given in place, and saves its stamp with the rest of `known`. The old pack must be
 * unmapped. */
acp_result output_commit(pack_output *output, const known_files *known, acp_error *error);

/* Drops what was not committed, and the lock. Needed after output_open, whatever that gave. */
void output_close(pack_output *output);

#endif
