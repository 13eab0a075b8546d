/* --json on the commands that speak of a whole pack or of all the DATs. */
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

START_TEST(verify_gives_its_verdict) {
    path pack = bake_test_data("basic");
    ending end = expect_exit(0, ACBAKE("verify", pack.text, "--json"));
    ck_assert_str_eq(end.output, "{\"valid\":true,\"not_baked\":[]}\n");
    end = expect_exit(0, ACBAKE("verify", (TEST_DATA "/recipe-10.acpack"), "--json"));
    EXPECT_MENTION(end.output, "\"not_baked\":[\"emitter\",\"animation\",");

    buffer file = read_file(pack.text);
    file.bytes[file.size / 2] ^= 1;
    write_file(pack.text, file.bytes, file.size);
    buffer_free(&file);
    json_t *lines = parse_lines(expect_exit(1, ACBAKE("verify", pack.text, "--json")).output);
    ck_assert(json_is_false(json_at(lines, "0.valid")));
    EXPECT_MENTION(text_at(lines, "0.reason"), "checksum");
    json_decref(lines);
}
END_TEST

START_TEST(scan_gives_its_totals) {
    dat_writer *world = test_world_create();
    dat_set_iteration(world, ACP_DAT_CELL, 7);
    add_quad_mesh(world, 0x01000001, add_color_surface(world, 0x08000001, 0));
    buffer_append(&dat_find_written(world, ACP_DAT_PORTAL, 0x01000001)->bytes, "more", 4);
    path dats = scratch_directory();
    ck_assert(dat_writer_save(world, dats.text, NULL));
    dat_writer_destroy(world);

    json_t *lines = parse_lines(expect_exit(1, ACBAKE("scan", "--dat-dir", dats.text, "--json")).output);
    ck_assert_uint_eq(json_array_size(lines), 1);
    ck_assert(number_at(lines, "0.iterations.cell") == 7 && number_at(lines, "0.damaged") == 0 &&
              number_at(lines, "0.with_bytes_left_over") == 1);
    ck_assert(*text_at(lines, "0.totals.0.name") && !json_at(lines, "0.totals.0.retail"));
    json_decref(lines);
}
END_TEST

START_TEST(dump_takes_the_flag_too) {
    ending end = expect_exit(0, ACBAKE("dump", (TEST_DATA "/recipe-10.acpack"), "--json", "--id=01000001"));
    EXPECT_MENTION(end.output, "{\"kind\":\"mesh\"");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, verify_gives_its_verdict);
    tcase_add_test(tests, scan_gives_its_totals);
    tcase_add_test(tests, dump_takes_the_flag_too);
}
