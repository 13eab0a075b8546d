/* Choosing clips and playing them. */
#include "loader/motion/poses.h"
#include "tests/support/allocations.h"
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"
#include "tests/support/vectors.h"

#define PEACE 0x8000003Du
#define SWORD 0x8000003Eu
#define BOW 0x8000003Fu

enum {
    READY = 0x41000003,
    WALK = 0x45000005,
    RUN = 0x44000007,
    SIT = 0x41000013,  /* only from READY, and without modifiers */
    SWIM = 0x41000020, /* never reached by a link */
    TURN = 0x6500000D,
    SIDESTEP = 0x20000100, /* the first of many */
    WAVE = 0x13000087,
    SHRUG = 0x13000088, /* from any motion */
    CREATURE = 0x02000001,
    MILL = 0x02000002,
    TABLE = 0x09000001,
    UNPLAYABLE = 0x09000002,
    ANIMATION = 0x03000001,
    SHORT_ANIMATION = 0x03000002, /* of two parts */
    PARTS = 7,                    /* the animation lacks the last */
    FRAMES = 6,
    MODIFIER_COUNT = ACP_MAX_MODIFIERS + 2,
    HOOK_ROOM = 512,
};

static acp_frame frames[FRAMES][PARTS - 1], roots[FRAMES], resting[PARTS];
static acp_vector scales[PARTS];
static test_pack baked;
static acp_player player;
static acp_fired_hook hooks[HOOK_ROOM];

/* Each entry of the table has a rate of its own, by which the queue is told. */
#define CLIP(rate) LIST(clip_def, {ANIMATION, 0, -1, rate})
#define KEY MOTION_KEY_DEF

static void add_table(dat_writer *world) {
    motion_def modifiers[MODIFIER_COUNT + 1] = {[MODIFIER_COUNT] = {KEY(PEACE, TURN), .omega.z = 2}};
    for (uint32_t i = 0; i < MODIFIER_COUNT; i++)
        modifiers[i] = (motion_def){KEY(0, SIDESTEP + i), .velocity.x = 1};
    dat_add_motion_table(
        world, TABLE,
        &(motion_table_def){
            PEACE, LIST(style_def, {PEACE, READY}, {SWORD, READY}, {BOW, READY}),
            LIST(motion_def, {KEY(PEACE, READY), .clips = CLIP(10)},
                 {KEY(PEACE, WALK), CLIP(11), .velocity.y = 3}, {KEY(PEACE, RUN), CLIP(12), .velocity.y = 5},
                 {KEY(PEACE, SIT), CLIP(13), .flags = 3}, {KEY(PEACE, TURN), CLIP(14), .omega.z = 1},
                 {KEY(PEACE, SWIM),
                  .clips = LIST(clip_def, {ANIMATION, 1, 2, 10}, {SHORT_ANIMATION, 0, 0, 10})},
                 {KEY(SWORD, READY), .clips = CLIP(15)}, {KEY(BOW, READY), .clips = CLIP(16)}),
            ALL_OF(modifiers),
            LIST(links_def,
                 {KEY(PEACE, READY),
                  LIST(motion_def, {WALK, .clips = CLIP(20)}, {RUN, .clips = CLIP(21)},
                       {WAVE, .clips = CLIP(22)}, {SWORD, .clips = CLIP(23)}, {BOW, .clips = CLIP(24)})},
                 {KEY(PEACE, WALK), LIST(motion_def, {READY, .clips = CLIP(25)})},
                 {KEY(PEACE, 0), LIST(motion_def, {SHRUG, .clips = CLIP(26)})},
                 {KEY(SWORD, READY), LIST(motion_def, {PEACE, .clips = CLIP(27)})})});
    dat_add_motion_table(world, UNPLAYABLE, &(motion_table_def){.default_style = PEACE});
}

/* Between frames 0 and 1, part 1 has its quaternion negated, part 2 jumps and part 3 turns right round. */
static void make_frames(void) {
    random_stream random = {1};
    for (int part = 0; part < PARTS; part++) {
        resting[part] = random_frame(&random, 1);
        scales[part] = (acp_vector){1, 2, random_between(&random, 1, 3)};
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        float half_angle = 0.2f * (float)frame;
        roots[frame] = random_frame(&random, 0.1f);
        for (int part = 0; part < PARTS - 1; part++)
            frames[frame][part] =
                (acp_frame){random_point(&random, 1), {cosf(half_angle), 0, 0, sinf(half_angle)}};
    }
    frames[1][1].rotation = (acp_quaternion){-cosf(0.2f), 0, 0, -sinf(0.2f)};
    frames[1][2].origin.x += 9;
    frames[1][3].rotation = (acp_quaternion){0, 1, 0, 0};
}

