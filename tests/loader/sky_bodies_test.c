#include "acpack.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

enum { SUN = 0x01001348, MOON = 0x01001F6A, SMALL_MOON = 0x01001F67, CLOUD = 0x01000099 };

static const acp_sky_object sun = {0.16f, 0.94f, -23, 203, .model_id = SUN, .sort_center = {1050, 0, 0}};
static const acp_sky_object moon = {
    0, 0.23f, -20, 190, .model_id = MOON, .sort_center = {2066.82f, 552.99f, 0}};
static const acp_sky_object small_moon = {
    0.04f, 0.21f, -20, 190, .model_id = SMALL_MOON, .sort_center = {1909.46f, 1874.78f, -0.0000157485f}};

/* One day group. Its first keyframe owns the replacements. */
typedef struct sky {
    acp_sky_object objects[3];
    acp_sky_keyframe keyframes[3];
    acp_sky_replacement replacements[2];
    acp_day_group group;
} sky;

static sky sky_of(acp_sky_object first, acp_sky_object second, acp_sky_object third) {
    return (sky){
        .objects = {first, second, third},
        .keyframes = {{.light_brightness = 0.5f, .light_color = 0xFF33FF66, .replacement_count = 2}},
        .replacements = {{.object_index = 9}, {.object_index = 9}},
        .group = {.object_count = 3, .keyframe_count = 1},
    };
}

static acp_region region_of(const sky *day) {
    return (acp_region){.day_groups = &day->group,
                        .day_group_count = 1,
                        .sky_objects = day->objects,
                        .keyframes = day->keyframes,
                        .replacements = day->replacements};
}

static acp_shadow shadow_at(const sky *day, float time) {
    acp_region region = region_of(day);
    acp_shadow shadow;
    ck_assert_int_eq(acp_get_shadow(&region, &(acp_sky_time){0, time}, &shadow), ACP_OK);
    return shadow;
}

static acp_sky_body first_body_at(const sky *day, float time, double seconds) {
    acp_region region = region_of(day);
    acp_sky_body body;
    ck_assert_int_eq(acp_get_sky_body(&region, &(acp_sky_time){0, time}, 0, seconds, &body), ACP_OK);
    return body;
}

static void expect_shadow(const sky *day, float time, uint32_t source, uint32_t mesh_id,
                          acp_vector direction) {
    acp_shadow shadow = shadow_at(day, time);
    ck_assert_uint_eq(shadow.source, source);
    ck_assert_uint_eq(shadow.mesh_id, mesh_id);
    EXPECT_NEAR(shadow.direction, direction, 2e-5f);
}

static const uint32_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

START_TEST(priority_does_not_depend_on_the_order_of_the_list) {
    const uint32_t *place = orders[_i];
    sky day = sky_of(sun, sun, sun);
    day.objects[place[1]] = moon;
    day.objects[place[2]] = small_moon;
    expect_shadow(&day, 0.115f, ACP_SHADOW_DOMINANT_MOON, MOON, (acp_vector){0.08419f, 0.25846f, 0.96234f});
    expect_shadow(&day, 0.235f, ACP_SHADOW_NONE, 0, (acp_vector){0, 0, 1});
    expect_shadow(&day, 0.30f, ACP_SHADOW_SUN, SUN, (acp_vector){0.95338f, 0, 0.30177f});

    day.replacements[0] = (acp_sky_replacement){.object_index = place[1], .transparent = 100};
    expect_shadow(&day, 0.125f, ACP_SHADOW_SECONDARY_MOON, SMALL_MOON,
                  (acp_vector){0.06219f, 0.70060f, 0.71084f});
    day.replacements[0].transparent = 0;
    day.objects[place[0]].begin_time = 0;
    ck_assert_uint_eq(shadow_at(&day, 0.125f).source, ACP_SHADOW_SUN);
}
END_TEST

