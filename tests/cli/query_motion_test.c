/* The motion queries as text, and their refusals. The golden test checks their answers in JSON. */
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"

#define RANDOM "--random=0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5,0.5"

static path pack;

static void bake_world(void) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, add_color_surface(world, SURFACE, 0));
    dat_add_animation(world, 0x03000001,
                      &(animation_def){1, 2, .hooks = LIST(frame_hook_def, {0, {.type = ACP_HOOK_ATTACK}})});
    dat_add_setup(world, SETUP, &(setup_def){LIST(uint32_t, MESH), .traits.animation_id = 0x03000001});
    dat_add_palette_set(world, 0x0F000001, &(palette_set_def){LIST(uint32_t, PALETTE)});
    dat_add_clothing(
        world, 0x10000001,
        &(clothing_def){
            LIST(body_def, {SETUP, LIST(worn_part_def, {0, .mesh_id = MESH})}),
            LIST(template_def, {3, .dyes = LIST(dye_def, {LIST(color_range_def, {0, 2048}), 0x0F000001})})});
    dat_add_script_table(world, 0x34000001,
                         &(script_table_def){LIST(effect_def, {7, LIST(effect_row_def, {1, SCRIPT})})});
    dat_add_emitter(world, EMITTER,
                    &(acp_particles){1, .birth_rate = 0.5, .lifespan = 2, .max_particles = 9});
    pack = bake_test_world(world);
}

typedef struct exchange {
    const char *words[12]; /* the query's name, then what follows the pack */
    int status;
    const char *mention;
} exchange;

static const exchange exchanges[] = {
    {{"pose", "02000001", "--time=0.05", "--do=45000005:-2"}, 0, "1 command refused"},
    {{"pose", "02000001", "--time=0.05"}, 0, "Clip 0, frame 0: a hook of type 3\nShowing frame 1 of clip 0"},
    {{"dress", "10000001", "--setup=02000001", "--template=3"},
     0,
     "Colours 0 to 2047 come from palette 0x04000001"},
    {{"dress", "10000001", "--setup=02000002"}, 0, "does not fit"},
    {{"effect", "34000001", "--type=7", "--intensity=1"}, 0, "It plays 0x33000001"},
    {{"effect", "34000001", "--type=7", "--intensity=2"}, 0, "no script"},
    {{"particle", "32000001", RANDOM, "--age=1"}, 0, "0 at the start, and 3 more in 2 seconds"},
    {{"face", "01000001", "--camera=1,2,3"}, 0, "Mode 1"},

    {{"pose", "01000001"}, 1, "as a setup"},
    {{"dress", "10000002", "--setup=02000001"}, 1, "as a clothing table"},
    {{"effect", "34000002", "--type=7", "--intensity=1"}, 1, "as a script table"},
    {{"particle", "32000002", RANDOM, "--age=1"}, 1, "as an emitter"},
    {{"face", "02000001", "--camera=1,2,3"}, 1, "as a mesh"},

    {{"pose", "02000001", "--time=3601"}, 2, "from 0 to 3600"},
    {{"pose", "02000001", "--since=nan"}, 2, "from 0 to 3600"},
    {{"pose", "02000001", "--do=45000005:fast"}, 2, ":SPEED or :stop"},
    {{"pose", "02000001", "--do=0x45000005000"}, 2, ":SPEED or :stop"},
    {{"dress", "10000001", "--setup=02000001", "--shade=0", "--shade=0", "--shade=0", "--shade=0",
      "--shade=0"},
     2,
     "at most 4"},
    {{"effect", "34000001", "--type=7", "--intensity=much"}, 2, "takes a number"},
    {{"particle", "32000001", "--random=0.5", "--age=1"}, 2, "14 numbers"},
    {{"face", "01000001", "--camera=1,2"}, 2, "X,Y,Z"},
    {{"face", "01000001", "--camera=1,2,3", "--frame=1,2,3"}, 2, "quaternion"},
};

START_TEST(each_answers_or_says_why_not) {
    for (const exchange *each = exchanges; each < exchanges + COUNT_OF(exchanges); each++) {
        const char *words[16] = {TEST_PROGRAMS "/acbake", "query", each->words[0], pack.text};
        memcpy(words + 4, each->words + 1, sizeof each->words - sizeof *words);
        ending end = expect_exit(each->status, words);
        EXPECT_MENTION(each->status ? end.messages : end.output, each->mention);
    }
}
END_TEST

START_TEST(an_hour_fires_every_hook) {
    json_t *lines = parse_lines(expect_exit(0, ACBAKE("query", "pose", pack.text, "02000001", "--since=3000",
                                                      "--time=3600", "--json"))
                                    .output);
    ck_assert_uint_eq(json_array_size(json_at(lines, "0.hooks")), 600 * 15);
    json_decref(lines);
}
END_TEST

START_TEST(a_pack_without_motion_rests_and_has_no_clothes) {
    const char *old = TEST_DATA "/recipe-10.acpack";
    ending end = expect_exit(0, ACBAKE("query", "pose", old, "02000001", "--time=1"));
    EXPECT_MENTION(end.output, "At rest");
    EXPECT_MENTION(end.messages, "baked without animations");
    end = expect_exit(0, ACBAKE("query", "pose", pack.text, "02000001", "--motion-table=09000009"));
    EXPECT_MENTION(end.messages, "09000009 is not a motion table");
    EXPECT_MENTION(expect_exit(1, ACBAKE("query", "dress", old, "10000001", "--setup=02000001")).messages,
                   "update");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, bake_world, NULL);
    tcase_add_test(tests, each_answers_or_says_why_not);
    tcase_add_test(tests, an_hour_fires_every_hook);
    tcase_add_test(tests, a_pack_without_motion_rests_and_has_no_clothes);
}
