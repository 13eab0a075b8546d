#include "format/visible_set.h"

#include <string.h>

/* Member i, less the first, is split in two. Its high part sets bit high + i of the first `mark_bits`;
 * its `low_bits` follow those, packed. The bitmap has no low part and adds no i. */
typedef struct coding {
    bool sparse;
    uint32_t mark_bits, low_bits;
} coding;

static coding coding_of(visible_range range) {
    if (range.count == 0) return (coding){0};
    uint32_t span = range.last - range.first + 1u;
    coding bitmap = {false, span, 0};
    if (span <= 2 * range.count) return bitmap;
    uint32_t low_bits = 31 - (uint32_t)__builtin_clz(span / range.count);
    uint32_t mark_bits = range.count + ((span - 1) >> low_bits);
    return mark_bits + range.count * low_bits < span ? (coding){true, mark_bits, low_bits} : bitmap;
}

static uint32_t words_for(uint32_t bits) {
    return (bits + 31) / 32;
}

uint32_t visible_word_count(visible_range range) {
    coding code = coding_of(range);
    return words_for(code.mark_bits + range.count * code.low_bits);
}

/* Fields are narrower than a word, so they touch at most two. */
static uint32_t get_bits(const uint32_t *words, uint32_t position, uint32_t width) {
    if (width == 0) return 0;
    uint64_t pair = words[position / 32] | (uint64_t)words[(position + width - 1) / 32] << 32;
    return (uint32_t)(pair >> position % 32) & ((1u << width) - 1);
}

static uint32_t low_part(const uint32_t *words, coding code, uint32_t member) {
    return get_bits(words, code.mark_bits + member * code.low_bits, code.low_bits);
}

/* ---- Writing ---- */

static uint16_t number_at(const uint8_t *numbers, size_t index) {
    uint16_t number;
    memcpy(&number, numbers + index * sizeof number, sizeof number);
    return number;
}

/* Turns 32 bytes of 0 or 1 into bits, adds their number to `count`, and clears them. */
static uint32_t take_marks(uint8_t *marks, uint32_t *count) {
    uint32_t word = 0;
    uint64_t sums = 0;
    for (size_t i = 0; i < 4; i++) {
        uint64_t eight;
        memcpy(&eight, marks + 8 * i, sizeof eight);
        word |= (uint32_t)(eight * 0x0102040810204080 >> 56) << 8 * i;
        sums += eight;
    }
    *count += (uint32_t)(sums * 0x0101010101010101 >> 56);
    memset(marks, 0, 32);
    return word;
}

/* Sorts by marking bytes: unlike setting bits, no store waits for the one before. */
static visible_range fill_bitmap(visible_encoder *encoder, const uint8_t *numbers, uint32_t count) {
    /* Signed, because that is the 16-bit minimum and maximum that every x86-64 has vector code for. */
    int16_t least = INT16_MAX, most = INT16_MIN;
    for (size_t i = 0; i < count; i++) {
        int16_t centred = (int16_t)(number_at(numbers, i) ^ 0x8000);
        least = (int16_t)(centred < least ? centred : least);
        most = (int16_t)(centred > most ? centred : most);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) encoder->marks[number_at(numbers, i)] = 1;

    visible_range range = {(uint16_t)(least ^ 0x8000), (uint16_t)(most ^ 0x8000), 0};
    for (size_t word = 0; range.first + 32 * word <= range.last; word++)
        encoder->bitmap[word] = take_marks(encoder->marks + range.first + 32 * word, &range.count);
    return range;
}

/* Bits are gathered in registers, since each addition to a word in memory would wait for the one before. */
static void write_sparse(const uint32_t *bitmap, uint32_t count, coding code, uint32_t *words) {
    uint32_t mark_word = 0, marks = 0;
    uint32_t *low_word = words + code.mark_bits / 32, low_count = code.mark_bits % 32;
    uint64_t lows = 0;
    for (uint32_t word = 0, member = 0; member < count; word++)
        for (uint32_t bits = bitmap[word]; bits; bits &= bits - 1, member++) {
            uint32_t value = 32 * word + (uint32_t)__builtin_ctz(bits), high = value >> code.low_bits;
            if ((high + member) / 32 != mark_word) {
                words[mark_word] |= marks;
                mark_word = (high + member) / 32;
                marks = 0;
            }
            marks |= 1u << (high + member) % 32;
            lows |= (uint64_t)(value - (high << code.low_bits)) << low_count;
            low_count += code.low_bits;
            if (low_count >= 32) {
                *low_word++ |= (uint32_t)lows;
                lows >>= 32;
                low_count -= 32;
            }
        }
    words[mark_word] |= marks;
    if (low_count) *low_word |= (uint32_t)lows;
}

visible_range visible_encode(visible_encoder *encoder, const uint8_t *numbers, uint32_t count, buffer *out) {
    if (count == 0) return (visible_range){0};
    visible_range range = fill_bitmap(encoder, numbers, count);
    coding code = coding_of(range);
    size_t size = visible_word_count(range) * sizeof(uint32_t);
    uint32_t *words = buffer_extend(out, size);
    if (words && code.sparse) write_sparse(encoder->bitmap, range.count, code, memset(words, 0, size));
    if (words && !code.sparse) memcpy(words, encoder->bitmap, size);
    return range;
}

/* ---- Reading ---- */

/* The position just after the n-th clear bit, or at least `end` if there are fewer. */
static uint32_t skip_clear_bits(const uint32_t *words, uint32_t end, uint32_t n) {
    uint32_t position = 0;
    for (; n && position < end; position += 32) {
        uint32_t clear = ~words[position / 32], count = (uint32_t)__builtin_popcount(clear);
        if (count >= n) {
            while (--n) clear &= clear - 1;
            return position + (uint32_t)__builtin_ctz(clear) + 1;
        }
        n -= count;
    }
    return position;
}

bool visible_contains(const uint32_t *words, visible_range range, uint16_t number) {
    if (range.count == 0 || number < range.first || number > range.last) return false;
    coding code = coding_of(range);
    uint32_t value = number - range.first;
    if (!code.sparse) return get_bits(words, value, 1);

    uint32_t high = value >> code.low_bits, low = value - (high << code.low_bits);
    uint32_t position = skip_clear_bits(words, code.mark_bits, high);
    for (; position < code.mark_bits && position - high < range.count && get_bits(words, position, 1);
         position++)
        if (low_part(words, code, position - high) == low) return true;
    return false;
}

void visible_list(const uint32_t *words, visible_range range, uint16_t *numbers) {
    coding code = coding_of(range);
    uint32_t member = 0;
    for (uint32_t word = 0; word < words_for(code.mark_bits); word++)
        for (uint32_t bits = words[word]; bits && member < range.count; bits &= bits - 1, member++) {
            uint32_t value = 32 * word + (uint32_t)__builtin_ctz(bits);
            if (code.sparse) value = (value - member) << code.low_bits | low_part(words, code, member);
            numbers[member] = (uint16_t)(range.first + value);
        }
    for (; member < range.count; member++) numbers[member] = range.last;
}