static void bake_world(void) {
    dat_writer *world = test_world_create();
    make_frames();
    dat_add_animation(
        world, ANIMATION,
        &(animation_def){PARTS - 1, FRAMES, frames[0], roots,
                         LIST(frame_hook_def, {0, {.type = 1}}, {2, {.type = 2, .direction = 1}},
                              {2, {.type = 3, .direction = -1}}, {2, {.type = 4}},
                              {FRAMES - 1, {.type = 6}})});
    dat_add_animation(world, SHORT_ANIMATION, &(animation_def){2, 1, .part_frames = frames[0]});
    add_table(world);
    static const uint32_t no_meshes[PARTS];
    setup_def setup = {.part_ids = ALL_OF(no_meshes),
                       .scales = ALL_OF(scales),
                       .placements = LIST(placement_def, {0x65, .frames = ALL_OF(resting)}),
                       .traits = {.animation_id = ANIMATION, .motion_table_id = TABLE}};
    dat_add_setup(world, CREATURE, &setup);
    setup.traits.motion_table_id = UNPLAYABLE;
    dat_add_setup(world, MILL, &setup);
    baked = test_world_finish(world);
    REQUIRE(acp_start_player(baked.pack, CREATURE, 0, &player) == ACP_OK);
}

static void close_world(void) {
    test_pack_close(&baked);
}

static void play(uint32_t command, float speed) {
    REQUIRE(acp_play_motion(&player, command, speed) == ACP_OK);
}

static acp_hook_list advance(acp_player *moved, double seconds, acp_transform *root) {
    acp_hook_list fired = {.hooks = hooks, .capacity = HOOK_ROOM};
    REQUIRE(acp_advance_player(moved, seconds, root, &fired) == ACP_OK);
    return fired;
}

/* ---- Choosing clips ---- */

typedef struct script_of_commands {
    acp_modifier commands[4]; /* a command of 0 ends them */
    float rates[8];           /* of the queue afterwards */
} script_of_commands;

static const script_of_commands choices[] = {
    {{{0}}, {10}},
    {{{PEACE, 1}}, {10}},
    {{{WALK, 2}}, {40, 22}},
    {{{WALK, 2}, {WALK, 4}}, {40, 44}},
    {{{WALK, 2}, {RUN, 3}}, {40, 50, 63, 36}},
    {{{WALK, -1}}, {-25, -11}},
    {{{WALK, 1}, {WALK, -2}}, {20, 25, -50, -22}},
    {{{WALK, -1}, {SWIM, 2}}, {-25, -40, 20, 20}},
    {{{WAVE, 2}}, {44, 10}},
    {{{WALK, 2}, {WAVE, 3}}, {40, 25, 66, 20, 22}},
    {{{WALK, 2}, {SHRUG, 3}}, {40, 78, 22}},
    {{{WALK, 1}, {SWORD, 2}}, {20, 50, 46, 30}},
    {{{SWORD, 1}, {BOW, 1}}, {23, 27, 24, 16}},
    {{{SWORD, 1}, {RUN, 1}}, {23, 12}},
    {{{TURN, 1}, {READY, 1}}, {14}},
};

START_TEST(commands_queue_their_links_and_cycle) {
    for (const acp_modifier *each = choices[_i].commands; each->command; each++)
        play(each->command, each->speed);
    for (uint32_t i = 0; i < player.clip_count; i++)
        ck_assert_float_eq(player.clips[i].rate, choices[_i].rates[i]);
    ck_assert_float_eq(choices[_i].rates[player.clip_count], 0);
}
END_TEST

START_TEST(a_refused_command_changes_nothing) {
    play(WALK, 1);
    acp_player before;
    memcpy(&before, &player, sizeof before);
    const uint32_t refused[] = {SIT, 0x80000099, 0x41000099, 0x13000099, 0x20000099, 0x00000005, 0};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert_int_eq(acp_play_motion(&player, refused[i], 1), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_play_motion(&player, RUN, NAN), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_play_motion(&player, RUN, INFINITY), ACP_BAD_ARGUMENT);
    REQUIRE_SAME(before, player);
}
END_TEST

