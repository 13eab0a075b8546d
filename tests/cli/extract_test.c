/* Raw records and images, through libacbake and through the command. */
#include "acrecords.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <stb_image.h>
#include <stdlib.h>
#include <unistd.h>

enum { SOUND = 0x0A000001, ICON = 0x06000001, SOUND_SIZE = 3 << 20 };

/* The sound is larger than any record that a bake would take, and does not start with its id. */
static path save_dats(void) {
    dat_writer *world = test_world_create();
    static uint8_t sound[SOUND_SIZE];
    sound[0] = 1;
    sound[SOUND_SIZE - 1] = 4;
    dat_add_raw(world, ACP_DAT_PORTAL, SOUND, sound, sizeof sound);
    dat_add_raw(world, ACP_DAT_PORTAL, SOUND + 1, sound, 5000);
    dat_find_written(world, ACP_DAT_PORTAL, SOUND + 1)->storage = RECORD_CHAIN_ENDS_EARLY;
    dat_add_raw(world, ACP_DAT_PORTAL, 0x0E000001, "table", 5);
    dat_find_written(world, ACP_DAT_PORTAL, 0x0E000001)->storage = RECORD_COMPRESSED;
    dat_add_raw(world, ACP_DAT_HIGHRES, 0x0E000001, "other", 5);
    dat_add_raw(world, ACP_DAT_HIGHRES, 0x0E000002, "added", 5);
    dat_add_raw(world, ACP_DAT_CELL, 0xA9B4FFFF, "land", 4);
    dat_add_render_surface(world, ICON, &(render_surface_def){1, 1, .bytes = &(uint32_t){0x80112233}});
    dat_add_render_surface(world, ICON,
                           &(render_surface_def){1, 1, .bytes = &(uint32_t){0xFF445566}, .high_res = true});
    dat_add_render_surface(world, ICON + 1,
                           &(render_surface_def){1, 1, STORED_P8, "", .palette_id = 0x04000009});
    dat_add_surface_texture(world, 0x05000001, &(surface_texture_def){LIST(uint32_t, 0x06000999, ICON)});
    path directory = scratch_directory();
    ck_assert(dat_writer_save(world, directory.text, NULL));
    dat_writer_destroy(world);
    return directory;
}

START_TEST(a_record_comes_out_as_it_went_in) {
    static const char *const wanted[][2] = {
        {"0E000001", "table"}, {"0E000002", "added"}, {"A9B4", "land"}, {"A9B40019", "land"}};
    path dats = save_dats();
    ck_assert_int_eq(chdir(scratch_directory().text), 0);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, wanted[i][0], "--out", "a.bin"));
        buffer file = read_file("a.bin");
        ck_assert_str_eq((const char *)file.bytes, wanted[i][1]);
        buffer_free(&file);
    }
    ending end = expect_exit(
        0, ACBAKE("extract", "--dat-dir", dats.text, "0E000001", "--dat", "highres", "--out", "/dev/stdout"));
    ck_assert_str_eq(end.output, "other");
    expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, "0A000001", "--out", "sound.wave"));
    buffer file = read_file("sound.wave");
    ck_assert(file.size == SOUND_SIZE && file.bytes[0] == 1 && file.bytes[SOUND_SIZE - 1] == 4);
    buffer_free(&file);
}
END_TEST

START_TEST(the_high_res_image_is_taken_unless_a_file_is_named) {
    path dats = save_dats(), file = path_join(scratch_directory().text, "icon.png");
    const char *id = _i / 2 ? "05000001" : "06000001";
    expect_exit(
        0, ACBAKE("extract", "--dat-dir", dats.text, id, "--out", file.text, _i % 2 ? "--dat=portal" : NULL));
    int width, height;
    uint8_t *pixels = stbi_load(file.text, &width, &height, NULL, 4);
    ck_assert(pixels && width == 1 && height == 1);
    ck_assert_mem_eq(pixels, _i % 2 ? "\x11\x22\x33\x80" : "\x44\x55\x66\xFF", 4);
    stbi_image_free(pixels);
}
END_TEST

START_TEST(records_are_listed) {
    path dats = save_dats();
    ending end = expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, "--list"));
    EXPECT_MENTION(end.output, "\n0x0A000001 portal 3145728\n");
    EXPECT_MENTION(end.output, " compressed\n0x13000000 portal");
    EXPECT_MENTION(end.output, "\n0x0E000002 highres 5\n");
    end = expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, "--list", "--dat", "cell", "--json"));
    EXPECT_MENTION(end.output,
                   "{\"id\":\"0xA9B4FFFF\",\"dat\":\"cell\",\"stored_size\":4,\"compressed\":false}\n");
    ck_assert(!strstr(end.output, "portal"));
}
END_TEST

/* It is laid out as a portal file is, under another data set. */
static void save_language_file(path directory, uint8_t data_set) {
    enum { DATA_SET_OFFSET = 0x14C };
    dat_writer *texts = dat_writer_create();
    dat_add_raw(texts, ACP_DAT_PORTAL, 0x23000001, "hello", 5);
    dat_add_raw(texts, ACP_DAT_PORTAL, 0x0E000002, "later", 5);
    buffer file = dat_writer_build(texts, ACP_DAT_PORTAL, NULL);
    file.bytes[DATA_SET_OFFSET] = data_set;
    write_file(path_join(directory.text, "client_local_English.dat").text, file.bytes, file.size);
    buffer_free(&file);
    dat_writer_destroy(texts);
}

