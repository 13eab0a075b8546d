/* Exported pictures, the choice of asset, and the care taken with --out. */
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"
#include "tests/support/test_world.h"

#include <stb_image.h>
#include <stdlib.h>
#include <unistd.h>

/* Endpoints of pure red and blue, in either order, and the selectors 0, 1, 2, 3 along every row. */
#define RED_TO_BLUE 0x00, 0xF8, 0x1F, 0x00, 0xE4, 0xE4, 0xE4, 0xE4
#define BLUE_TO_RED 0x1F, 0x00, 0x00, 0xF8, 0xE4, 0xE4, 0xE4, 0xE4

/* Each image is 7 x 2, so that both sides end within a block. The texels of its first row are 0xRRGGBBAA. */
static const struct {
    uint32_t format;
    uint8_t bytes[56];
    uint32_t texels[7];
} images[] = {
    {STORED_A8R8G8B8, {1, 2, 3, 4, [24] = 5, 6, 7, 0}, {0x03020104, [6] = 0x07060500}},
    {STORED_DXT1,
     {RED_TO_BLUE, 0x1F, 0x00, 0x00, 0xF8, 0x39},
     {0xFF0000FF, 0x0000FFFF, 0xAA0055FF, 0x5500AAFF, 0xFF0000FF, 0x7F007FFF, 0}},
    {STORED_DXT3,
     {0x10, 0xF8, [8] = BLUE_TO_RED, 0x32, 0x04},
     {0x0000FF00, 0xFF000011, 0x5500AA88, 0xAA0055FF, 0x22, 0x33, 0x44}},
    {STORED_DXT5,
     {70, 0, 0x88, 0x0E, [8] = RED_TO_BLUE, 10, 60, 0xF3, 0x01},
     {0xFF000046, 0x0000FF00, 0xAA00553C, 0x5500AA0A, 30, 0, 0xFF}},
};

START_TEST(a_png_has_the_decoded_texels) {
    dat_writer *world = test_world_create();
    dat_add_render_surface(world, 0x06000001,
                           &(render_surface_def){7, 2, images[_i].format, .bytes = images[_i].bytes});
    dat_add_surface_texture(world, 0x05000001, &(surface_texture_def){LIST(uint32_t, 0x06000001)});
    path pack = bake_test_world(world), out = path_join(scratch_directory().text, "texture.png");
    expect_exit(0, ACBAKE("export", pack.text, "05000001", "--out", out.text));

    int width, height;
    uint8_t *texels = stbi_load(out.text, &width, &height, NULL, 4);
    ck_assert(texels && width == 7 && height == 2);
    for (size_t x = 0; x < 7; x++) {
        const uint8_t *texel = texels + 4 * x;
        ck_assert_uint_eq((uint32_t)texel[0] << 24 | (uint32_t)(texel[1] << 16 | texel[2] << 8 | texel[3]),
                          images[_i].texels[x]);
    }
    stbi_image_free(texels);
}
END_TEST

START_TEST(an_id_in_both_dats_goes_by_the_name_and_the_kind) {
    dat_writer *world = test_world_create();
    uint32_t surface = add_textured_surface(world, 0x08000100, 0, 0), room = add_box_room(world, 0x0D000001);
    add_quad_mesh(world, 0x01000100, surface);
    add_cell(world, 0x01000100, room, surface, (acp_vector){0});
    add_cell(world, 0x05000100, room, surface, (acp_vector){0});
    path pack = bake_test_world(world);
    ck_assert_int_eq(chdir(scratch_directory().text), 0);

    ending end = expect_exit(0, ACBAKE("export", pack.text, "01000100", "--out", "a.glb"));
    EXPECT_MENTION(end.messages, "wrote mesh");
    EXPECT_MENTION(end.messages, "--kind cell");
    end = expect_exit(0, ACBAKE("export", pack.text, "01000100", "--out", "a.glb", "--kind", "cell"));
    EXPECT_MENTION(end.messages, "wrote cell");
    end = expect_exit(0, ACBAKE("export", pack.text, "05000100", "--out", "a.GLB"));
    EXPECT_MENTION(end.messages, "wrote cell");
    end = expect_exit(0, ACBAKE("export", pack.text, "05000100", "--out", "a.png"));
    EXPECT_MENTION(end.messages, "wrote texture");
}
END_TEST

