/* The blend of acpack/ground.glsl on the processor. */
#include "loader/world/ground.h"

#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, ALPHA = 3, MAX_SQUARE_PIXELS = 1024 };

typedef float color_vector __attribute__((vector_size(CHANNELS * sizeof(float))));

typedef struct image {
    const uint8_t *texels;
    uint32_t width, height;
} image;

/* The images that one square's bytes name. Only those of the base and the drawn overlays are set. */
typedef struct square_images {
    image colors[ACP_GROUND_OVERLAYS], masks[ACP_GROUND_OVERLAYS];
} square_images;

static uint32_t clamped_texel(float coordinate, uint32_t side) {
    float place = coordinate * (float)side;
    return place >= (float)side ? side - 1 : place > 0 ? (uint32_t)(int32_t)place : 0;
}

static const uint8_t *texel_at(const image *from, float s, float t) {
    size_t place = (size_t)clamped_texel(t, from->height) * from->width + clamped_texel(s, from->width);
    return from->texels + place * CHANNELS;
}

/* For a value that is not negative, this is quicker than floorf. */
static float fraction_of(float value) {
    return value - (float)(int32_t)value;
}

static color_vector tiled_color(const image *from, float tiling, float s, float t) {
    const uint8_t *texel = texel_at(from, fraction_of(s * tiling), fraction_of(t * tiling));
    return (color_vector){texel[0], texel[1], texel[2], 0};
}

/* Channels from 0 to 255. */
static color_vector blend(const acp_ground_square *square, const square_images *images, float s, float t) {
    color_vector color = tiled_color(&images->colors[0], square->tilings[0], s, t);
    for (uint32_t rest = square->drawn; rest; rest &= rest - 1) {
        uint32_t overlay = (uint32_t)__builtin_ctz(rest), slot = color_of_overlay(overlay);
        uint32_t turns = square->colors[overlay] >> ACP_GROUND_TURNS_SHIFT;
        /* After n turns the point is (turned[n + 1], turned[n]). */
        const float turned[] = {t, s, 1 - t, 1 - s, t};
        float alpha = (float)texel_at(&images->masks[overlay], turned[turns + 1], turned[turns])[ALPHA] / 255;
        color = alpha * color + (1 - alpha) * tiled_color(&images->colors[slot], square->tilings[slot], s, t);
    }
    return color;
}

typedef image layer_finder(void *context, uint32_t array, uint32_t layer);

static square_images images_of(const acp_ground_square *square, layer_finder *find, void *context) {
    square_images images = {
        .colors = {find(context, ACP_GROUND_COLORS, square->colors[0] & ACP_GROUND_LAYER_BITS)}};
    for (uint32_t overlay = 0; overlay < ACP_GROUND_OVERLAYS; overlay++) {
        if (!(square->drawn >> overlay & 1)) continue;
        uint32_t slot = color_of_overlay(overlay);
        images.colors[slot] = find(context, ACP_GROUND_COLORS, square->colors[slot] & ACP_GROUND_LAYER_BITS);
        images.masks[overlay] = find(context, ACP_GROUND_MASKS, square->masks[overlay]);
    }
    return images;
}

/* ---- A point, from the caller's arrays ---- */

static image layer_in_array(void *context, uint32_t array, uint32_t layer) {
    image found = ((const image *)context)[array];
    found.texels += (size_t)layer * found.width * found.height * CHANNELS;
    return found;
}

void acp_blend_ground(const acp_ground *ground, const void *colors, const void *masks,
                      const acp_ground_square *square, float s, float t, acp_rgb *color) {
    image arrays[] = {[ACP_GROUND_COLORS] = {colors, ground->colors.layer.width, ground->colors.layer.height},
                      [ACP_GROUND_MASKS] = {masks, ground->masks.layer.width, ground->masks.layer.height}};
    square_images images = images_of(square, layer_in_array, arrays);
    color_vector blended = blend(square, &images, fminf(fmaxf(s, 0), 1), fminf(fmaxf(t, 0), 1)) / 255;
    *color = (acp_rgb){blended[0], blended[1], blended[2]};
}

/* ---- A landblock, from the pack ---- */

typedef struct painter {
    const acp_pack *pack;
    acp_decoder *decoder;
    acp_ground ground;
    image layers[2][ACP_MAX_GROUND_MASKS]; /* by array; read when first needed */
    acp_result result;
} painter;

static image layer_in_pack(void *context, uint32_t array, uint32_t layer) {
    painter *work = context;
    image *found = &work->layers[array][layer];
    if (found->texels || work->result != ACP_OK) return *found;
    acp_texture_layout layout = {0};
    uint8_t *texels;
    work->result =
        read_layer_source(work->pack, work->decoder, &work->ground, array, layer, 0, &layout, &texels);
    *found = (image){texels, layout.levels[0].width, layout.levels[0].height};
    return *found;
}

static void paint_square(const acp_ground_square *square, const square_images *images, uint32_t side,
                         uint8_t *out) {
    for (uint32_t y = 0; y < side; y++) {
        uint8_t *pixel = out + (size_t)y * SQUARES * side * CHANNELS;
        for (uint32_t x = 0; x < side; x++, pixel += CHANNELS) {
            float s = ((float)x + 0.5f) / (float)side, t = ((float)y + 0.5f) / (float)side;
            color_vector color = blend(square, images, s, t) + 0.5f;
            memcpy(pixel, (uint8_t[]){(uint8_t)color[0], (uint8_t)color[1], (uint8_t)color[2], 255},
                   CHANNELS);
        }
    }
}

acp_result acp_paint_ground(const acp_pack *pack, const acp_landblock *landblock, uint32_t square_pixels,
                            void *out, uint64_t size) {
    if (square_pixels == 0 || square_pixels > MAX_SQUARE_PIXELS) return ACP_BAD_ARGUMENT;
    size_t square_width = (size_t)square_pixels * CHANNELS,
           square_row = SQUARES * square_width * square_pixels;
    if (size < (uint64_t)SQUARES * square_row) return ACP_TOO_SMALL;
    if (!out) return ACP_BAD_ARGUMENT;

    painter work = {.pack = pack, .decoder = acp_create_decoder()};
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    work.result = work.decoder ? acp_get_ground(pack, &work.ground) : ACP_OUT_OF_MEMORY;
    if (work.result == ACP_OK) work.result = acp_ground_squares(&work.ground, landblock, squares);
    for (uint32_t i = 0; i < ACP_TERRAIN_SQUARES && work.result == ACP_OK; i++) {
        square_images images = images_of(&squares[i], layer_in_pack, &work);
        size_t corner = (SQUARES - 1 - i % SQUARES) * square_row + i / SQUARES * square_width;
        if (work.result == ACP_OK) paint_square(&squares[i], &images, square_pixels, (uint8_t *)out + corner);
    }
    for (uint32_t array = ACP_GROUND_COLORS; array <= ACP_GROUND_MASKS; array++)
        for (uint32_t layer = 0; layer < ACP_MAX_GROUND_MASKS; layer++)
            free((void *)work.layers[array][layer].texels);
    acp_destroy_decoder(work.decoder);
    return work.result;
}
