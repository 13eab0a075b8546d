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

static inline uint32_t pipeline_set(uint32_t target) {
    if (target & ACP_TARGET_CELL) return SET_CELL;
    uint32_t set = target & ACP_TARGET_ATMOSPHERIC ? SET_ATMOSPHERIC : SET_OBJECT;
    return target & ACP_TARGET_ONE_SAMPLE ? set + 1 : set;
}

static inline uint32_t pipeline_stem(uint32_t blend, bool alpha_test, uint32_t target) {
    uint32_t twin = alpha_test;
    switch (blend) {
    case ACP_BLEND_STRAIGHT_ALPHA: return STEM_ALPHA + twin;
    case ACP_BLEND_ALPHA_ADDITIVE: return STEM_ADDITIVE + twin;
    case ACP_BLEND_ADDITIVE: return STEM_RAW_ADDITIVE + twin;
    case ACP_BLEND_INVERSE_ALPHA: return STEM_INVERSE + twin;
    case ACP_BLEND_INVERSE_ADDITIVE: return STEM_INVERSE_ADDITIVE + twin;
    case ACP_BLEND_CLIP:
        return target & (ACP_TARGET_CELL | ACP_TARGET_ALPHA_TO_COVERAGE) ? STEM_CUT_OUT : STEM_OPAQUE;
    default: return STEM_OPAQUE;
    }
}

static inline uint32_t pipeline_choose(uint32_t blend, bool alpha_test, uint32_t target) {
    return pipeline_set(target) * STEM_COUNT + pipeline_stem(blend, alpha_test, target);
}

#endif
