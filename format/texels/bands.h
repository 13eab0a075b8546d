/* Level 0 is stored as bands of rows, and a band as planes that are compressed one by one.
 * docs/texel-coding.md gives the bytes. */
#ifndef FORMAT_TEXELS_BANDS_H
#define FORMAT_TEXELS_BANDS_H

#include "format/texels/source_format.h"

enum {
    BAND_SIZE = 256 * 1024, /* the most source bytes in a band, so that it stays in the cache */
    MAX_PLANES = 6,
};

/* A plane starts with a uint32_t: the number of bytes that follow, shifted left, and its mode. */
typedef enum plane_mode { PLANE_VERBATIM, PLANE_COMPRESSED, PLANE_DIFFERENCES } plane_mode;
enum { PLANE_MODE_BITS = 2 };

typedef struct band_plan {
    uint32_t format; /* SOURCE_* */
    level_shape shape;
    uint32_t band_rows; /* the last band may have fewer */
    uint32_t plane_count;
    uint8_t plane_widths[MAX_PLANES]; /* bytes for each unit */
} band_plan;

/* The format must be known, and the sides from 1 to MAX_IMAGE_SIDE. */
band_plan plan_bands(uint32_t format, uint32_t width, uint32_t height);

static inline uint32_t rows_in_band(const band_plan *plan, uint32_t first_row) {
    uint32_t rest = plan->shape.rows - first_row;
    return rest < plan->band_rows ? rest : plan->band_rows;
}

#endif
