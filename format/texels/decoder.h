/* Stored bands to delivered texels. It trusts none of the stored bytes, and allocates only when made. */
#ifndef FORMAT_TEXELS_DECODER_H
#define FORMAT_TEXELS_DECODER_H

#include "format/texels/kernels.h"

typedef struct texel_decoder texel_decoder;

texel_decoder *texel_decoder_create(const texel_kernels *kernels);
void texel_decoder_destroy(texel_decoder *decoder);

/* Starts on an image. `stored` is its level 0 alone. That and the palette must last until the last row. */
void texel_decode_begin(texel_decoder *decoder, const band_plan *plan, const uint8_t *stored, size_t size,
                        color_table palette);

/* Writes the next `count` rows, `pitch` bytes apart, and never reads `out`. False if the bytes are damaged.
 */
bool texel_decode_rows(texel_decoder *decoder, uint32_t count, uint8_t *out, size_t pitch);

#endif
