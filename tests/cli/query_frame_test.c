/* acbake query frame, on a seeded dungeon and seeded buildings. */
#include "tests/support/program.h"
#include "tests/support/random_cells.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

static cell_world world;

static path bake_cells(bool has_buildings) {
    dat_writer *writer = test_world_create();
    world = add_random_cells(writer, &(cell_world_def){.seed = 1, .has_buildings = has_buildings});
    return bake_test_world(writer);
}

/* `last` is a switch, or NULL. */
static json_t *ask(const path *pack, uint32_t cell_id, acp_vector eye, acp_vector target, const char *last) {
    char cell[16], from[64], to[64];
    snprintf(cell, sizeof cell, "%08X", cell_id);
    snprintf(from, sizeof from, "--camera=%f,%f,%f", eye.x, eye.y, eye.z);
    snprintf(to, sizeof to, "--target=%f,%f,%f", target.x, target.y, target.z);
    return parse_lines(
        expect_exit(0, ACBAKE("query", "frame", pack->text, cell, from, to, "--repeat=3", "--json", last))
            .output);
}

static bool lists_cell(const json_t *answer, uint32_t id) {
    char text[16];
    snprintf(text, sizeof text, "0x%08X", id);
    const json_t *cells = json_at(answer, "0.cells");
    for (size_t i = 0; i < json_array_size(cells); i++)
        if (strcmp(json_string_value(json_array_get(cells, i)), text) == 0) return true;
    return false;
}

START_TEST(the_room_behind_a_door_is_drawn) {
    path pack = bake_cells(_i);
    const world_door *door = world.doors;
    while (_i && door->other_id != CELL_WORLD_HOME) door++;
    acp_vector eye = {door->center.x + 3 * door->outward.x, door->center.y + 3 * door->outward.y,
                      door->center.z};
    json_t *single = ask(&pack, door->other_id, eye, door->center, NULL);
    json_t *grouped = ask(&pack, door->other_id, eye, door->center, "--group-textures");
    ck_assert(lists_cell(single, door->cell_id) && json_is_true(json_at(single, "0.outside")) == _i);
    ck_assert(number_at(single, "0.draws") >= number_at(single, "0.textures") &&
              number_at(single, "0.textures") >= 2);
    ck_assert(number_at(single, "0.microseconds") > 0 && number_at(single, "0.blended_runs") == 0);
    ck_assert(number_at(grouped, "0.draws") == number_at(single, "0.draws"));
    ck_assert(number_at(grouped, "0.solid_runs") < number_at(single, "0.solid_runs"));
    ck_assert(number_at(grouped, "0.commands") <= number_at(single, "0.commands"));
    json_decref(single);
    json_decref(grouped);
}
END_TEST

START_TEST(mistakes_are_named) {
    path pack = bake_cells(false);
    static const struct {
        const char *cell, *option, *cause;
        int status;
    } mistakes[] = {
        {"2030FFFF", "--fov=180", "--fov", 2},      {"2030FFFF", "--size=0x5", "--size", 2},
        {"2030FFFF", "--radius=33", "--radius", 2}, {"2030FFFF", "--repeat=0", "--repeat", 2},
        {"20300041", "--still", "no room", 2},      {"20307777", "--still", "no cell 0x20307777", 1},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        ending ended =
            expect_exit(mistakes[i].status, ACBAKE("query", "frame", pack.text, mistakes[i].cell,
                                                   "--camera=0,0,0", "--target=0,1,0", mistakes[i].option));
        EXPECT_MENTION(ended.messages, mistakes[i].cause);
    }
    ending same =
        expect_exit(2, ACBAKE("query", "frame", pack.text, "2030FFFF", "--camera=1,1,1", "--target=1,1,1"));
    EXPECT_MENTION(same.messages, "must differ");
    ending plain =
        expect_exit(0, ACBAKE("query", "frame", pack.text, "20300001", "--camera=1,1,1", "--target=2,1,1"));
    EXPECT_MENTION(plain.output, "Outdoors      seen");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_room_behind_a_door_is_drawn, 0, 2);
    tcase_add_test(tests, mistakes_are_named);
}
