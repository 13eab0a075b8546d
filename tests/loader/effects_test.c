/* Scripts, hooks and emitters, run by a client or played by a placed object. */
#include "loader/motion/ambient.h"
#include "tests/support/allocations.h"
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"
#include "tests/support/vectors.h"

enum {
    FIRE = EMITTER, /* endless: a particle every 0.1 s, which rises for 1 s */
    BURST,          /* five at once, which live for 0.5 s */
    ANIMATION = 0x03000001,
    SCRIPT_TABLE = 0x34000001,
    PARTS = 2,
    ROOM = 256,
};

static const acp_transform somewhere = {{{0, -1, 0, 5}, {1, 0, 0, 6}, {0, 0, 1, 7}}};
static const acp_particles fire = {.emitter_type = 1,
                                   .particle_type = 12,
                                   .hardware_mesh_id = MESH,
                                   .birth_rate = 0.09,
                                   .lifespan = 1,
                                   .max_particles = 100,
                                   .a = {{0, 0, 1}, 1, 2},
                                   .start_scale = 1,
                                   .final_scale = 1,
                                   .final_translucency = 1};

static dat_writer *world;
static test_pack baked;
static acp_effects *effects;
static uint64_t memory[1 << 14];
static acp_fired_hook hooks[ROOM];
static acp_instance instances[ROOM];

#define ADD_SCRIPT(id, ...) dat_add_script(world, id, &(script_def){LIST(hook_def, __VA_ARGS__)})

static hook_def emit(double time, uint32_t type, uint32_t emitter_id, uint32_t instance) {
    return (hook_def){time, type, .emitter_id = emitter_id, .part = -1, .instance = instance};
}

static hook_def with_word(double time, uint32_t type, uint32_t word) {
    return (hook_def){time, type, .payload = {{word}}};
}

static hook_def with_reals(double time, uint32_t type, float first, float second, float third) {
    return (hook_def){time, type, .payload = {{.real = first}, {.real = second}, {.real = third}}};
}

static hook_def for_part(uint32_t part, hook_def hook) {
    memmove(hook.payload + 1, hook.payload, 3 * sizeof *hook.payload);
    hook.payload[0].whole = part;
    return hook;
}

static hook_def call(double time, uint32_t script_id, float pause) {
    return (hook_def){time, ACP_HOOK_PLAY_SCRIPT, .payload = {{script_id}, {.real = pause}}};
}

/* The setup's default script is SCRIPT. */
static void create_world(void) {
    world = test_world_create();
    add_quad_mesh(world, MESH, add_color_surface(world, SURFACE, 0));
    dat_add_emitter(world, FIRE, &fire);
    acp_particles burst = fire;
    burst.initial_particles = burst.total_particles = 5;
    burst.lifespan = 0.5;
    dat_add_emitter(world, BURST, &burst);
    dat_add_setup(world, SETUP,
                  &(setup_def){.part_ids = LIST(uint32_t, MESH, MESH),
                               .scales = LIST(acp_vector, {1, 1, 1}, {3, 3, 3}),
                               .placements = LIST(placement_def, {.frames = LIST(acp_frame, {.origin.x = 0},
                                                                                 {.origin.x = 2})}),
                               .traits = {.animation_id = ANIMATION, .script_id = SCRIPT}});
}

static void close_world(void) {
    test_pack_close(&baked);
}

static void start_with(acp_effects_options options) {
    if (!baked.pack) baked = test_world_finish(world);
    options.struct_size = sizeof options;
    REQUIRE(acp_start_effects(baked.pack, SETUP, &options, memory, sizeof memory, &effects) == ACP_OK);
}

static void start(void) {
    start_with((acp_effects_options){0});
}

/* Returns how many hooks fired. */
static uint32_t run(double seconds, int update_count) {
    uint32_t count = 0;
    for (int i = 0; i < update_count; i++) {
        acp_hook_list fired = {.hooks = hooks + count, .capacity = ROOM - count};
        REQUIRE(acp_update_effects(effects, seconds / update_count, &somewhere, NULL, &fired) == ACP_OK);
        count += fired.count;
    }
    return count;
}

