/* How pipelines are numbered and chosen. Inline, because draw lists choose one for every draw. */
#ifndef LOADER_RENDER_PIPELINE_CHOICE_H
#define LOADER_RENDER_PIPELINE_CHOICE_H

#include "acpack/pipelines.h"

#include <stdbool.h>

/* A pipeline's index is set * STEM_COUNT + stem. */
enum { SET_OBJECT, SET_OBJECT_1X, SET_ATMOSPHERIC, SET_ATMOSPHERIC_1X, SET_CELL };

/* Each blended stem is followed by its twin that writes depth. */
enum {
    STEM_OPAQUE = 0,
    STEM_CUT_OUT = 1, /* "opaque-a2c" for objects, "clip" for cells */
    STEM_ALPHA = 2,
    STEM_ADDITIVE = 4,
    STEM_RAW_ADDITIVE = 6,
    STEM_INVERSE = 8,
    STEM_INVERSE_ADDITIVE = 10,
    STEM_COUNT = 12,
};

static inline uint32_t first_pipeline_of_set(uint32_t target) {
    uint32_t set = target & ACP_TARGET_ATMOSPHERIC ? SET_ATMOSPHERIC : SET_OBJECT;
    if (target & ACP_TARGET_ONE_SAMPLE) set++;
    return (target & ACP_TARGET_CELL ? SET_CELL : set) * STEM_COUNT;
}

static inline uint32_t pipeline_stem(uint32_t blend, bool alpha_test, uint32_t target) {
    static const uint8_t blended[ACP_BLEND_COUNT] = {
        [ACP_BLEND_STRAIGHT_ALPHA] = STEM_ALPHA,
        [ACP_BLEND_ALPHA_ADDITIVE] = STEM_ADDITIVE,
        [ACP_BLEND_ADDITIVE] = STEM_RAW_ADDITIVE,
        [ACP_BLEND_INVERSE_ALPHA] = STEM_INVERSE,
        [ACP_BLEND_INVERSE_ADDITIVE] = STEM_INVERSE_ADDITIVE,
    };
    if (blend > ACP_BLEND_OPAQUE && blend < ACP_BLEND_CLIP) return blended[blend] + (uint32_t)alpha_test;
    bool has_cut_out = target & (ACP_TARGET_CELL | ACP_TARGET_ALPHA_TO_COVERAGE);
    return blend == ACP_BLEND_CLIP && has_cut_out ? STEM_CUT_OUT : STEM_OPAQUE;
}

#endif
