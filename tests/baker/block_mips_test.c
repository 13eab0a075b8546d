#include "baker/images/block_mips.h"
#include "format/avx2.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stb_dxt.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t sizes[][2] = {{2, 2},   {1, 2},  {2, 1},   {3, 3},   {1, 37},    {41, 1},   {6, 6},
                                    {12, 20}, {4, 64}, {63, 65}, {129, 7}, {127, 130}, {255, 31}, {4096, 5}};

static size_t block_size(uint32_t format) {
    return format == ACP_FORMAT_BC1 ? 8 : 16;
}

/* The scratch starts full of `junk`, which must make no difference. */
static uint8_t *make_mips(block_mip_maker *make, const block_image *image, int junk) {
    size_t scratch_size = block_mip_scratch_size(image);
    uint8_t *scratch = malloc(scratch_size);
    uint8_t *mips = malloc(baked_mips_size(image->format, image->width, image->height));
    REQUIRE(scratch && mips);
    make(image, memset(scratch, junk, scratch_size), mips);
    free(scratch);
    return mips;
}

/* ---- Art to encode ---- */

typedef enum art { ART_RAINBOW, ART_MOSAIC, ART_FOLIAGE, ART_DUSK, ART_CONFETTI, ART_COUNT } art;

static uint8_t wave(double phase, double height) {
    return (uint8_t)(127.5 + height * sin(phase));
}

static texel color_of_patch(uint32_t x, uint32_t y) {
    random_stream random = {x * 1000 + y};
    texel color;
    random_fill(&random, &color, sizeof color);
    return color;
}

static texel paint(art kind, uint32_t x, uint32_t y, random_stream *random) {
    double swirl = x * 0.05 + 3 * sin(y * 0.04) + random_between(random, 0, 0.2f);
    double leaf = sin(x * 0.21 + 2 * sin(y * 0.13)) + sin(y * 0.17 + x * 0.05);
    switch (kind) {
    case ART_RAINBOW:
        return (texel){
            {wave(swirl, 127), wave(swirl * 1.7 + 2, 127), wave(y * 0.11 - swirl, 127), wave(swirl, 90)}};
    case ART_MOSAIC: return color_of_patch((x + y / 3) / 13, (y + x / 5) / 11);
    case ART_FOLIAGE:
        return (texel){{wave(swirl * 2, 110), wave(leaf, 100), wave(swirl + 4, 60), leaf > -0.2 ? 255 : 0}};
    case ART_DUSK:
        return (texel){
            {(uint8_t)(40 + y / 5), (uint8_t)(90 - x / 9), (uint8_t)(150 + x / 30), (uint8_t)(255 - y / 4)}};
    default: return color_of_patch(x / 2, y / 2);
    }
}

/* stb_dxt cannot make BC1 transparency or BC2 alpha, so both are added here. */
static void encode_block(uint32_t format, texel texels[16], bool cut_out, uint8_t *block) {
    bool has_alpha = format != ACP_FORMAT_BC1;
    texel opaque[16];
    for (int i = 0; i < 16; i++) {
        opaque[i] = texels[i];
        if (!has_alpha) opaque[i].channels[3] = 255;
    }
    stb_compress_dxt_block(block, opaque[0].channels, has_alpha, STB_DXT_HIGHQUAL);
    for (size_t i = 0; format == ACP_FORMAT_BC2 && i < 8; i++)
        block[i] =
            (uint8_t)((texels[2 * i].channels[3] + 8) / 17 | (texels[2 * i + 1].channels[3] + 8) / 17 << 4);

    uint32_t holes = 0, selectors;
    for (int i = 0; cut_out && i < 16; i++) holes |= texels[i].channels[3] < 128 ? 3u << 2 * i : 0;
    if (!holes) return;
    memcpy(&selectors, block + 4, 4);
    /* Swapped endpoints have three colours: selectors 0 and 1 trade places, and 3 joins 2. */
    selectors = (selectors & 0xAAAAAAAA) | (~selectors >> 1 & ~selectors & 0x55555555) | holes;
    uint8_t swapped[4] = {block[2], block[3], block[0], block[1]};
    memcpy(block, swapped, 4);
    memcpy(block + 4, &selectors, 4);
}

