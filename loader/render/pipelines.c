#include "format/error.h"
#include "loader/render/pipeline_choice.h"

#include <assert.h>
#include <stddef.h>

/* clang-format off */
#define ROW(set, stem, name, target, blend, source, destination, depth_write, coverage)                     \
    [(set) * STEM_COUNT + (stem)] = {name, (set) * STEM_COUNT + (stem), target, blend,                      \
                                     ACP_FACTOR_##source, ACP_FACTOR_##destination, depth_write, coverage}

#define TWINS(set, target, prefix, suffix, stem, name, source, destination)                                 \
    ROW(set, stem, prefix name suffix, target, 1, source, destination, 0, 0),                               \
    ROW(set, (stem) + 1, prefix name "-depth-write" suffix, target, 1, source, destination, 1, 0)

#define BLENDED(...)                                                                                        \
    TWINS(__VA_ARGS__, STEM_ALPHA, "alpha", SOURCE_ALPHA, ONE_MINUS_SOURCE_ALPHA),                          \
    TWINS(__VA_ARGS__, STEM_ADDITIVE, "additive", SOURCE_ALPHA, ONE),                                       \
    TWINS(__VA_ARGS__, STEM_RAW_ADDITIVE, "raw-additive", ONE, ONE),                                        \
    TWINS(__VA_ARGS__, STEM_INVERSE, "inverse", ONE_MINUS_SOURCE_ALPHA, SOURCE_ALPHA),                      \
    TWINS(__VA_ARGS__, STEM_INVERSE_ADDITIVE, "inverse-additive", ONE_MINUS_SOURCE_ALPHA, ONE)

/* WebGPU refuses alpha-to-coverage with one sample, where it would do nothing. */
#define OBJECTS(set, target, prefix, suffix)                                                                \
    ROW(set, STEM_OPAQUE, prefix "opaque" suffix, target, 0, ONE, ZERO, 1, 0),                              \
    ROW(set, STEM_CUT_OUT, prefix "opaque-a2c" suffix, target, 0, ONE, ZERO, 1,                             \
        !((target) & ACP_TARGET_ONE_SAMPLE)),                                                               \
    BLENDED(set, target, prefix, suffix)
/* clang-format on */

static_assert((SET_CELL + 1) * STEM_COUNT == ACP_PIPELINE_COUNT, "the sets fill the table");
static_assert(ACP_PIPELINE_COUNT <= 8 * sizeof((acp_pipeline_handles){0}.owned), "each pipeline has a bit");

static const acp_pipeline table[ACP_PIPELINE_COUNT] = {
    OBJECTS(SET_OBJECT, 0, "wb-mesh-", ""),
    OBJECTS(SET_OBJECT_1X, ACP_TARGET_ONE_SAMPLE, "wb-mesh-", "-1x"),
    OBJECTS(SET_ATMOSPHERIC, ACP_TARGET_ATMOSPHERIC, "wb-mesh-atmospheric-", ""),
    OBJECTS(SET_ATMOSPHERIC_1X, ACP_TARGET_ATMOSPHERIC | ACP_TARGET_ONE_SAMPLE, "wb-mesh-atmospheric-",
            "-1x"),
    ROW(SET_CELL, STEM_OPAQUE, "envcell-opaque", ACP_TARGET_CELL, 0, ONE, ZERO, 1, 0),
    ROW(SET_CELL, STEM_CUT_OUT, "envcell-clip", ACP_TARGET_CELL, 1, ONE, ONE_MINUS_SOURCE_ALPHA, 1, 0),
    BLENDED(SET_CELL, ACP_TARGET_CELL, "envcell-", ""),
};

const acp_pipeline *acp_get_pipeline(uint32_t index) {
    return index < ACP_PIPELINE_COUNT ? &table[index] : NULL;
}

uint32_t acp_select_pipeline(const acp_material *material, uint32_t target) {
    return first_pipeline_of_set(target) +
           pipeline_stem(material->blend, material->state & ACP_STATE_ALPHA_TEST, target);
}

static bool is_multisampled_object(const acp_pipeline *pipeline) {
    return !(pipeline->target & (ACP_TARGET_CELL | ACP_TARGET_ONE_SAMPLE));
}

acp_result acp_create_pipelines(const acp_pipeline_factory *factory, acp_pipeline_handles *pipelines,
                                acp_error *error) {
    *pipelines = (acp_pipeline_handles){0};
    bool shared = factory->sample_count <= 1;
    for (uint32_t i = 0; i < ACP_PIPELINE_COUNT; i++) {
        const acp_pipeline *pipeline = &table[i];
        if (pipeline->target & ACP_TARGET_ATMOSPHERIC && !factory->atmospheric) continue;
        if (shared && is_multisampled_object(pipeline)) continue;

        bool one_sample = pipeline->target & ACP_TARGET_ONE_SAMPLE;
        uint32_t sample_count = shared || one_sample ? 1 : factory->sample_count;
        if (factory->create(factory->context, pipeline, sample_count, &pipelines->handles[i]) != ACP_OK) {
            acp_destroy_pipelines(factory, pipelines);
            return FAIL(error, ACP_CALLBACK_FAILED, "the pipeline %s could not be created", pipeline->name);
        }
        pipelines->owned |= UINT64_C(1) << i;
        if (shared && one_sample) pipelines->handles[i - STEM_COUNT] = pipelines->handles[i];
    }
    return ACP_OK;
}

void acp_destroy_pipelines(const acp_pipeline_factory *factory, acp_pipeline_handles *pipelines) {
    for (uint32_t i = ACP_PIPELINE_COUNT; i-- > 0;)
        if (pipelines->owned >> i & 1) factory->destroy(factory->context, pipelines->handles[i]);
    *pipelines = (acp_pipeline_handles){0};
}
