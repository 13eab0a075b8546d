/* The colour half of a block, as four words: two RGB565 endpoints, and a 2-bit selector for each texel. */
#ifndef BAKER_IMAGES_BLOCK_COLOR_H
#define BAKER_IMAGES_BLOCK_COLOR_H

#include "baker/images/lanes.h"

#include <stdbool.h>

typedef struct color {
    lanes channels[COLOR_CHANNELS];
} color;

SPECIALIZED color expand_endpoint(bit_lanes word) {
    lanes red = bit_field(word, 11, 5), green = bit_field(word, 5, 6), blue = bit_field(word, 0, 5);
    return (color){{red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2}};
}

/* By selector. Lanes in `cut_out` have three colours, and transparent black. */
SPECIALIZED void expand_palette(const bit_lanes endpoints[2], lanes cut_out, color palette[4]) {
    palette[0] = expand_endpoint(endpoints[0]);
    palette[1] = expand_endpoint(endpoints[1]);
    for (int c = 0; c < COLOR_CHANNELS; c++) {
        lanes first = palette[0].channels[c], second = palette[1].channels[c], both = first + second;
        palette[2].channels[c] = choose(cut_out, both >> 1, divide(both + first, 3));
        palette[3].channels[c] = ~cut_out & divide(both + second, 3);
    }
}

/* ---- Decoding ---- */

/* Sums each quarter of a block, without making its texels. `quad` has the places of the first quarter's. */
SPECIALIZED void sum_color_quarters(const bit_lanes words[4], bool is_bc1, const int quad[4],
                                    lanes sums[CHANNELS][4]) {
    lanes cut_out = is_bc1 ? (lanes)(words[0] <= words[1]) : all_lanes(0);
    color palette[4];
    expand_palette(words, cut_out, palette);
    for (int quarter = 0; quarter < 4; quarter++) {
        bit_lanes selectors = words[2 + quarter / 2] >> quarter % 2 * 4;
        lanes uses[4] = {0};
        for (int i = 0; i < 4; i++) {
            lanes selector = bit_field(selectors, 2 * quad[i], 2);
            for (int16_t entry = 1; entry < 4; entry++) uses[entry] -= selector == entry;
        }
        uses[0] = 4 - uses[1] - uses[2] - uses[3];
        for (int c = 0; c < COLOR_CHANNELS; c++) {
            sums[c][quarter] = all_lanes(0);
            for (int entry = 0; entry < 4; entry++)
                sums[c][quarter] += uses[entry] * palette[entry].channels[c];
        }
        sums[ALPHA][quarter] = (4 - (uses[3] & cut_out)) * 255;
    }
}

/* ---- Encoding. A texel's step is its place on the line from the first endpoint to the second.
 * Steps and endpoints are each fitted to the other in turn. ---- */

typedef struct color_block {
    color texels[BLOCK_TEXELS]; /* less 128, so that dot products fit 16 bits; 0 where transparent */
    lanes opaque[BLOCK_TEXELS];
    color sum;
    lanes opaque_count;
    lanes cut_out; /* some texel is transparent, so the last step is 2 and not 3 */
} color_block;

SPECIALIZED void prepare_colors(lanes texels[CHANNELS][BLOCK_TEXELS], bool is_bc1, color_block *block) {
    color sum = {0};
    lanes count = {0};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        block->opaque[i] = is_bc1 ? texels[ALPHA][i] > 127 : all_lanes(-1);
        count -= block->opaque[i];
        for (int c = 0; c < COLOR_CHANNELS; c++) {
            block->texels[i].channels[c] = (texels[c][i] - 128) & block->opaque[i];
            sum.channels[c] += block->texels[i].channels[c];
        }
    }
    block->sum = sum;
    block->opaque_count = count;
    block->cut_out = count < BLOCK_TEXELS;
}

