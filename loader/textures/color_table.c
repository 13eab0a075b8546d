#include "loader/textures/color_table.h"

#include <string.h>

enum { NARROW_COLORS = 256, WIDE_COLORS = 2048, RANGE_UNIT = 8, CLIPPED_INDICES = 8 };
static const uint32_t opaque = 0xFF000000;

/* A palette as one format's indices see it. */
typedef struct palette_view {
    const uint32_t *colors;
    uint32_t count;
    bool widened;
} palette_view;

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static palette_view view_palette(const acp_palette *palette, uint32_t format) {
    bool widened = format == SOURCE_INDEX16 && palette->color_count == NARROW_COLORS;
    uint32_t reach = format == SOURCE_P8 ? NARROW_COLORS : MAX_TABLE_COLORS;
    return (palette_view){palette->colors, widened ? WIDE_COLORS : smaller(palette->color_count, reach),
                          widened};
}

/* Copies those of the colours [first, end) that the palette has. */
static void copy_colors(palette_view view, uint32_t first, uint32_t end, uint32_t *colors) {
    end = smaller(end, view.count);
    if (view.widened)
        for (uint32_t i = first; i < end; i++) colors[i] = view.colors[i / (WIDE_COLORS / NARROW_COLORS)];
    else if (first < end)
        memcpy(colors + first, view.colors + first, (end - first) * sizeof *colors);
}

static acp_result apply_override(const acp_pack *pack, acp_palette_range range, uint32_t format,
                                 uint32_t *colors, uint32_t count) {
    acp_palette other;
    acp_result result = acp_find_palette(pack, range.palette_id, &other);
    if (result != ACP_OK) return result;
    uint32_t first = range.offset * RANGE_UNIT,
             length = range.length ? range.length * RANGE_UNIT : WIDE_COLORS;
    copy_colors(view_palette(&other, format), first, smaller(first + length, count), colors);
    return ACP_OK;
}

/* From 0xAARRGGBB to R, G, B, A in memory. */
static void swap_red_and_blue(uint32_t *colors, uint32_t count, uint32_t forced_bits) {
    for (uint32_t i = 0; i < count; i++)
        colors[i] =
            (colors[i] & 0xFF00FF00) | (colors[i] >> 16 & 0xFF) | (colors[i] & 0xFF) << 16 | forced_bits;
}

static color_table deliver_colors(uint32_t *room, uint32_t count, bool clip) {
    swap_red_and_blue(room, count, clip ? 0 : opaque);
    if (clip) {
        memset(room, 0, CLIPPED_INDICES * sizeof *room);
        if (count < CLIPPED_INDICES) count = CLIPPED_INDICES;
    }
    room[count] = opaque;
    return (color_table){room, count};
}

color_table plain_color_table(const acp_palette *palette, uint32_t format,
                              uint32_t room[MAX_TABLE_COLORS + 1]) {
    palette_view view = view_palette(palette, format);
    copy_colors(view, 0, view.count, room);
    return deliver_colors(room, view.count, false);
}

acp_result build_color_table(const acp_pack *pack, const pack_texture *texture,
                             const acp_read_options *options, uint32_t room[MAX_TABLE_COLORS + 1],
                             color_table *table) {
    if (options->override_count && !options->overrides) return ACP_BAD_ARGUMENT;
    acp_palette palette;
    /* The baker leaves out a texture without its palette. */
    if (acp_find_palette(pack, texture->palette_id, &palette) != ACP_OK) return ACP_DAMAGED;
    palette_view own = view_palette(&palette, texture->source_format);
    copy_colors(own, 0, own.count, room);
    for (uint32_t i = 0; i < options->override_count; i++) {
        acp_result result =
            apply_override(pack, options->overrides[i], texture->source_format, room, own.count);
        if (result != ACP_OK) return result;
    }
    *table = deliver_colors(room, own.count, options->flags & ACP_READ_CLIP_MAP);
    return ACP_OK;
}
