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

/* Where and how one mesh or room is drawn. */
typedef struct batch_style {
    acp_transform transform;
    const acp_instance *instance;
    const acp_appearance *appearance; /* never NULL */
    const acp_detail *detail;         /* NULL unless it is armed */
    uint32_t target;                  /* ACP_TARGET_* */
    uint32_t part;
    bool textured_only;
} batch_style;

typedef struct batch_list {
    acp_kind kind;
    uint32_t index;
    const acp_geometry *geometry;
    const acp_draw *draws;
    uint32_t draw_count;
} batch_list;

acp_result record_batches(draw_builder *builder, const batch_style *style, const batch_list *batches);

#endif