static uint32_t particle_count(void) {
    uint32_t count;
    REQUIRE(acp_get_particles(effects, instances, ROOM, &count) == ACP_OK);
    return count;
}

static acp_object_look look_now(void) {
    acp_object_look look;
    acp_get_look(effects, &look);
    return look;
}

/* ---- Scripts ---- */

START_TEST(an_effect_plays_its_first_row_that_is_strong_enough) {
    dat_add_script_table(
        world, SCRIPT_TABLE,
        &(script_table_def){LIST(effect_def, {7, LIST(effect_row_def, {0.5f, 1}, {0.2f, 2}, {1, 3})})});
    start();
    static const float intensities[] = {0.1f, 0.5f, 0.6f, 1.1f, NAN};
    static const uint32_t scripts[] = {1, 1, 3, 0, 0};
    uint32_t id;
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        ck_assert(acp_choose_script(baked.pack, SCRIPT_TABLE, 7, intensities[i], &id) == ACP_OK &&
                  id == scripts[i]);
    ck_assert(acp_choose_script(baked.pack, SCRIPT_TABLE, 8, 0, &id) == ACP_OK && id == 0);
    ck_assert_int_eq(acp_choose_script(baked.pack, SCRIPT_TABLE + 1, 7, 0, &id), ACP_NOT_FOUND);
}
END_TEST

START_TEST(scripts_play_one_after_another_up_to_a_limit) {
    ADD_SCRIPT(SCRIPT, with_word(-5, ACP_HOOK_SOUND, 1), with_word(0.25, ACP_HOOK_SOUND, 2));
    start();
    for (int i = 0; i < 2 * ACP_MAX_SCRIPTS; i++)
        ck_assert_int_eq(acp_play_script(effects, i % 2 ? SCRIPT + 1 : SCRIPT), ACP_OK);
    ck_assert_uint_eq(run(NAN, 1), 1);
    ck_assert_uint_eq(run(0.3, 1), 2);
    ck_assert(hooks[0].hook->id == 2 && hooks[1].hook->id == 1 && hooks[1].source_id == SCRIPT);
    ck_assert_uint_eq(run(1000, 1), 8);
    ck_assert(look_now().flags & ACP_LOOK_BUSY);
    ck_assert_uint_eq(run(9, 9), 2 * ACP_MAX_SCRIPTS - 11);
    ck_assert(!(look_now().flags & ACP_LOOK_BUSY));
}
END_TEST

START_TEST(a_script_that_plays_itself_waits_for_the_next_update) {
    const hook_def calls[] = {
        call(0, SCRIPT, 0), call(0, SCRIPT, NAN), call(0, SCRIPT, -1), {.type = ACP_HOOK_DEFAULT_SCRIPT}};
    ADD_SCRIPT(SCRIPT, calls[_i], calls[_i]);
    start();
    ck_assert_uint_eq(run(1, 1), 2);
    ck_assert_uint_eq(run(1, 1), 4);
    run(5, 5);
    uint32_t count = run(1, 1);
    ck_assert(count > ACP_MAX_SCRIPTS && count <= 2 * ACP_MAX_SCRIPTS);
}
END_TEST

START_TEST(a_pause_is_random_and_holds_up_no_other_script) {
    ADD_SCRIPT(SCRIPT, call(0, SCRIPT + 1, 2));
    ADD_SCRIPT(SCRIPT + 1, with_word(0, ACP_HOOK_SOUND, 1));
    uint32_t early_count = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        start_with((acp_effects_options){.seed = seed});
        run(0, 1);
        acp_play_script(effects, SCRIPT + 1);
        REQUIRE(run(0, 1) == 1);
        uint32_t early = run(1, 1);
        REQUIRE(early + run(1, 1) == 1);
        early_count += early;
    }
    ck_assert(early_count > 30 && early_count < 70);
}
END_TEST

