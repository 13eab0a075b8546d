/* BC blocks to plain texels, which a GPU would do for a client. */
#ifndef CLI_EXPORT_BLOCKS_H
#define CLI_EXPORT_BLOCKS_H

#include "acpack.h"

typedef struct texel {
    uint8_t red, green, blue, alpha;
} texel;

/* `blocks` is level 0 of a BC texture, tightly packed. Writes width x height texels. */
void decode_blocks(const acp_texture *texture, const uint8_t *blocks, texel *texels);

#endif
