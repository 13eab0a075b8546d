#include "baker/images/image.h"
#include "format/texels/decoder.h"
#include "tests/support/allocations.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

static uint16_t cause_of(source_image image) {
    image_encoder *encoder = image_encoder_create();
    buffer out = {0};
    uint16_t cause = image_encode(encoder, &image, &out);
    REQUIRE(!out.failed && (cause == ACP_CAUSE_NONE) == (out.size > 0));
    buffer_free(&out);
    image_encoder_destroy(encoder);
    return cause;
}

START_TEST(bad_images_are_refused_with_their_cause) {
    static const uint8_t zeros[2 * MAX_IMAGE_SIDE];
    static const struct {
        source_image image;
        uint16_t cause;
    } cases[] = {
        {{SOURCE_A8R8G8B8, 2, 2, zeros, 16}, ACP_CAUSE_NONE},
        {{SOURCE_A8R8G8B8, 2, 2, zeros, 15}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_A8R8G8B8, 2, 2, zeros, 17}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_A8R8G8B8, -2, -2, zeros, 16}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_A8R8G8B8, 0, 2, zeros, 0}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_A8R8G8B8, 65536, 65536, zeros, 0}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_DXT5, INT32_MAX, INT32_MAX, zeros, 0}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_DXT1, 6, 6, zeros, 32}, ACP_CAUSE_NONE},
        {{SOURCE_DXT1, 6, 6, zeros, 18}, ACP_CAUSE_BAD_IMAGE_SIZE},
        {{SOURCE_DXT1, 1, 1, zeros, 8}, ACP_CAUSE_NONE},
        {{SOURCE_A8, 1, MAX_IMAGE_SIDE, zeros, MAX_IMAGE_SIDE}, ACP_CAUSE_NONE},
        {{SOURCE_A8, 1, MAX_IMAGE_SIDE + 1, zeros, MAX_IMAGE_SIDE + 1}, ACP_CAUSE_PAST_LIMIT},
        {{0x1B, 2, 2, zeros, 8}, ACP_CAUSE_UNKNOWN_FORMAT},
        {{SOURCE_JPEG, 0, 0, zeros, 0}, ACP_CAUSE_BAD_JPEG},
        {{SOURCE_JPEG, 0, 0, zeros, 100}, ACP_CAUSE_BAD_JPEG},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(cause_of(cases[i].image) == cases[i].cause, "case %d", (int)i);
}
END_TEST

/* ---- JPEG ---- */

enum { WIDTH = 45, HEIGHT = 27 };

static texel painted(uint32_t i, bool grey) {
    uint8_t green = (uint8_t)(40 + i / WIDTH * 5), red = (uint8_t)(250 - i % WIDTH * 3);
    return grey ? (texel){{green, green, green, 255}} : (texel){{red, green, 30, 255}};
}

static buffer make_jpeg(int subsampling, int flags) {
    texel texels[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) texels[i] = painted(i, subsampling == TJSAMP_GRAY);
    buffer file = {0};
    unsigned long size = tjBufSize(WIDTH, HEIGHT, subsampling);
    uint8_t *bytes = buffer_reserve(&file, size);
    tjhandle writer = tjInitCompress();
    REQUIRE(tjCompress2(writer, texels[0].channels, WIDTH, 0, HEIGHT, TJPF_RGBX, &bytes, &size, subsampling,
                        98, flags | TJFLAG_NOREALLOC) == 0);
    tjDestroy(writer);
    file.size = size;
    return file;
}

static source_image as_image(buffer file) {
    return (source_image){SOURCE_JPEG, 0, 0, file.bytes, (uint32_t)file.size};
}

static uint8_t *find_marker(buffer file, uint8_t marker) {
    size_t at = 0;
    while (file.bytes[at] != 0xFF || file.bytes[at + 1] != marker) REQUIRE(++at < file.size - 1);
    return file.bytes + at;
}

START_TEST(a_jpeg_is_stored_as_its_texels) {
    static const int subsamplings[] = {TJSAMP_444, TJSAMP_420, TJSAMP_GRAY};
    buffer file = make_jpeg(subsamplings[_i / 2], _i % 2 ? TJFLAG_PROGRESSIVE : 0), stored = {0};
    source_image image = as_image(file);
    image_encoder *encoder = image_encoder_create();
    ck_assert_uint_eq(image_encode(encoder, &image, &stored), ACP_CAUSE_NONE);
    ck_assert(image.width == WIDTH && image.height == HEIGHT);

    texel texels[WIDTH * HEIGHT];
    band_plan plan = plan_bands(SOURCE_JPEG, WIDTH, HEIGHT);
    static texel_decoder decoder;
    REQUIRE(texel_decoder_open(&decoder, fastest_kernels()));
    texel_decode_begin(&decoder, &plan, stored.bytes, stored.size, (color_table){0});
    ck_assert(texel_decode_rows(&decoder, HEIGHT, (uint8_t *)texels, plan.shape.row_size));
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        texel wanted = painted(i, subsamplings[_i / 2] == TJSAMP_GRAY);
        for (int c = 0; c < 3; c++) REQUIRE(abs(texels[i].channels[c] - wanted.channels[c]) <= 6);
        REQUIRE(texels[i].channels[3] == 255);
    }
    texel_decoder_close(&decoder);
    image_encoder_destroy(encoder);
    buffer_free(&stored);
    buffer_free(&file);
}
END_TEST

