/* Whether an asset is the same in two packs, wherever it lies in each. */
#ifndef CLI_COMMANDS_BROWSE_LIKENESS_H
#define CLI_COMMANDS_BROWSE_LIKENESS_H

#include "cli/assets.h"

#include <stdatomic.h>

/* Any number of threads may share one. */
typedef struct comparison {
    const acp_pack *packs[2];
    const acp_material *materials[2];
    /* By a cell shape's index in the first pack: 1 + that of a shape in the second that is known to equal it.
     */
    atomic_uint *equal_shapes;
    uint32_t shape_capacity;
    atomic_int results[2]; /* the failure that each pack has given, if any */
} comparison;

/* Call end_comparison whether or not `results` shows a failure. */
void begin_comparison(comparison *both, const acp_pack *first, const acp_pack *second);
void end_comparison(comparison *both);

/* Notes a result of the pack on one side. Returns whether it is ACP_OK. */
bool note_result(comparison *both, int side, acp_result result);

/* Both packs must list the asset. The answer means nothing once `results` shows a failure. */
bool is_alike(comparison *both, asset compared);

#endif
