/* A set of cell numbers, in the smaller of two forms, which its range and count decide.
 * A dense set is a bitmap of its range. A sparse one is Elias-Fano coded, which takes at most
 * 2 + log2(range / count) bits a member however they are scattered. */
#ifndef FORMAT_VISIBLE_SET_H
#define FORMAT_VISIBLE_SET_H

#include "format/buffer.h"

typedef struct visible_range {
    uint16_t first, last;
    uint32_t count;
} visible_range;

static inline bool visible_range_is_possible(visible_range range) {
    return range.count == 0 ||
           (range.first <= range.last && range.count - 1 <= (uint32_t)(range.last - range.first));
}

/* The size of the coded set, in 32-bit words. */
uint32_t visible_word_count(visible_range range);

/* Start it zeroed. */
typedef struct visible_encoder {
    uint8_t marks[(1 << 16) + 32];
    uint32_t bitmap[(1 << 16) / 32];
} visible_encoder;

/* Appends the set of `count` unaligned 16-bit numbers, which may repeat and come in any order. */
visible_range visible_encode(visible_encoder *encoder, const uint8_t *numbers, uint32_t count, buffer *out);

bool visible_contains(const uint32_t *words, visible_range range, uint16_t number);

/* Writes range.count numbers, even from words that hold too few or too many. */
void visible_list(const uint32_t *words, visible_range range, uint16_t *numbers);

#endif
