/* The graphics pipelines that materials need, described for any graphics API. */
#ifndef ACPACK_PIPELINES_H
#define ACPACK_PIPELINES_H

#include "acpack/records.h"
#include "acpack/result.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Pipelines are numbered from 0, in five sets of twelve. */
enum { ACP_PIPELINE_COUNT = 60 };

/* Bits that say what is drawn, and into what. 0 is an object in the world's own target. */
enum {
    ACP_TARGET_CELL = 0x1,              /* a room; the other bits then play no part */
    ACP_TARGET_ONE_SAMPLE = 0x2,        /* a target with one sample, whatever the world has */
    ACP_TARGET_ATMOSPHERIC = 0x4,       /* with the shader that receives shadows */
    ACP_TARGET_ALPHA_TO_COVERAGE = 0x8, /* soft edges on cut-outs; of use only with several samples */
};

enum {
    ACP_FACTOR_ZERO = 0,
    ACP_FACTOR_ONE = 1,
    ACP_FACTOR_SOURCE_ALPHA = 2,
    ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA = 3,
};

/* Every pipeline also draws triangle lists, culls clockwise faces, and tests depth with LESS. */
typedef struct acp_pipeline {
    const char *name; /* such as "wb-mesh-alpha-depth-write-1x" */
    uint32_t index;
    uint32_t target; /* its set: ACP_TARGET_CELL, or any of _ONE_SAMPLE and _ATMOSPHERIC */
    uint32_t blend_enabled;
    uint32_t source_factor, destination_factor; /* ACP_FACTOR_*, added, for colour and alpha alike */
    uint32_t depth_write;
    uint32_t alpha_to_coverage;
} acp_pipeline;

/* A row of the table, which lasts as long as the program. NULL from ACP_PIPELINE_COUNT on. */
const acp_pipeline *acp_get_pipeline(uint32_t index);

/* The pipeline's index, from material->blend and material->state alone. `target` is ACP_TARGET_* bits. */
uint32_t acp_select_pipeline(const acp_material *material, uint32_t target);

/* How the client makes its own pipeline objects. A handle is any 64 bits: a VkPipeline, a pointer, 0. */
typedef struct acp_pipeline_factory {
    /* Returns ACP_OK and sets *handle, or returns anything else and leaves nothing to destroy. */
    acp_result (*create)(void *context, const acp_pipeline *pipeline, uint32_t sample_count,
                         uint64_t *handle);
    void (*destroy)(void *context, uint64_t handle);
    void *context;
    uint32_t sample_count; /* the world's; 0 means 1 */
    uint32_t atmospheric;  /* 0 leaves the two atmospheric sets out */
} acp_pipeline_factory;

typedef struct acp_pipeline_handles {
    uint64_t handles[ACP_PIPELINE_COUNT]; /* by pipeline index; 0 for one that was left out */
    uint64_t owned;                       /* bit i: handles[i] was created, and is not a copy of another */
} acp_pipeline_handles;

/* Creates every pipeline. In a world of one sample, only the "-1x" object sets are created, and the
 * multisampled sets get the same handles. If a creation fails, all that were made are destroyed,
 * `pipelines` is zeroed, and the result is ACP_CALLBACK_FAILED with the pipeline's name in `error`. */
acp_result acp_create_pipelines(const acp_pipeline_factory *factory, acp_pipeline_handles *pipelines,
                                acp_error *error);

/* Destroys each pipeline once, newest first, and zeroes `pipelines`, so a second call does nothing. */
void acp_destroy_pipelines(const acp_pipeline_factory *factory, acp_pipeline_handles *pipelines);

#ifdef __cplusplus
}
#endif

#endif
