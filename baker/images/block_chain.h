/* Defines the block_mip_maker named by MAKE_BLOCK_MIPS, for vectors of LANES lanes. */
#include "baker/images/block_alpha.h"
#include "baker/images/block_color.h"
#include "baker/images/block_mips.h"

/* A mip before it is encoded, with a byte for each texel in each channel. Every mip takes the place of
 * the one above. Rows are padded to whole vectors of any width, and there are rows for whole blocks. */
typedef struct plain_mip {
    uint8_t *channels[CHANNELS];
    size_t pitch;
    level_shape shape;
} plain_mip;

static size_t mip_pitch(const block_image *image) {
    return (size_t)(image->width / 256 + 1) * 128;
}

static size_t channel_size(const block_image *image) {
    return mip_pitch(image) * (image->height / 2 + 2);
}

SPECIALIZED size_t words_in_block(uint32_t format) {
    return format == ACP_FORMAT_BC1 ? 4 : 8;
}

/* ---- Filtering ---- */

/* Sums the quarters of LANES blocks. */
SPECIALIZED void sum_quarters(uint32_t format, const uint8_t *blocks, const int quad[4],
                              lanes sums[CHANNELS][4]) {
    bit_lanes words[MOST_WORDS];
    load_words(blocks, words_in_block(format), words);
    sum_color_quarters(words + words_in_block(format) - 4, format == ACP_FORMAT_BC1, quad, sums);
    if (format == ACP_FORMAT_BC1) return;
    lanes alpha[BLOCK_TEXELS];
    (format == ACP_FORMAT_BC2 ? decode_bc2_alpha : decode_bc3_alpha)(words, alpha);
    for (int quarter = 0; quarter < 4; quarter++) {
        const lanes *corner = &alpha[quarter / 2 * 8 + quarter % 2 * 2];
        sums[ALPHA][quarter] = corner[quad[0]] + corner[quad[1]] + corner[quad[2]] + corner[quad[3]];
    }
}

SPECIALIZED void store_quarters(lanes sums[CHANNELS][4], const plain_mip *mip, size_t column, size_t row) {
    for (int c = 0; c < CHANNELS; c++)
        for (size_t y = 0; y < 2; y++) {
            bit_lanes left = (bit_lanes)(sums[c][2 * y] + 2) >> 2,
                      right = (bit_lanes)(sums[c][2 * y + 1] + 2) >> 2;
            bit_lanes pairs = left | right << 8;
            memcpy(mip->channels[c] + (2 * row + y) * mip->pitch + 2 * column, &pairs, sizeof pairs);
        }
}

SPECIALIZED void halve_blocks(uint32_t format, const block_image *image, const plain_mip *mip) {
    level_shape shape = level_shape_of(format, image->width, image->height, 0);
    /* A lone column or row is averaged with itself, and not with the padding of its block. */
    int right = shape.width > 1 ? 1 : 0, below = shape.height > 1 ? 4 : 0;
    const int quad[4] = {0, right, below, right + below};
    size_t block_size = 2 * words_in_block(format);
    uint8_t last_blocks[LANES * 16] = {0};
    for (size_t row = 0; row < shape.rows; row++)
        for (size_t column = 0; column < shape.columns; column += LANES) {
            const uint8_t *blocks = image->blocks + row * shape.row_size + column * block_size;
            if (shape.columns - column < LANES)
                blocks = memcpy(last_blocks, blocks, (shape.columns - column) * block_size);
            lanes sums[CHANNELS][4];
            sum_quarters(format, blocks, quad, sums);
            store_quarters(sums, mip, column, row);
        }
}

/* Repeats the last column to the end of its block, which also gives a lone column its partner. */
static void pad_columns(const plain_mip *mip) {
    size_t width = mip->shape.width;
    if (width % 4 == 0) return;
    for (int c = 0; c < CHANNELS; c++)
        for (size_t y = 0; y < mip->shape.height; y++) {
            uint8_t *row = mip->channels[c] + y * mip->pitch;
            for (size_t x = width; x % 4; x++) row[x] = row[width - 1];
        }
}

