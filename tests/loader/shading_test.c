#include "acpack.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdbool.h>

static const acp_constants plain = {.detail_texture = ACP_NO_INDEX, .no_fog = 1};
static const acp_fog no_fog;

static acp_rgba random_texel(random_stream *random) {
    acp_rgba texel;
    texel.r = random_between(random, 0, 1);
    texel.g = random_between(random, 0, 1);
    texel.b = random_between(random, 0, 1);
    texel.a = random_between(random, 0, 1);
    return texel;
}

static double expected_channel(double base, double light, double detail, double cover, double fog,
                               double haze) {
    double lit = base * (light > 1 ? 1 : light);
    return (lit * (1 - cover) + detail * cover) * (1 - haze) + fog * haze;
}

START_TEST(fog_comes_after_the_detail_combine) {
    bool armed = _i & 1, fogged = _i & 2;
    random_stream random = {200};
    for (int sample = 0; sample < 200; sample++) {
        acp_rgba base = random_texel(&random), detail = random_texel(&random);
        acp_rgba light = random_texel(&random), mist = random_texel(&random);
        acp_fragment fragment = {
            base, detail, {light.r * 1.5f, light.g * 1.5f, light.b * 1.5f}, light.a, mist.a * 400};
        acp_fog fog = {{mist.r, mist.g, mist.b}, random_between(&random, 0, 100), 300};
        acp_constants constants = {.detail_texture = armed ? 0 : ACP_NO_INDEX, .no_fog = !fogged};
        acp_rgba color;
        ck_assert_uint_eq(acp_shade(&fragment, &constants, &fog, &color), 1);

        double cover = armed ? fragment.opacity * detail.a : 0;
        double haze = fogged ? fmin(fmax((fragment.distance - fog.start) / (300.0 - fog.start), 0), 1) : 0;
        ck_assert_double_eq_tol(
            color.r, expected_channel(base.r, fragment.light.r, detail.r, cover, mist.r, haze), 1e-6);
        ck_assert_double_eq_tol(
            color.g, expected_channel(base.g, fragment.light.g, detail.g, cover, mist.g, haze), 1e-6);
        ck_assert_double_eq_tol(
            color.b, expected_channel(base.b, fragment.light.b, detail.b, cover, mist.b, haze), 1e-6);
        ck_assert_double_eq_tol(color.a, fragment.opacity * (armed ? detail.a * detail.a : base.a), 1e-6);
    }
}
END_TEST

START_TEST(alpha_equal_to_the_reference_survives) {
    acp_constants constants = plain;
    constants.alpha_reference = _i ? 0.784313738f : 0.392156869f;
    acp_fragment fragment = {.base.a = constants.alpha_reference, .opacity = 1};
    acp_rgba color;
    ck_assert_uint_eq(acp_shade(&fragment, &constants, &no_fog, &color), 1);
    fragment.base.a = nextafterf(fragment.base.a, 0);
    ck_assert_uint_eq(acp_shade(&fragment, &constants, &no_fog, &color), 0);
    fragment.base.a = 0;
    ck_assert_uint_eq(acp_shade(&fragment, &plain, &no_fog, &color), 1);
}
END_TEST

START_TEST(the_games_detail_darkens_a_wall_and_erases_a_cut_out) {
    acp_fragment fragment = {{0.5f, 0.5f, 0.5f, 1}, {0.165f, 0.165f, 0.165f, 0.132f}, {1, 1, 1}, 1, 0};
    acp_constants constants = {.detail_texture = 7, .no_fog = 1};
    acp_rgba color;
    ck_assert_uint_eq(acp_shade(&fragment, &constants, &no_fog, &color), 1);
    ck_assert_double_eq_tol(color.g, 0.868 * 0.5 + 0.022, 1e-3);
    ck_assert_double_eq_tol(color.a, 0.0174, 1e-4);
    constants.alpha_reference = 100.0f / 255;
    ck_assert_uint_eq(acp_shade(&fragment, &constants, &no_fog, &color), 0);
}
END_TEST

START_TEST(fog_with_no_depth_is_a_step) {
    acp_constants constants = {.detail_texture = ACP_NO_INDEX};
    acp_fog fog = {{1, 1, 1}, 50, 50};
    acp_rgba color;
    acp_shade(&(acp_fragment){.distance = 50}, &constants, &fog, &color);
    ck_assert_float_eq(color.r, 0);
    acp_shade(&(acp_fragment){.distance = 50.01f}, &constants, &fog, &color);
    ck_assert_float_eq(color.r, 1);
}
END_TEST

/* Red 0.5 with alpha 0.25, over red 0.25 with alpha 1. */
static const struct {
    uint32_t blend;
    float red, alpha;
} blends[] = {
    {ACP_BLEND_OPAQUE, 0.5f, 0.25f},
    {ACP_BLEND_STRAIGHT_ALPHA, 0.3125f, 0.8125f},
    {ACP_BLEND_ALPHA_ADDITIVE, 0.375f, 1},
    {ACP_BLEND_ADDITIVE, 0.75f, 1},
    {ACP_BLEND_INVERSE_ALPHA, 0.4375f, 0.4375f},
    {ACP_BLEND_INVERSE_ADDITIVE, 0.625f, 1},
    {ACP_BLEND_CLIP, 0.6875f, 1},
};

START_TEST(each_blend_gives_its_own_colour) {
    uint32_t pipeline = acp_select_pipeline(&(acp_material){.blend = blends[_i].blend}, ACP_TARGET_CELL);
    acp_rgba target = {0.25f, 0.25f, 0.25f, 1};
    acp_blend(acp_get_pipeline(pipeline), &(acp_rgba){0.5f, 0.5f, 0.5f, 0.25f}, &target);
    ck_assert(target.r == blends[_i].red && target.g == target.r && target.b == target.r);
    ck_assert_float_eq(target.a, blends[_i].alpha);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, fog_comes_after_the_detail_combine, 0, 4);
    tcase_add_loop_test(tests, alpha_equal_to_the_reference_survives, 0, 2);
    tcase_add_test(tests, the_games_detail_darkens_a_wall_and_erases_a_cut_out);
    tcase_add_test(tests, fog_with_no_depth_is_a_step);
    tcase_add_loop_test(tests, each_blend_gives_its_own_colour, 0, COUNT_OF(blends));
}