static const struct {
    const char *id, *out;
    int status;
    const char *complaint;
} refusals[] = {
    {"01000001", "a.png", 2, "ends in .glb"},
    {"01000001", "a.gltf", 2, "ends in .glb"},
    {"05000001", "a.glb", 2, "ends in .png"},
    {"01FFFFFE", "a.glb", 1, "is not in"},
    {"0006FF00", "a.glb", 1, "is not in"},
    {"01000001", "a.obj", 2, "ends in .glb"},
    {"08000001", "a.glb", 2, "ends in .png"},
    {"0D000001", "a.glb", 1, "as a mesh, setup, cell, landblock, texture, material or palette"},
    {"06FFFFFE", "a.png", 1, "`acbake extract` takes any image"},
    {"0500002F", "a.png", 1, "was left out"},
    {"01000001", "nowhere/a.glb", 1, "cannot write nowhere/a.glb: no such file"},
    {"01000001", "no/where/", 1, "cannot make the directory"},
    {"01000001", "/dev/full", 1, "no space"},
};

START_TEST(a_refusal_says_why_and_leaves_nothing) {
    path pack = bake_test_data("oddities"), directory = scratch_directory();
    ck_assert_int_eq(chdir(directory.text), 0);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        ending end = expect_exit(refusals[i].status,
                                 ACBAKE("export", pack.text, refusals[i].id, "--out", refusals[i].out));
        EXPECT_MENTION(end.messages, refusals[i].complaint);
    }
    ck_assert_int_eq(rmdir(directory.text), 0);
}
END_TEST

static bool begins_with(const char *file, const char *start) {
    buffer bytes = read_file(file);
    bool begins = strncmp((const char *)bytes.bytes, start, strlen(start)) == 0;
    buffer_free(&bytes);
    return begins;
}

START_TEST(only_an_export_is_replaced) {
    path pack = bake_test_data("basic");
    ck_assert_int_eq(chdir(scratch_directory().text), 0);
    buffer dat = read_file(TEST_DATA "/basic/client_portal.dat");
    write_file("client_portal.dat", dat.bytes, dat.size);
    buffer_free(&dat);
    ck_assert(symlink("client_portal.dat", "to_dat.glb") == 0 && link(pack.text, "pack.glb") == 0);
    const char *const precious[] = {pack.text, "pack.glb", "client_portal.dat", "to_dat.glb"};
    for (size_t i = 0; i < COUNT_OF(precious); i++) {
        ending end = expect_exit(1, ACBAKE("export", pack.text, "01000001", "--out", precious[i]));
        EXPECT_MENTION(end.messages, "was kept");
        ck_assert(!begins_with(precious[i], "glTF"));
    }

    write_file("empty", "", 0);
    write_file("old.glb", "cut short", 9);
    write_file("linked", "glTF and so on", 14);
    ck_assert_int_eq(symlink("linked", "link.glb"), 0);
    const char *const replaceable[] = {"empty", "old.glb", "link.glb"};
    for (size_t i = 0; i < COUNT_OF(replaceable); i++) {
        expect_exit(0, ACBAKE("export", pack.text, "01000001", "--out", replaceable[i]));
        ck_assert(begins_with(replaceable[i], "glTF\2"));
    }
    ck_assert(begins_with("linked", "glTF\2"));
}
END_TEST

static void expect_picture(const char *file, int width, int height, const char first_pixel[4]) {
    int found_width, found_height;
    uint8_t *pixels = stbi_load(file, &found_width, &found_height, NULL, 4);
    ck_assert_msg(pixels && found_width == width && found_height == height, "%s", file);
    ck_assert_mem_eq(pixels, first_pixel, 4);
    stbi_image_free(pixels);
}