SPECIALIZED lanes dot(const color *a, const color *b) {
    return a->channels[RED] * b->channels[RED] + a->channels[GREEN] * b->channels[GREEN] +
           a->channels[BLUE] * b->channels[BLUE];
}

/* A direction, and the dot products with it past which a texel takes the next step. */
typedef struct color_line {
    color axis;
    lanes limits[3];
} color_line;

SPECIALIZED lanes step_of(const color_block *block, int texel, const color_line *line) {
    lanes place = dot(&block->texels[texel], &line->axis);
    return -((place > line->limits[0]) + (place > line->limits[1]) + (place > line->limits[2])) &
           block->opaque[texel];
}

/* The first guess: equal steps along the channel that varies most. */
SPECIALIZED color_line line_of_widest_channel(const color_block *block) {
    color_line line = {0};
    lanes start = {0}, range = all_lanes(-1);
    for (int c = 0; c < COLOR_CHANNELS; c++) {
        lanes low = all_lanes(127), high = all_lanes(-128);
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            lanes value = block->texels[i].channels[c], penalty = ~block->opaque[i] & 128;
            low = lesser(low, value + penalty);
            high = greater(high, value - penalty);
        }
        lanes wider = high - low > range;
        start = choose(wider, low, start);
        range = choose(wider, high - low, range);
        for (int earlier = 0; earlier < c; earlier++) line.axis.channels[earlier] &= ~wider;
        line.axis.channels[c] = wider & 1;
    }
    range = greater(range, all_lanes(0));
    for (int i = 0; i < 3; i++) {
        lanes reach = range * (int16_t)(2 * i + 1);
        line.limits[i] = start + choose(block->cut_out, reach >> 2, divide(reach, 6));
    }
    return line;
}

SPECIALIZED color_line line_between(const bit_lanes endpoints[2], lanes cut_out) {
    color palette[4];
    expand_palette(endpoints, cut_out, palette);
    color_line line;
    for (int c = 0; c < COLOR_CHANNELS; c++) {
        line.axis.channels[c] = (palette[1].channels[c] - palette[0].channels[c] + 2) >> 2;
        for (int entry = 0; entry < 4; entry++) palette[entry].channels[c] -= 128;
    }
    lanes first = dot(&palette[0], &line.axis), last = dot(&palette[1], &line.axis);
    lanes second = dot(&palette[2], &line.axis), third = choose(cut_out, last, dot(&palette[3], &line.axis));
    line.limits[0] = first + ((second - first) >> 1);
    line.limits[1] = second + ((third - second) >> 1);
    line.limits[2] = choose(cut_out, all_lanes(INT16_MAX), third + ((last - third) >> 1));
    return line;
}

typedef struct step_sums {
    lanes steps, squares;
    color products;
} step_sums;

SPECIALIZED step_sums sum_steps(const color_block *block, const color_line *line) {
    step_sums sums = {0};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        lanes step = step_of(block, i, line);
        sums.steps += step;
        sums.squares += step * step;
        for (int c = 0; c < COLOR_CHANNELS; c++)
            sums.products.channels[c] += step * block->texels[i].channels[c];
    }
    return sums;
}

/* A channel in 16ths, less 128, as the nearest of 0 to `top`. */
SPECIALIZED lanes quantize(lanes sixteenths, int16_t top) {
    lanes value = lesser(greater(sixteenths + 128 * 16, all_lanes(0)), all_lanes(255 * 16));
    int16_t result[LANES];
    for (int i = 0; i < LANES; i++)
        result[i] = (int16_t)((uint32_t)(uint16_t)value[i] * (uint16_t)(top * 257) >> 16);
    return (load_lanes(result) + 8) >> 4;
}

/* The least-squares line through one channel against the steps: its mean, and its ends. In 16ths. */
typedef struct channel_fit {
    lanes mean, first, last;
} channel_fit;

typedef struct reciprocals {
    int32_t of_count[LANES], of_spread[LANES];
} reciprocals;

enum { RECIPROCAL_BITS = 18 };

