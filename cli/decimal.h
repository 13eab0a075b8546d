#ifndef CLI_DECIMAL_H
#define CLI_DECIMAL_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* A size without its sign: digits / 10^places. */
typedef struct decimal {
    uint64_t digits;
    int places;
    double size;
} decimal;

/* The fewest places, at least one, that read back as `value`. False if it is too large or too small for that.
 * The digits and the power of ten are exact as doubles, so their quotient is just what a reader will parse.
 */
static inline bool find_short_decimal(float value, decimal *found) {
    enum { MOST_PLACES = 12 };
    float size = fabsf(value);
    double scale = 10;
    for (int places = 1; places <= MOST_PLACES && size < 1e9f; places++) {
        int64_t digits = llrint(size * scale);
        /* Saves most of the divisions, which are slow. */
        if (fabs(size * scale - (double)digits) <= size * scale * FLT_EPSILON) {
            *found = (decimal){(uint64_t)digits, places, (double)digits / scale};
            if ((float)found->size == size) return true;
        }
        scale *= 10;
    }
    return false;
}

#endif
