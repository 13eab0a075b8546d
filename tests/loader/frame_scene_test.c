/* One small scene: objects that play, looks, the sky, shadows, levels of detail, and requests that fail. */
#include "loader/frames/pipelines.h"
#include "loader/math/vectors.h"
#include "tests/support/draw_lists.h"
#include "tests/support/frame_client.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
    GLASS = MESH + 1,
    LEVELED,
    SUN = 0x01001348,
    MILL = SETUP, /* its part rises a metre in each frame */
    FIRE,
    THRONG,
    ANIMATION = 0x03000001,
    CROWDED = 0x5678FFFF,
    THRONG_SIZE = 1000,
    BARE = ACP_VIEW_WITHOUT_SKY | ACP_VIEW_WITHOUT_GROUND,
};

static test_pack baked;
static frame_client client;
static frame_draws draws;

static void add_playing_objects(dat_writer *world) {
    acp_frame frames[4];
    for (int i = 0; i < 4; i++) frames[i] = (acp_frame){{0, 0, (float)i}, {.w = 1}};
    dat_add_animation(world, ANIMATION, &(animation_def){1, COUNT_OF(frames), .part_frames = frames});
    dat_add_setup(world, MILL,
                  &(setup_def){.part_ids = LIST(uint32_t, MESH), .traits.animation_id = ANIMATION});
    dat_add_emitter(world, EMITTER,
                    &(acp_particles){.emitter_type = 1,
                                     .particle_type = 12,
                                     .hardware_mesh_id = GLASS,
                                     .birth_rate = 0.09,
                                     .lifespan = 1,
                                     .max_particles = 50,
                                     .a = {{0, 0, 1}, 1, 1},
                                     .start_scale = 1,
                                     .final_scale = 1,
                                     .final_translucency = 0.9f});
    dat_add_script(
        world, SCRIPT,
        &(script_def){LIST(hook_def, {0, ACP_HOOK_START_EMITTER, .emitter_id = EMITTER, .part = -1},
                           {0, ACP_HOOK_SCROLL, .payload = {{.real = 0.25f}}})});
    dat_add_setup(world, FIRE, &(setup_def){.part_ids = LIST(uint32_t, MESH), .traits.script_id = SCRIPT});
}

static void add_throng(dat_writer *world) {
    static uint32_t parts[THRONG_SIZE];
    static acp_placed placed[THRONG_SIZE];
    for (int i = 0; i < THRONG_SIZE; i++) {
        parts[i] = MESH;
        placed[i] = (acp_placed){THRONG, {.rotation.w = 1}};
    }
    dat_add_setup(world, THRONG, &(setup_def){.part_ids = ALL_OF(parts)});
    dat_add_land_block_info(world, CROWDED - 1, &(land_block_info_def){.placed = ALL_OF(placed)});
}

static void open_scene(void) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, add_textured_surface(world, SURFACE, 0, 0xFFFF0000));
    add_quad_mesh(world, GLASS,
                  add_textured_surface(world, SURFACE + 1, ACP_SURFACE_ALPHA | ACP_SURFACE_ADDITIVE, 0));
    gfx_obj_def mesh = quad_def(&(uint32_t){SURFACE});
    mesh.sort_center.x = 1000;
    dat_add_gfx_obj(world, SUN, &mesh);
    mesh.sort_center.x = 0;
    mesh.degrade_id = LODS;
    dat_add_gfx_obj(world, LEVELED, &mesh);
    dat_add_degrade_info(world, LODS,
                         &(degrade_info_def){LIST(acp_lod, {MESH, 1, .max_distance = 25},
                                                  {GLASS, 5, .max_distance = 50}, {0})});
    add_playing_objects(world);
    add_throng(world);

    day_group_def day = {
        .objects = LIST(
            acp_sky_object,
            {.model_id = GLASS, .u_velocity = 0.25f, .properties = ACP_SKY_AFTER_SCENE | ACP_SKY_WEATHER},
            {0.2f, 0.8f, 0, 180, .model_id = SUN}),
        .keyframes = LIST(keyframe_def, {.light = {0, 1, 0, 90, 0xFFFFFFFF, 0.1f, 0xFFFFFFFF, 100, 200,
                                                   .fog_color = 0xFF0000FF}})};
    dat_add_region(world, &(region_def){.day_groups = {&day, 1}});
    dat_add_land_block(world, LANDBLOCK, &(land_block_def){.has_info = true});
    dat_add_land_block_info(world, INFO,
                            &(land_block_info_def){.placed = LIST(acp_placed, {MILL, {{10, 30, 0}, {.w = 1}}},
                                                                  {FIRE, {{12, 30, 0}, {.w = 1}}})});
    baked = test_world_finish(world);
    client = client_open(baked.pack, (acp_world_options){.radius = 1}, BOUND_SINGLY);
}

