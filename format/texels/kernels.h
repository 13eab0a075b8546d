/* The inner loops of texel coding. Every set of them writes the same bytes. */
#ifndef FORMAT_TEXELS_KERNELS_H
#define FORMAT_TEXELS_KERNELS_H

#include "format/texels/source_format.h"

#include <stddef.h>

/* A palette as it is delivered. `colors[count]` exists too, and serves every index past the rest. */
typedef struct color_table {
    const uint32_t *colors; /* R, G, B, A in memory */
    uint32_t count;
} color_table;

typedef struct texel_kernels {
    /* Deals `count` source units out to their planes, which lie one after another. */
    void (*split)(uint32_t format, const uint8_t *units, size_t count, uint8_t *planes);
    /* Makes `count` delivered units. It never reads `out`. */
    void (*merge)(uint32_t format, const uint8_t *const planes[MAX_PLANES], size_t count, color_table palette,
                  uint8_t *out);
    void (*subtract_rows)(const uint8_t *plane, size_t size, size_t row_size, uint8_t *differences);
    void (*add_rows)(uint8_t *differences, size_t size, size_t row_size);
    /* Makes `count` RGBA texels, each the mean of 2 x 2. */
    void (*halve)(const uint32_t *upper, const uint32_t *lower, size_t count, uint32_t *out);
} texel_kernels;

extern const texel_kernels portable_kernels, avx2_kernels;

const texel_kernels *fastest_kernels(void);

#endif
