#include "examples/sample_world/image.h"

#include "examples/sample_world/storage.h"

#include <stdlib.h>
#include <string.h>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

enum { PALETTE_SIZE = 2048, CLEAR_COLORS = 8 };

typedef struct texel {
    uint8_t r, g, b, a;
} texel;

typedef struct palette {
    uint32_t colors[PALETTE_SIZE];
    uint32_t used, limit;
} palette;

static uint8_t to_byte(float value) {
    return (uint8_t)(saturate(value) * 255.99f);
}

static texel texel_at(const image_recipe *recipe, int32_t x, int32_t y) {
    paint color =
        recipe->paint_at(((float)x + 0.5f) / (float)recipe->width, ((float)y + 0.5f) / (float)recipe->height);
    return (texel){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

static uint32_t to_color(texel value) {
    return (uint32_t)value.a << 24 | (uint32_t)(value.r << 16 | value.g << 8 | value.b);
}

static int difference(uint32_t one, uint32_t other) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(one >> shift & 255) - (int)(other >> shift & 255));
    return sum;
}

/* The nearest colour so far, or a new one if none is close and there is room. Index 0 is clear. */
static uint32_t palette_index(palette *colors, texel value) {
    if (value.a < 128) return 0;
    uint32_t color = to_color(value), nearest = 0;
    int least = 3 * 256;
    for (uint32_t i = CLEAR_COLORS; i < colors->used; i++) {
        if (difference(color, colors->colors[i]) >= least) continue;
        least = difference(color, colors->colors[i]);
        nearest = i;
    }
    if (least <= 6 || colors->used == colors->limit) return nearest;
    colors->colors[colors->used] = color;
    return colors->used++;
}

static void store_word(buffer *bytes, uint32_t word, int size) {
    for (int i = 0; i < size; i++) store(bytes, &(uint8_t){(uint8_t)(word >> 8 * i)}, 1);
}

static void store_texel(buffer *bytes, uint32_t format, palette *colors, texel t) {
    switch (format) {
    case STORED_P8: store_word(bytes, palette_index(colors, t), 1); break;
    case STORED_INDEX16: store_word(bytes, palette_index(colors, t), 2); break;
    case STORED_R5G6B5: store_word(bytes, (uint32_t)(t.r >> 3 << 11 | t.g >> 2 << 5 | t.b >> 3), 2); break;
    case STORED_A4R4G4B4:
        store_word(bytes, (uint32_t)(t.a >> 4 << 12 | t.r >> 4 << 8 | t.g >> 4 << 4 | t.b >> 4), 2);
        break;
    case STORED_LANDSCAPE_ALPHA: store_word(bytes, t.a, 1); break;
    case STORED_R8G8B8: store_word(bytes, to_color(t), 3); break;
    default: store_word(bytes, to_color(t), 4);
    }
}

static void store_block(buffer *bytes, const image_recipe *recipe, int32_t left, int32_t top) {
    texel square[16];
    for (int32_t i = 0; i < 16; i++) square[i] = texel_at(recipe, left + i % 4, top + i / 4);
    uint8_t block[16];
    bool has_alpha = recipe->format == STORED_DXT5;
    stb_compress_dxt_block(block, (const uint8_t *)square, has_alpha, STB_DXT_HIGHQUAL);
    store(bytes, block, has_alpha ? 16 : 8);
}

static void add_dyed_palettes(dat_writer *writer, uint32_t id, const palette *plain) {
    static const uint32_t dyes[DYE_COUNT] = {0xD03830, 0xE8B030, 0x48A050, 0x3C70D0, 0x9048B0};
    for (uint32_t dye = 0; dye < DYE_COUNT; dye++) {
        palette dyed = *plain;
        for (uint32_t i = CLEAR_COLORS; i < dyed.used; i++) {
            paint color = brighten(rgb(dyes[dye]), rgb(plain->colors[i]).r);
            dyed.colors[i] = to_color((texel){to_byte(color.r), to_byte(color.g), to_byte(color.b), 255});
        }
        dat_add_palette(writer, dyed_palette_id(id, dye), &(palette_def){ALL_OF(dyed.colors)});
    }
}

void add_painted_texture(dat_writer *writer, uint32_t id, const image_recipe *recipe) {
    palette colors = {.used = CLEAR_COLORS, .limit = recipe->format == STORED_P8 ? 256 : PALETTE_SIZE};
    buffer bytes = {0};
    bool in_blocks = recipe->format == STORED_DXT1 || recipe->format == STORED_DXT5;
    int32_t step = in_blocks ? 4 : 1;
    for (int32_t y = 0; y < recipe->height; y += step)
        for (int32_t x = 0; x < recipe->width; x += step)
            if (in_blocks)
                store_block(&bytes, recipe, x, y);
            else
                store_texel(&bytes, recipe->format, &colors, texel_at(recipe, x, y));

    uint32_t image_id = 0x06000000 | (id & 0xFFFFFF), palette_id = 0x04000000 | (id & 0xFFFFFF);
    if (colors.used > CLEAR_COLORS)
        dat_add_palette(writer, palette_id, &(palette_def){ALL_OF(colors.colors)});
    if (recipe->is_dyeable) add_dyed_palettes(writer, id, &colors);
    dat_add_render_surface(writer, image_id,
                           &(render_surface_def){.width = recipe->width,
                                                 .height = recipe->height,
                                                 .format = recipe->format,
                                                 .bytes = bytes.bytes,
                                                 .palette_id = palette_id});
    dat_add_surface_texture(writer, id, &(surface_texture_def){{&image_id, 1}});
    buffer_free(&bytes);
}
