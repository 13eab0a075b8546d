#include "format/texels/decoder.h"

#include <string.h>

bool texel_decoder_open(texel_decoder *decoder, const texel_kernels *kernels) {
    decoder->kernels = kernels;
    decoder->zstd = ZSTD_createDCtx();
    return decoder->zstd != NULL;
}

void texel_decoder_close(texel_decoder *decoder) {
    ZSTD_freeDCtx(decoder->zstd);
}

void texel_decode_begin(texel_decoder *decoder, const band_plan *plan, const uint8_t *stored, size_t size,
                        color_table palette) {
    decoder->plan = *plan;
    decoder->palette = palette;
    decoder->next = stored;
    decoder->end = stored + size;
    decoder->row = decoder->band_end = 0;
    memset(decoder->planes, 0, sizeof decoder->planes);
}

/* zstd would also take frames of its obsolete formats, whose decoders allocate. */
static bool is_one_frame(const uint8_t *bytes, size_t size) {
    const uint32_t magic = ZSTD_MAGICNUMBER;
    return size >= sizeof magic && memcmp(bytes, &magic, sizeof magic) == 0 &&
           ZSTD_findFrameCompressedSize(bytes, size) == size;
}

/* Returns the next plane, which is in `room` unless it was stored verbatim, or NULL. */
static const uint8_t *read_plane(texel_decoder *decoder, size_t size, size_t row_size, uint8_t *room) {
    uint32_t header;
    if ((size_t)(decoder->end - decoder->next) < sizeof header) return NULL;
    memcpy(&header, decoder->next, sizeof header);
    const uint8_t *bytes = decoder->next + sizeof header;
    uint32_t stored = header >> PLANE_MODE_BITS, mode = header % (1 << PLANE_MODE_BITS);
    if (stored > (size_t)(decoder->end - bytes) || mode > PLANE_DIFFERENCES) return NULL;
    decoder->next = bytes + stored;

    if (mode == PLANE_VERBATIM) return stored == size ? bytes : NULL;
    if (!is_one_frame(bytes, stored) || ZSTD_decompressDCtx(decoder->zstd, room, size, bytes, stored) != size)
        return NULL;
    if (mode == PLANE_DIFFERENCES) decoder->kernels->add_rows(room, size, row_size);
    return room;
}

static bool read_band(texel_decoder *decoder) {
    const band_plan *plan = &decoder->plan;
    uint32_t rows = rows_in_band(plan, decoder->row);
    uint8_t *room = decoder->scratch;
    for (uint32_t i = 0; i < plan->plane_count; i++) {
        size_t row_size = (size_t)plan->shape.columns * plan->plane_widths[i];
        decoder->planes[i] = read_plane(decoder, rows * row_size, row_size, room);
        if (!decoder->planes[i]) return false;
        room += rows * row_size;
    }
    decoder->band_end += rows;
    return decoder->band_end < plan->shape.rows || decoder->next == decoder->end;
}

bool texel_decode_rows(texel_decoder *decoder, uint32_t count, uint8_t *out, size_t pitch) {
    const band_plan *plan = &decoder->plan;
    for (uint32_t done = 0; done < count;) {
        if (decoder->row == decoder->band_end && !read_band(decoder)) return false;
        /* Rows with no gaps between them are merged as one. */
        uint32_t rows = pitch == plan->shape.row_size ? decoder->band_end - decoder->row : 1;
        if (rows > count - done) rows = count - done;
        size_t units = (size_t)rows * plan->shape.columns;
        decoder->kernels->merge(plan->format, decoder->planes, units, decoder->palette, out + done * pitch);
        for (uint32_t i = 0; i < plan->plane_count; i++) decoder->planes[i] += units * plan->plane_widths[i];
        decoder->row += rows;
        done += rows;
    }
    return true;
}
