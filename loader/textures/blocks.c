#include "loader/textures/blocks.h"

#include "acpack/records.h"

#include <stdbool.h>
#include <string.h>

enum { BLOCK_TEXELS = 16, HALF_BLOCK_BYTES = 8 };

typedef struct texel {
    uint8_t red, green, blue, alpha;
} texel;

static uint64_t read_half_block(const uint8_t *bytes) {
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

/* The value `step` of `steps` along the way from `first` to `second`. */
static uint8_t between(unsigned first, unsigned second, unsigned step, unsigned steps) {
    return (uint8_t)((first * (steps - step) + second * step) / steps);
}

static texel color_between(texel first, texel second, unsigned step, unsigned steps) {
    return (texel){between(first.red, second.red, step, steps),
                   between(first.green, second.green, step, steps),
                   between(first.blue, second.blue, step, steps), UINT8_MAX};
}

static texel expand_565(uint16_t word) {
    unsigned red = word >> 11, green = word >> 5 & 63, blue = word & 31;
    return (texel){(uint8_t)(red << 3 | red >> 2), (uint8_t)(green << 2 | green >> 4),
                   (uint8_t)(blue << 3 | blue >> 2), UINT8_MAX};
}

static void decode_colors(uint64_t bits, bool is_bc1, texel block[BLOCK_TEXELS]) {
    uint16_t first = (uint16_t)bits, second = (uint16_t)(bits >> 16);
    texel palette[4] = {expand_565(first), expand_565(second)};
    bool has_cut_out = is_bc1 && first <= second;
    palette[2] = color_between(palette[0], palette[1], 1, has_cut_out ? 2 : 3);
    if (!has_cut_out) palette[3] = color_between(palette[0], palette[1], 2, 3);
    for (int i = 0; i < BLOCK_TEXELS; i++) block[i] = palette[bits >> (32 + 2 * i) & 3];
}

static void decode_bc2_alpha(uint64_t bits, texel block[BLOCK_TEXELS]) {
    for (int i = 0; i < BLOCK_TEXELS; i++) block[i].alpha = (uint8_t)((bits >> 4 * i & 15) * 17);
}

static void decode_bc3_alpha(uint64_t bits, texel block[BLOCK_TEXELS]) {
    uint8_t palette[8] = {(uint8_t)bits, (uint8_t)(bits >> 8), [6] = 0, [7] = UINT8_MAX};
    unsigned steps = palette[0] > palette[1] ? 7 : 5;
    for (unsigned step = 1; step < steps; step++)
        palette[step + 1] = between(palette[0], palette[1], step, steps);
    for (int i = 0; i < BLOCK_TEXELS; i++) block[i].alpha = palette[bits >> (16 + 3 * i) & 7];
}

/* Returns the next block. */
static const uint8_t *decode_block(const uint8_t *bytes, uint32_t format, texel block[BLOCK_TEXELS]) {
    const uint8_t *colors = format == ACP_FORMAT_BC1 ? bytes : bytes + HALF_BLOCK_BYTES;
    decode_colors(read_half_block(colors), format == ACP_FORMAT_BC1, block);
    if (format == ACP_FORMAT_BC2) decode_bc2_alpha(read_half_block(bytes), block);
    if (format == ACP_FORMAT_BC3) decode_bc3_alpha(read_half_block(bytes), block);
    return colors + HALF_BLOCK_BYTES;
}

static void store_block(const texel block[BLOCK_TEXELS], uint32_t columns, uint32_t rows, uint8_t *out,
                        size_t pitch) {
    for (size_t y = 0; y < BLOCK_SIDE && y < rows; y++) {
        /* A whole row has its own copy, because one of a constant size is a single instruction. */
        if (columns >= BLOCK_SIDE)
            memcpy(out + y * pitch, block + y * BLOCK_SIDE, BLOCK_SIDE * sizeof *block);
        else
            memcpy(out + y * pitch, block + y * BLOCK_SIDE, columns * sizeof *block);
    }
}

const uint8_t *decode_blocks(uint32_t format, const uint8_t *blocks, uint32_t width, uint32_t height,
                             uint8_t *out, size_t pitch) {
    for (uint32_t top = 0; top < height; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < width; left += BLOCK_SIDE) {
            texel block[BLOCK_TEXELS];
            blocks = decode_block(blocks, format, block);
            store_block(block, width - left, height - top, out + top * pitch + left * sizeof *block, pitch);
        }
    }
    return blocks;
}
