/* The fragment formula in C, to test a renderer against. acpack/fragment.glsl is the same for shaders. */
#ifndef ACPACK_SHADING_H
#define ACPACK_SHADING_H

#include "acpack/pipelines.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The push constants of a run of draws. */
typedef struct acp_constants {
    uint32_t detail_texture; /* an acp_texture.index when the run is armed, else ACP_NO_INDEX */
    float detail_tiling;     /* 0 unless armed */
    float alpha_reference;   /* 0, 100/255 or 200/255 */
    uint32_t no_fog;
} acp_constants;

typedef struct acp_rgb {
    float r, g, b;
} acp_rgb;

typedef struct acp_rgba {
    float r, g, b, a;
} acp_rgba;

typedef struct acp_fog {
    acp_rgb color;
    float start, end; /* metres from the camera */
} acp_fog;

typedef struct acp_fragment {
    acp_rgba base;   /* the texel, or the material's colour with alpha 1 */
    acp_rgba detail; /* the detail texel at uv * detail_tiling; read only when armed */
    acp_rgb light;   /* a channel above 1 counts as 1 */
    float opacity;   /* acp_draw_data.opacity */
    float distance;  /* from the camera */
} acp_fragment;

/* Sets `color` to what the fragment shader writes. Returns 0 if the alpha test discards it, else 1. */
ACP_API uint32_t acp_shade(const acp_fragment *fragment, const acp_constants *constants, const acp_fog *fog,
                           acp_rgba *color);

/* Blends `source` into `destination` as the pipeline does in a target whose channels run from 0 to 1. */
ACP_API void acp_blend(const acp_pipeline *pipeline, const acp_rgba *source, acp_rgba *destination);

#ifdef __cplusplus
}
#endif

#endif
