/* The batches and collision of a mesh or a cell, boiled down to counts and hashes. */
#ifndef CLI_DUMP_SHAPE_H
#define CLI_DUMP_SHAPE_H

#include "acpack.h"

typedef struct shape shape;

/* Release it with free. */
acp_result summarise_shape(const acp_pack *pack, const acp_draw *draws, uint32_t draw_count,
                           const acp_geometry *geometry, const acp_collision *collision, shape **summary);

/* Puts the keys "batches" and "collision". */
void put_shape(const shape *summary);

#endif