static void add_changing_script(void) {
    ADD_SCRIPT(SCRIPT, with_reals(0.1, ACP_HOOK_TRANSLUCENCY, 0, 0.9f, 1.8f),
               for_part(1, with_reals(0.2, ACP_HOOK_PART_LUMINOSITY, 1, 0, 3.2f)),
               for_part(9, with_reals(0.2, ACP_HOOK_PART_DIFFUSE, 1, 1, 0)),
               for_part(0, with_reals(0.3, ACP_HOOK_PART_DIFFUSE, 0, 0.5f, NAN)),
               with_reals(0.25, ACP_HOOK_SCROLL, 1, -1, 0), with_reals(0.5, ACP_HOOK_SCALE, 4, 1, 0),
               for_part(1, with_reals(0.5, ACP_HOOK_PART_SCROLL, 0, INFINITY, 0)),
               with_word(0.6, ACP_HOOK_HIDDEN, 1), with_word(0.6, ACP_HOOK_ETHEREAL, 1),
               with_word(0.7, ACP_HOOK_ETHEREAL, 0), with_word(0.7, ACP_HOOK_LIGHTS, 0),
               with_reals(1, ACP_HOOK_OMEGA, 0, 0, 2));
}

static void expect_look(acp_part_look found, acp_part_look wanted) {
    EXPECT_NEAR(((acp_vector){found.opacity, found.luminosity, found.diffuse}),
                ((acp_vector){wanted.opacity, wanted.luminosity, wanted.diffuse}), 1e-5f);
    EXPECT_NEAR(((acp_vector){found.u, found.v, 0}), ((acp_vector){wanted.u, wanted.v, 0}), 1e-5f);
}

START_TEST(hooks_change_the_look_whatever_the_steps) {
    add_changing_script();
    random_stream random = {1};
    for (int round = 0; round < 50; round++) {
        start_with((acp_effects_options){.scale = 2});
        REQUIRE(!look_now().parts && look_now().scale == 2);
        REQUIRE(run(1, round ? 1 + (int)random_below(&random, 300) : 1) == 12);
        acp_object_look look = look_now();
        REQUIRE(look.flags == (ACP_LOOK_HIDDEN | ACP_LOOK_LIGHTS_OFF) && look.part_count == PARTS);
        REQUIRE(fabsf(look.scale - 3) < 1e-5f && look.omega.z == 2);
        expect_look(look.parts[0], (acp_part_look){0.55f, -1, 0.5f, 0.75f, 0.25f});
        expect_look(look.parts[1], (acp_part_look){0.55f, 0.75f, -1, 0.25f, 0});
    }
}
END_TEST

/* ---- Emitters ---- */

START_TEST(an_instance_is_replaced_kept_stopped_or_destroyed) {
    const hook_def then[] = {
        emit(1, ACP_HOOK_START_EMITTER, BURST, 3),     emit(1, ACP_HOOK_START_NEW_EMITTER, BURST, 3),
        emit(1, ACP_HOOK_START_NEW_EMITTER, BURST, 4), with_word(1, ACP_HOOK_STOP_EMITTER, 3),
        with_word(1, ACP_HOOK_DESTROY_EMITTER, 3),     with_word(1, ACP_HOOK_DESTROY_EMITTER, 0),
        emit(1, ACP_HOOK_START_EMITTER, BURST + 1, 3)};
    static const uint32_t at_once[] = {5, 10, 15, 10, 0, 10, 10}, later[] = {0, 10, 10, 0, 0, 10, 10};
    ADD_SCRIPT(SCRIPT, emit(0, ACP_HOOK_START_EMITTER, FIRE, 3), then[_i]);
    start();
    run(0, 1);
    run(1, 30);
    ck_assert_uint_eq(particle_count(), at_once[_i]);
    run(1, 30);
    ck_assert_uint_eq(particle_count(), later[_i]);
    ck_assert_int_eq(!!(look_now().flags & ACP_LOOK_BUSY), later[_i] > 0);
}
END_TEST

