/* The ground's blend against a picture that was made by another program. */
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>

enum { SQUARE_PIXELS = 32, SIDE = 8 * SQUARE_PIXELS, PICTURE_SIZE = SIDE * SIDE * 4 };

static uint8_t *load_expected(void) {
    int width, height;
    uint8_t *pixels = stbi_load(TEST_DATA "/outdoors/0000.png", &width, &height, NULL, 4);
    ck_assert(pixels && width == SIDE && height == SIDE);
    return pixels;
}

START_TEST(the_painted_landblock_is_the_picture) {
    test_pack baked = test_data_open("outdoors");
    acp_landblock landblock = must_find_landblock(baked.pack, 0x0000FFFF);
    uint8_t *expected = load_expected(), *painted = malloc(PICTURE_SIZE);
    ck_assert_int_eq(acp_paint_ground(baked.pack, &landblock, SQUARE_PIXELS, painted, PICTURE_SIZE), ACP_OK);
    for (size_t i = 0; i < PICTURE_SIZE; i++) REQUIRE(abs(painted[i] - expected[i]) <= 1);
    free(painted);
    stbi_image_free(expected);
    test_pack_close(&baked);
}
END_TEST

static uint8_t *read_array(const acp_pack *pack, const acp_ground *ground, uint32_t array) {
    const acp_ground_array *shape = array == ACP_GROUND_COLORS ? &ground->colors : &ground->masks;
    size_t size = (size_t)shape->layer.width * shape->layer.height * 4;
    uint8_t *texels = malloc(size * shape->layer_count);
    for (uint32_t layer = 0; layer < shape->layer_count; layer++)
        REQUIRE(acp_read_ground_layer(pack, NULL, ground, array, layer, NULL, texels + layer * size, size) ==
                ACP_OK);
    return texels;
}

START_TEST(so_is_what_a_shader_is_given) {
    test_pack baked = test_data_open("outdoors");
    acp_landblock landblock = must_find_landblock(baked.pack, 0x0000FFFF);
    acp_ground ground;
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    ck_assert_int_eq(acp_get_ground(baked.pack, &ground), ACP_OK);
    ck_assert_int_eq(acp_ground_squares(&ground, &landblock, squares), ACP_OK);
    uint8_t *colors = read_array(baked.pack, &ground, ACP_GROUND_COLORS);
    uint8_t *masks = read_array(baked.pack, &ground, ACP_GROUND_MASKS), *expected = load_expected();
    for (size_t y = 0; y < SIDE; y++)
        for (size_t x = 0; x < SIDE; x++) {
            acp_rgb color;
            acp_blend_ground(&ground, colors, masks, &squares[x / SQUARE_PIXELS * 8 + 7 - y / SQUARE_PIXELS],
                             ((float)(x % SQUARE_PIXELS) + 0.5f) / SQUARE_PIXELS,
                             ((float)(y % SQUARE_PIXELS) + 0.5f) / SQUARE_PIXELS, &color);
            const float channels[] = {color.r, color.g, color.b};
            for (size_t i = 0; i < 3; i++)
                REQUIRE(fabsf(channels[i] * 255 - (float)expected[(y * SIDE + x) * 4 + i]) <= 0.51f);
        }
    free(colors);
    free(masks);
    stbi_image_free(expected);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_painted_landblock_is_the_picture);
    tcase_add_test(tests, so_is_what_a_shader_is_given);
}
