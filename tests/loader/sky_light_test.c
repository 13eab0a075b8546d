#include "acpack.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <math.h>

static const acp_calendar calendar = {
    .zero_time_of_year = 3600, .zero_year = 10, .day_length = 7620, .days_per_year = 360};
static const acp_region twenty_days = {.calendar = &calendar, .day_group_count = 20};

static const struct {
    int year, day;
    uint32_t group;
} dates[] = {{10, 0, 16}, {10, 83, 5}, {116, 83, 18}, {127, 359, 4}};

START_TEST(a_date_picks_its_day_group) {
    double days = (dates[_i].year - 10) * 360 + dates[_i].day + 0.25;
    acp_sky_time when;
    ck_assert_int_eq(acp_get_sky_time(&twenty_days, days * 7620 - 3600, &when), ACP_OK);
    ck_assert_uint_eq(when.day_group, dates[_i].group);
    ck_assert_float_eq(when.time, 0.25f);
}
END_TEST

START_TEST(any_finite_clock_gives_a_time_in_range) {
    const double clocks[] = {7620 - 3600 - 1e-9, -3600 - 1e-12, -1e7, 1e300, -1e300};
    acp_sky_time when;
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        ck_assert_int_eq(acp_get_sky_time(&twenty_days, clocks[i], &when), ACP_OK);
        ck_assert(when.day_group < 20 && when.time >= 0 && when.time < 1);
    }
    ck_assert_int_eq(acp_get_sky_time(&twenty_days, -3600 - 7620 * 0.25, &when), ACP_OK);
    ck_assert_float_eq(when.time, 0.75f);
    ck_assert_int_eq(acp_get_sky_time(&twenty_days, NAN, &when), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_get_sky_time(&(acp_region){.calendar = &calendar}, 0, &when), ACP_NOT_FOUND);
    acp_region timeless = {.calendar = &(acp_calendar){0}, .day_group_count = 1};
    ck_assert_int_eq(acp_get_sky_time(&timeless, 0, &when), ACP_NOT_FOUND);
}
END_TEST

static acp_result try_light(const acp_sky_keyframe *keyframes, uint32_t count, acp_sky_time when,
                            acp_sky_light *light) {
    acp_day_group group = {.keyframe_count = count};
    acp_region region = {.day_groups = &group, .day_group_count = 1, .keyframes = keyframes};
    return acp_get_sky_light(&region, &when, light);
}

static acp_sky_light light_at(const acp_sky_keyframe *keyframes, uint32_t count, float time) {
    acp_sky_light light;
    ck_assert_int_eq(try_light(keyframes, count, (acp_sky_time){0, time}, &light), ACP_OK);
    return light;
}

static acp_vector channels(acp_rgb color) {
    return (acp_vector){color.r, color.g, color.b};
}

START_TEST(colours_and_brightnesses_are_interpolated_before_they_multiply) {
    const acp_sky_keyframe keyframes[] = {
        {0.25f, 1, 90, 0, 0xFFFF0000, 0.2f, 0xFF0000FF, 100, 1000, 0xFF00FF00, 0, 0, 0},
        {0.75f, 5, 90, 60, 0xFF00FF00, 0.6f, 0xFF000000, 200, 2000, 0xFF000000, 0, 0, 0},
    };
    acp_sky_light light = light_at(keyframes, 2, 0.5f);
    EXPECT_NEAR(light.direction, ((acp_vector){0.8660254f, 0, 0.5f}), 1e-6f);
    EXPECT_NEAR(channels(light.color), ((acp_vector){1.5f, 1.5f, 0}), 1e-6f);
    EXPECT_NEAR(channels(light.ambient), ((acp_vector){0, 0, 0.5f}), 1e-6f);
    EXPECT_NEAR(channels(light.fog.color), ((acp_vector){0, 0.5f, 0}), 1e-6f);
    ck_assert(light.fog.start == 150 && light.fog.end == 1500);
}
END_TEST

START_TEST(keyframes_are_sorted_and_wrap_at_midnight) {
    const acp_sky_keyframe keyframes[] = {
        {.begin = 0.5f, .fog_start = 20},
        {.begin = 0.875f, .fog_start = 80},
        {.begin = 0.125f, .fog_start = 0},
        {.begin = 0.5f, .fog_start = 50},
    };
    const float expected[][2] = {{0, 40}, {0.125f, 0}, {0.3125f, 10}, {0.5f, 50}, {0.75f, 70}, {0.9375f, 60}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_float_eq_tol(light_at(keyframes, 4, expected[i][0]).fog.start, expected[i][1], 1e-4f);
    ck_assert_float_eq(light_at(keyframes, 1, 0.1f).fog.start, 20);
}
END_TEST

static const float headings[][3] = {{350, 10, 0}, {10, 350, 0}, {0, 180, 90}, {180, 0, 90}, {0, 200, -80}};

START_TEST(the_heading_takes_the_shorter_way) {
    const acp_sky_keyframe keyframes[] = {{.light_heading = headings[_i][0]},
                                          {.begin = 0.5f, .light_heading = headings[_i][1]}};
    float angle = headings[_i][2] * (float)M_PI / 180;
    EXPECT_NEAR(light_at(keyframes, 2, 0.25f).direction, ((acp_vector){sinf(angle), cosf(angle), 0}), 1e-6f);
}
END_TEST

START_TEST(there_is_no_light_without_keyframes_or_out_of_range) {
    const acp_sky_keyframe keyframe = {0};
    const acp_sky_time outside[] = {{1, 0}, {0, 1}, {0, -0.01f}, {0, NAN}};
    acp_sky_light light;
    ck_assert_int_eq(try_light(NULL, 0, (acp_sky_time){0}, &light), ACP_NOT_FOUND);
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        ck_assert_int_eq(try_light(&keyframe, 1, outside[i], &light), ACP_BAD_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_date_picks_its_day_group, 0, COUNT_OF(dates));
    tcase_add_test(tests, any_finite_clock_gives_a_time_in_range);
    tcase_add_test(tests, colours_and_brightnesses_are_interpolated_before_they_multiply);
    tcase_add_test(tests, keyframes_are_sorted_and_wrap_at_midnight);
    tcase_add_loop_test(tests, the_heading_takes_the_shorter_way, 0, COUNT_OF(headings));
    tcase_add_test(tests, there_is_no_light_without_keyframes_or_out_of_range);
}
