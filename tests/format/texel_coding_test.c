#include "format/texels/decoder.h"
#include "format/texels/encoder.h"
#include "tests/support/allocations.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { PALETTE_COLORS = 700 };

static buffer encode(const texel_kernels *kernels, const band_plan *plan, const uint8_t *units) {
    buffer stored = {0};
    texel_encoder *encoder = texel_encoder_create(kernels);
    texel_encode(encoder, plan, units, &stored);
    texel_encoder_destroy(encoder);
    REQUIRE(!stored.failed);
    return stored;
}

static size_t delivered_size(const band_plan *plan) {
    return (size_t)plan->shape.rows * plan->shape.row_size;
}

/* NULL for damage. It reads a copy of just the right size, so that a sanitizer sees any overrun. */
static uint8_t *decode(const texel_kernels *kernels, const band_plan *plan, const uint8_t *stored,
                       size_t size) {
    uint32_t colors[PALETTE_COLORS + 1];
    random_fill(&(random_stream){1}, colors, sizeof colors);
    uint8_t *copy = malloc(size ? size : 1), *out = malloc(delivered_size(plan));
    static texel_decoder decoder;
    REQUIRE(texel_decoder_open(&decoder, kernels));
    REQUIRE(copy && out);
    allocations_start();
    texel_decode_begin(&decoder, plan, memcpy(copy, stored, size), size,
                       (color_table){colors, PALETTE_COLORS});
    bool valid = texel_decode_rows(&decoder, plan->shape.rows, out, plan->shape.row_size);
    REQUIRE(allocations_stop().count == 0);
    texel_decoder_close(&decoder);
    free(copy);
    if (valid) return out;
    free(out);
    return NULL;
}

static bool decodes(const band_plan *plan, const uint8_t *stored, size_t size) {
    uint8_t *out = decode(fastest_kernels(), plan, stored, size);
    bool valid = out != NULL;
    free(out);
    return valid;
}

START_TEST(every_set_of_kernels_codes_alike) {
    static const uint32_t sizes[][2] = {{1, 1}, {7, 3}, {33, 31}, {64, 64}, {1, 300}, {4093, 70}};
    random_stream random = {(uint64_t)_i};
    for (size_t i = 0; i < COUNT_OF(sizes) * GRAIN_COUNT; i++) {
        const uint32_t *size = sizes[i / GRAIN_COUNT];
        band_plan plan = plan_bands(raw_formats[_i], size[0], size[1]);
        uint8_t *units = source_image_create(plan.format, size[0], size[1], i % GRAIN_COUNT, &random);
        buffer stored = encode(&portable_kernels, &plan, units),
               again = encode(fastest_kernels(), &plan, units);
        REQUIRE(stored.size == again.size && memcmp(stored.bytes, again.bytes, stored.size) == 0);
        uint8_t *portable = decode(&portable_kernels, &plan, stored.bytes, stored.size);
        uint8_t *fastest = decode(fastest_kernels(), &plan, stored.bytes, stored.size);
        REQUIRE(portable && fastest && memcmp(portable, fastest, delivered_size(&plan)) == 0);
        free(portable);
        free(fastest);
        free(units);
        buffer_free(&stored);
        buffer_free(&again);
    }
}
END_TEST

START_TEST(every_set_of_kernels_halves_alike) {
    enum { MOST = 70 };
    uint32_t rows[2][2 * MOST], portable[MOST], fastest[MOST];
    random_fill(&(random_stream){2}, rows, sizeof rows);
    for (size_t count = 1; count <= MOST; count++) {
        portable_kernels.halve(rows[0], rows[1], count, portable);
        fastest_kernels()->halve(rows[0], rows[1], count, fastest);
        ck_assert_mem_eq(portable, fastest, count * sizeof *fastest);
    }
}
END_TEST

START_TEST(a_plane_takes_the_mode_that_suits_it) {
    static const plane_mode modes[GRAIN_COUNT] = {[GRAIN_STREAKS] = PLANE_DIFFERENCES,
                                                  [GRAIN_SPECKS] = PLANE_COMPRESSED,
                                                  [GRAIN_NOISE] = PLANE_VERBATIM};
    band_plan plan = plan_bands(SOURCE_A8, 128, 128);
    uint8_t *units = source_image_create(SOURCE_A8, 128, 128, (grain)_i, &(random_stream){3});
    buffer stored = encode(fastest_kernels(), &plan, units);
    ck_assert_uint_eq(stored.bytes[0] & 3, modes[_i]);
    ck_assert_uint_le(stored.size, _i == GRAIN_NOISE ? 128 * 128 + 4 : 128 * 128 / 2);
    buffer_free(&stored);
    free(units);
}
END_TEST