START_TEST(modifiers_add_to_the_cycle_until_stopped) {
    play(WALK, 2);
    play(SIDESTEP, 5);
    play(SIDESTEP, -4);
    ck_assert_uint_eq(player.modifier_count, 1);
    EXPECT_NEAR(player.velocity, ((acp_vector){-4, 6, 0}), 0);
    play(RUN, 1);
    EXPECT_NEAR(player.velocity, ((acp_vector){-4, 5, 0}), 0);
    ck_assert_int_eq(acp_stop_motion(&player, SIDESTEP), ACP_OK);
    EXPECT_NEAR(player.velocity, ((acp_vector){0, 5, 0}), 0);
    ck_assert_int_eq(acp_stop_motion(&player, RUN), ACP_OK);
    ck_assert_uint_eq(player.motion, READY);

    play(SIDESTEP, 1);
    play(SIT, 1);
    ck_assert_uint_eq(player.modifier_count, 0);
    ck_assert_int_eq(acp_play_motion(&player, SIDESTEP, 1), ACP_NOT_FOUND);
}
END_TEST

/* In this table turning is a cycle in peace, so the reissue makes it the state again. */
START_TEST(an_interrupted_turn_is_issued_again) {
    play(TURN, 3);
    play(WALK, 1);
    ck_assert_uint_eq(player.motion, TURN);
    ck_assert_float_eq(player.omega.z, 3);
    ck_assert_int_eq(acp_stop_motion(&player, TURN), ACP_OK);
    ck_assert_uint_eq(player.motion, READY);
    ck_assert_float_eq(player.omega.z, 0);
}
END_TEST

START_TEST(the_oldest_clips_and_modifiers_give_way) {
    for (uint32_t i = 0; i < MODIFIER_COUNT; i++) play(SIDESTEP + i, 1);
    play(WAVE, 1);
    advance(&player, 0.1, NULL);
    for (int i = 2; i < ACP_MAX_CLIPS; i++) play(WAVE, (float)i);
    ck_assert_uint_eq(player.frame, 2);
    play(WAVE, 1);
    ck_assert_uint_eq(player.clip_count, ACP_MAX_CLIPS);
    ck_assert_float_eq(player.clips[0].rate, 44);
    ck_assert_uint_eq(player.frame, 0);
    ck_assert_uint_eq(player.modifier_count, ACP_MAX_MODIFIERS);
    for (uint32_t i = 0; i < ACP_MAX_MODIFIERS; i++)
        ck_assert_uint_eq(player.modifiers[i].command, SIDESTEP + MODIFIER_COUNT - 1 - i);
}
END_TEST

START_TEST(without_a_table_the_default_animation_loops) {
    ck_assert_int_eq(acp_start_player(baked.pack, 0x02000099, 0, &player), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_start_player(baked.pack, _i ? CREATURE : MILL, _i ? 0x09000099 : 0, &player),
                     ACP_OK);
    ck_assert_int_eq(acp_play_motion(&player, WALK, 1), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_stop_motion(&player, WALK), ACP_NOT_FOUND);
    advance(&player, 8.5 / 30, NULL);
    ck_assert_uint_eq(player.frame, 8 % FRAMES);
}
END_TEST

/* ---- Playing clips ---- */

static const acp_vector probe = {0.3f, -0.7f, 1.1f};

START_TEST(hooks_fire_by_direction_and_never_on_the_last_frame) {
    static const uint32_t types[2][3] = {{1, 2, 4}, {6, 3, 4}};
    play(READY, _i ? -1 : 1);
    acp_hook_list fired = advance(&player, 0.1 * FRAMES, NULL);
    ck_assert_uint_eq(fired.count, 3);
    for (uint32_t i = 0; i < fired.count; i++) ck_assert_uint_eq(hooks[i].hook->type, types[_i][i]);
    ck_assert(hooks[1].frame == 2 && hooks[1].source_id == ANIMATION);

    fired.capacity = 4;
    ck_assert_int_eq(acp_advance_player(&player, 0.1 * FRAMES, NULL, &fired), ACP_OK);
    ck_assert(fired.count == 4 && fired.dropped_count == 2);
}
END_TEST