static void close_scene(void) {
    free(draws.items);
    draws = (frame_draws){0};
    client_close(&client);
    test_pack_close(&baked);
}

static acp_view usual_view(uint32_t flags) {
    return view_towards(LANDBLOCK, (acp_vector){10, 0, 2}, (acp_vector){0, 1, 0}, flags);
}

static void draw(const acp_view *view, const acp_actor *actor) {
    client_build(&client, view, actor, actor != NULL);
    free(draws.items);
    draws = client_draws(&client);
}

static const frame_draw *solid_at(float x) {
    for (const frame_draw *each = draws.items; each < draws.items + draws.count; each++)
        if (each->pipeline == 0 && each->transform.rows[0][3] == x) return each;
    ck_abort_msg("nothing solid is drawn at %f", x);
}

START_TEST(placed_objects_play_unless_the_view_is_still) {
    acp_view view = usual_view(BARE);
    view.seconds = 1 + 0.5 / 30;
    draw(&view, NULL);
    ck_assert_float_eq_tol(solid_at(10)->transform.rows[2][3], 2.5f, 1e-4f);
    ck_assert_uint_eq(solid_at(12)->instance.scroll, (uint32_t)lround(view.seconds * 0.25 * 65536));
    ck_assert(solid_at(12)->texture_key & ACP_TEXTURE_REPEAT);
    ck_assert_uint_eq(draws.count, 2 + 10);
    for (const frame_draw *particle = draws.items + 2; particle < draws.items + draws.count; particle++)
        ck_assert_float_eq_tol(particle->opacity, 1 - 0.9f * particle->transform.rows[2][3], 1e-4f);

    view.particle_distance = 29;
    draw(&view, NULL);
    ck_assert_uint_eq(draws.count, 2);
    view.particle_distance = 0;
    view.flags |= ACP_VIEW_STILL;
    draw(&view, NULL);
    ck_assert(draws.count == 2 && solid_at(10)->transform.rows[2][3] == 0 && !solid_at(12)->instance.scroll);
    view.flags |= ACP_VIEW_WITHOUT_OBJECTS;
    draw(&view, NULL);
    ck_assert_uint_eq(draws.count, 0);
}
END_TEST

START_TEST(positions_follow_the_eyes_landblock) {
    acp_view view = usual_view(BARE | ACP_VIEW_STILL);
    view.cell_id = 0x13340021;
    view.eye.x -= 192;
    acp_actor actor = {instance_of(ACP_INSTANCE_MODEL, MESH), .cell_id = 0x12340001};
    set_column(&actor.instance.transform, 3, (acp_vector){14, 30, 0});
    draw(&view, &actor);
    ck_assert(draws.count == 3 && solid_at(10 - 192) && solid_at(14 - 192));
}
END_TEST

START_TEST(looks_fade_light_scroll_and_hide_a_part) {
    acp_view view = usual_view(BARE | ACP_VIEW_WITHOUT_OBJECTS | ACP_VIEW_UNCULLED);
    acp_part_look look = {.opacity = 0.5f, .luminosity = 0.75f, .u = 0.5f, .v = 0.25f};
    acp_actor actor = {instance_of(ACP_INSTANCE_MODEL, MILL), .look_count = 1, .looks = &look};
    actor.instance.opacity = 0.5f;
    draw(&view, &actor);
    const acp_frame_instance *part = &draws.items[0].instance;
    ck_assert(draws.count == 1 && part->opacity == 0.25f && part->luminosity == 0.75f &&
              part->scroll == 0x40008000);
    ck_assert_str_eq(acp_get_pipeline(draws.items[0].pipeline)->name, "wb-mesh-alpha");
    look.opacity = 0;
    draw(&view, &actor);
    ck_assert_uint_eq(draws.count, 0);
}
END_TEST

