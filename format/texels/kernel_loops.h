/* Defines the texel_kernels named by KERNELS, as plain loops for the compiler to vectorise. */
#include "format/avx2.h"
#include "format/texels/kernels.h"

#include <string.h>

/* ---- Source units to planes ---- */

static void split_words(const uint8_t *restrict units, size_t count, uint8_t *restrict planes) {
    for (size_t i = 0; i < count; i++) {
        planes[i] = units[2 * i];
        planes[count + i] = units[2 * i + 1];
    }
}

/* Channels rise and fall together, so red and blue are kept as their distance from green. */
SPECIALIZED void split_colors(const uint8_t *restrict units, size_t count, uint8_t *restrict planes,
                              size_t unit_size, size_t red_at) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *unit = units + i * unit_size;
        planes[i] = unit[1];
        planes[count + i] = (uint8_t)(unit[red_at] - unit[1]);
        planes[2 * count + i] = (uint8_t)(unit[2 - red_at] - unit[1]);
        if (unit_size == 4) planes[3 * count + i] = unit[3];
    }
}

static inline uint32_t load_word(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void store_word(uint8_t *bytes, uint32_t word) {
    memcpy(bytes, &word, sizeof word);
}

SPECIALIZED void split_blocks(const uint8_t *restrict units, size_t count, uint8_t *restrict planes,
                              size_t alpha_size) {
    size_t unit_size = alpha_size + 8;
    for (size_t plane = 0; plane < 4; plane++)
        for (size_t i = 0; i < count; i++)
            planes[plane * count + i] = (uint8_t)(load_word(units + i * unit_size + alpha_size) >> 8 * plane);
    for (size_t i = 0; i < count; i++) memcpy(planes + 4 * (count + i), units + (i + 1) * unit_size - 4, 4);
    for (size_t i = 0; i < count; i++) memcpy(planes + 8 * (count + i), units + i * unit_size, alpha_size);
}

static void split(uint32_t format, const uint8_t *units, size_t count, uint8_t *planes) {
    switch (format) {
    case SOURCE_R5G6B5:
    case SOURCE_A4R4G4B4:
    case SOURCE_INDEX16: split_words(units, count, planes); break;
    case SOURCE_R8G8B8: split_colors(units, count, planes, 3, 2); break;
    case SOURCE_LANDSCAPE_RGB:
    case SOURCE_JPEG: split_colors(units, count, planes, 3, 0); break;
    case SOURCE_A8R8G8B8:
    case SOURCE_X8R8G8B8: split_colors(units, count, planes, 4, 2); break;
    case SOURCE_DXT1: split_blocks(units, count, planes, 0); break;
    case SOURCE_DXT3:
    case SOURCE_DXT5: split_blocks(units, count, planes, 8); break;
    default: memcpy(planes, units, count);
    }
}

/* ---- Planes to delivered units ---- */

typedef const uint8_t *const plane_list[MAX_PLANES];

static inline void store_bytes(uint8_t *out, int first, int second, int third, int fourth) {
    out[0] = (uint8_t)first;
    out[1] = (uint8_t)second;
    out[2] = (uint8_t)third;
    out[3] = (uint8_t)fourth;
}

SPECIALIZED void merge_colors(plane_list planes, size_t count, uint8_t *restrict out, bool has_alpha) {
    const uint8_t *green = planes[0], *red = planes[1], *blue = planes[2], *alpha = planes[3];
    for (size_t i = 0; i < count; i++)
        store_bytes(out + 4 * i, red[i] + green[i], green[i], blue[i] + green[i], has_alpha ? alpha[i] : 255);
}

static void merge_r5g6b5(const uint8_t *low, const uint8_t *high, size_t count, uint8_t *restrict out) {
    for (size_t i = 0; i < count; i++) {
        int red = high[i] >> 3, green = (high[i] & 7) << 3 | low[i] >> 5, blue = low[i] & 31;
        store_bytes(out + 4 * i, red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2, 255);
    }
}

static void merge_a4r4g4b4(const uint8_t *low, const uint8_t *high, size_t count, uint8_t *restrict out) {
    for (size_t i = 0; i < count; i++)
        store_bytes(out + 4 * i, (high[i] & 15) * 17, (low[i] >> 4) * 17, (low[i] & 15) * 17,
                    (high[i] >> 4) * 17);
}

static void merge_alpha(const uint8_t *alpha, size_t count, uint8_t *restrict out) {
    for (size_t i = 0; i < count; i++) store_bytes(out + 4 * i, 255, 255, 255, alpha[i]);
}

SPECIALIZED void merge_indices(plane_list planes, size_t count, color_table palette, uint8_t *restrict out,
                               bool has_high) {
    const uint8_t *low = planes[0], *high = planes[1];
    uint16_t last = palette.count < UINT16_MAX ? (uint16_t)palette.count : UINT16_MAX;
    /* Two loops over a short run, because only the first of them vectorises well. */
    enum { RUN = 256 };
    uint16_t indices[RUN];
    for (size_t start = 0; start < count; start += RUN) {
        size_t length = count - start < RUN ? count - start : RUN;
        for (size_t i = 0; i < length; i++) {
            uint16_t index = (uint16_t)(low[start + i] | (has_high ? high[start + i] << 8 : 0));
            indices[i] = index < last ? index : last;
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < length; i++) store_word(out + 4 * (start + i), palette.colors[indices[i]]);
    }
}

SPECIALIZED void merge_blocks(plane_list planes, size_t count, uint8_t *restrict out, bool has_alpha) {
    const uint8_t *first_low = planes[0], *first_high = planes[1], *second_low = planes[2],
                  *second_high = planes[3], *selectors = planes[4], *alpha = planes[5];
    for (size_t i = 0; i < count; i++) {
        if (has_alpha) {
            store_word(out, load_word(alpha + 8 * i));
            store_word(out + 4, load_word(alpha + 8 * i + 4));
            out += 8;
        }
        uint16_t first = (uint16_t)(first_low[i] | first_high[i] << 8);
        uint16_t second = (uint16_t)(second_low[i] | second_high[i] << 8);
        store_word(out, first | (uint32_t)second << 16);
        store_word(out + 4, load_word(selectors + 4 * i));
        out += 8;
    }
}

static void merge(uint32_t format, plane_list planes, size_t count, color_table palette, uint8_t *out) {
    switch (format) {
    case SOURCE_A8:
    case SOURCE_LANDSCAPE_ALPHA: merge_alpha(planes[0], count, out); break;
    case SOURCE_P8: merge_indices(planes, count, palette, out, false); break;
    case SOURCE_INDEX16: merge_indices(planes, count, palette, out, true); break;
    case SOURCE_R5G6B5: merge_r5g6b5(planes[0], planes[1], count, out); break;
    case SOURCE_A4R4G4B4: merge_a4r4g4b4(planes[0], planes[1], count, out); break;
    case SOURCE_A8R8G8B8: merge_colors(planes, count, out, true); break;
    case SOURCE_DXT1: merge_blocks(planes, count, out, false); break;
    case SOURCE_DXT3:
    case SOURCE_DXT5: merge_blocks(planes, count, out, true); break;
    default: merge_colors(planes, count, out, false);
    }
}

/* ---- Filters ---- */

static void subtract_rows(const uint8_t *restrict plane, size_t size, size_t row_size,
                          uint8_t *restrict differences) {
    memcpy(differences, plane, row_size);
    for (size_t i = row_size; i < size; i++) differences[i] = (uint8_t)(plane[i] - plane[i - row_size]);
}

static void add_row(uint8_t *restrict row, const uint8_t *restrict above, size_t size) {
    for (size_t i = 0; i < size; i++) row[i] = (uint8_t)(row[i] + above[i]);
}

static void add_rows(uint8_t *differences, size_t size, size_t row_size) {
    for (size_t start = row_size; start < size; start += row_size)
        add_row(differences + start, differences + start - row_size, row_size);
}

/* Bytes 0 and 2 of four texels, averaged at once: each sum has 16 bits to itself. */
static inline uint32_t mean_of_even_bytes(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t even = 0x00FF00FF;
    return ((a & even) + (b & even) + (c & even) + (d & even) + 0x00020002) >> 2 & even;
}

static void halve(const uint32_t *upper, const uint32_t *lower, size_t count, uint32_t *restrict out) {
    for (size_t i = 0; i < count; i++) {
        uint32_t a = upper[2 * i], b = upper[2 * i + 1], c = lower[2 * i], d = lower[2 * i + 1];
        out[i] = mean_of_even_bytes(a, b, c, d) | mean_of_even_bytes(a >> 8, b >> 8, c >> 8, d >> 8) << 8;
    }
}

const texel_kernels KERNELS = {split, merge, subtract_rows, add_rows, halve};