START_TEST(only_a_wholly_transparent_body_is_passed_over) {
    sky day = sky_of(moon, small_moon, sun);
    const float shown[] = {-1, 99.9f, 99.99f}, hidden[] = {99.9995f, 100, 250};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        day.replacements[0] = (acp_sky_replacement){.transparent = shown[i]};
        ck_assert_uint_eq(shadow_at(&day, 0.125f).source, ACP_SHADOW_DOMINANT_MOON);
        day.replacements[0].transparent = hidden[i];
        ck_assert_uint_eq(shadow_at(&day, 0.125f).source, ACP_SHADOW_SECONDARY_MOON);
    }
}
END_TEST

START_TEST(a_replacement_turns_the_body_and_swaps_its_mesh_and_centre) {
    sky day = sky_of(sun, moon, small_moon);
    day.replacements[0] = (acp_sky_replacement){.rotate = 30, .sort_center = {0, 0, -9}};
    expect_shadow(&day, 0.55f, ACP_SHADOW_SUN, SUN, (acp_vector){0, -0.5f, 0.8660254f});
    day.replacements[1] = (acp_sky_replacement){.mesh_id = MOON, .sort_center = {4, 0, 3}};
    expect_shadow(&day, 0.55f, ACP_SHADOW_SUN, MOON, (acp_vector){-0.6f, 0, 0.8f});
    acp_sky_body body = first_body_at(&day, 0.55f, 0);
    EXPECT_NEAR(transform_point(&body.transform, (acp_vector){4, 1, 3}), ((acp_vector){-3, 1, 4}), 1e-5f);

    day.objects[0].model_id = CLOUD;
    day.replacements[1].mesh_id = SUN;
    ck_assert_uint_eq(shadow_at(&day, 0.55f).source, ACP_SHADOW_NONE);
}
END_TEST

START_TEST(a_body_with_no_direction_casts_nothing) {
    const acp_vector centers[] = {{0, 0, 0}, {NAN, 0, 0}, {INFINITY, 0, 0}, {0, 1, 0}};
    sky day = sky_of(sun, moon, small_moon);
    for (size_t i = 0; i < COUNT_OF(centers); i++) {
        day.objects[0].sort_center = centers[i];
        expect_shadow(&day, 0.5f, ACP_SHADOW_NONE, 0, (acp_vector){0, 0, 1});
    }
}
END_TEST

START_TEST(windows_include_their_ends_and_may_cross_midnight) {
    sky day =
        sky_of((acp_sky_object){0.75f, 0.25f, 30, 150, .model_id = SUN, .sort_center.x = 1}, moon, moon);
    expect_shadow(&day, 0.75f, ACP_SHADOW_SUN, SUN, (acp_vector){0.8660254f, 0, 0.5f});
    expect_shadow(&day, 0, ACP_SHADOW_SUN, SUN, (acp_vector){0, 0, 1});
    expect_shadow(&day, 0.25f, ACP_SHADOW_SUN, SUN, (acp_vector){-0.8660254f, 0, 0.5f});
    ck_assert(!first_body_at(&day, 0.2501f, 0).visible && !first_body_at(&day, 0.7499f, 0).visible);

    day.objects[0].end_time = 0.75f;
    expect_shadow(&day, 0.5f, ACP_SHADOW_SUN, SUN, (acp_vector){0.8660254f, 0, 0.5f});
    day.objects[0].begin_time = 0.5f;
    ck_assert(first_body_at(&day, 0.5f, 0).visible && first_body_at(&day, 0.75f, 0).visible);
    ck_assert(!first_body_at(&day, 0.4999f, 0).visible && !first_body_at(&day, 0.7501f, 0).visible);
}
END_TEST

START_TEST(the_active_keyframe_goes_by_stored_order_and_passes_nothing_on) {
    sky day = sky_of(sun, moon, small_moon);
    day.group.keyframe_count = 3;
    day.keyframes[0] = (acp_sky_keyframe){.begin = 0.125f};
    day.keyframes[1] = (acp_sky_keyframe){.begin = 0.5f, .replacement_count = 1};
    day.keyframes[2] = (acp_sky_keyframe){.begin = 0.25f, .first_replacement = 1, .replacement_count = 1};
    day.replacements[0] = (acp_sky_replacement){.mesh_id = MOON};
    day.replacements[1] = (acp_sky_replacement){.mesh_id = CLOUD};
    ck_assert_uint_eq(first_body_at(&day, 0.1f, 0).model_id, CLOUD);
    ck_assert_uint_eq(first_body_at(&day, 0.3f, 0).model_id, SUN);
    ck_assert_uint_eq(first_body_at(&day, 0.5f, 0).model_id, CLOUD);
    day.keyframes[2].begin = 0.75f;
    ck_assert_uint_eq(first_body_at(&day, 0.5f, 0).model_id, MOON);
}
END_TEST

