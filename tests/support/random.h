/* Seeded randomness (SplitMix64), the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct random_stream {
    uint64_t state; /* the seed, to begin with */
} random_stream;

static inline uint32_t random_bits(random_stream *random) {
    uint64_t value = random->state += 0x9E3779B97F4A7C15;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return (uint32_t)((value ^ value >> 31) >> 32);
}

static inline uint32_t random_below(random_stream *random, uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits(random) * limit >> 32);
}

static inline float random_between(random_stream *random, float low, float high) {
    return low + (high - low) * ((float)(random_bits(random) >> 8) / (1 << 24));
}

static inline void random_fill(random_stream *random, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)random_bits(random);
}

#endif