SPECIALIZED bit_lanes mean_of_quads(bit_lanes upper, bit_lanes lower) {
    return ((upper & 255) + (upper >> 8) + (lower & 255) + (lower >> 8) + 2) >> 2;
}

static void halve_plain(plain_mip *mip, level_shape half) {
    size_t below = mip->shape.height > 1 ? mip->pitch : 0, pitch = mip->pitch;
    for (int c = 0; c < CHANNELS; c++)
        for (size_t y = 0; y < half.height; y++)
            for (size_t x = 0; x < half.width; x += 2 * (size_t)LANES) {
                const uint8_t *source = mip->channels[c] + 2 * (y * pitch + x);
                bit_lanes upper[2], lower[2];
                load_words(source, 2, upper);
                load_words(source + below, 2, lower);
                bit_lanes pairs = mean_of_quads(upper[0], lower[0]) | mean_of_quads(upper[1], lower[1]) << 8;
                memcpy(mip->channels[c] + y * pitch + x, &pairs, sizeof pairs);
            }
    mip->shape = half;
}

/* ---- Encoding ---- */

SPECIALIZED void load_texels(const plain_mip *mip, size_t column, size_t row,
                             lanes texels[CHANNELS][BLOCK_TEXELS]) {
    for (size_t y = 0; y < 4; y++) {
        size_t source_row = 4 * row + y < mip->shape.height ? 4 * row + y : mip->shape.height - 1;
        for (int c = 0; c < CHANNELS; c++) {
            bit_lanes pairs[2];
            load_words(mip->channels[c] + source_row * mip->pitch + 4 * column, 2, pairs);
            for (int x = 0; x < 4; x++) texels[c][4 * y + (size_t)x] = bit_field(pairs[x / 2], x % 2 * 8, 8);
        }
    }
}

SPECIALIZED void encode_mip(uint32_t format, const plain_mip *mip, uint8_t *out) {
    size_t word_count = words_in_block(format);
    for (size_t row = 0; row < mip->shape.rows; row++)
        for (size_t column = 0; column < mip->shape.columns; column += LANES) {
            lanes texels[CHANNELS][BLOCK_TEXELS];
            load_texels(mip, column, row, texels);
            bit_lanes words[MOST_WORDS];
            if (format == ACP_FORMAT_BC2) encode_bc2_alpha(texels[ALPHA], words);
            if (format == ACP_FORMAT_BC3) encode_bc3_alpha(texels[ALPHA], words);
            encode_colors(texels, format == ACP_FORMAT_BC1, words + word_count - 4);

            uint8_t blocks[LANES * 16];
            store_words(words, word_count, blocks);
            size_t count = mip->shape.columns - column < LANES ? mip->shape.columns - column : LANES;
            memcpy(out + row * mip->shape.row_size + column * 2 * word_count, blocks, count * 2 * word_count);
        }
}

SPECIALIZED void make_chain(uint32_t format, const block_image *image, plain_mip *mip, uint8_t *out) {
    halve_blocks(format, image, mip);
    for (uint32_t level = 1; level < level_count(image->width, image->height); level++) {
        if (level > 1) halve_plain(mip, level_shape_of(format, image->width, image->height, level));
        pad_columns(mip);
        encode_mip(format, mip, out);
        out += (size_t)mip->shape.rows * mip->shape.row_size;
    }
}

void MAKE_BLOCK_MIPS(const block_image *image, uint8_t *scratch, uint8_t *mips) {
    plain_mip mip = {.pitch = mip_pitch(image),
                     .shape = level_shape_of(image->format, image->width, image->height, 1)};
    for (size_t c = 0; c < CHANNELS; c++) mip.channels[c] = scratch + c * channel_size(image);
    switch (image->format) {
    case ACP_FORMAT_BC1: make_chain(ACP_FORMAT_BC1, image, &mip, mips); break;
    case ACP_FORMAT_BC2: make_chain(ACP_FORMAT_BC2, image, &mip, mips); break;
    default: make_chain(ACP_FORMAT_BC3, image, &mip, mips);
    }
}