START_TEST(a_dyed_part_waits_for_its_own_texture_alone) {
    acp_view view = view_towards(0, (acp_vector){0, -5, 1}, (acp_vector){0, 1, 0}, BARE);
    acp_texture_swap swap = {.texture_id = TEXTURE, .handle = 9};
    acp_actor actor = {.instance = instance_of(ACP_INSTANCE_MODEL, MESH)};
    actor.instance.appearance = &(acp_appearance){.texture_swaps = &swap, .texture_swap_count = 1};
    draw(&view, &actor);
    ck_assert(!draws.count && client.frame.missing_count == 1);
    for (uint32_t i = 0; i < client.held_count; i++)
        if (client.held[i].texture.id == TEXTURE)
            ck_assert_int_eq(acp_set_uploaded(client.world, i, NULL), ACP_OK);
    acp_upload upload = client_place_texture(&client, ACP_TEXTURE_OWN | swap.handle);
    ck_assert_int_eq(acp_set_handle_uploaded(client.world, swap.handle, &upload), ACP_OK);
    draw(&view, &actor);
    ck_assert(draws.count == 1 && !client.frame.missing_count);
    ck_assert_uint_eq(draws.items[0].texture_key & ~(uint32_t)ACP_TEXTURE_REPEAT,
                      ACP_TEXTURE_PRESENT | ACP_TEXTURE_OWN | swap.handle);
}
END_TEST

START_TEST(the_sky_comes_first_and_weather_last) {
    acp_view view = usual_view(0);
    view.seconds = 2;
    draw(&view, NULL);
    const frame_draw *sun = &draws.items[0], *rain = &draws.items[draws.count - 1];
    ck_assert(sun->run == 0 && sun->pipeline == PIPELINE_SKY && sun->constants.no_fog);
    EXPECT_NEAR(column_of(&sun->transform, 3), view.eye, 1e-6f);
    ck_assert(rain->run == client.frame.run_count - 1 && rain->pipeline == PIPELINE_SKY_ADDITIVE);
    ck_assert(rain->instance.scroll == 0x8000 && rain->transform.rows[2][3] == -120);
    const acp_frame_uniforms *uniforms = &client.frame.uniforms;
    ck_assert(client.frame.outside && client.frame.clear_color.b == 1 && uniforms->fog.end == 200);
    ck_assert_float_eq_tol(uniforms->lighting.ambient.r, 0.4f, 1e-6f);
    ck_assert_float_eq_tol(uniforms->ground_ambient.r, 0.2f, 1e-6f);
}
END_TEST

START_TEST(what_is_behind_the_eye_casts_a_shadow_by_day) {
    acp_view view = usual_view(ACP_VIEW_WITHOUT_SKY);
    view.forward.y = -1;
    view.shadow_sphere = (acp_sphere){view.eye, 40};
    draw(&view, NULL);
    ck_assert(client.frame.passes[0].flags == (ACP_PASS_SHADOW_MAP | ACP_PASS_CLEAR_DEPTH));
    ck_assert(client.frame.uniforms.shadow_energy == 1 &&
              client.frame.runs[0].pipeline == PIPELINE_GROUND_CASTER);
    ck_assert_uint_eq(draws.count, 2);
    for (uint32_t i = 0; i < draws.count; i++)
        ck_assert(draws.items[i].run == 1 && draws.items[i].instance.style & ACP_STYLE_CASTER &&
                  !draws.items[i].texture_key);
    view.sky_time.time = 0.1f;
    draw(&view, NULL);
    ck_assert(client.frame.passes[0].flags == 0 && client.frame.uniforms.shadow_energy == 0 && !draws.count);
}
END_TEST

START_TEST(a_doubled_part_keeps_its_levels_twice_as_far_and_the_second_turns) {
    static const struct {
        float distance;
        uint32_t texture_id;
    } steps[] = {{140, TEXTURE}, {160, TEXTURE + 1}, {210, 0}};
    acp_view view = view_towards(0, (acp_vector){-steps[_i].distance, 0, 0}, (acp_vector){1, 0, 0}, BARE);
    acp_actor actor = {.instance = instance_of(ACP_INSTANCE_MODEL, LEVELED)};
    scale_axes(&actor.instance.transform, 2);
    acp_draw_list list = list_build(baked.pack, &actor.instance, 1, &(acp_draw_options){.camera = &view.eye});
    ck_assert_uint_eq(list.draw_count ? list.runs[0].texture_id : 0, steps[_i].texture_id);
    if (list.draw_count)
        EXPECT_NEAR(column_of(&list.data[0].transform, 1), ((acp_vector){_i ? 2 : 0, _i ? 0 : 2, 0}), 1e-6f);
    client_build(&client, &view, &actor, 1);
    expect_same_draws(client_draws(&client), draws_of_list(&list));
    list_free(&list);
    view.flags |= ACP_VIEW_NEAREST_LEVELS;
    draw(&view, &actor);
    ck_assert(draws.count == 1 && solid_at(0));
}
END_TEST

