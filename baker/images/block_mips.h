/* Makes the mips of a BC1, BC2 or BC3 image. Each is filtered from the one above as it was before
 * encoding, so that errors do not pile up. */
#ifndef BAKER_IMAGES_BLOCK_MIPS_H
#define BAKER_IMAGES_BLOCK_MIPS_H

#include "format/texels/source_format.h"

#include <stddef.h>

typedef struct block_image {
    uint32_t format; /* ACP_FORMAT_BC* */
    uint32_t width, height;
    const uint8_t *blocks;
} block_image;

size_t block_mip_scratch_size(const block_image *image);

/* Writes baked_mips_size bytes to `mips`. Every maker writes the same ones. */
typedef void block_mip_maker(const block_image *image, uint8_t *scratch, uint8_t *mips);

block_mip_maker make_block_mips_portably, make_block_mips_with_avx2, make_block_mips_with_avx512;

block_mip_maker *fastest_block_mip_maker(void);

#endif
