#include "tests/support/pictures.h"

#include "format/texels/source_format.h"
#include "tests/support/suite.h"

#include <stdlib.h>

picture picture_create(uint32_t width, uint32_t height) {
    picture image = {width, height, calloc((size_t)width * height, sizeof(texel))};
    REQUIRE(image.texels);
    return image;
}

texel *picture_at(picture image, uint32_t x, uint32_t y) {
    size_t row = y < image.height ? y : image.height - 1;
    return &image.texels[row * image.width + (x < image.width ? x : image.width - 1)];
}

void picture_halve(picture *image) {
    picture half =
        picture_create(image->width > 1 ? image->width / 2 : 1, image->height > 1 ? image->height / 2 : 1);
    for (uint32_t y = 0; y < half.height; y++)
        for (uint32_t x = 0; x < half.width; x++)
            for (int c = 0; c < 4; c++) {
                int sum = 0;
                for (uint32_t i = 0; i < 4; i++)
                    sum += picture_at(*image, 2 * x + i % 2, 2 * y + i / 2)->channels[c];
                picture_at(half, x, y)->channels[c] = (uint8_t)((sum + 2) / 4);
            }
    free(image->texels);
    *image = half;
}

static int bits_at(const uint8_t *bytes, uint32_t first, uint32_t count) {
    int value = 0;
    for (uint32_t i = 0; i < count; i++) value |= (bytes[(first + i) / 8] >> (first + i) % 8 & 1) << i;
    return value;
}

static texel block_color(const uint8_t *block, uint32_t place, bool is_bc1) {
    static const uint32_t starts[3] = {11, 5, 0}, sizes[3] = {5, 6, 5};
    int selector = bits_at(block, 32 + 2 * place, 2);
    bool three_colors = is_bc1 && bits_at(block, 0, 16) <= bits_at(block, 16, 16);
    if (three_colors && selector == 3) return (texel){{0}};
    texel result = {{[3] = 255}};
    for (int c = 0; c < 3; c++) {
        int a = bits_at(block, starts[c], sizes[c]) << (8 - sizes[c]);
        int b = bits_at(block, 16 + starts[c], sizes[c]) << (8 - sizes[c]);
        a |= a >> sizes[c];
        b |= b >> sizes[c];
        int values[4] = {a, b, three_colors ? (a + b) / 2 : (2 * a + b) / 3, (a + 2 * b) / 3};
        result.channels[c] = (uint8_t)values[selector];
    }
    return result;
}

static int block_alpha(uint32_t format, const uint8_t *block, uint32_t place) {
    if (format == ACP_FORMAT_BC2) return bits_at(block, 4 * place, 4) * 17;
    int selector = bits_at(block, 16 + 3 * place, 3), a = block[0], b = block[1];
    if (selector < 2) return block[selector];
    if (a > b) return ((8 - selector) * a + (selector - 1) * b) / 7;
    if (selector < 6) return ((6 - selector) * a + (selector - 1) * b) / 5;
    return selector == 6 ? 0 : 255;
}

picture picture_from_blocks(uint32_t format, uint32_t width, uint32_t height, const uint8_t *blocks) {
    picture image = picture_create(width, height);
    bool is_bc1 = format == ACP_FORMAT_BC1;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            const uint8_t *block = blocks + (size_t)(y / 4 * ((width + 3) / 4) + x / 4) * (is_bc1 ? 8 : 16);
            uint32_t place = y % 4 * 4 + x % 4;
            texel *result = picture_at(image, x, y);
            *result = block_color(is_bc1 ? block : block + 8, place, is_bc1);
            if (!is_bc1) result->channels[3] = (uint8_t)block_alpha(format, block, place);
        }
    return image;
}

const uint32_t raw_formats[RAW_FORMAT_COUNT] = {
    SOURCE_R8G8B8, SOURCE_A8R8G8B8, SOURCE_X8R8G8B8, SOURCE_R5G6B5,        SOURCE_A4R4G4B4,
    SOURCE_A8,     SOURCE_P8,       SOURCE_INDEX16,  SOURCE_LANDSCAPE_RGB, SOURCE_LANDSCAPE_ALPHA,
    SOURCE_DXT1,   SOURCE_DXT3,     SOURCE_DXT5};

size_t source_image_size(uint32_t format, uint32_t width, uint32_t height) {
    size_t side = source_format_delivered(format) == ACP_FORMAT_RGBA8 ? 1 : 4;
    return (width + side - 1) / side * ((height + side - 1) / side) * source_format_unit_size(format);
}

uint8_t *source_image_create(uint32_t format, uint32_t width, uint32_t height, grain kind,
                             random_stream *random) {
    size_t size = source_image_size(format, width, height), row_size = source_image_size(format, width, 1);
    uint8_t *bytes = calloc(size, 1);
    REQUIRE(bytes);
    for (size_t i = 0; i < size; i++) {
        uint32_t bits = random_bits(random);
        if (kind == GRAIN_STREAKS && i >= row_size) bits = bytes[i - row_size] + bits % 3;
        bytes[i] = (uint8_t)(kind == GRAIN_SPECKS ? bits % 4 * bits % 8 : bits);
    }
    return bytes;
}
