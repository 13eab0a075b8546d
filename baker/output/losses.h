/* Whether a bake would lose, to damaged records, what the pack before it has. */
#ifndef BAKER_OUTPUT_LOSSES_H
#define BAKER_OUTPUT_LOSSES_H

#include "baker/install/install.h"
#include "format/reader.h"

/* `problems` are the bake's, in a pack's order. Gives ACP_HAS_PROBLEMS for a loss, and names the file. What
 * a patch has removed is no loss, and nor is anything that went with it. */
acp_result refuse_losses(const pack_reader *old, const acp_problem *problems, uint32_t count,
                         const game_install *install, uint32_t changed_dats, acp_error *error);

#endif