START_TEST(emitters_keep_to_the_callers_room) {
    hook_def burst = emit(0, ACP_HOOK_START_EMITTER, BURST, 0);
    ADD_SCRIPT(SCRIPT, burst, burst, burst);
    start_with((acp_effects_options){.emitter_room = 2, .particle_room = 3});
    run(0, 1);
    uint32_t count;
    ck_assert_int_eq(acp_get_particles(effects, instances, 4, &count), ACP_TOO_SMALL);
    ck_assert(count == 6 && instances[3].id == MESH && instances[4].id == 0);

    uint64_t size;
    ck_assert_int_eq(acp_get_effects_size(baked.pack, MESH, NULL, &size), ACP_OK);
    ck_assert_int_eq(acp_start_effects(baked.pack, MESH, NULL, memory, size - 1, &effects), ACP_TOO_SMALL);
    ck_assert_int_eq(acp_start_effects(baked.pack, MESH, NULL, (char *)memory + 4, size, &effects),
                     ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_get_effects_size(baked.pack, SETUP + 1, NULL, &size), ACP_NOT_FOUND);
    const acp_effects_options bad[] = {{0},
                                       {sizeof *bad, .emitter_room = ACP_MAX_EMITTER_ROOM + 1},
                                       {sizeof *bad, .particle_room = ACP_MAX_PARTICLE_ROOM + 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_int_eq(acp_get_effects_size(baked.pack, 0, &bad[i], &size), ACP_BAD_ARGUMENT);
}
END_TEST

START_TEST(an_animations_hook_starts_an_emitter_on_its_part) {
    hook_def hook = {.type = ACP_HOOK_START_EMITTER, .emitter_id = BURST, .part = 1, .frame.origin.y = 1};
    dat_add_animation(world, ANIMATION,
                      &(animation_def){.frame_count = 2, .hooks = LIST(frame_hook_def, {0, hook})});
    start_with((acp_effects_options){.scale = 2});
    acp_player player;
    acp_transform pose[PARTS];
    acp_hook_list fired = {.hooks = hooks, .capacity = ROOM};
    ck_assert_int_eq(acp_start_player(baked.pack, SETUP, 0, &player), ACP_OK);
    ck_assert_int_eq(acp_advance_player(&player, 0.05, NULL, &fired), ACP_OK);
    acp_get_pose(&player, 0, pose);
    ck_assert_int_eq(acp_update_effects(effects, 0.05, &somewhere, _i ? pose : NULL, &fired), ACP_OK);
    ck_assert_uint_eq(particle_count(), 5);
    /* The object's scale moves the part, and the part's own does nothing. */
    EXPECT_NEAR(transform_point(&instances[0].transform, (acp_vector){0}),
                transform_point(&somewhere, (acp_vector){4, 1, 0}), 1e-5f);
}
END_TEST

START_TEST(the_seed_decides_the_particles_and_nothing_allocates) {
    ADD_SCRIPT(SCRIPT, emit(0, ACP_HOOK_START_EMITTER, FIRE, 0));
    start();
    float heights[3];
    allocations_start();
    for (uint64_t i = 0; i < 3; i++) {
        start_with((acp_effects_options){.seed = i % 2});
        run(2, 60);
        REQUIRE(particle_count() == 10);
        heights[i] = instances[0].transform.rows[2][3];
    }
    ck_assert_uint_eq(allocations_stop().count, 0);
    ck_assert(heights[0] == heights[2] && heights[0] != heights[1]);
}
END_TEST

/* ---- Placed objects ---- */

static ambient find_ambient(void) {
    start();
    acp_setup setup = must_find_setup(baked.pack, SETUP);
    ambient object;
    REQUIRE(ambient_find(baked.pack, &setup, &object) == ACP_OK);
    return object;
}

START_TEST(a_setup_with_no_animation_or_script_is_still) {
    ck_assert_uint_eq(find_ambient().does, 0);
}
END_TEST

START_TEST(a_placed_object_has_a_players_pose) {
    random_stream random = {2};
    acp_frame frames[7 * PARTS];
    for (size_t i = 0; i < COUNT_OF(frames); i++) frames[i] = random_frame(&random, 2);
    dat_add_animation(world, ANIMATION, &(animation_def){PARTS, 7, .part_frames = frames});
    ambient object = find_ambient();
    ck_assert_uint_eq(object.does, AMBIENT_POSES);
    acp_player player;
    ck_assert_int_eq(acp_start_player(baked.pack, SETUP, 0, &player), ACP_OK);
    for (int step = 1; step < 300; step++) {
        acp_transform played[PARTS], placed[PARTS];
        acp_advance_player(&player, 0.01, NULL, NULL);
        acp_get_pose(&player, ACP_POSE_SMOOTH, played);
        ambient_pose(&object, step * 0.01 - 7, ACP_POSE_SMOOTH, placed);
        acp_vector corner = {1, 2, 3}, origin = transform_point(&placed[1], (acp_vector){0});
        EXPECT_NEAR(transform_point(&placed[1], corner), transform_point(&played[1], corner), 1e-4f);
        REQUIRE(sqrtf(vector_dot(origin, origin)) <= object.reach + 1e-5f);
    }
}
END_TEST

START_TEST(a_placed_object_turns_and_changes_its_look) {
    add_changing_script();
    ambient object = find_ambient();
    ck_assert_uint_eq(object.does, AMBIENT_MOVES | AMBIENT_CHANGES_LOOK);
    expect_look(ambient_look(&object, 1000.25, 0), (acp_part_look){0.1f, -1, 0.5f, 0.25f, 0.75f});
    acp_transform movement = ambient_movement(&object, 1000000.25 * M_PI);
    EXPECT_NEAR(transform_point(&movement, (acp_vector){1, 0, 0}), ((acp_vector){0, 4, 0}), 1e-4f);
}
END_TEST

/* Compares the mean numbers alive over 20 seconds, once any start is over. */
static void expect_as_many_particles_as_when_run(void) {
    ambient object = find_ambient();
    run(5, 150);
    double running = 0, placed = 0;
    for (int step = 1; step <= 600; step++) {
        run(1.0 / 30, 1);
        running += particle_count();
        placed += ambient_particles(&object, 5 + step / 30.0, 7, &somewhere, instances, ROOM);
    }
    ck_assert_double_le(fabs(placed - running), 0.05 * running);

    /* It is the same after years, as on a server's clock. */
    double later = 0;
    for (int step = 1; step <= 600; step++)
        later += ambient_particles(&object, 3e8 + step / 30.0, 7, &somewhere, instances, ROOM);
    ck_assert_double_le(fabs(later - running), 0.05 * running);
}

START_TEST(a_placed_object_has_about_as_many_particles_as_a_running_one) {
    enum { CROWDED = BURST + 1, BRIEF };
    acp_particles crowded = fire, brief = fire;
    crowded.max_particles = 4;
    brief.total_seconds = 2.95;
    dat_add_emitter(world, CROWDED, &crowded);
    dat_add_emitter(world, BRIEF, &brief);
    hook_def first = emit(0, ACP_HOOK_START_EMITTER, FIRE, 1),
             burst = emit(0, ACP_HOOK_START_EMITTER, BURST, 0);
    const hook_def scripts[][2] = {
        {first, {.type = 0}},
        {emit(0, ACP_HOOK_START_EMITTER, CROWDED, 0), {.type = 0}},
        {first, with_word(1, ACP_HOOK_STOP_EMITTER, 1)},
        {first, emit(0, ACP_HOOK_START_NEW_EMITTER, FIRE, 1)},
        {burst, {.type = 0}},
        {burst, call(1, SCRIPT, 0)},
        {burst, call(0.3, SCRIPT, 0)},
        {emit(0, ACP_HOOK_START_NEW_EMITTER, FIRE, 1), call(1, SCRIPT, 0)},
        {emit(0, ACP_HOOK_START_NEW_EMITTER, BRIEF, 1), call(0.5, SCRIPT, 0)},
        {emit(0, ACP_HOOK_START_EMITTER, BRIEF, 1), call(2, SCRIPT, 0)},
        {first, call(1, SCRIPT, 0)},
    };
    dat_add_script(world, SCRIPT, &(script_def){ALL_OF(scripts[_i])});
    expect_as_many_particles_as_when_run();
}
END_TEST

START_TEST(a_placed_object_follows_the_scripts_that_its_own_calls) {
    enum { SECOND = SCRIPT + 1, THIRD };
    const hook_def nothing = {.type = 0}, burst = emit(0, ACP_HOOK_START_EMITTER, BURST, 0),
                   flame = emit(0, ACP_HOOK_START_EMITTER, FIRE, 1);
    const hook_def scripts[][3][2] = {
        {{nothing, call(1, SECOND, 0)}, {flame}},
        {{nothing, call(1, SECOND, 0)}, {burst, call(1, SECOND, 0)}},
        {{burst, call(1, SECOND, 0)}, {nothing, call(1, SCRIPT, 0)}},
        {{nothing, call(1, SECOND, 0)}, {burst, with_word(1, ACP_HOOK_DEFAULT_SCRIPT, 0)}},
        {{burst, call(1, SECOND, 0)}, {burst, call(0.5, THIRD, 0)}, {burst, call(0.5, SECOND, 0)}},
        {{call(0, SECOND, 0), call(2, SCRIPT, 0)}, {burst}},
        {{flame, call(1, SECOND, 0)}, {with_word(0, ACP_HOOK_STOP_EMITTER, 1)}},
        {{flame, call(1, THIRD + 1, 0)}},
    };
    for (uint32_t i = 0; i < COUNT_OF(*scripts); i++)
        dat_add_script(world, SCRIPT + i, &(script_def){ALL_OF(scripts[_i][i])});
    expect_as_many_particles_as_when_run();
}
END_TEST

START_TEST(two_scripts_that_call_each_other_fade_a_placed_object_in_and_out) {
    ADD_SCRIPT(SCRIPT, with_reals(0, ACP_HOOK_TRANSLUCENCY, 0, 1, 1), call(1, SCRIPT + 1, 0));
    ADD_SCRIPT(SCRIPT + 1, with_reals(0, ACP_HOOK_TRANSLUCENCY, 1, 0, 2), call(2, SCRIPT, 0));
    ambient object = find_ambient();
    for (int step = 1; step < 80; step++) {
        run(0.125, 1);
        expect_look(ambient_look(&object, 3e8 + step * 0.125, 1), look_now().parts[1]);
    }
}
END_TEST

START_TEST(a_placed_object_follows_only_so_many_scripts_and_emitters) {
    enum { CHAIN = 3 * PLANNED_SCRIPTS };
    hook_def flame = emit(0, ACP_HOOK_START_EMITTER, FIRE, 0);
    for (uint32_t i = 0; i < CHAIN; i++)
        ADD_SCRIPT(SCRIPT + i, flame, flame, flame, call(0, SCRIPT + i + 1, INFINITY),
                   call(0, SCRIPT + i + 1, 0), call(0, SCRIPT + i + 2, 0));
    ambient object = find_ambient();
    ck_assert_uint_eq(ambient_particles(&object, 100, 7, &somewhere, instances, ROOM),
                      10 * (uint64_t)AMBIENT_MAX_EMITTERS);
}
END_TEST

static float sometimes_hostile(random_stream *random, float most) {
    static const float hostile[] = {0, -1, NAN, INFINITY, -INFINITY, 1e30f, 1e-30f};
    return random_below(random, 12) ? random_between(random, 0, most)
                                    : hostile[random_below(random, COUNT_OF(hostile))];
}

static acp_particles random_emitter(random_stream *random) {
    acp_particles settings = fire;
    settings.emitter_type = (int32_t)random_below(random, 4);
    settings.particle_type = (int32_t)random_below(random, 14);
    settings.parent_local = random_below(random, 2);
    double *times[] = {&settings.birth_rate, &settings.total_seconds, &settings.lifespan,
                       &settings.lifespan_spread};
    for (size_t i = 0; i < COUNT_OF(times); i++) *times[i] = sometimes_hostile(random, 1);
    int32_t *counts[] = {&settings.max_particles, &settings.initial_particles, &settings.total_particles};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        *counts[i] =
            random_below(random, 8) ? (int32_t)random_below(random, 9) : (int32_t)random_bits(random);
    acp_particle_range *ranges[] = {&settings.offset, &settings.a, &settings.b, &settings.c};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        *ranges[i] = (acp_particle_range){random_point(random, 2), -1, random_between(random, 0, 3)};
    settings.scale_spread = sometimes_hostile(random, 20);
    settings.translucency_spread = sometimes_hostile(random, 2);
    return settings;
}

START_TEST(any_emitter_keeps_to_its_bounds) {
    random_stream random = {(uint64_t)_i};
    enum { EMITTERS = 100 };
    for (uint32_t i = 0; i < EMITTERS; i++) {
        acp_particles settings = random_emitter(&random);
        dat_add_emitter(world, EMITTER + i, &settings);
        ADD_SCRIPT(SCRIPT + i, emit(0, ACP_HOOK_START_EMITTER, EMITTER + i, 0),
                   call(sometimes_hostile(&random, 2), SCRIPT + i, sometimes_hostile(&random, 1)));
        dat_add_setup(world, SETUP + i, &(setup_def){.traits.script_id = SCRIPT + i});
    }
    start_with((acp_effects_options){.emitter_room = 2});
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < EMITTERS; i++) {
        acp_play_script(effects, SCRIPT + i);
        run(0.5, 2);
        for (uint32_t k = particle_count(); k-- > 0;)
            REQUIRE(instances[k].opacity >= 0 && instances[k].opacity <= 1);

        acp_setup setup = must_find_setup(baked.pack, SETUP + i);
        ambient object;
        REQUIRE(ambient_find(baked.pack, &setup, &object) == ACP_OK);
        for (int moment = 0; moment < 20; moment++) {
            uint32_t count =
                ambient_particles(&object, sometimes_hostile(&random, 1000), i, &somewhere, instances, ROOM);
            REQUIRE(count <= object.particle_limit);
            for (uint32_t k = 0; k < count; k++, seen_count++) {
                acp_vector corner = transform_point(&instances[k].transform, (acp_vector){1, 1, 0});
                REQUIRE(!(sqrtf(squared_distance(corner, (acp_vector){5, 6, 7})) >
                          object.particle_reach * 1.001f));
            }
        }
    }
    ck_assert_uint_gt(seen_count, 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, create_world, close_world);
    tcase_add_test(tests, an_effect_plays_its_first_row_that_is_strong_enough);
    tcase_add_test(tests, scripts_play_one_after_another_up_to_a_limit);
    tcase_add_loop_test(tests, a_script_that_plays_itself_waits_for_the_next_update, 0, 4);
    tcase_add_test(tests, a_pause_is_random_and_holds_up_no_other_script);
    tcase_add_test(tests, hooks_change_the_look_whatever_the_steps);
    tcase_add_loop_test(tests, an_instance_is_replaced_kept_stopped_or_destroyed, 0, 7);
    tcase_add_test(tests, emitters_keep_to_the_callers_room);
    tcase_add_loop_test(tests, an_animations_hook_starts_an_emitter_on_its_part, 0, 2);
    tcase_add_test(tests, the_seed_decides_the_particles_and_nothing_allocates);
    tcase_add_test(tests, a_setup_with_no_animation_or_script_is_still);
    tcase_add_test(tests, a_placed_object_has_a_players_pose);
    tcase_add_test(tests, a_placed_object_turns_and_changes_its_look);
    tcase_add_loop_test(tests, a_placed_object_has_about_as_many_particles_as_a_running_one, 0, 11);
    tcase_add_loop_test(tests, a_placed_object_follows_the_scripts_that_its_own_calls, 0, 8);
    tcase_add_test(tests, two_scripts_that_call_each_other_fade_a_placed_object_in_and_out);
    tcase_add_test(tests, a_placed_object_follows_only_so_many_scripts_and_emitters);
    tcase_add_loop_test(tests, any_emitter_keeps_to_its_bounds, 0, 4);
}
