/* From the batches of one mesh or room to draws: their pipeline, pass, texture and constants. */
#ifndef LOADER_RENDER_BATCHES_H
#define LOADER_RENDER_BATCHES_H

#include "loader/render/recorder.h"

/* What stays the same throughout one draw list. */
typedef struct draw_builder {
    const acp_pack *pack;
    const acp_material *materials;
    acp_draw_options options;
    draw_recorder recorder;
} draw_builder;

/* What the batches of a model or a room have in common, worked out once. */
typedef struct batch_style {
    const acp_appearance *appearance; /* never NULL */
    batch_use use;
    const acp_detail *detail; /* for the batches that are armed */
    float opacity;
    uint32_t user_data;
    bool textured_only;
} batch_style;

/* A mesh or a room in its place. */
typedef struct placed_shape {
    acp_transform transform;
    const acp_draw *draws;
    uint32_t draw_count;
    uint32_t part;
    uint32_t sort_key;       /* ascends from far to near */
    acp_geometry_base shift; /* added to offsets into the pools, modulo 2^32 */
} placed_shape;

acp_result record_batches(draw_builder *builder, const batch_style *style, const placed_shape *shape);

#endif
