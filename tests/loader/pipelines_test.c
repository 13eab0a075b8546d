#include "acpack.h"
#include "format/material_state.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

enum {
    ZERO = ACP_FACTOR_ZERO,
    ONE = ACP_FACTOR_ONE,
    SOURCE = ACP_FACTOR_SOURCE_ALPHA,
    INVERSE = ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    CLIP = ACP_SURFACE_CLIP_MAP,
    ADD = ACP_SURFACE_ADDITIVE,
};

static const struct {
    const char *prefix, *suffix;
    uint32_t target;
} sets[] = {
    {"wb-mesh-", "", 0},
    {"wb-mesh-", "-1x", ACP_TARGET_ONE_SAMPLE},
    {"wb-mesh-atmospheric-", "", ACP_TARGET_ATMOSPHERIC},
    {"wb-mesh-atmospheric-", "-1x", ACP_TARGET_ATMOSPHERIC | ACP_TARGET_ONE_SAMPLE},
    {"envcell-", "", ACP_TARGET_CELL},
};

static const struct {
    const char *stem;
    uint32_t blend, source, destination;
} blends[] = {
    {"alpha", ACP_BLEND_STRAIGHT_ALPHA, SOURCE, INVERSE},
    {"additive", ACP_BLEND_ALPHA_ADDITIVE, SOURCE, ONE},
    {"raw-additive", ACP_BLEND_ADDITIVE, ONE, ONE},
    {"inverse", ACP_BLEND_INVERSE_ALPHA, INVERSE, SOURCE},
    {"inverse-additive", ACP_BLEND_INVERSE_ADDITIVE, INVERSE, ONE},
};

/* Returns the pipeline's bit. */
static uint64_t expect_pipeline(size_t set, uint32_t target, acp_material material, const char *stem,
                                const char *twin, acp_pipeline wanted) {
    uint32_t index = acp_select_pipeline(&material, sets[set].target | target);
    const acp_pipeline *pipeline = acp_get_pipeline(index);
    char name[80];
    (void)snprintf(name, sizeof name, "%s%s%s%s", sets[set].prefix, stem, twin, sets[set].suffix);
    ck_assert_str_eq(pipeline->name, name);
    ck_assert_uint_eq(pipeline->index, index);
    ck_assert_uint_eq(pipeline->target, sets[set].target);
    ck_assert_uint_eq(pipeline->blend_enabled, wanted.destination_factor != ZERO);
    ck_assert_uint_eq(pipeline->source_factor, wanted.source_factor);
    ck_assert_uint_eq(pipeline->destination_factor, wanted.destination_factor);
    ck_assert_uint_eq(pipeline->depth_write, wanted.depth_write);
    ck_assert_uint_eq(pipeline->alpha_to_coverage, wanted.alpha_to_coverage);
    return UINT64_C(1) << index;
}

static uint64_t expect_solid_pipelines(size_t set) {
    acp_material clip = {.blend = ACP_BLEND_CLIP, .state = ACP_STATE_ALPHA_TEST};
    acp_pipeline row = {.source_factor = ONE, .destination_factor = ZERO, .depth_write = 1};
    uint64_t seen = expect_pipeline(set, ACP_TARGET_ALPHA_TO_COVERAGE, (acp_material){0}, "opaque", "", row);
    if (sets[set].target == ACP_TARGET_CELL) {
        row.destination_factor = INVERSE;
        expect_pipeline(set, ACP_TARGET_ONE_SAMPLE | ACP_TARGET_ATMOSPHERIC, clip, "clip", "", row);
        return seen | expect_pipeline(set, 0, clip, "clip", "", row);
    }
    expect_pipeline(set, 0, clip, "opaque", "", row);
    row.alpha_to_coverage = !(sets[set].target & ACP_TARGET_ONE_SAMPLE);
    return seen | expect_pipeline(set, ACP_TARGET_ALPHA_TO_COVERAGE, clip, "opaque-a2c", "", row);
}

START_TEST(each_of_the_sixty_is_selected_by_its_state) {
    uint64_t seen = 0;
    for (size_t set = 0; set < COUNT_OF(sets); set++) {
        seen |= expect_solid_pipelines(set);
        for (size_t i = 0; i < COUNT_OF(blends); i++) {
            acp_pipeline row = {.source_factor = blends[i].source,
                                .destination_factor = blends[i].destination};
            /* The flags and the depth bit contradict the state, which must win. */
            acp_material material = {
                .type = CLIP | ADD, .blend = blends[i].blend, .state = ACP_STATE_DEPTH_WRITE};
            seen |= expect_pipeline(set, 0, material, blends[i].stem, "", row);
            material = (acp_material){.blend = blends[i].blend, .state = ACP_STATE_ALPHA_TEST};
            row.depth_write = 1;
            seen |= expect_pipeline(set, 0, material, blends[i].stem, "-depth-write", row);
        }
    }
    ck_assert_uint_eq(seen, (UINT64_C(1) << 60) - 1);
    ck_assert_ptr_null(acp_get_pipeline(ACP_PIPELINE_COUNT));
}
END_TEST

