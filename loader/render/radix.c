#include "loader/render/radix.h"

/* Below this, clearing and summing the counts of a pass costs more than it saves. */
enum { FEW_WORDS = 48 };

static void sort_by_insertion(uint64_t *words, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        uint32_t place = i;
        for (; place > 0 && words[place - 1] > word; place--) words[place] = words[place - 1];
        words[place] = word;
    }
}

/* One pass, which keeps the order of equal bytes. */
static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, int shift) {
    uint32_t places[256] = {0};
    for (uint32_t i = 0; i < count; i++) places[from[i] >> shift & 0xFF]++;
    for (uint32_t byte = 0, sum = 0; byte < 256; byte++) {
        uint32_t size = places[byte];
        places[byte] = sum;
        sum += size;
    }
    for (uint32_t i = 0; i < count; i++) to[places[from[i] >> shift & 0xFF]++] = from[i];
}

uint64_t *sort_words(uint64_t *words, uint64_t *scratch, uint32_t count, int key_shift) {
    if (count < FEW_WORDS) {
        sort_by_insertion(words, count);
        return words;
    }
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++) varying |= words[i] ^ words[0];
    for (int shift = key_shift; shift < 64 && varying >> shift; shift += 8) {
        shift += __builtin_ctzll(varying >> shift);
        sort_by_byte(words, scratch, count, shift);
        uint64_t *sorted = scratch;
        scratch = words;
        words = sorted;
    }
    return words;
}
