/* acview and make-sample-world, run as a user would run them. */
#include "tests/viewer/stage.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 120, HEIGHT = 90 };

static const char acview[] = TEST_PROGRAMS "/acview",
                  make_sample_world[] = TEST_PROGRAMS "/make-sample-world";

#define DRAW(pack, out, ...)                                                                                 \
    COMMAND(acview, pack, "--out", out, "--size=120x90", "--device=llvmpipe", "--validate", __VA_ARGS__)

static path sample;

static void bake_sample(void) {
    sample = bake_sample_world();
}

static path new_picture(void) {
    return path_join(scratch_directory().text, "picture.png");
}

static uint8_t *read_picture(const char *file) {
    int width, height, channels;
    uint8_t *pixels = stbi_load(file, &width, &height, &channels, 0);
    ck_assert(pixels && width == WIDTH && height == HEIGHT && channels == 3);
    return pixels;
}

START_TEST(the_sample_world_bakes_without_problems) {
    acp_pack *pack = acp_open(sample.text, NULL);
    ck_assert_int_eq(acp_verify(pack, NULL), ACP_OK);
    acp_info info;
    acp_get_info(pack, &info);
    ck_assert_uint_eq(info.problem_count, 0);
    acp_collision room;
    ck_assert_int_eq(acp_find_cell_collision(pack, 0xA9B40100, &room), ACP_OK);
    ck_assert(room.portal_polygon_count > 0 && room.polygon_count > 6);
    uint32_t inside;
    ck_assert(acp_cell_contains(pack, 0xA9B40100, &(acp_vector){84, 108, 1}, &inside) == ACP_OK && inside);
    ck_assert(acp_cell_contains(pack, 0xA9B40100, &(acp_vector){84, 111, 1}, &inside) == ACP_OK && !inside);
    acp_close(pack);
}
END_TEST

START_TEST(the_sample_world_replaces_only_itself) {
    path directory = scratch_directory(), portal = path_join(directory.text, "Client_Portal.DAT");
    write_file(portal.text, "mine", 4);
    EXPECT_MENTION(expect_exit(1, COMMAND(make_sample_world, directory.text)).messages, "other DAT files");
    ck_assert_int_eq(unlink(portal.text), 0);
    expect_exit(0, COMMAND(make_sample_world, directory.text));
    expect_exit(0, COMMAND(make_sample_world, directory.text));
    expect_exit(2, COMMAND(make_sample_world));
}
END_TEST

/* From this high no sky is in view, so what differs from the first pixel is the subject. */
START_TEST(frames_each_kind_of_asset) {
    const char *ids[] = {"0x01000001", "2000002", "0XA9B40100", "a9b4ffff"};
    path out = new_picture();
    ending end = expect_exit(0, DRAW(sample.text, out.text, ids[_i], "--orbit=330,30"));
    ck_assert_str_eq(end.messages, "");
    uint8_t *pixels = read_picture(out.text);
    int left = WIDTH, right = 0, top = HEIGHT, bottom = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (memcmp(pixels + 3 * i, pixels, 3) == 0) continue;
        int x = i % WIDTH, y = i / WIDTH;
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
    }
    ck_assert(left > 0 && top > 0 && right < WIDTH - 1 && bottom < HEIGHT - 1);
    ck_assert(right - left > WIDTH / 2 || bottom - top > HEIGHT / 2);
    stbi_image_free(pixels);
}
END_TEST

static uint8_t *draw_cottage(const char *option) {
    path out = new_picture();
    expect_exit(0, DRAW(sample.text, out.text, "A9B4FFFF", "--camera=72,120,2", "--target=84,108,3",
                        "--samples=1", option));
    return read_picture(out.text);
}

START_TEST(each_option_changes_the_picture) {
    const char *options[] = {"--time=0.9",        "--day-group=1",    "--detail",   "--atmospheric",
                             "--samples=4",       "--fov=60",         "--radius=0", "--seconds=7",
                             "--camera=72,121,2", "--target=84,108,4"};
    uint8_t *plain = draw_cottage("--no-detail"), *again = draw_cottage("--kind=landblock");
    ck_assert(memcmp(plain, again, WIDTH * HEIGHT * 3) == 0);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        uint8_t *changed = draw_cottage(options[i]);
        ck_assert_msg(memcmp(plain, changed, WIDTH * HEIGHT * 3) != 0, "%s changes nothing", options[i]);
        stbi_image_free(changed);
    }
    stbi_image_free(again);
    stbi_image_free(plain);
}
END_TEST

/* The sample's creature, and its fire. Each list of options must give another picture than every other. */
START_TEST(poses_dresses_and_runs_a_setup) {
    const char *variants[][3] = {{"02000005", "--seconds=0.4", "--no-detail"},
                                 {"02000005", "--seconds=0.4", "--motion=45000005"},
                                 {"02000005", "--seconds=0.6", "--motion=45000005"},
                                 {"02000005", "--seconds=0.4", "--motion=13000087"},
                                 {"02000005", "--seconds=0.4", "--wear=10000001,1,0"},
                                 {"02000005", "--seconds=0.4", "--wear=10000001,1,1"},
                                 {"02000005", "--seconds=0.4", "--script=33000001"},
                                 {"02000007", "--seconds=0", "--no-detail"},
                                 {"02000007", "--seconds=2", "--no-detail"}};
    uint8_t *pictures[COUNT_OF(variants)];
    path out = new_picture();
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        /* From above, where no sky scrolls. */
        expect_exit(0, DRAW(sample.text, out.text, variants[i][0], variants[i][1], variants[i][2],
                            "--camera=1,2,4", "--target=0,0,0.5"));
        pictures[i] = read_picture(out.text);
        for (size_t other = 0; other < i; other++)
            ck_assert_msg(memcmp(pictures[i], pictures[other], WIDTH * HEIGHT * 3) != 0, "%zu equals %zu", i,
                          other);
    }
    for (size_t i = 0; i < COUNT_OF(variants); i++) stbi_image_free(pictures[i]);
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "02000005", "--motion=4500EEEE")).messages,
                   "0x4500EEEE");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "02000005", "--wear=10009999")).messages,
                   "no clothing");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "02000005", "--wear=10000001,77")).messages,
                   "no template 77");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "02000007", "--wear=10000001")).messages,
                   "nothing for");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "02000007", "--script=33009999")).messages,
                   "no script");
}
END_TEST

