#include "format/texels/encoder.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

struct texel_encoder {
    _Alignas(16) uint8_t planes[BAND_SIZE];
    uint8_t differences[BAND_SIZE];
    const texel_kernels *kernels;
    ZSTD_CCtx *zstd;
};

/* Nearly all of the gain is in the entropy coder. Short matches add little but time, in both directions. */
static void tune(ZSTD_CCtx *zstd) {
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_hashLog, 8);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_contentSizeFlag, 0);
}

texel_encoder *texel_encoder_create(const texel_kernels *kernels) {
    texel_encoder *encoder = malloc(sizeof *encoder);
    if (!encoder) return NULL;
    encoder->kernels = kernels;
    encoder->zstd = ZSTD_createCCtx();
    if (!encoder->zstd) {
        free(encoder);
        return NULL;
    }
    tune(encoder->zstd);
    return encoder;
}

void texel_encoder_destroy(texel_encoder *encoder) {
    if (encoder) ZSTD_freeCCtx(encoder->zstd);
    free(encoder);
}

/* Judges by a sample: the more often two of its bytes are equal, the better a plane compresses. */
static plane_mode choose_mode(const uint8_t *plane, size_t size, size_t row_size) {
    enum { SMALLEST_WORTH_TRYING = 64, SAMPLES = 255, PAIRS = SAMPLES * (SAMPLES - 1) / 2 };
    if (size < SMALLEST_WORTH_TRYING) return PLANE_VERBATIM;
    size_t above = row_size < size ? row_size : 0;
    uint8_t seen_values[256] = {0}, seen_differences[256] = {0};
    uint32_t equal_values = 0, equal_differences = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        /* Steps of the golden ratio fall in with no pattern of rows or columns. */
        size_t at = above + (size_t)((uint64_t)(i * 0x9E3779B9u) * (size - above) >> 32);
        equal_values += seen_values[plane[at]]++;
        equal_differences += seen_differences[(uint8_t)(plane[at] - plane[at - above])]++;
    }
    bool subtract = above && equal_differences > equal_values;
    /* One pair in 32 stands for 5 to 6 bits a byte. Less gain than that is not worth a reader's time. */
    if ((subtract ? equal_differences : equal_values) < PAIRS / 32) return PLANE_VERBATIM;
    return subtract ? PLANE_DIFFERENCES : PLANE_COMPRESSED;
}

static void append_plane(texel_encoder *encoder, const uint8_t *plane, size_t size, size_t row_size,
                         buffer *out) {
    uint32_t header;
    size_t capacity = ZSTD_compressBound(size), stored = size;
    uint8_t *room = buffer_reserve(out, sizeof header + capacity);
    if (!room) return;

    plane_mode mode = choose_mode(plane, size, row_size);
    if (mode == PLANE_DIFFERENCES)
        encoder->kernels->subtract_rows(plane, size, row_size, encoder->differences);
    if (mode != PLANE_VERBATIM)
        stored = ZSTD_compress2(encoder->zstd, room + sizeof header, capacity,
                                mode == PLANE_DIFFERENCES ? encoder->differences : plane, size);
    if (ZSTD_isError(stored)) { /* with room for the worst case, only an allocation can fail */
        out->failed = true;
        return;
    }
    if (stored >= size) {
        mode = PLANE_VERBATIM;
        stored = size;
        memcpy(room + sizeof header, plane, size);
    }
    header = (uint32_t)stored << PLANE_MODE_BITS | mode;
    memcpy(room, &header, sizeof header);
    out->size += sizeof header + stored;
}

void texel_encode(texel_encoder *encoder, const band_plan *plan, const uint8_t *units, buffer *out) {
    size_t columns = plan->shape.columns, unit_size = source_format_unit_size(plan->format);
    for (uint32_t row = 0; row < plan->shape.rows; row += plan->band_rows) {
        size_t count = columns * rows_in_band(plan, row);
        encoder->kernels->split(plan->format, units + row * columns * unit_size, count, encoder->planes);
        const uint8_t *plane = encoder->planes;
        for (uint32_t i = 0; i < plan->plane_count; i++) {
            append_plane(encoder, plane, count * plan->plane_widths[i], columns * plan->plane_widths[i], out);
            plane += count * plan->plane_widths[i];
        }
    }
}
