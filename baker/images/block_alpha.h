/* The alpha half of a BC2 or BC3 block, as four words. */
#ifndef BAKER_IMAGES_BLOCK_ALPHA_H
#define BAKER_IMAGES_BLOCK_ALPHA_H

#include "baker/images/lanes.h"

/* ---- BC2: four bits for each texel ---- */

static inline void decode_bc2_alpha(const bit_lanes words[4], lanes alpha[BLOCK_TEXELS]) {
    for (int i = 0; i < BLOCK_TEXELS; i++) alpha[i] = bit_field(words[i / 4], i % 4 * 4, 4) * 17;
}

static inline void encode_bc2_alpha(const lanes alpha[BLOCK_TEXELS], bit_lanes words[4]) {
    memset(words, 0, 4 * sizeof *words);
    for (int i = 0; i < BLOCK_TEXELS; i++) words[i / 4] |= (bit_lanes)divide(alpha[i] + 8, 17) << i % 4 * 4;
}

/* ---- BC3: two endpoint bytes, then a 3-bit selector for each texel, which may straddle two words ---- */

static inline void decode_bc3_alpha(const bit_lanes words[4], lanes alpha[BLOCK_TEXELS]) {
    lanes first = bit_field(words[0], 0, 8), last = bit_field(words[0], 8, 8);
    /* Endpoints that do not descend have five steps between them, and selectors for 0 and 255. */
    lanes seven_steps = first > last, step_count = 5 + (seven_steps & 2);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        int word = 1 + 3 * i / 16, bit = 3 * i % 16;
        bit_lanes bits = words[word] >> bit;
        if (bit > 13) bits |= words[word + 1] << (16 - bit);
        lanes selector = bit_field(bits, 0, 3);
        lanes step = choose(selector == 1, step_count, selector + (selector > 0));
        lanes mix = first * (step_count - step) + last * step;
        lanes of_five = choose(selector > 5, (selector == 7) & 255, divide(mix, 5));
        alpha[i] = choose(seven_steps, divide(mix, 7), of_five);
    }
}

static inline void encode_bc3_alpha(const lanes alpha[BLOCK_TEXELS], bit_lanes words[4]) {
    lanes high = alpha[0], low = alpha[0];
    for (int i = 1; i < BLOCK_TEXELS; i++) {
        high = greater(high, alpha[i]);
        low = lesser(low, alpha[i]);
    }
    memset(words, 0, 4 * sizeof *words);
    words[0] = (bit_lanes)high | (bit_lanes)low << 8;
    lanes range = high - low;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        /* Decoders round down, which moves each step by about half of one. */
        lanes depth = (high - alpha[i]) * 14 - 6, step = {0};
        for (int16_t limit = 1; limit < 14; limit += 2) step -= depth > range * limit;
        bit_lanes selector = (bit_lanes)choose(step == 7, all_lanes(1), step - (step > 0));
        int word = 1 + 3 * i / 16, bit = 3 * i % 16;
        words[word] |= selector << bit;
        if (bit > 13) words[word + 1] |= selector >> (16 - bit);
    }
}

#endif