static uint8_t *encode_with_stb(uint32_t format, picture image, bool cut_out) {
    level_shape shape = level_shape_of(format, image.width, image.height, 0);
    uint8_t *blocks = malloc((size_t)shape.rows * shape.row_size);
    REQUIRE(blocks);
    for (uint32_t i = 0; i < shape.rows * shape.columns; i++) {
        texel texels[16];
        for (uint32_t j = 0; j < 16; j++)
            texels[j] = *picture_at(image, i % shape.columns * 4 + j % 4, i / shape.columns * 4 + j / 4);
        encode_block(format, texels, cut_out, blocks + i * block_size(format));
    }
    return blocks;
}

static uint8_t *paint_blocks(uint32_t format, art kind, uint32_t width, uint32_t height) {
    random_stream random = {7};
    picture image = picture_create(width, height);
    for (uint32_t i = 0; i < width * height; i++)
        image.texels[i] = paint(kind, i % width, i / width, &random);
    uint8_t *blocks = encode_with_stb(format, image, format == ACP_FORMAT_BC1 && kind == ART_FOLIAGE);
    free(image.texels);
    return blocks;
}

/* ---- Judging a chain ---- */

typedef struct squared_errors {
    double color, alpha;
} squared_errors;

/* The colour of a transparent BC1 texel does not count, and neither does BC1's alpha. */
static void add_errors(uint32_t format, picture wanted, const uint8_t *blocks, squared_errors *errors) {
    picture got = picture_from_blocks(format, wanted.width, wanted.height, blocks);
    for (uint32_t i = 0; i < wanted.width * wanted.height; i++) {
        const uint8_t *a = wanted.texels[i].channels, *b = got.texels[i].channels;
        if (format != ACP_FORMAT_BC1) errors->alpha += pow(a[3] - b[3], 2);
        for (int c = 0; c < 3 && (format != ACP_FORMAT_BC1 || a[3] >= 128); c++)
            errors->color += pow(a[c] - b[c], 2);
    }
    free(got.texels);
}

static void require_alpha(uint32_t format, picture wanted, const uint8_t *blocks) {
    picture got = picture_from_blocks(format, wanted.width, wanted.height, blocks);
    for (uint32_t i = 0; i < wanted.width * wanted.height; i++) {
        int filtered = wanted.texels[i].channels[3], alpha = got.texels[i].channels[3];
        if (format == ACP_FORMAT_BC1) REQUIRE(alpha == (filtered < 128 ? 0 : 255));
        if (format == ACP_FORMAT_BC2) REQUIRE(abs(alpha - filtered) <= 8);
        if (format == ACP_FORMAT_BC3) REQUIRE(abs(alpha - filtered) <= 19);
    }
    free(got.texels);
}

/* Checks each mip's alpha, and adds up our errors and stb_dxt's against the box-filtered level 0. */
static void judge_chain(const block_image *image, squared_errors *ours, squared_errors *theirs) {
    uint8_t *mips = make_mips(fastest_block_mip_maker(), image, 0);
    picture wanted = picture_from_blocks(image->format, image->width, image->height, image->blocks);
    size_t offset = 0;
    while (wanted.width > 1 || wanted.height > 1) {
        picture_halve(&wanted);
        require_alpha(image->format, wanted, mips + offset);
        add_errors(image->format, wanted, mips + offset, ours);
        uint8_t *blocks = encode_with_stb(image->format, wanted, false);
        add_errors(image->format, wanted, blocks, theirs);
        free(blocks);
        offset += (size_t)((wanted.width + 3) / 4 * ((wanted.height + 3) / 4)) * block_size(image->format);
    }
    ck_assert_uint_eq(offset, baked_mips_size(image->format, image->width, image->height));
    free(wanted.texels);
    free(mips);
}

static void assert_within_a_decibel(squared_errors ours, squared_errors theirs) {
    double decibel = pow(10, 0.1);
    ck_assert_double_gt(theirs.color, 0);
    ck_assert_double_le(ours.color, theirs.color * decibel);
    ck_assert_double_le(ours.alpha, theirs.alpha * decibel);
}

