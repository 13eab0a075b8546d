/* The pipelines that only frames have. */
#ifndef LOADER_FRAMES_PIPELINES_H
#define LOADER_FRAMES_PIPELINES_H

#include "acpack/frames.h"

enum {
    PIPELINE_GROUND = ACP_PIPELINE_COUNT,
    PIPELINE_GROUND_ATMOSPHERIC,
    PIPELINE_SKY,
    PIPELINE_SKY_ADDITIVE,
    PIPELINE_MARK,      /* sets the stencil where a doorway is seen */
    PIPELINE_SET_DEPTH, /* whatever the depth was */
    PIPELINE_SEAL,      /* hides what is behind a portal, and leaves its colour */
    PIPELINE_CLOSED,
    PIPELINE_MESH_CASTER,
    PIPELINE_GROUND_CASTER,
    PIPELINE_END,
};

#endif
