/* Bits that remember a passed check. Relaxed order is enough: the checked bytes never change, and two
 * threads that race only do the same check twice. */
#ifndef FORMAT_ONCE_H
#define FORMAT_ONCE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef _Atomic uint64_t *once_bits;

/* Release them with free. */
static inline once_bits once_create(uint64_t count) {
    return calloc((size_t)(count / 64) + 1, sizeof(_Atomic uint64_t));
}

static inline bool once_done(const _Atomic uint64_t *bits, uint64_t index) {
    return atomic_load_explicit(&bits[index / 64], memory_order_relaxed) >> (index % 64) & 1;
}

static inline void once_mark(once_bits bits, uint64_t index) {
    atomic_fetch_or_explicit(&bits[index / 64], UINT64_C(1) << (index % 64), memory_order_relaxed);
}

#endif
