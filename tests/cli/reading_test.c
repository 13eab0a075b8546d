/* dump, info, verify, sky and scan. */
#include "tests/support/program.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <math.h>

/* The kind and id of each row, in order. */
static void expect_rows(const char *output, const char *wanted) {
    char names[512] = "";
    json_t *rows = parse_lines(output);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s %s;", text_at(row, "kind"), text_at(row, "id"));
    }
    ck_assert_str_eq(names, wanted);
    json_decref(rows);
}

START_TEST(dump_takes_the_kinds_and_ids_asked_for) {
    dat_writer *world = test_world_create();
    uint32_t surface = add_textured_surface(world, 0x08000001, 0, 0xFF102030);
    add_quad_mesh(world, 0x01000100, surface);
    add_cell(world, 0x01000100, add_box_room(world, 0x0D000001), surface, (acp_vector){0});
    dat_add_land_block(world, 0x0000FFFF, &(land_block_def){0});
    dat_add_palette(world, 0x04000001, &(palette_def){LIST(uint32_t, 1, 2, 3)});
    path pack = bake_test_world(world);

    expect_rows(expect_exit(0, ACBAKE("dump", pack.text)).output,
                "material 0x08000001;texture 0x05000001;palette 0x04000001;mesh 0x01000100;cell 0x01000100;"
                "landblock 0x0000FFFF;bare_landblock 0x0100FFFF;scenery 0x0000FFFF;ground 0x0000FFFF;region "
                "0x13000000;");
    expect_rows(expect_exit(0, ACBAKE("dump", pack.text, "--kind", "region", "--kind", "palette")).output,
                "palette 0x04000001;region 0x13000000;");
    expect_rows(
        expect_exit(0, ACBAKE("dump", pack.text, "--id", "13000000", "--id", "01000100", "--id", "13000000"))
            .output,
        "region 0x13000000;mesh 0x01000100;cell 0x01000100;");
    expect_rows(expect_exit(0, ACBAKE("dump", pack.text, "--id", "01000100", "--kind", "cell")).output,
                "cell 0x01000100;");
    expect_rows(expect_exit(0, ACBAKE("dump", pack.text, "--kind", "problem")).output, "");
    expect_rows(expect_exit(1, ACBAKE("dump", pack.text, "--id", "7F000001")).output, "");
}
END_TEST

START_TEST(dump_tells_absent_from_left_out) {
    path pack = bake_test_data("oddities");
    ending end =
        expect_exit(1, ACBAKE("dump", pack.text, "--id", "08000094", "--id", "08FFFFFF", "--id", "08000001"));
    EXPECT_MENTION(end.messages, "0x08000094 was left out");
    EXPECT_MENTION(end.messages, "0x08FFFFFF is not in");
    expect_rows(end.output, "problem 0x08000094;material 0x08000001;");
    EXPECT_MENTION(end.output, "\"reason\":\"its texture");
    expect_rows(expect_exit(0, ACBAKE("dump", pack.text, "--id", "08000094", "--kind", "problem")).output,
                "problem 0x08000094;");
    expect_rows(expect_exit(0, ACBAKE("dump", pack.text, "--id", "0200002D")).output,
                "setup 0x0200002D;problem 0x0200002D;");
}
END_TEST

enum { SPHERE_COUNT = 4000 };

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

START_TEST(dumped_floats_read_back_bit_for_bit) {
    static float values[4 * SPHERE_COUNT] = {0,    -0.0f, 1e-45f,   3.4028235e38f, 1e9f, 999999936.0f,
                                             0.1f, NAN,   -INFINITY};
    random_stream random = {1};
    for (size_t i = 9; i < COUNT_OF(values); i++) {
        uint32_t bits = random_bits(&random);
        /* Half are of everyday size, which is printed another way. */
        if (i % 2) bits = (bits & 0x87FFFFFF) + 0x3C000000;
        memcpy(&values[i], &bits, sizeof bits);
    }
    dat_writer *world = test_world_create();
    dat_add_setup(world, 0x02000001, &(setup_def){.spheres = {(const acp_sphere *)values, SPHERE_COUNT}});
    path pack = bake_test_world(world);

    json_t *rows = parse_lines(expect_exit(0, ACBAKE("dump", pack.text, "--kind", "setup")).output);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const json_t *read =
            json_array_get(json_array_get(json_at(rows, "0.collision.spheres"), i / 4), i % 4);
        REQUIRE(isfinite(values[i])
                    ? json_is_real(read) && bits_of((float)json_real_value(read)) == bits_of(values[i])
                    : json_is_null(read));
    }
    json_decref(rows);
}
END_TEST

START_TEST(info_describes_the_pack) {
    path pack = bake_test_data("oddities");
    buffer bytes = read_file(pack.text), cells = read_file(TEST_DATA "/oddities/client_cell_1.dat");
    json_t *info = parse_lines(expect_exit(0, ACBAKE("info", pack.text, "--json")).output);
    ck_assert_double_eq(number_at(info, "0.recipe"), acp_recipe());
    ck_assert_double_eq(number_at(info, "0.size"), (double)bytes.size);
    ck_assert_double_eq(number_at(info, "0.sources.cell.size"), (double)cells.size);
    ck_assert_double_eq(number_at(info, "0.counts.meshes"), 80);
    ck_assert_double_eq(number_at(info, "0.counts.cells"), 738);
    ck_assert_str_ne(text_at(info, "0.sections.0.name"), "");
    ck_assert_uint_eq(json_array_size(json_at(info, "0.problems")), 26);

    ending end = expect_exit(0, ACBAKE("info", pack.text));
    EXPECT_MENTION(end.output, "26 problems");
    EXPECT_MENTION(end.output, text_at(info, "0.sources.portal.hash"));
    EXPECT_MENTION(end.output, text_at(info, "0.problems.19.reason"));
    json_decref(info);
    buffer_free(&bytes);
    buffer_free(&cells);
}
END_TEST

