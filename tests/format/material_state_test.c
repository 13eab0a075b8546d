#include "format/material_state.h"
#include "tests/support/suite.h"

#include <math.h>
#include <string.h>

enum {
    CLIP = ACP_SURFACE_CLIP_MAP,
    TRANSLUCENT = ACP_SURFACE_TRANSLUCENT,
    ALPHA = ACP_SURFACE_ALPHA,
    INVERSE = ACP_SURFACE_INVERSE_ALPHA,
    ADD = ACP_SURFACE_ADDITIVE,
};

/* The blend for each set of blend flags, written out rather than derived. */
static const struct {
    uint32_t flags, alone, with_clip, with_translucent;
} blends[] = {
    {0, ACP_BLEND_OPAQUE, ACP_BLEND_CLIP, ACP_BLEND_STRAIGHT_ALPHA},
    {ADD, ACP_BLEND_ADDITIVE, ACP_BLEND_ADDITIVE, ACP_BLEND_ADDITIVE},
    {ALPHA, ACP_BLEND_STRAIGHT_ALPHA, ACP_BLEND_STRAIGHT_ALPHA, ACP_BLEND_STRAIGHT_ALPHA},
    {ALPHA | ADD, ACP_BLEND_ALPHA_ADDITIVE, ACP_BLEND_ALPHA_ADDITIVE, ACP_BLEND_ALPHA_ADDITIVE},
    {INVERSE, ACP_BLEND_INVERSE_ALPHA, ACP_BLEND_INVERSE_ALPHA, ACP_BLEND_INVERSE_ALPHA},
    {INVERSE | ADD, ACP_BLEND_INVERSE_ADDITIVE, ACP_BLEND_INVERSE_ADDITIVE, ACP_BLEND_INVERSE_ADDITIVE},
    {ALPHA | INVERSE, ACP_BLEND_STRAIGHT_ALPHA, ACP_BLEND_STRAIGHT_ALPHA, ACP_BLEND_STRAIGHT_ALPHA},
    {ALPHA | INVERSE | ADD, ACP_BLEND_ALPHA_ADDITIVE, ACP_BLEND_ALPHA_ADDITIVE, ACP_BLEND_ALPHA_ADDITIVE},
};

static void expect_state(uint32_t type, bool paletted, uint32_t blend, uint32_t reference, uint32_t state) {
    acp_material material = {.type = type};
    material_resolve_state(&material, paletted);
    ck_assert_uint_eq(material.blend, blend);
    ck_assert_uint_eq(material.alpha_reference, reference);
    ck_assert_uint_eq(material.state, state);
}

START_TEST(every_flag_combination_resolves) {
    uint32_t flags = blends[_i].flags;
    uint32_t fog = flags & ADD ? 0 : ACP_STATE_FOG;
    uint32_t tested = fog | ACP_STATE_ALPHA_TEST | ACP_STATE_DEPTH_WRITE;
    for (int paletted = 0; paletted < 2; paletted++) {
        uint32_t texels = paletted ? ACP_STATE_CLIP_TEXELS : 0;
        uint32_t image = flags | ACP_SURFACE_IMAGE;
        expect_state(image, paletted, blends[_i].alone, 0, flags ? fog : fog | ACP_STATE_DEPTH_WRITE);
        expect_state(image | TRANSLUCENT, paletted, blends[_i].with_translucent, 0, fog);
        expect_state(flags | CLIP, paletted, blends[_i].with_clip, paletted ? 100 : 200, tested | texels);
        expect_state(flags | CLIP | TRANSLUCENT, paletted, ACP_BLEND_STRAIGHT_ALPHA, 0, fog | texels);
    }
}
END_TEST

static uint32_t opacity_bits(uint32_t stored_type, float translucency) {
    float opacity = material_opacity(material_type(stored_type, translucency), translucency);
    uint32_t bits;
    memcpy(&bits, &opacity, sizeof bits);
    return bits;
}

START_TEST(opacity_is_exact_and_clamped) {
    ck_assert_uint_eq(opacity_bits(TRANSLUCENT, 0.3f), 0x3F333333);
    ck_assert_uint_eq(opacity_bits(TRANSLUCENT, 0.99999994f), 0x33800000);
    ck_assert_uint_eq(opacity_bits(TRANSLUCENT, 1.5f), 0);
    ck_assert_uint_eq(opacity_bits(TRANSLUCENT, -0.25f), 0x3F800000);
    ck_assert_uint_eq(opacity_bits(TRANSLUCENT, NAN), 0x3F800000);
}
END_TEST

START_TEST(translucency_above_the_threshold_implies_the_flag) {
    ck_assert_uint_eq(material_type(ACP_SURFACE_IMAGE, 0.0002f), ACP_SURFACE_IMAGE);
    ck_assert_uint_eq(opacity_bits(ACP_SURFACE_IMAGE, 0.0002f), 0x3F800000);
    ck_assert_uint_eq(material_type(ACP_SURFACE_IMAGE, 0.0003f), ACP_SURFACE_IMAGE | TRANSLUCENT);
    ck_assert_uint_eq(opacity_bits(ACP_SURFACE_IMAGE, 0.5f), 0x3F000000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_flag_combination_resolves, 0, COUNT_OF(blends));
    tcase_add_test(tests, opacity_is_exact_and_clamped);
    tcase_add_test(tests, translucency_above_the_threshold_implies_the_flag);
}