/* Packs that exist depend on these bytes. The frame holds one raw block. */
START_TEST(the_documented_bytes_decode) {
    // clang-format off
    static const uint8_t stored[] = {
        4 << 2, 0, 0, 0,       10, 20, 30, 40,
        13 << 2 | 1, 0, 0, 0,  0x28, 0xB5, 0x2F, 0xFD, 0x20, 4, 0x21, 0, 0,  1, 2, 3, 4,
        13 << 2 | 2, 0, 0, 0,  0x28, 0xB5, 0x2F, 0xFD, 0x20, 4, 0x21, 0, 0,  5, 6, 250, 1,
    };
    // clang-format on
    static const uint8_t texels[] = {11, 10, 15, 255, 22, 20, 26, 255, 33, 30, 29, 255, 44, 40, 47, 255};
    band_plan plan = plan_bands(SOURCE_R8G8B8, 2, 2);
    uint8_t *out = decode(fastest_kernels(), &plan, stored, sizeof stored);
    ck_assert_ptr_nonnull(out);
    ck_assert_mem_eq(out, texels, sizeof texels);
    free(out);
    ck_assert_uint_eq(plan_bands(SOURCE_R8G8B8, 1000, 1000).band_rows, 87);
}
END_TEST

START_TEST(a_plane_is_exactly_one_current_frame) {
    static const uint8_t frame[] = {10 << 2 | 1, 0, 0, 0, 0x28, 0xB5, 0x2F, 0xFD, 0x20, 1, 0x09, 0, 0, 42};
    static const uint8_t version_7[] = {13 << 2 | 1, 0,    0, 0, 0x27, 0xB5, 0x2F, 0xFD, 0x20,
                                        1,           0x40, 0, 1, 42,   0xC0, 0,    0};
    band_plan plan = plan_bands(SOURCE_A8, 1, 1), longer = plan_bands(SOURCE_A8, 2, 1);
    ck_assert(decodes(&plan, frame, sizeof frame));
    ck_assert(!decodes(&longer, frame, sizeof frame));
    ck_assert(!decodes(&plan, version_7, sizeof version_7));

    uint8_t changed[2 * sizeof frame - 4];
    memcpy(changed + sizeof frame - 4, frame, sizeof frame);
    memcpy(changed, frame, sizeof frame);
    ck_assert(!decodes(&plan, changed, sizeof changed));
    changed[0] = 20 << 2 | 1;
    ck_assert(!decodes(&longer, changed, sizeof changed));
    changed[0] = 10 << 2 | 3;
    ck_assert(!decodes(&plan, changed, sizeof frame));
}
END_TEST

START_TEST(damage_stays_in_bounds) {
    random_stream random = {(uint64_t)_i};
    band_plan plan = plan_bands(raw_formats[_i], 37, 29);
    uint8_t *units = source_image_create(plan.format, 37, 29, GRAIN_STREAKS, &random);
    buffer stored = encode(fastest_kernels(), &plan, units);
    for (size_t size = 0; size < stored.size; size += 1 + size / 16)
        REQUIRE(!decodes(&plan, stored.bytes, size));
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 200; i++) {
        uint8_t *victim = &stored.bytes[i < 32 ? i : random_below(&random, (uint32_t)stored.size)],
                kept = *victim;
        *victim = (uint8_t)random_bits(&random);
        refused += !decodes(&plan, stored.bytes, stored.size);
        *victim = kept;
    }
    ck_assert_uint_ge(refused, 4);
    ck_assert(decodes(&plan, stored.bytes, stored.size));
    buffer_free(&stored);
    free(units);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_set_of_kernels_codes_alike, 0, RAW_FORMAT_COUNT);
    tcase_add_test(tests, every_set_of_kernels_halves_alike);
    tcase_add_loop_test(tests, a_plane_takes_the_mode_that_suits_it, 0, GRAIN_COUNT);
    tcase_add_test(tests, the_documented_bytes_decode);
    tcase_add_test(tests, a_plane_is_exactly_one_current_frame);
    tcase_add_loop_test(tests, damage_stays_in_bounds, 0, RAW_FORMAT_COUNT);
}