START_TEST(energy_is_the_lights_whatever_is_in_the_sky) {
    sky day = sky_of(moon, small_moon, sun);
    day.replacements[0] = (acp_sky_replacement){.luminosity = 100, .max_bright = 100};
    ck_assert_uint_eq(shadow_at(&day, 0.235f).source, ACP_SHADOW_NONE);
    ck_assert(shadow_at(&day, 0.235f).energy == 0.5f && shadow_at(&day, 0.115f).energy == 0.5f);
    day.keyframes[0].light_brightness = 3;
    ck_assert_float_eq(shadow_at(&day, 0.235f).energy, 1);
    day.keyframes[0].light_brightness = -1;
    ck_assert_float_eq(shadow_at(&day, 0.235f).energy, 0);
}
END_TEST

START_TEST(a_replacement_changes_the_material) {
    sky day = sky_of(sun, moon, small_moon);
    acp_material stored = {.type = ACP_SURFACE_CLIP_MAP,
                           .luminosity = 0.125f,
                           .diffuse = 0.375f,
                           .opacity = 0.5f,
                           .blend = ACP_BLEND_CLIP,
                           .alpha_reference = 100,
                           .state = 0xF},
                 drawn;
    acp_sky_body body = first_body_at(&day, 0.5f, 0);
    acp_sky_material(&body, &stored, &drawn);
    ck_assert(drawn.opacity == 0.5f && drawn.luminosity == 0.125f && drawn.diffuse == 0.375f);
    ck_assert_uint_eq(drawn.blend, ACP_BLEND_STRAIGHT_ALPHA);
    ck_assert(drawn.alpha_reference == 0 && drawn.state == ACP_STATE_CLIP_TEXELS);

    day.replacements[0] = (acp_sky_replacement){.transparent = 75, .luminosity = 50, .max_bright = 25};
    body = first_body_at(&day, 0.5f, 0);
    stored.type |= ACP_SURFACE_ADDITIVE;
    acp_sky_material(&body, &stored, &drawn);
    ck_assert(drawn.opacity == 0.125f && drawn.luminosity == 0.5f && drawn.diffuse == 0.25f);
    ck_assert_uint_eq(drawn.blend, ACP_BLEND_ALPHA_ADDITIVE);
}
END_TEST

/* Keyframes at 0.25 and 0.75, each with one replacement for the sun. */
static sky fading_sky(acp_sky_replacement morning, acp_sky_replacement evening) {
    sky day = sky_of(sun, moon, small_moon);
    day.group.keyframe_count = 2;
    day.keyframes[0] = (acp_sky_keyframe){.begin = 0.25f, .replacement_count = 1};
    day.keyframes[1] = (acp_sky_keyframe){.begin = 0.75f, .first_replacement = 1, .replacement_count = 1};
    day.replacements[0] = morning;
    day.replacements[1] = evening;
    return day;
}

START_TEST(values_that_both_keyframes_set_fade_and_also_across_midnight) {
    sky day = fading_sky((acp_sky_replacement){.transparent = 100, .luminosity = 25, .max_bright = 100},
                         (acp_sky_replacement){.mesh_id = CLOUD, .luminosity = 75, .max_bright = 50});
    acp_sky_body body = first_body_at(&day, 0.375f, 0);
    ck_assert(body.opacity == 0.25f && body.luminosity == 0.375f && body.diffuse == 0.875f);
    ck_assert_uint_eq(body.model_id, SUN);
    ck_assert(first_body_at(&day, 0.875f, 0).opacity == 0.75f &&
              first_body_at(&day, 0.125f, 0).opacity == 0.25f);
    /* The sun shows, but the active keyframe hides it. */
    ck_assert_uint_eq(shadow_at(&day, 0.5f).source, ACP_SHADOW_NONE);
}
END_TEST

