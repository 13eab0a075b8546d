#include "cli/commands/export/picture.h"

#include <math.h>
#include <stdlib.h>

typedef struct texel {
    uint8_t red, green, blue, alpha;
} texel;

/* Takes the texels over. */
static acp_result finish_picture(pieces *out, acp_result result, texel *texels, uint32_t width,
                                 uint32_t height) {
    if (result == ACP_OK && !add_picture(out, texels, width, height, sizeof *texels))
        result = ACP_OUT_OF_MEMORY;
    free(texels);
    return result;
}

/* ---- Glows ---- */

float linear_from_shown(float shown) {
    return shown <= 0.04045f ? shown / 12.92f : (float)pow((shown + 0.055) / 1.055, 2.4);
}

/* The byte whose light is nearest. */
static uint8_t shown_from_linear(const float lights[256], float light) {
    unsigned low = 0;
    for (unsigned step = 128; step; step /= 2) low += lights[low + step] <= light ? step : 0;
    return (uint8_t)(low + (low < UINT8_MAX && lights[low + 1] - light < light - lights[low]));
}

/* Moves the brightness into the alpha. Over black, and blended in linear light as glTF is, the result looks
 * just as the addition would. */
static texel as_glow(const float lights[256], texel plain) {
    float red = lights[(plain.red * plain.alpha + 127) / 255],
          green = lights[(plain.green * plain.alpha + 127) / 255],
          blue = lights[(plain.blue * plain.alpha + 127) / 255];
    /* Rounded up, so that the colour makes up for the few steps that the alpha has in the dark. */
    float alpha = ceilf(fmaxf(fmaxf(red, green), blue) * UINT8_MAX);
    if (alpha == 0) return (texel){0};
    float gain = UINT8_MAX / alpha;
    return (texel){shown_from_linear(lights, red * gain), shown_from_linear(lights, green * gain),
                   shown_from_linear(lights, blue * gain), (uint8_t)alpha};
}

static void change_texels(texel *texels, size_t count, uint32_t changes) {
    float lights[256];
    for (int i = 0; i <= UINT8_MAX; i++) lights[i] = linear_from_shown((float)i / UINT8_MAX);
    for (size_t i = 0; i < count; i++) {
        if (changes & PICTURE_INVERTED_ALPHA) texels[i].alpha = UINT8_MAX - texels[i].alpha;
        if (changes & PICTURE_IGNORED_ALPHA) texels[i].alpha = UINT8_MAX;
        if (changes & PICTURE_GLOW) texels[i] = as_glow(lights, texels[i]);
    }
}

/* ---- Textures ---- */

acp_result add_png(pieces *out, const acp_pack *pack, uint32_t id, acp_read_options options,
                   uint32_t changes) {
    acp_texture texture;
    acp_result result = acp_find_texture(pack, id, &texture);
    if (result != ACP_OK) return result;
    size_t count = (size_t)texture.width * texture.height;
    texel *texels = calloc(count, sizeof *texels);
    if (!texels) return ACP_OUT_OF_MEMORY;
    options.flags |= ACP_READ_AS_RGBA8;
    result = acp_read_texture(pack, NULL, id, &options, texels, count * sizeof *texels);
    if (changes) change_texels(texels, count, changes);
    return finish_picture(out, result, texels, texture.width, texture.height);
}

acp_result add_texture_png(pieces *out, const export_settings *settings, uint32_t id) {
    return add_png(out, settings->pack, id, (acp_read_options){0}, 0);
}

/* ---- Colours ---- */

static acp_result add_colors(pieces *out, const uint32_t *colors, uint32_t count) {
    if (!count) return ACP_NOT_FOUND;
    texel *texels = calloc(count, sizeof *texels);
    for (uint32_t i = 0; texels && i < count; i++)
        texels[i] = (texel){(uint8_t)(colors[i] >> 16), (uint8_t)(colors[i] >> 8), (uint8_t)colors[i],
                            (uint8_t)(colors[i] >> 24)};
    return finish_picture(out, texels ? ACP_OK : ACP_OUT_OF_MEMORY, texels, count, 1);
}

acp_result add_material_png(pieces *out, const export_settings *settings, uint32_t id) {
    const acp_material *material;
    acp_result result = acp_find_material(settings->pack, id, &material);
    if (result != ACP_OK) return result;
    if (!material->texture_id) return add_colors(out, &material->color, 1);
    acp_read_options options = {.flags = material->state & ACP_STATE_CLIP_TEXELS ? ACP_READ_CLIP_MAP : 0};
    return add_png(out, settings->pack, material->texture_id, options, 0);
}

acp_result add_palette_png(pieces *out, const export_settings *settings, uint32_t id) {
    acp_palette palette;
    acp_result result = acp_find_palette(settings->pack, id, &palette);
    return result == ACP_OK ? add_colors(out, palette.colors, palette.color_count) : result;
}

/* ---- The ground ---- */

acp_result add_ground_png(pieces *out, const export_settings *settings, uint32_t id) {
    acp_landblock landblock;
    acp_result result = acp_find_landblock(settings->pack, id, &landblock);
    if (result != ACP_OK) return result;
    uint32_t side = (ACP_TERRAIN_SIDE - 1) * settings->square_pixels;
    size_t size = (size_t)side * side * sizeof(texel);
    texel *texels = malloc(size);
    result = texels ? acp_paint_ground(settings->pack, &landblock, settings->square_pixels, texels, size)
                    : ACP_OUT_OF_MEMORY;
    return finish_picture(out, result, texels, side, side);
}