START_TEST(a_damaged_jpeg_is_refused_and_not_guessed_at) {
    buffer file = make_jpeg(TJSAMP_420, _i ? TJFLAG_PROGRESSIVE : 0);
    for (buffer part = file; part.size > 2;) {
        part.size -= 3;
        REQUIRE(cause_of(as_image(part)) == ACP_CAUSE_BAD_JPEG);
    }
    random_stream random = {5};
    uint32_t refused = 0;
    for (int i = 0; i < 300; i++) {
        uint8_t *victim = &file.bytes[random_below(&random, (uint32_t)file.size)], kept = *victim;
        *victim = (uint8_t)random_bits(&random);
        refused += cause_of(as_image(file)) != ACP_CAUSE_NONE;
        *victim = kept;
    }
    ck_assert_uint_gt(refused, 30);
    buffer_free(&file);
}
END_TEST

START_TEST(a_huge_jpeg_is_refused_by_its_header) {
    buffer file = make_jpeg(TJSAMP_444, 0);
    memset(find_marker(file, 0xC0) + 5, 0xF0, 4);
    allocations_start();
    REQUIRE(cause_of(as_image(file)) == ACP_CAUSE_PAST_LIMIT);
    ck_assert_uint_lt(allocations_stop().bytes, 2 << 20);
    buffer_free(&file);
}
END_TEST

/* A grey progressive file whose first scan is repeated, at full precision so that each one is lawful. */
static uint16_t cause_with_scans(int count) {
    buffer file = make_jpeg(TJSAMP_GRAY, TJFLAG_PROGRESSIVE), longer = {0};
    uint8_t *scan = find_marker(file, 0xDA);
    scan[9] = 0;
    uint8_t *end =
        find_marker((buffer){.bytes = scan, .size = file.size - (size_t)(scan - file.bytes)}, 0xC4);
    buffer_append(&longer, file.bytes, (size_t)(scan - file.bytes));
    /* Neither this comment nor what follows the image counts, and neither hides a scan. */
    buffer_append(&longer, "\xFF\xFF\xFE\x00\x08\xFF\xDA\x00\x02\xFF\xD9", 11);
    for (int i = 0; i < count; i++) buffer_append(&longer, scan, (size_t)(end - scan));
    buffer_append(&longer, "\xFF\xD9\xFF\xDA\x00\x02", 6);
    uint16_t cause = cause_of(as_image(longer));
    buffer_free(&file);
    buffer_free(&longer);
    return cause;
}

START_TEST(a_jpeg_cannot_have_endless_scans) {
    ck_assert_uint_eq(cause_with_scans(64), ACP_CAUSE_NONE);
    ck_assert_uint_eq(cause_with_scans(65), ACP_CAUSE_BAD_JPEG);
}
END_TEST

/* ---- Memory and state ---- */

/* The encoder is used twice, since a failure must not spoil it. */
static bool survives_failed_allocation(source_image image, uint64_t number, buffer wanted) {
    allocations_start_failing(number);
    image_encoder *encoder = image_encoder_create();
    for (int use = 0; encoder && use < 2; use++) {
        buffer out = {0};
        REQUIRE(image_encode(encoder, &image, &out) == ACP_CAUSE_NONE);
        REQUIRE(out.failed || (out.size == wanted.size && memcmp(out.bytes, wanted.bytes, out.size) == 0));
        buffer_free(&out);
    }
    image_encoder_destroy(encoder);
    allocation_totals totals = allocations_stop();
    REQUIRE(totals.live_count == 0);
    return totals.failed_count > 0;
}

START_TEST(running_out_of_memory_is_not_a_bad_image) {
    buffer file = make_jpeg(TJSAMP_420, TJFLAG_PROGRESSIVE), wanted = {0};
    uint8_t *blocks = source_image_create(SOURCE_DXT5, 64, 64, GRAIN_STREAKS, &(random_stream){1});
    source_image image = _i ? as_image(file) : (source_image){SOURCE_DXT5, 64, 64, blocks, 64 * 64};
    image_encoder *encoder = image_encoder_create();
    image_encode(encoder, &image, &wanted);
    uint64_t number = 1;
    while (survives_failed_allocation(image, number, wanted)) number++;
    ck_assert_uint_gt(number, 5);
    image_encoder_destroy(encoder);
    buffer_free(&wanted);
    buffer_free(&file);
    free(blocks);
}
END_TEST

START_TEST(bytes_do_not_depend_on_earlier_images) {
    random_stream random = {9};
    image_encoder *used = image_encoder_create();
    for (uint32_t i = 0; i < 150; i++) {
        uint32_t format = raw_formats[i % RAW_FORMAT_COUNT];
        uint32_t width = 1 + random_below(&random, 200), height = 1 + random_below(&random, 200);
        uint8_t *bytes =
            source_image_create(format, width, height, random_below(&random, GRAIN_COUNT), &random);
        source_image image = {format, (int32_t)width, (int32_t)height, bytes,
                              (uint32_t)source_image_size(format, width, height)};
        image_encoder *fresh = image_encoder_create();
        buffer first = {0}, second = {0};
        buffer_append(&second, "!", 1);
        REQUIRE(!image_encode(fresh, &image, &first) && !image_encode(used, &image, &second));
        REQUIRE(first.size + 1 == second.size && memcmp(first.bytes, second.bytes + 1, first.size) == 0);
        buffer_free(&first);
        buffer_free(&second);
        image_encoder_destroy(fresh);
        free(bytes);
    }
    image_encoder_destroy(used);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, bad_images_are_refused_with_their_cause);
    tcase_add_loop_test(tests, a_jpeg_is_stored_as_its_texels, 0, 6);
    tcase_add_loop_test(tests, a_damaged_jpeg_is_refused_and_not_guessed_at, 0, 2);
    tcase_add_test(tests, a_huge_jpeg_is_refused_by_its_header);
    tcase_add_test(tests, a_jpeg_cannot_have_endless_scans);
    tcase_add_loop_test(tests, running_out_of_memory_is_not_a_bad_image, 0, 2);
    tcase_add_test(tests, bytes_do_not_depend_on_earlier_images);
}