START_TEST(a_value_that_one_keyframe_leaves_unset_does_not_fade) {
    sky day = fading_sky((acp_sky_replacement){.transparent = 50, .luminosity = 50},
                         (acp_sky_replacement){.transparent = -1, .max_bright = 50});
    acp_sky_body body = first_body_at(&day, 0.5f, 0);
    ck_assert(body.opacity == 0.5f && body.luminosity == 0.5f && body.diffuse == 0);
    day.replacements[1] = (acp_sky_replacement){.object_index = 1};
    ck_assert(first_body_at(&day, 0.5f, 0).opacity == 0.5f && first_body_at(&day, 0, 0).opacity == 1);
}
END_TEST

START_TEST(weather_follows_the_camera_sideways_only) {
    const float heights[][2] = {{0, 3}, {1, 3}, {4, -120}, {5, -120}, {8, 3}, {12, 3}};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        sky day = sky_of((acp_sky_object){0, 0, 90, .properties = (uint32_t)heights[i][0]}, sun, moon);
        acp_sky_body body = first_body_at(&day, 0.5f, 0);
        acp_transform placed;
        acp_place_sky_body(&body, &(acp_vector){1, 2, 3}, &placed);
        EXPECT_NEAR(transform_point(&placed, (acp_vector){1, 0, 0}), ((acp_vector){1, 2, heights[i][1] + 1}),
                    1e-5f);
    }
}
END_TEST

START_TEST(scrolling_stays_exact_on_an_old_clock) {
    sky day =
        sky_of((acp_sky_object){.u_velocity = 0.25f, .v_velocity = -0.125f, .properties = 5}, sun, moon);
    acp_sky_body body = first_body_at(&day, 0.5f, 8e9 + 1);
    ck_assert(body.u_offset == 0.25f && body.v_offset == 0.875f);
    ck_assert_uint_eq(body.properties, ACP_SKY_AFTER_SCENE | ACP_SKY_WEATHER);
}
END_TEST

START_TEST(a_day_without_keyframes_has_bodies_but_no_shadow) {
    sky day = sky_of(sun, moon, small_moon);
    day.group.keyframe_count = 0;
    ck_assert_uint_eq(first_body_at(&day, 0.5f, 0).model_id, SUN);
    acp_region region = region_of(&day);
    acp_shadow shadow;
    acp_sky_body body;
    ck_assert_int_eq(acp_get_shadow(&region, &(acp_sky_time){0}, &shadow), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_get_sky_body(&region, &(acp_sky_time){0}, 3, 0, &body), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_get_sky_body(&region, &(acp_sky_time){1, 0}, 0, 0, &body), ACP_BAD_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, priority_does_not_depend_on_the_order_of_the_list, 0, COUNT_OF(orders));
    tcase_add_test(tests, only_a_wholly_transparent_body_is_passed_over);
    tcase_add_test(tests, a_replacement_turns_the_body_and_swaps_its_mesh_and_centre);
    tcase_add_test(tests, a_body_with_no_direction_casts_nothing);
    tcase_add_test(tests, windows_include_their_ends_and_may_cross_midnight);
    tcase_add_test(tests, the_active_keyframe_goes_by_stored_order_and_passes_nothing_on);
    tcase_add_test(tests, energy_is_the_lights_whatever_is_in_the_sky);
    tcase_add_test(tests, a_replacement_changes_the_material);
    tcase_add_test(tests, values_that_both_keyframes_set_fade_and_also_across_midnight);
    tcase_add_test(tests, a_value_that_one_keyframe_leaves_unset_does_not_fade);
    tcase_add_test(tests, weather_follows_the_camera_sideways_only);
    tcase_add_test(tests, scrolling_stays_exact_on_an_old_clock);
    tcase_add_test(tests, a_day_without_keyframes_has_bodies_but_no_shadow);
}
