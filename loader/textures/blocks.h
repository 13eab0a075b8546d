/* BC1, BC2 and BC3 blocks to RGBA8. Written here because the loader may need only zstd, xxHash and cglm, and
 * the one decoder that Debian packages, libsquish, is C++. */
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