START_TEST(objects_times_parts_are_refused) {
    acp_instance whole = instance_of(ACP_INSTANCE_LANDBLOCK, CROWDED);
    ck_assert_int_eq(acp_build_draw_list(baked.pack, &whole, 1, NULL, &(acp_draw_list){0}), ACP_BAD_DATS);
    acp_view view = usual_view(BARE | ACP_VIEW_STILL);
    view.cell_id = CROWDED;
    ck_assert_int_eq(acp_build_frame(client.world, &view, NULL, 0, &client.frame, NULL), ACP_TOO_SMALL);
    view.cell_id = LANDBLOCK;
    draw(&view, NULL);
    ck_assert_uint_eq(draws.count, 2);
}
END_TEST

START_TEST(a_request_that_makes_no_sense_says_why) {
    acp_view view = usual_view(ACP_VIEW_UNCULLED);
    acp_texture_swap swap = {.texture_id = TEXTURE};
    acp_appearance appearance = {.texture_swaps = &swap, .texture_swap_count = 1};
    acp_actor actor = {.instance = instance_of(ACP_INSTANCE_MODEL, MILL)};
    actor.instance.appearance = &appearance;
    draw(&view, &actor);
    const char *const causes[] = {"struct_size",   "lacks",         "finite eye", "direction",
                                  "field of view", "near distance", "day group",  "seconds",
                                  "a model or",    "pose",          "handle",     "no cell 0x12340100"};
    switch (_i) {
    case 0: view.struct_size = 0; break;
    case 1: view.flags = 1u << 31; break;
    case 2: view.eye.x = NAN; break;
    case 3: view.forward.y = 0; break;
    case 4: view.field_of_view = 180; break;
    case 5: view.far_distance = 0.05f; break;
    case 6: view.sky_time.day_group = 1; break;
    case 7: view.seconds = INFINITY; break;
    case 8: actor.instance.kind = ACP_INSTANCE_CELL; break;
    case 9: appearance.pose = &actor.instance.transform; break;
    case 10: swap.handle = ACP_TEXTURE_NUMBER; break;
    default: view.cell_id = CELL;
    }
    acp_error error;
    ck_assert_int_eq(acp_build_frame(client.world, &view, &actor, 1, &client.frame, &error),
                     view.cell_id == CELL ? ACP_NOT_FOUND : ACP_BAD_ARGUMENT);
    ck_assert_msg(strstr(error.message, causes[_i]) && !client.frame.pass_count, "%s", error.message);
    view = usual_view(BARE | ACP_VIEW_STILL);
    draw(&view, NULL);
    ck_assert_uint_eq(draws.count, 2);
}
END_TEST

START_TEST(options_past_their_limits_are_refused) {
    const uint32_t size = sizeof(acp_world_options);
    const acp_world_options refused[] = {{0},
                                         {size, .flags = 1u << 31},
                                         {size, .radius = ACP_MAX_RADIUS + 1},
                                         {size, .ground_radius = ACP_MAX_GROUND_RADIUS + 1},
                                         {size, .part_capacity = ACP_MAX_PART_CAPACITY + 1},
                                         {size, .instance_capacity = ACP_MAX_INSTANCE_CAPACITY + 1},
                                         {size, .room_cache_size = 1}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        acp_error error;
        ck_assert(!acp_create_world(baked.pack, &refused[i], &error) && error.code == ACP_BAD_ARGUMENT);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_scene, close_scene);
    tcase_add_test(tests, placed_objects_play_unless_the_view_is_still);
    tcase_add_test(tests, positions_follow_the_eyes_landblock);
    tcase_add_test(tests, looks_fade_light_scroll_and_hide_a_part);
    tcase_add_test(tests, a_dyed_part_waits_for_its_own_texture_alone);
    tcase_add_test(tests, the_sky_comes_first_and_weather_last);
    tcase_add_test(tests, what_is_behind_the_eye_casts_a_shadow_by_day);
    tcase_add_loop_test(tests, a_doubled_part_keeps_its_levels_twice_as_far_and_the_second_turns, 0, 3);
    tcase_add_test(tests, objects_times_parts_are_refused);
    tcase_add_loop_test(tests, a_request_that_makes_no_sense_says_why, 0, 12);
    tcase_add_test(tests, options_past_their_limits_are_refused);
}