START_TEST(refuses_wrong_usage) {
    const char *mistakes[] = {
        "--size=0x5",    "--size=5",       "--size=8193x1",  "--size=4x4x",      "--samples=3",
        "--samples=0",   "--time=1",       "--time=-0.1",    "--time=nan",       "--time=",
        "--day-group=2", "--day-group=-1", "--camera=1,2",   "--target=1,2,inf", "--orbit=0,91",
        "--fov=0",       "--kind=texture", "--detail=1",     "--unknown",        "-x",
        "--radius=33",   "--seconds=-1",   "--seconds=3601", "--motion=x",       "--motion=45000005",
        "--wear=1,2,3",  "--wear=1,2,0,0", "--script=",      "--time",           "surplus",
        "--out="};
    path out = new_picture();
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        EXPECT_MENTION(expect_exit(2, DRAW(sample.text, out.text, "A9B4FFFF", mistakes[i])).messages,
                       "--help");
    EXPECT_MENTION(expect_exit(2, DRAW(sample.text, out.text, "42.1N", "33.6E")).messages, "A9B4");
    expect_exit(2, DRAW(sample.text, out.text, "02000005", "--script=0"));
    expect_exit(2, DRAW(sample.text, out.text, "0x"));
    expect_exit(2, DRAW(sample.text, out.text, "1A9B4FFFF"));
    expect_exit(2, DRAW(sample.text, out.text, "A9B4FFFF", "--camera=1,2,3", "--orbit=0,0"));
    expect_exit(2, DRAW(sample.text, out.text, "A9B4FFFF", "--camera=1,2,3", "--target=1,2,3"));
    expect_exit(2, COMMAND(acview));
    ck_assert_int_ne(access(out.text, F_OK), 0);
    EXPECT_MENTION(expect_exit(0, COMMAND(acview, "--help")).output, "--atmospheric");
    EXPECT_MENTION(expect_exit(0, COMMAND(acview, "--version")).output, acp_version());
}
END_TEST

START_TEST(says_why_it_failed) {
    path out = new_picture();
    EXPECT_MENTION(expect_exit(1, DRAW("absent.acpack", out.text, "1")).messages, "absent.acpack");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "01009999")).messages, "0x01009999");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "02000040")).messages, "no mesh, setup");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "01000001", "--kind=cell")).messages,
                   "no cell");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, out.text, "01000001", "--device=absent")).messages,
                   "no device");
    path taken = new_picture();
    buffer bytes = read_file(sample.text);
    write_file(taken.text, bytes.bytes, bytes.size);
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, taken.text, "01000001")).messages, "a pack");
    EXPECT_MENTION(expect_exit(2, DRAW(sample.text, "absent/picture.jpg", "01000001")).messages, ".png");
    path nowhere = path_join(out.text, "picture.png");
    EXPECT_MENTION(expect_exit(1, DRAW(sample.text, nowhere.text, "01000001")).messages, nowhere.text);

    acp_pack *pack = acp_open(sample.text, NULL);
    acp_info info;
    acp_get_info(pack, &info);
    acp_mesh mesh;
    ck_assert_int_eq(acp_find_mesh(pack, 0x01000001, &mesh), ACP_OK);
    bytes.bytes[(const uint8_t *)mesh.geometry.vertices - (const uint8_t *)info.bytes] ^= 1;
    path damaged = path_join(scratch_directory().text, "damaged.acpack");
    write_file(damaged.text, bytes.bytes, bytes.size);
    EXPECT_MENTION(expect_exit(1, DRAW(damaged.text, out.text, "01000001")).messages, "acbake update");
    buffer_free(&bytes);
    acp_close(pack);
}
END_TEST

/* The name leaves no room for the partial file's suffix. A limit on file size would not do: newer lavapipe
 * keeps its memory in files, and dies of one. */
START_TEST(a_failed_write_keeps_the_old_picture) {
    char name[256];
    snprintf(name, sizeof name, "%0250d.png", 0);
    path out = path_join(scratch_directory().text, name);
    write_file(out.text, "the old one", 11);
    ending end = run_program(DRAW(sample.text, out.text, "01000001"));
    ck_assert_int_eq(end.status, 1);
    EXPECT_MENTION(end.messages, "too long");
    buffer kept = read_file(out.text);
    ck_assert_str_eq((const char *)kept.bytes, "the old one");
    buffer_free(&kept);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, bake_sample, NULL);
    tcase_add_test(tests, the_sample_world_bakes_without_problems);
    tcase_add_test(tests, the_sample_world_replaces_only_itself);
    tcase_add_loop_test(tests, frames_each_kind_of_asset, 0, 4);
    tcase_add_test(tests, each_option_changes_the_picture);
    tcase_add_test(tests, poses_dresses_and_runs_a_setup);
    tcase_add_test(tests, refuses_wrong_usage);
    tcase_add_test(tests, says_why_it_failed);
    tcase_add_test(tests, a_failed_write_keeps_the_old_picture);
}
