#include "loader/frames/pipelines.h"

#include <assert.h>

static_assert((int)PIPELINE_END == ACP_FRAME_PIPELINE_COUNT, "the header counts the table");

/* Doorways store ever higher references, so each pass draws in its own marks and a reference of 0 anywhere.
 */
#define ROW(number, label, ...)                                                                              \
    [(number)-ACP_PIPELINE_COUNT] = {.base.name = (label), .base.index = (number), __VA_ARGS__}
#define UNBLENDED .base.source_factor = ACP_FACTOR_ONE, .base.destination_factor = ACP_FACTOR_ZERO
#define WRITES_DEPTH(compare)                                                                                \
    UNBLENDED, .base.depth_write = 1, .depth_compare = ACP_COMPARE_##compare,                                \
               .stencil_compare = ACP_COMPARE_LESS_OR_EQUAL
#define GROUND WRITES_DEPTH(LESS), .program = ACP_PROGRAM_GROUND, .color_write = 1, .cull_back_faces = 1
#define SKY(destination)                                                                                     \
    .base.blend_enabled = 1, .base.source_factor = ACP_FACTOR_SOURCE_ALPHA,                                  \
    .base.destination_factor = ACP_FACTOR_##destination, .color_write = 1,                                   \
    .depth_compare = ACP_COMPARE_ALWAYS, .depth_clamp = 1, .stencil_compare = ACP_COMPARE_EQUAL
#define PORTAL .program = ACP_PROGRAM_PORTAL, .depth_clamp = 1
#define CASTER WRITES_DEPTH(LESS), .base.target = ACP_TARGET_ONE_SAMPLE, .casts_shadow = 1, .depth_clamp = 1

static const acp_frame_pipeline table[PIPELINE_END - ACP_PIPELINE_COUNT] = {
    ROW(PIPELINE_GROUND, "ground", GROUND),
    ROW(PIPELINE_GROUND_ATMOSPHERIC, "ground-atmospheric", GROUND, .base.target = ACP_TARGET_ATMOSPHERIC),
    ROW(PIPELINE_SKY, "sky-alpha", SKY(ONE_MINUS_SOURCE_ALPHA)),
    ROW(PIPELINE_SKY_ADDITIVE, "sky-additive", SKY(ONE)),
    ROW(PIPELINE_MARK, "portal-mark", PORTAL, UNBLENDED, .depth_compare = ACP_COMPARE_LESS,
        .stencil_compare = ACP_COMPARE_ALWAYS, .stencil_write = 1),
    ROW(PIPELINE_SET_DEPTH, "portal-set-depth", PORTAL, WRITES_DEPTH(ALWAYS)),
    ROW(PIPELINE_SEAL, "portal-seal", PORTAL, WRITES_DEPTH(LESS)),
    ROW(PIPELINE_CLOSED, "portal-closed", PORTAL, WRITES_DEPTH(LESS), .color_write = 1),
    ROW(PIPELINE_MESH_CASTER, "mesh-caster", CASTER),
    ROW(PIPELINE_GROUND_CASTER, "ground-caster", CASTER, .program = ACP_PROGRAM_GROUND),
};

acp_result acp_get_frame_pipeline(uint32_t index, acp_frame_pipeline *pipeline) {
    if (index >= PIPELINE_END) return ACP_NOT_FOUND;
    if (index >= ACP_PIPELINE_COUNT)
        *pipeline = table[index - ACP_PIPELINE_COUNT];
    else
        *pipeline = (acp_frame_pipeline){.base = *acp_get_pipeline(index),
                                         .color_write = 1,
                                         .cull_back_faces = 1,
                                         .depth_compare = ACP_COMPARE_LESS,
                                         .stencil_compare = ACP_COMPARE_LESS_OR_EQUAL};
    return ACP_OK;
}
