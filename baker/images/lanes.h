/* The block code works on LANES blocks at once, one in each lane of a vector. Lanes never mix, so the
 * width changes no result. A comparison gives a mask: -1 in the lanes where it holds, else 0. */
#ifndef BAKER_IMAGES_LANES_H
#define BAKER_IMAGES_LANES_H

#include "format/avx2.h"

#include <stdint.h>
#include <string.h>

typedef int16_t lanes __attribute__((vector_size(2 * LANES)));
typedef uint16_t bit_lanes __attribute__((vector_size(2 * LANES)));

enum { RED, GREEN, BLUE, ALPHA, CHANNELS, COLOR_CHANNELS = ALPHA, BLOCK_TEXELS = 16 };
enum { MOST_WORDS = 8 }; /* in a block */

SPECIALIZED lanes all_lanes(int16_t value) {
    return (lanes){0} + value;
}

SPECIALIZED lanes load_lanes(const int16_t values[LANES]) {
    lanes result;
    memcpy(&result, values, sizeof result);
    return result;
}

SPECIALIZED lanes choose(lanes mask, lanes if_set, lanes if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

SPECIALIZED lanes lesser(lanes a, lanes b) {
    int16_t result[LANES];
    for (int i = 0; i < LANES; i++) result[i] = (int16_t)(a[i] < b[i] ? a[i] : b[i]);
    return load_lanes(result);
}

SPECIALIZED lanes greater(lanes a, lanes b) {
    int16_t result[LANES];
    for (int i = 0; i < LANES; i++) result[i] = (int16_t)(a[i] > b[i] ? a[i] : b[i]);
    return load_lanes(result);
}

/* For values that are not negative, which makes it a single multiplication. */
SPECIALIZED lanes divide(lanes value, uint16_t divisor) {
    return (lanes)((bit_lanes)value / divisor);
}

SPECIALIZED lanes bit_field(bit_lanes word, int first, int count) {
    return (lanes)(word >> first & (uint16_t)((1 << count) - 1));
}

/* Gives each lane `count` consecutive 16-bit words. */
SPECIALIZED void load_words(const uint8_t *restrict bytes, size_t count, bit_lanes *restrict words) {
    uint16_t dealt[MOST_WORDS][LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t i = 0; i < count; i++) memcpy(&dealt[i][lane], bytes + 2 * (lane * count + i), 2);
    memcpy(words, dealt, count * sizeof *words);
}

SPECIALIZED void store_words(const bit_lanes *restrict words, size_t count, uint8_t *restrict bytes) {
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t i = 0; i < count; i++) {
            uint16_t word = words[i][lane];
            memcpy(bytes + 2 * (lane * count + i), &word, sizeof word);
        }
}

#endif