START_TEST(damage_fails_with_whole_rows_and_the_remedy) {
    path pack = bake_test_data("basic");
    expect_exit(0, ACBAKE("verify", pack.text));
    buffer bytes = read_file(pack.text);
    acp_pack *opened = acp_open_memory(bytes.bytes, bytes.size, NULL);
    acp_cell cell;
    ck_assert_int_eq(acp_find_cell(opened, 0x00010100, &cell), ACP_OK);
    bytes.bytes[(const uint8_t *)cell.geometry.vertices - bytes.bytes] ^= 1;
    acp_close(opened);
    write_file(pack.text, bytes.bytes, bytes.size);
    buffer_free(&bytes);

    path model = path_join(scratch_directory().text, "cell.glb");
    const char *const *commands[] = {ACBAKE("verify", pack.text), ACBAKE("dump", pack.text),
                                     ACBAKE("dump", pack.text, "--id", "00010100"),
                                     ACBAKE("export", pack.text, "0001FFFF", "--out", model.text)};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        ending end = expect_exit(1, commands[i]);
        EXPECT_MENTION(end.messages, pack.text);
        EXPECT_MENTION(end.messages, "damaged");
        EXPECT_MENTION(end.messages, "update");
        json_decref(parse_lines(end.output));
    }
}
END_TEST

START_TEST(what_is_not_a_pack_is_named) {
    const char *const files[] = {TEST_DATA "/nowhere.acpack", TEST_DATA "/basic/client_portal.dat",
                                 TEST_DATA};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ending end = expect_exit(1, ACBAKE("info", files[i]));
        EXPECT_MENTION(end.messages, files[i]);
        ck_assert_str_eq(end.output, "");
    }
}
END_TEST

START_TEST(sky_needs_a_day_group_with_light) {
    dat_writer *world = test_world_create();
    day_group_def groups[] = {{.name = "Lit", .keyframes = LIST(keyframe_def, {.light = {.fog_end = 250}})},
                              {.name = "Void"}};
    dat_add_region(world, &(region_def){.day_groups = ALL_OF(groups)});
    path pack = bake_test_world(world);
    ending end = expect_exit(0, ACBAKE("sky", pack.text, "--day-group", "0", "--time", "0"));
    EXPECT_MENTION(end.output, "to 250.0 m");
    end = expect_exit(1, ACBAKE("sky", pack.text, "--day-group", "1", "--time", "0.5"));
    EXPECT_MENTION(end.messages, "no keyframes");
    end = expect_exit(2, ACBAKE("sky", pack.text, "--day-group", "2", "--time", "0.5"));
    EXPECT_MENTION(end.messages, "no day group 2");
}
END_TEST

static ending scan(int status, dat_writer *world) {
    path directory = scratch_directory();
    ck_assert(dat_writer_save(world, directory.text, NULL));
    return expect_exit(status, ACBAKE("scan", "--dat-dir", directory.text));
}

START_TEST(scan_minds_every_byte_and_knows_retail) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, 0x01000001, add_color_surface(world, 0x08000001, 0));
    ending end = scan(0, world);
    ck_assert_ptr_null(strstr(end.output, "differs"));
    ck_assert_ptr_null(strstr(end.output, "two problems"));

    dat_set_iteration(world, ACP_DAT_PORTAL, 2072);
    dat_set_iteration(world, ACP_DAT_CELL, 982);
    dat_set_iteration(world, ACP_DAT_HIGHRES, 497);
    end = scan(0, world);
    EXPECT_MENTION(end.output, " 734976  differs");
    EXPECT_MENTION(end.output, "two problems");

    buffer *mesh = &dat_find_written(world, ACP_DAT_PORTAL, 0x01000001)->bytes;
    buffer_append(mesh, "more", 4);
    end = scan(1, world);
    EXPECT_MENTION(end.messages, "0x01000001");
    EXPECT_MENTION(end.messages, "0 damaged records, and 1 with bytes left over");
    mesh->size = 20;
    end = scan(1, world);
    EXPECT_MENTION(end.messages, "1 damaged record, and 0");
    dat_writer_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, dump_takes_the_kinds_and_ids_asked_for);
    tcase_add_test(tests, dump_tells_absent_from_left_out);
    tcase_add_test(tests, dumped_floats_read_back_bit_for_bit);
    tcase_add_test(tests, info_describes_the_pack);
    tcase_add_test(tests, damage_fails_with_whole_rows_and_the_remedy);
    tcase_add_test(tests, what_is_not_a_pack_is_named);
    tcase_add_test(tests, sky_needs_a_day_group_with_light);
    tcase_add_test(tests, scan_minds_every_byte_and_knows_retail);
}
