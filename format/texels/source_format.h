/* The pixel formats of RenderSurface records, and the bands that each is coded in. */
#ifndef FORMAT_TEXELS_SOURCE_FORMAT_H
#define FORMAT_TEXELS_SOURCE_FORMAT_H

#include "acpack/records.h"

#include <stdbool.h>

enum {
    SOURCE_R8G8B8 = 0x14,
    SOURCE_A8R8G8B8 = 0x15,
    SOURCE_X8R8G8B8 = 0x16,
    SOURCE_R5G6B5 = 0x17,
    SOURCE_A4R4G4B4 = 0x1A,
    SOURCE_A8 = 0x1C,
    SOURCE_P8 = 0x29,
    SOURCE_INDEX16 = 0x65,
    SOURCE_LANDSCAPE_RGB = 0xF3,
    SOURCE_LANDSCAPE_ALPHA = 0xF4,
    SOURCE_JPEG = 0x1F4,
    SOURCE_DXT1 = 0x31545844,
    SOURCE_DXT3 = 0x33545844,
    SOURCE_DXT5 = 0x35545844,
};

/* Only mods have these. They are widened to one of the above, so no pack names them. */
enum {
    SOURCE_X1R5G5B5 = 0x18,
    SOURCE_A1R5G5B5 = 0x19,
    SOURCE_X4R4G4B4 = 0x1E,
    SOURCE_A8B8G8R8 = 0x20,
    SOURCE_X8B8G8R8 = 0x21,
};

enum { MAX_IMAGE_SIDE = 4096 };

bool source_format_is_known(uint32_t format);
bool source_format_is_paletted(uint32_t format);

/* An ACP_FORMAT_*. */
uint32_t source_format_delivered(uint32_t format);

/* The bytes of one texel, or of one block of a DXT format. 0 for an unknown format.
 * A JPEG's texels are those that it decodes to: R, G, B. */
uint32_t source_format_unit_size(uint32_t format);

static inline bool is_image_size(uint32_t width, uint32_t height) {
    return width >= 1 && width <= MAX_IMAGE_SIDE && height >= 1 && height <= MAX_IMAGE_SIDE;
}

/* Of a whole mip chain. */
uint32_t level_count(uint32_t width, uint32_t height);

/* One level, as it is delivered. A unit is a texel, or a block in a BC format. */
typedef struct level_shape {
    uint32_t width, height;
    uint32_t columns, rows; /* of units */
    uint32_t row_size;      /* in bytes */
} level_shape;

/* `delivered` is an ACP_FORMAT_*, and the sides are those of level 0. */
level_shape level_shape_of(uint32_t delivered, uint32_t width, uint32_t height, uint32_t level);

/* The bytes of the levels after the first that a pack stores: 0 unless the format is BC. */
uint32_t baked_mips_size(uint32_t delivered, uint32_t width, uint32_t height);

/* ---- Level 0 is stored as bands of rows, and a band as planes that are compressed one by one.
 * docs/texel-coding.md gives the bytes. ---- */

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