START_TEST(the_language_file_is_read_too_but_not_by_a_bake) {
    path dats = save_dats();
    const char *const *greeting = ACBAKE("extract", "--dat-dir", dats.text, "23000001", "--out=/dev/stdout");
    expect_exit(1, greeting);
    save_language_file(dats, 3);
    ck_assert_str_eq(expect_exit(0, greeting).output, "hello");
    for (int i = 0; i < 2; i++) {
        ending end = expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, "0E000002", "--out=/dev/stdout",
                                           i ? "--dat=language" : NULL));
        ck_assert_str_eq(end.output, i ? "later" : "added");
    }
    ending end = expect_exit(0, ACBAKE("extract", "--dat-dir", dats.text, "--list"));
    EXPECT_MENTION(end.output, "\n0x23000001 language 5\n");

    save_language_file(dats, 1);
    end = expect_exit(1, greeting);
    EXPECT_MENTION(end.messages, "not the language one");
    bake_directory(dats.text);
}
END_TEST

START_TEST(a_refusal_says_why_and_leaves_nothing) {
    static const struct {
        const char *id, *out;
        int status;
        const char *complaint;
    } refusals[] = {
        {"0A000009", "a.bin", 1, "no record 0x0A000009"}, {"0A000002", "a.bin", 1, "chain"},
        {"0A000001", "a.png", 2, "not an image"},         {"06000002", "a.png", 1, "0x04000009"},
        {"06000001", "a.dat", 2, "wrong extension"},      {"--list", "a.bin", 2, "neither an id nor --out"},
    };
    path dats = save_dats(), directory = scratch_directory();
    ck_assert_int_eq(chdir(directory.text), 0);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        ending end = expect_exit(refusals[i].status, ACBAKE("extract", "--dat-dir", dats.text, refusals[i].id,
                                                            "--out", refusals[i].out));
        EXPECT_MENTION(end.messages, refusals[i].complaint);
    }
    ck_assert_int_eq(rmdir(directory.text), 0);
}
END_TEST

/* The sets have every pixel format, and images that are damaged in every way. */
START_TEST(every_image_decodes_as_the_loader_reads_it) {
    const char *set = _i ? "oddities" : "basic";
    test_pack baked = test_data_open(set);
    acb_dats *dats = acb_open_dats(path_join(TEST_DATA, set).text, NULL);
    ck_assert_ptr_nonnull(dats);
    uint32_t compared_count = 0;
    acb_record_info info;
    for (uint32_t i = 0; acb_record_at(dats, ACP_DAT_PORTAL, i, &info) == ACP_OK; i++) {
        if (info.id >> 24 != 0x05) continue;
        acb_image image;
        acp_texture texture;
        acp_result result = acb_read_image(dats, ACB_ANY_DAT, info.id, &image, NULL);
        ck_assert_int_eq(result,
                         acp_find_texture(baked.pack, info.id, &texture) == ACP_OK ? ACP_OK : ACP_BAD_DATS);
        if (result != ACP_OK) continue;
        REQUIRE(image.id == texture.image_id && image.width == texture.width &&
                image.height == texture.height);
        size_t size = (size_t)image.width * image.height * 4;
        void *texels = malloc(size);
        REQUIRE(texels &&
                acp_read_texture(baked.pack, NULL, info.id, &(acp_read_options){.flags = ACP_READ_AS_RGBA8},
                                 texels, size) == ACP_OK);
        REQUIRE(memcmp(texels, image.pixels, size) == 0);
        free(texels);
        compared_count++;
    }
    ck_assert_uint_gt(compared_count, 20);
    acb_close_dats(dats);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_file_that_changes_is_not_trusted) {
    path directory = save_dats();
    acb_dats *dats = acb_open_dats(directory.text, NULL);
    ck_assert_int_eq(truncate(path_join(directory.text, "client_cell_1.dat").text, 400), 0);
    acp_error error;
    ck_assert_int_eq(acb_read_record(dats, ACB_ANY_DAT, SOUND, &(acb_record){0}, &error), ACP_BAD_DATS);
    EXPECT_MENTION(error.message, "shrank");
    acb_close_dats(dats);
    ck_assert(!acb_open_dats(directory.text, &error) && error.code == ACP_BAD_DATS);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_record_comes_out_as_it_went_in);
    tcase_add_loop_test(tests, the_high_res_image_is_taken_unless_a_file_is_named, 0, 4);
    tcase_add_test(tests, records_are_listed);
    tcase_add_test(tests, the_language_file_is_read_too_but_not_by_a_bake);
    tcase_add_test(tests, a_refusal_says_why_and_leaves_nothing);
    tcase_add_loop_test(tests, every_image_decodes_as_the_loader_reads_it, 0, 2);
    tcase_add_test(tests, a_file_that_changes_is_not_trusted);
}