static const struct {
    uint32_t type, target;
    const char *name;
} surfaces[] = {
    {ACP_SURFACE_ALPHA | CLIP, ACP_TARGET_ONE_SAMPLE, "wb-mesh-alpha-depth-write-1x"},
    {ADD, ACP_TARGET_CELL, "envcell-raw-additive"},
    {ADD | CLIP, ACP_TARGET_CELL, "envcell-raw-additive-depth-write"},
    {ACP_SURFACE_TRANSLUCENT | CLIP, ACP_TARGET_CELL, "envcell-alpha"},
    {ACP_SURFACE_TRANSLUCENT | CLIP | ADD, ACP_TARGET_CELL, "envcell-alpha"},
    {CLIP, 0, "wb-mesh-opaque"},
    {CLIP, ACP_TARGET_ALPHA_TO_COVERAGE, "wb-mesh-opaque-a2c"},
    {CLIP, ACP_TARGET_CELL, "envcell-clip"},
};

START_TEST(surface_flags_lead_to_their_pipeline) {
    acp_material material = {.type = surfaces[_i].type};
    material_resolve_state(&material, false);
    ck_assert_str_eq(acp_get_pipeline(acp_select_pipeline(&material, surfaces[_i].target))->name,
                     surfaces[_i].name);
}
END_TEST

/* Handles count from 0, which is as good a handle as any. */
typedef struct fake_device {
    uint32_t created, destroyed, failing;
    uint32_t rows[ACP_PIPELINE_COUNT], samples[ACP_PIPELINE_COUNT];
    bool live[ACP_PIPELINE_COUNT];
} fake_device;

static acp_result create(void *context, const acp_pipeline *pipeline, uint32_t sample_count,
                         uint64_t *handle) {
    fake_device *device = context;
    *handle = device->created;
    device->rows[*handle] = pipeline->index;
    if (device->created == device->failing) return ACP_OUT_OF_MEMORY;
    device->samples[*handle] = sample_count;
    device->live[device->created++] = true;
    return ACP_OK;
}

static void destroy(void *context, uint64_t handle) {
    fake_device *device = context;
    REQUIRE(handle < ACP_PIPELINE_COUNT && device->live[handle]);
    device->live[handle] = false;
    device->destroyed++;
}

static const struct {
    uint32_t sample_count, atmospheric, created;
} worlds[] = {{4, 1, 60}, {4, 0, 36}, {1, 1, 36}, {0, 0, 24}};

START_TEST(every_index_gets_a_fitting_pipeline_and_each_is_destroyed_once) {
    fake_device device = {.failing = ACP_NO_INDEX};
    acp_pipeline_factory factory = {create, destroy, &device, worlds[_i].sample_count,
                                    worlds[_i].atmospheric};
    acp_pipeline_handles pipelines;
    ck_assert_int_eq(acp_create_pipelines(&factory, &pipelines, NULL), ACP_OK);
    ck_assert_uint_eq(device.created, worlds[_i].created);

    for (uint32_t i = 0; i < ACP_PIPELINE_COUNT; i++) {
        const acp_pipeline *asked = acp_get_pipeline(i);
        if (asked->target & ACP_TARGET_ATMOSPHERIC && !factory.atmospheric) continue;
        bool one_sample = factory.sample_count < 2 || asked->target & ACP_TARGET_ONE_SAMPLE;
        bool shared = one_sample && !(asked->target & (ACP_TARGET_CELL | ACP_TARGET_ONE_SAMPLE));
        char name[80];
        (void)snprintf(name, sizeof name, "%s%s", asked->name, shared ? "-1x" : "");
        ck_assert_str_eq(acp_get_pipeline(device.rows[pipelines.handles[i]])->name, name);
        ck_assert_uint_eq(device.samples[pipelines.handles[i]], one_sample ? 1 : 4);
    }
    acp_destroy_pipelines(&factory, &pipelines);
    acp_destroy_pipelines(&factory, &pipelines);
    ck_assert_uint_eq(device.destroyed, device.created);
}
END_TEST

START_TEST(a_failure_at_any_pipeline_leaks_none_and_destroys_none_twice) {
    for (uint32_t failing = 0; failing < worlds[_i].created; failing++) {
        fake_device device = {.failing = failing};
        acp_pipeline_factory factory = {create, destroy, &device, worlds[_i].sample_count,
                                        worlds[_i].atmospheric};
        acp_pipeline_handles pipelines;
        acp_error error;
        ck_assert_int_eq(acp_create_pipelines(&factory, &pipelines, &error), ACP_CALLBACK_FAILED);
        ck_assert_ptr_nonnull(strstr(error.message, acp_get_pipeline(device.rows[failing])->name));
        ck_assert_uint_eq(device.destroyed, failing);
        acp_destroy_pipelines(&factory, &pipelines);
        ck_assert_uint_eq(device.destroyed, failing);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_of_the_sixty_is_selected_by_its_state);
    tcase_add_loop_test(tests, surface_flags_lead_to_their_pipeline, 0, COUNT_OF(surfaces));
    tcase_add_loop_test(tests, every_index_gets_a_fitting_pipeline_and_each_is_destroyed_once, 0,
                        COUNT_OF(worlds));
    tcase_add_loop_test(tests, a_failure_at_any_pipeline_leaks_none_and_destroys_none_twice, 0,
                        COUNT_OF(worlds));
}
