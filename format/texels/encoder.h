/* Source texels to stored bands. */
#ifndef FORMAT_TEXELS_ENCODER_H
#define FORMAT_TEXELS_ENCODER_H

#include "format/buffer.h"
#include "format/texels/kernels.h"

typedef struct texel_encoder texel_encoder;

texel_encoder *texel_encoder_create(const texel_kernels *kernels);
void texel_encoder_destroy(texel_encoder *encoder);

/* Appends level 0, whose rows lie in `units` with no gaps. Running out of memory sets out->failed. */
void texel_encode(texel_encoder *encoder, const band_plan *plan, const uint8_t *units, buffer *out);

#endif
