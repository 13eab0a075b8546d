/* BC1, BC2 and BC3 blocks to RGBA8. Not with libsquish, which would bring C++ into the loader, and takes 3.4
 * ms for a BC1 picture of 1024 x 1024 that takes 0.9 here. */
#ifndef LOADER_TEXTURES_BLOCKS_H
#define LOADER_TEXTURES_BLOCKS_H

#include <stddef.h>
#include <stdint.h>

enum { BLOCK_SIDE = 4 };

/* Decodes a tightly packed picture in an ACP_FORMAT_BC*, to rows that are `pitch` bytes apart. It never reads
 * `out`. Returns the byte after the last block. */
const uint8_t *decode_blocks(uint32_t format, const uint8_t *blocks, uint32_t width, uint32_t height,
                             uint8_t *out, size_t pitch);

#endif