START_TEST(root_frames_move_the_object_and_back) {
    acp_transform root;
    advance(&player, 0.1 * FRAMES, &root);
    acp_vector wanted = frame_apply(&roots[0], probe);
    for (int frame = FRAMES - 2; frame >= 0; frame--) wanted = frame_apply(&roots[frame], wanted);
    EXPECT_NEAR(transform_point(&root, probe), wanted, 1e-5f);

    play(READY, -1);
    advance(&player, 0.1 * FRAMES, &root);
    acp_vector moved = probe;
    for (int frame = FRAMES - 1; frame >= 0; frame--) moved = frame_apply(&roots[frame], moved);
    EXPECT_NEAR(transform_point(&root, moved), probe, 1e-5f);
}
END_TEST

static void expect_part(const acp_transform *pose, int part, acp_frame wanted) {
    acp_vector scaled = {probe.x * scales[part].x, probe.y * scales[part].y, probe.z * scales[part].z};
    EXPECT_NEAR(transform_point(&pose[part], probe), frame_apply(&wanted, scaled), 1e-5f);
}

static acp_frame halfway(acp_frame from, acp_frame to, float half_angle) {
    return (acp_frame){{(from.origin.x + to.origin.x) / 2, (from.origin.y + to.origin.y) / 2,
                        (from.origin.z + to.origin.z) / 2},
                       {cosf(half_angle), 0, 0, sinf(half_angle)}};
}

START_TEST(a_pose_steps_or_blends) {
    acp_transform pose[PARTS];
    advance(&player, 0.05, NULL);
    acp_get_pose(&player, _i ? ACP_POSE_SMOOTH : 0, pose);
    for (int part = 0; part < PARTS - 1; part++) {
        bool holds = !_i || part == 2 || part == 3;
        expect_part(pose, part, holds ? frames[0][part] : halfway(frames[0][part], frames[1][part], 0.1f));
    }
    expect_part(pose, PARTS - 1, resting[PARTS - 1]);
}
END_TEST

START_TEST(blending_goes_on_into_the_next_clip) {
    acp_transform pose[PARTS];
    play(SWIM, 1);
    advance(&player, 0.15, NULL);
    acp_get_pose(&player, ACP_POSE_SMOOTH, pose);
    for (int part = 0; part < PARTS - 1; part++)
        expect_part(pose, part, part < 2 ? halfway(frames[2][part], frames[0][part], 0.2f) : frames[2][part]);
    advance(&player, 0.1, NULL);
    acp_get_pose(&player, ACP_POSE_SMOOTH, pose);
    for (int part = 0; part < PARTS; part++)
        expect_part(pose, part, part < 2 ? frames[0][part] : resting[part]);
}
END_TEST

/* One part alone takes the narrowest path, which the tests above check. */
START_TEST(a_part_is_posed_alike_in_any_company) {
    enum { MOST = 40 };
    random_stream random = {3};
    acp_frame shown[MOST], next[MOST];
    acp_part parts[MOST];
    for (int i = 0; i < MOST; i++) {
        shown[i] = random_frame(&random, 2);
        next[i] = random_frame(&random, 2);
        parts[i] = (acp_part){.parent = ACP_NO_INDEX, .scale = random_point(&random, 2)};
    }
    for (uint32_t count = 0; count < MOST; count++)
        for (uint32_t blended = 0; blended <= count; blended++) {
            acp_transform pose[MOST] = {0}, alone;
            write_pose(&(pose_source){parts, NULL, shown, next, count, MOST, blended, 0.3f}, pose);
            for (uint32_t i = 0; i < count; i++) {
                write_pose(&(pose_source){parts + i, NULL, shown + i, next + i, 1, 1, i < blended, 0.3f},
                           &alone);
                REQUIRE_SAME(pose[i], alone);
            }
            REQUIRE(pose[count].rows[0][0] == 0);
        }
}
END_TEST

START_TEST(an_impossible_rate_holds_the_first_frame) {
    static const float speeds[] = {0, 1001, -1001, 3e38f};
    advance(&player, 0.25, NULL);
    play(READY, speeds[_i]);
    acp_transform root, still = transform_identity();
    ck_assert_uint_eq(advance(&player, 1, &root).count, 0);
    ck_assert_uint_eq(player.frame, 0);
    REQUIRE_SAME(root, still);
}
END_TEST

START_TEST(a_step_is_from_nothing_to_a_second) {
    static const double steps[] = {-1, NAN, -INFINITY, 1.5, 1e300, INFINITY};
    play(READY, 1000);
    acp_hook_list fired = advance(&player, steps[_i], NULL);
    /* 10,000 frames are 1,666 loops and 4 frames more. */
    ck_assert_uint_eq(fired.count + fired.dropped_count, _i < 3 ? 0 : 1667 * 3);
    ck_assert_uint_eq(player.frame, _i < 3 ? 0 : 4);
}
END_TEST

