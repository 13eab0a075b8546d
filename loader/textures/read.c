#include "acpack/textures.h"

#include "format/texels/decoder.h"
#include "loader/pack/pack.h"
#include "loader/textures/blocks.h"
#include "loader/textures/color_table.h"

#include <stdlib.h>
#include <string.h>

struct acp_decoder {
    texel_decoder texels;
    /* The last two rows of every level, since mips cannot be made from the caller's buffer. Level n has
     * rows of MAX_IMAGE_SIDE >> n, so all of them together are about twice level 0's. */
    _Alignas(16) uint32_t recent_rows[2][2 * MAX_IMAGE_SIDE + 16];
    uint32_t colors[MAX_TABLE_COLORS + 1];
};

acp_decoder *acp_create_decoder(void) {
    acp_decoder *decoder = malloc(sizeof *decoder);
    if (decoder && texel_decoder_open(&decoder->texels, fastest_kernels())) return decoder;
    free(decoder);
    return NULL;
}

void acp_destroy_decoder(acp_decoder *decoder) {
    if (decoder) texel_decoder_close(&decoder->texels);
    free(decoder);
}

/* ---- Mips ---- */

static uint8_t *row_in(uint8_t *out, const acp_level *level, uint32_t row) {
    return out + level->offset + (size_t)row * level->row_pitch;
}

/* Delivers a row of level 0 that is among the recent ones, and each row of a mip that it completes. */
static void cascade_row(acp_decoder *decoder, const acp_texture_layout *layout, uint32_t row, uint8_t *out) {
    uint32_t *even = decoder->recent_rows[0], *odd = decoder->recent_rows[1];
    const acp_level *last = &layout->levels[layout->level_count - 1];
    for (const acp_level *level = layout->levels;; level++, row /= 2) {
        size_t width = level->width;
        uint32_t *texels = row % 2 ? odd : even;
        memcpy(row_in(out, level, row), texels, width * sizeof *texels);
        /* A lone column or row is averaged with itself. */
        if (width == 1) texels[1] = texels[0];
        if (level == last || (row % 2 == 0 && level->height > 1)) return;
        size_t step = width == 1 ? 2 : width;
        decoder->texels.kernels->halve(even, texels, level[1].width, (row / 2 % 2 ? odd : even) + step);
        even += step;
        odd += step;
    }
}

static bool decode_with_mips(acp_decoder *decoder, const acp_texture_layout *layout, uint8_t *out) {
    for (uint32_t row = 0; row < layout->levels[0].height; row++) {
        if (!texel_decode_rows(&decoder->texels, 1, (uint8_t *)decoder->recent_rows[row % 2], 0))
            return false;
        cascade_row(decoder, layout, row, out);
    }
    return true;
}

static void copy_baked_mips(const acp_texture *texture, const uint8_t *mips, const acp_texture_layout *layout,
                            uint8_t *out) {
    for (uint32_t level = 1; level < layout->level_count; level++) {
        level_shape shape = level_shape_of(texture->format, texture->width, texture->height, level);
        for (uint32_t row = 0; row < shape.rows; row++, mips += shape.row_size)
            memcpy(row_in(out, &layout->levels[level], row), mips, shape.row_size);
    }
}

/* The baked mips are decoded too, so that the texture looks the same whichever way it is read. */
static bool decode_blocks_as_rgba(acp_decoder *decoder, uint32_t format, const uint8_t *mips,
                                  const acp_texture_layout *layout, uint8_t *out) {
    const acp_level *level = layout->levels;
    uint8_t *blocks = (uint8_t *)decoder->recent_rows;
    for (uint32_t top = 0; top < level->height; top += BLOCK_SIDE) {
        if (!texel_decode_rows(&decoder->texels, 1, blocks, 0)) return false;
        uint32_t rows = level->height - top < BLOCK_SIDE ? level->height - top : BLOCK_SIDE;
        decode_blocks(format, blocks, level->width, rows, row_in(out, level, top), level->row_pitch);
    }
    for (level++; level < layout->levels + layout->level_count; level++)
        mips =
            decode_blocks(format, mips, level->width, level->height, row_in(out, level, 0), level->row_pitch);
    return true;
}

/* ---- A read ---- */

typedef struct texture_read {
    acp_read_options options;
    const pack_texture *record;
    acp_texture texture;
    acp_texture_layout layout;
} texture_read;

static acp_result decode(const acp_pack *pack, acp_decoder *decoder, const texture_read *read, uint8_t *out) {
    const pack_texture *record = read->record;
    const acp_texture_layout *layout = &read->layout;
    color_table palette = {0};
    if (source_format_is_paletted(record->source_format)) {
        acp_result result = build_color_table(pack, record, &read->options, decoder->colors, &palette);
        if (result != ACP_OK) return result;
    }

    uint32_t mips_size = baked_mips_size(read->texture.format, record->width, record->height);
    if (record->texels_size < mips_size) return ACP_DAMAGED;
    uint32_t bands_size = record->texels_size - mips_size;
    bool wants_mips = layout->level_count > 1;
    const uint8_t *stored = reader_bytes(&pack->reader, SECTION_TEXELS, record->texels_offset,
                                         wants_mips ? record->texels_size : bands_size);
    if (!stored) return ACP_DAMAGED;

    band_plan plan = plan_bands(record->source_format, record->width, record->height);
    texel_decode_begin(&decoder->texels, &plan, stored, bands_size, palette);
    uint32_t format = read->texture.format;
    if (format != ACP_FORMAT_RGBA8 && read->options.flags & ACP_READ_AS_RGBA8)
        return decode_blocks_as_rgba(decoder, format, stored + bands_size, layout, out) ? ACP_OK
                                                                                        : ACP_DAMAGED;
    if (wants_mips && !mips_size) return decode_with_mips(decoder, layout, out) ? ACP_OK : ACP_DAMAGED;
    if (!texel_decode_rows(&decoder->texels, plan.shape.rows, out, layout->levels[0].row_pitch))
        return ACP_DAMAGED;
    copy_baked_mips(&read->texture, stored + bands_size, layout, out);
    return ACP_OK;
}

static acp_result plan_read(const acp_pack *pack, uint32_t id, texture_read *read) {
    acp_result result = acp_find_texture(pack, id, &read->texture);
    if (result != ACP_OK) return result;
    read->record = READER_ITEMS(&pack->reader, SECTION_TEXTURES, pack_texture, read->texture.index, 1);
    return acp_get_texture_layout(&read->texture, &read->options, &read->layout);
}

acp_result acp_read_texture(const acp_pack *pack, acp_decoder *decoder, uint32_t id,
                            const acp_read_options *options, void *out, uint64_t size) {
    texture_read read = {.options = options ? *options : (acp_read_options){0}};
    acp_result result = plan_read(pack, id, &read);
    if (result != ACP_OK) return result;
    if (size < read.layout.size) return ACP_TOO_SMALL;
    if (!out) return ACP_BAD_ARGUMENT;
    if (decoder) return decode(pack, decoder, &read, out);

    decoder = acp_create_decoder();
    result = decoder ? decode(pack, decoder, &read, out) : ACP_OUT_OF_MEMORY;
    acp_destroy_decoder(decoder);
    return result;
}
