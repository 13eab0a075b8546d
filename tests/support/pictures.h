/* Plain and slow texel code to check the real code against. It shares none of it. */
#ifndef TESTS_SUPPORT_PICTURES_H
#define TESTS_SUPPORT_PICTURES_H

#include "tests/support/random.h"

typedef struct texel {
    uint8_t channels[4]; /* R, G, B, A */
} texel;

/* Release `texels` with free. */
typedef struct picture {
    uint32_t width, height;
    texel *texels;
} picture;

picture picture_create(uint32_t width, uint32_t height);

/* A place past an edge gives the texel at the edge. */
texel *picture_at(picture image, uint32_t x, uint32_t y);

/* Replaces a picture with its next mip. */
void picture_halve(picture *image);

/* `format` is an ACP_FORMAT_BC*. */
picture picture_from_blocks(uint32_t format, uint32_t width, uint32_t height, const uint8_t *blocks);

/* Every SOURCE_* but JPEG, with the blocks last. */
enum { DIRECT_FORMAT_COUNT = 10, RAW_FORMAT_COUNT = 13 };
extern const uint32_t raw_formats[RAW_FORMAT_COUNT];

size_t source_image_size(uint32_t format, uint32_t width, uint32_t height);

/* Source bytes that compress well with their rows subtracted, well as they are, or not at all. Exactly
 * source_image_size of them, so that a sanitizer sees any overrun. Release them with free. */
typedef enum grain { GRAIN_STREAKS, GRAIN_SPECKS, GRAIN_NOISE, GRAIN_COUNT } grain;
uint8_t *source_image_create(uint32_t format, uint32_t width, uint32_t height, grain kind,
                             random_stream *random);

#endif