START_TEST(mips_are_within_a_decibel_of_stb_dxt) {
    uint32_t format = ACP_FORMAT_BC1 + (uint32_t)_i / ART_COUNT;
    uint8_t *blocks = paint_blocks(format, (art)(_i % ART_COUNT), 256, 256);
    squared_errors ours = {0}, theirs = {0};
    judge_chain(&(block_image){format, 256, 256, blocks}, &ours, &theirs);
    assert_within_a_decibel(ours, theirs);
    free(blocks);
}
END_TEST

/* Random blocks use every mode, and have junk past the edges that must not reach a mip. */
START_TEST(random_blocks_of_odd_sizes_are_as_good) {
    uint32_t source = raw_formats[DIRECT_FORMAT_COUNT + _i];
    random_stream random = {11};
    squared_errors ours = {0}, theirs = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint8_t *blocks = source_image_create(source, sizes[i][0], sizes[i][1], GRAIN_NOISE, &random);
        judge_chain(&(block_image){source_format_delivered(source), sizes[i][0], sizes[i][1], blocks}, &ours,
                    &theirs);
        free(blocks);
    }
    assert_within_a_decibel(ours, theirs);
}
END_TEST

START_TEST(the_last_mip_keeps_its_color) {
    random_stream random = {13};
    for (int i = 0; i < 3000; i++) {
        uint8_t block[8];
        random_fill(&random, block, sizeof block);
        block_image image = {ACP_FORMAT_BC1, i % 3 == 1 ? 1 : 2, i % 3 == 2 ? 1 : 2, block};
        uint8_t *mip = make_mips(fastest_block_mip_maker(), &image, 0);
        picture wanted = picture_from_blocks(image.format, image.width, image.height, block);
        picture got = picture_from_blocks(image.format, 1, 1, mip);
        picture_halve(&wanted);
        for (int c = 0; c < 3 && got.texels->channels[3]; c++)
            REQUIRE(abs(got.texels->channels[c] - wanted.texels->channels[c]) <= 3);
        free(got.texels);
        free(wanted.texels);
        free(mip);
    }
}
END_TEST

static void require_makers_agree(const block_image *image) {
    uint8_t *portable = make_mips(make_block_mips_portably, image, 0x00);
    uint8_t *fastest = make_mips(fastest_block_mip_maker(), image, 0xE7);
    REQUIRE(memcmp(portable, fastest, baked_mips_size(image->format, image->width, image->height)) == 0);
#ifdef HAVE_AVX2_PATH /* which is not the fastest where there is AVX-512 */
    uint8_t *other = make_mips(
        __builtin_cpu_supports("avx2") ? make_block_mips_with_avx2 : make_block_mips_portably, image, 0x5A);
    REQUIRE(memcmp(portable, other, baked_mips_size(image->format, image->width, image->height)) == 0);
    free(other);
#endif
    free(portable);
    free(fastest);
}

START_TEST(every_maker_writes_the_same_bytes) {
    uint32_t source = raw_formats[DIRECT_FORMAT_COUNT + _i], format = source_format_delivered(source);
    random_stream random = {17};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (uint32_t kind = 0; kind < GRAIN_COUNT + ART_COUNT; kind++) {
            uint32_t width = sizes[i][0], height = sizes[i][1];
            uint8_t *blocks = kind < GRAIN_COUNT ? source_image_create(source, width, height, kind, &random)
                                                 : paint_blocks(format, kind - GRAIN_COUNT, width, height);
            require_makers_agree(&(block_image){format, width, height, blocks});
            free(blocks);
        }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, mips_are_within_a_decibel_of_stb_dxt, 0, 3 * ART_COUNT);
    tcase_add_loop_test(tests, random_blocks_of_odd_sizes_are_as_good, 0, 3);
    tcase_add_test(tests, the_last_mip_keeps_its_color);
    tcase_add_loop_test(tests, every_maker_writes_the_same_bytes, 0, 3);
}