START_TEST(many_assets_go_into_a_directory) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, 0x01000001, add_textured_surface(world, 0x08000001, 0, 0xFF010203));
    add_color_surface(world, 0x08000002, 0xFF040506);
    dat_add_palette(world, 0x04000001, &(palette_def){LIST(uint32_t, 0xFF070809, 0, 0)});
    dat_add_palette(world, 0x04000002, &(palette_def){0});
    dat_add_land_block(world, 0x1234FFFF, &(land_block_def){0});
    add_cell(world, 0x43210100, add_box_room(world, 0x0D000001), 0x08000001, (acp_vector){0});
    path pack = bake_test_world(world);
    ck_assert_int_eq(chdir(scratch_directory().text), 0);

    ending end = expect_exit(
        0, ACBAKE("export", pack.text, "01000001", "1234", "06000001", "05000001", "--out", "some"));
    EXPECT_MENTION(end.messages, "wrote 3 files");
    ck_assert(begins_with("some/mesh-01000001.glb", "glTF") &&
              begins_with("some/landblock-1234FFFF.glb", "glTF"));
    expect_picture("some/texture-05000001.png", 4, 4, "\1\2\3\xFF");

    expect_exit(0, ACBAKE("export", pack.text, "--kind", "materials", "--out", "all"));
    expect_picture("all/material-08000001.png", 4, 4, "\1\2\3\xFF");
    expect_picture("all/material-08000002.png", 1, 1, "\4\5\6\xFF");
    end = expect_exit(1, ACBAKE("export", pack.text, "--kind", "palette", "--out", "all"));
    EXPECT_MENTION(end.messages, "0x04000002 has no colours");
    expect_picture("all/palette-04000001.png", 3, 1, "\7\10\11\xFF");
    expect_exit(0, ACBAKE("export", pack.text, "--kind", "landblock", "--png", "--ground-pixels", "2",
                          "--out", "all"));
    expect_picture("all/landblock-1234FFFF.png", 16, 16, "\0\x80\0\xFF");
    expect_exit(0, ACBAKE("export", pack.text, "01000001", "--out", "all"));
    ck_assert_uint_eq(count_entries("all"), 5);

    expect_exit(1, ACBAKE("export", pack.text, "01000001", "01000999", "--out", "none"));
    expect_exit(2, ACBAKE("export", pack.text, "01000001", "1234", "--out", "a.glb"));
    expect_exit(2, ACBAKE("export", pack.text, "--out", "none"));
    end = expect_exit(1, ACBAKE("export", pack.text, "4321", "--out", "a.png"));
    EXPECT_MENTION(end.messages, "no terrain");
    ck_assert_uint_eq(count_entries("."), 2);
}
END_TEST

START_TEST(the_ground_has_north_up) {
    path pack = bake_test_data("outdoors"), out = path_join(scratch_directory().text, "ground.png");
    expect_exit(0, ACBAKE("export", pack.text, "0000", "--ground-pixels", "32", "--out", out.text));
    int width, height;
    uint8_t *wanted = stbi_load(TEST_DATA "/outdoors/0000.png", &width, &height, NULL, 3);
    uint8_t *made = stbi_load(out.text, &width, &height, NULL, 3);
    ck_assert(wanted && made && width == 256 && height == 256);
    for (int i = 0; i < 3 * width * height; i++) REQUIRE(abs(wanted[i] - made[i]) <= 2);
    stbi_image_free(wanted);
    stbi_image_free(made);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, many_assets_go_into_a_directory);
    tcase_add_test(tests, the_ground_has_north_up);
    tcase_add_loop_test(tests, a_png_has_the_decoded_texels, 0, COUNT_OF(images));
    tcase_add_test(tests, an_id_in_both_dats_goes_by_the_name_and_the_kind);
    tcase_add_test(tests, a_refusal_says_why_and_leaves_nothing);
    tcase_add_test(tests, only_an_export_is_replaced);
}