static void give_random_commands(random_stream *random) {
    static const uint32_t commands[] = {READY,    WALK, RUN,   SIT,   SWIM,  TURN,
                                        SIDESTEP, WAVE, SHRUG, PEACE, SWORD, BOW};
    for (uint32_t left = random_below(random, 4); left > 0; left--) {
        uint32_t command = commands[random_below(random, COUNT_OF(commands))];
        float speed = random_below(random, 2) ? 1 : random_between(random, -3, 3);
        acp_result result = random_below(random, 5) ? acp_play_motion(&player, command, speed)
                                                    : acp_stop_motion(&player, command);
        REQUIRE(result == ACP_OK || result == ACP_NOT_FOUND);
    }
}

/* Equal steps end exactly on frames' boundaries, where rounding matters most. */
static void expect_same_in_small_steps(random_stream *random) {
    static acp_fired_hook small_hooks[HOOK_ROOM];
    acp_player small = player;
    acp_transform whole_root, root = transform_identity(), travel;
    acp_hook_list whole = advance(&player, 1, &whole_root),
                  fired = {.hooks = small_hooks, .capacity = HOOK_ROOM};
    bool is_even = random_below(random, 2);
    double left = 1;
    for (uint32_t count = 1 + random_below(random, 240); count > 0; count--) {
        double step = left / count * (is_even || count == 1 ? 1 : random_between(random, 0, 2));
        REQUIRE(acp_advance_player(&small, step, &travel, &fired) == ACP_OK);
        root = transform_multiply(&root, &travel);
        left -= step;
    }
    REQUIRE(small.frame == player.frame && small.clip_count == player.clip_count &&
            fired.count == whole.count);
    REQUIRE(fabs(small.progress - player.progress) < 1e-6);
    for (uint32_t i = 0; i < fired.count; i++) REQUIRE(small_hooks[i].hook == hooks[i].hook);
    EXPECT_NEAR(transform_point(&root, probe), transform_point(&whole_root, probe), 1e-4f);
}

START_TEST(many_small_steps_equal_one_and_nothing_allocates) {
    random_stream random = {(uint64_t)_i};
    acp_transform pose[PARTS];
    allocations_start();
    for (int round = 0; round < 500; round++) {
        give_random_commands(&random);
        expect_same_in_small_steps(&random);
        acp_get_pose(&player, ACP_POSE_SMOOTH, pose);
    }
    ck_assert_uint_eq(allocations_stop().count, 0);
}
END_TEST

/* As a crafted table would have it. */
START_TEST(a_clip_past_its_animation_is_damage) {
    player.clips[0].high = FRAMES;
    ck_assert_int_eq(acp_advance_player(&player, 1, NULL, NULL), ACP_DAMAGED);
    acp_transform pose[PARTS];
    acp_get_pose(&player, ACP_POSE_SMOOTH, pose);
    expect_part(pose, 0, resting[0]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, bake_world, close_world);
    tcase_add_loop_test(tests, commands_queue_their_links_and_cycle, 0, COUNT_OF(choices));
    tcase_add_test(tests, a_refused_command_changes_nothing);
    tcase_add_test(tests, modifiers_add_to_the_cycle_until_stopped);
    tcase_add_test(tests, an_interrupted_turn_is_issued_again);
    tcase_add_test(tests, the_oldest_clips_and_modifiers_give_way);
    tcase_add_loop_test(tests, without_a_table_the_default_animation_loops, 0, 2);
    tcase_add_loop_test(tests, hooks_fire_by_direction_and_never_on_the_last_frame, 0, 2);
    tcase_add_test(tests, root_frames_move_the_object_and_back);
    tcase_add_loop_test(tests, a_pose_steps_or_blends, 0, 2);
    tcase_add_test(tests, blending_goes_on_into_the_next_clip);
    tcase_add_test(tests, a_part_is_posed_alike_in_any_company);
    tcase_add_loop_test(tests, an_impossible_rate_holds_the_first_frame, 0, 4);
    tcase_add_loop_test(tests, a_step_is_from_nothing_to_a_second, 0, 6);
    tcase_add_loop_test(tests, many_small_steps_equal_one_and_nothing_allocates, 0, 4);
    tcase_add_test(tests, a_clip_past_its_animation_is_damage);
}
