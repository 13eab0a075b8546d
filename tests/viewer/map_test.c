/* Map coordinates, and where the window starts. */
#include "format/ids.h"
#include "tests/viewer/stage.h"
#include "viewer/map.h"

static void expect_position(position place, uint32_t id, float x, float y) {
    ck_assert_uint_eq(place.cell_id, id);
    ck_assert_float_eq_tol(place.point.x, x, 0.02f);
    ck_assert_float_eq_tol(place.point.y, y, 0.02f);
}

START_TEST(reads_and_writes_map_coordinates) {
    const char *holtburg[] = {"42.1N 33.6E", "42.1n,33.6e", "33.6E42.1N", " 42.1N,  33.6E "};
    position place;
    for (size_t i = 0; i < COUNT_OF(holtburg); i++) {
        ck_assert(parse_map_coordinates(holtburg[i], &place));
        expect_position(place, 0xA9B4FFFF, 84, 12);
        ck_assert_str_eq(map_coordinates_of(place).text, "42.1N 33.6E");
    }
    ck_assert(parse_map_coordinates("0N 0E", &place));
    expect_position(place, 0x7F7FFFFF, 84, 84);
    ck_assert(parse_map_coordinates("101.9S 50W", &place));
    expect_position(place, 0x4000FFFF, 180, 12);
    ck_assert_str_eq(map_coordinates_of(place).text, "101.9S 50.0W");

    const char *wrong[] = {"",
                           "42.1N",
                           "42.1N 3S",
                           "42.1 33.6",
                           "42.1N 33.6",
                           "1N 1E 1N",
                           "102S 0E",
                           "0N 103E",
                           "-1N 1E",
                           "1.2.3N 1E",
                           ".N 1E",
                           "nanN 1E",
                           "00000000000000001N 1E"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!parse_map_coordinates(wrong[i], &place), "'%s'", wrong[i]);
}
END_TEST

START_TEST(crosses_landblocks_and_stops_at_the_edge_of_the_world) {
    expect_position(settle_outdoors((position){0xA9B4FFFF, {-1, 400, 0}}), 0xA8B6FFFF, 191, 16);
    expect_position(settle_outdoors((position){0x00FFFFFF, {-1, 400, 0}}), 0x00FFFFFF, 0, 192);
}
END_TEST

START_TEST(starts_in_holtburg_or_else_among_the_first_buildings) {
    const uint32_t starts[] = {0x1000FFFF, 0x3000FFFF, 0x2000FFFF, 0xA9B4FFFF};
    dat_writer *world = test_world_create();
    dat_add_land_block(world, starts[0], &(land_block_def){0});
    for (size_t i = 1; i < COUNT_OF(starts) && i <= (size_t)_i; i++)
        dat_add_land_block_info(
            world, with_number(starts[i], NUMBER_LANDBLOCK_INFO),
            &(land_block_info_def){.buildings = LIST(building_def, {.placed.model_id = 0x01000001})});
    test_pack baked = test_world_finish(world);
    ck_assert_uint_eq(starting_landblock(baked.pack), starts[_i]);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, reads_and_writes_map_coordinates);
    tcase_add_test(tests, crosses_landblocks_and_stops_at_the_edge_of_the_world);
    tcase_add_loop_test(tests, starts_in_holtburg_or_else_among_the_first_buildings, 0, 4);
}
