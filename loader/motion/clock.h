/* Steps of time, and the random numbers that go with them. */
#ifndef LOADER_MOTION_CLOCK_H
#define LOADER_MOTION_CLOCK_H

#include <stdint.h>

/* Times closer than this are the same, so that rounding in a sum of small steps moves no event. */
#define SAME_TIME 1e-9

/* The game updates scripts and emitters 30 times a second. */
#define UPDATE_SECONDS (1.0 / 30)

/* A step is at most a second, which bounds its work. */
static inline double limited_step(double seconds) {
    return seconds > 1 ? 1 : seconds > 0 ? seconds : 0;
}

/* SplitMix64, for which any seed is a good one. */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

/* The low 16 bits, as a number in 0..1. */
static inline float random_share(uint64_t bits) {
    return (float)(uint16_t)bits * (1.0f / UINT16_MAX);
}

#endif
