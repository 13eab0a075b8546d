/* Stored bands to delivered texels. It trusts none of the stored bytes, and allocates only when opened. */
#ifndef FORMAT_TEXELS_DECODER_H
#define FORMAT_TEXELS_DECODER_H

#include "format/texels/kernels.h"

#include <zstd.h>

/* Too large for a stack. */
typedef struct texel_decoder {
    const texel_kernels *kernels;
    ZSTD_DCtx *zstd;
    band_plan plan;
    color_table palette;
    const uint8_t *next, *end;         /* the stored bytes that are left */
    uint32_t row, band_end;            /* the next row to deliver, and the first of the next band */
    const uint8_t *planes[MAX_PLANES]; /* at `row` */
    _Alignas(16) uint8_t scratch[BAND_SIZE];
} texel_decoder;

/* False when out of memory. */
bool texel_decoder_open(texel_decoder *decoder, const texel_kernels *kernels);
void texel_decoder_close(texel_decoder *decoder);

/* Starts on an image. `stored` is its level 0 alone. That and the palette must last until the last row. */
void texel_decode_begin(texel_decoder *decoder, const band_plan *plan, const uint8_t *stored, size_t size,
                        color_table palette);

/* Writes the next `count` rows, `pitch` bytes apart, and never reads `out`. False if the bytes are damaged.
 */
bool texel_decode_rows(texel_decoder *decoder, uint32_t count, uint8_t *out, size_t pitch);

#endif