/* Doubles divide in vectors, which integers do not, and give the same quotient. 0 counts as 1. */
SPECIALIZED int32_t reciprocal_of(int32_t divisor) {
    return (int32_t)((double)(1 << RECIPROCAL_BITS) / (divisor + (divisor == 0)));
}

SPECIALIZED channel_fit fit_channel(const color_block *block, const step_sums *sums,
                                    const reciprocals *inverse, int c) {
    int16_t means[LANES], firsts[LANES], lasts[LANES];
    for (int i = 0; i < LANES; i++) {
        int32_t sum = block->sum.channels[c][i], steps = sums->steps[i];
        int32_t covariance = block->opaque_count[i] * sums->products.channels[c][i] - steps * sum;
        int32_t slope = covariance * inverse->of_spread[i] >> (RECIPROCAL_BITS - 4);
        int32_t mean = sum * inverse->of_count[i] >> (RECIPROCAL_BITS - 4);
        int32_t first = mean - (slope * (steps * inverse->of_count[i] >> 8) >> (RECIPROCAL_BITS - 8));
        means[i] = (int16_t)mean;
        firsts[i] = (int16_t)first;
        lasts[i] = (int16_t)(first + slope * (3 + block->cut_out[i]));
    }
    return (channel_fit){load_lanes(means), load_lanes(firsts), load_lanes(lasts)};
}

SPECIALIZED void fit_endpoints(const color_block *block, const color_line *line, bit_lanes endpoints[2]) {
    step_sums sums = sum_steps(block, line);
    lanes spread = block->opaque_count * sums.squares - sums.steps * sums.steps, flat = spread == 0;
    reciprocals inverse;
    for (int i = 0; i < LANES; i++) {
        inverse.of_count[i] = reciprocal_of(block->opaque_count[i]);
        inverse.of_spread[i] = reciprocal_of(spread[i]);
    }

    bit_lanes first = {0}, last = {0};
    for (int c = 0; c < COLOR_CHANNELS; c++) {
        int bits = c == GREEN ? 6 : 5;
        int16_t top = (int16_t)((1 << bits) - 1);
        channel_fit fit = fit_channel(block, &sums, &inverse, c);
        /* When all texels share a step, step 1 between two neighbouring endpoints comes closest to them. */
        lanes thirds = quantize(fit.mean, (int16_t)(3 * top)),
              halves = quantize(fit.mean, (int16_t)(2 * top));
        lanes near = choose(block->cut_out, halves >> 1, divide(thirds + 1, 3));
        lanes far = choose(block->cut_out, halves - near, thirds - near - near);
        first = first << bits | (bit_lanes)choose(flat, near, quantize(fit.first, top));
        last = last << bits | (bit_lanes)choose(flat, far, quantize(fit.last, top));
    }
    /* The order of the endpoints is what tells a cut-out block. */
    bit_lanes swap = (bit_lanes)((lanes)(first < last) ^ block->cut_out) & (first ^ last);
    endpoints[0] = first ^ swap;
    endpoints[1] = last ^ swap;
}

SPECIALIZED void encode_colors(lanes texels[CHANNELS][BLOCK_TEXELS], bool is_bc1, bit_lanes words[4]) {
    enum { FITS = 2 };
    color_block block;
    prepare_colors(texels, is_bc1, &block);
    color_line line = line_of_widest_channel(&block);
    for (int fit = 0; fit < FITS; fit++) {
        fit_endpoints(&block, &line, words);
        line = line_between(words, block.cut_out);
    }
    lanes last_step = 3 + block.cut_out;
    words[2] = words[3] = (bit_lanes){0};
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        lanes step = step_of(&block, i, &line);
        lanes selector = choose(step == last_step, all_lanes(1), step - (step > 0)) | (~block.opaque[i] & 3);
        words[2 + i / 8] |= (bit_lanes)selector << i % 8 * 2;
    }
}

#endif
