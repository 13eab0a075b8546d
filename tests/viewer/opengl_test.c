/* The example on OpenGL and acview on Vulkan draw the same frames, so both must give the same picture. */
#include "tests/viewer/stage.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, PIXEL_COUNT = WIDTH * HEIGHT };

/* The two drivers may round a texel's place or a triangle's edge differently. */
enum { TOLERANCE = 8, MOST_DIFFERING = PIXEL_COUNT / 200 };

static const struct {
    const char *cell, *eye[3], *target[3];
} views[] = {
    {"A9B4FFFF", {"70", "124", "2.2"}, {"86", "108", "3"}},         /* the road, woods and sky */
    {"A9B4FFFF", {"84.5", "114", "1.7"}, {"84", "108", "1.2"}},     /* in at the door, and out of a window */
    {"A9B40100", {"81", "109.5", "1.8"}, {"88", "107", "0.8"}},     /* the room */
    {"A9B40101", {"80.8", "106.5", "-1"}, {"87", "108.5", "-1.4"}}, /* the cellar */
    {"01900101", {"0.3", "10.5", "1.7"}, {"0", "20", "1.5"}},       /* the dungeon */
};

static path sample;

static void bake_sample(void) {
    sample = bake_sample_world();
}

static uint8_t *read_picture(const char *file) {
    int width, height;
    uint8_t *pixels = stbi_load(file, &width, &height, NULL, 3);
    ck_assert(pixels && width == WIDTH && height == HEIGHT);
    return pixels;
}

static bool differ(const uint8_t *one, const uint8_t *other) {
    return abs(one[0] - other[0]) > TOLERANCE || abs(one[1] - other[1]) > TOLERANCE ||
           abs(one[2] - other[2]) > TOLERANCE;
}

START_TEST(opengl_draws_what_vulkan_does) {
    const char *const *eye = views[_i].eye, *const *target = views[_i].target;
    path out = path_join(scratch_directory().text, "picture.png");
    char camera[64], aim[64];
    snprintf(camera, sizeof camera, "--camera=%s,%s,%s", eye[0], eye[1], eye[2]);
    snprintf(aim, sizeof aim, "--target=%s,%s,%s", target[0], target[1], target[2]);
    expect_exit(0,
                COMMAND((TEST_PROGRAMS "/acview"), sample.text, views[_i].cell, "--out", out.text, camera,
                        aim, "--size=640x360", "--samples=1", "--fov=60", "--radius=2", "--device=llvmpipe"));
    uint8_t *vulkan = read_picture(out.text);

    out = path_join(scratch_directory().text, "opengl.png");
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1); /* the example leaves the driver's memory to its exit */
    expect_exit(0, COMMAND((TEST_PROGRAMS "/opengl-client"), sample.text, views[_i].cell, eye[0], eye[1],
                           eye[2], target[0], target[1], target[2], out.text));
    uint8_t *opengl = read_picture(out.text);

    uint32_t differing_count = 0, unlike_first_count = 0;
    for (size_t i = 0; i < PIXEL_COUNT; i++) {
        differing_count += differ(vulkan + 3 * i, opengl + 3 * i);
        unlike_first_count += differ(opengl, opengl + 3 * i);
    }
    ck_assert_uint_gt(unlike_first_count, PIXEL_COUNT / 4);
    ck_assert_uint_le(differing_count, MOST_DIFFERING);
    stbi_image_free(vulkan);
    stbi_image_free(opengl);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, bake_sample, NULL);
    tcase_add_loop_test(tests, opengl_draws_what_vulkan_does, 0, COUNT_OF(views));
}
