/* The walk over what a cell or a landblock is made of, for draw lists, splitting and streaming. */
#ifndef LOADER_WORLD_PIECES_H
#define LOADER_WORLD_PIECES_H

#include "acpack/draw_list.h"
#include "acpack/queries.h"
#include "format/transform.h"
#include "loader/pack/pack.h"

#include <stdbool.h>

/* Any result but ACP_OK ends the walk. `kind` is ACP_INSTANCE_MODEL or ACP_INSTANCE_BUILDING, and `local`
 * is relative to the landblock. A room's cell comes without its portals and its visible set. */
typedef struct piece_visitor {
    acp_result (*model)(void *context, uint32_t id, const acp_transform *local, uint32_t kind);
    acp_result (*room)(void *context, const acp_cell *cell);
    void *context;
    uint32_t flags; /* as in acp_instance */
} piece_visitor;

acp_result visit_landblock(const acp_pack *pack, const acp_landblock *landblock,
                           const piece_visitor *visitor);

static inline bool has_pieces(const acp_instance *instance) {
    return instance->kind == ACP_INSTANCE_CELL || instance->kind == ACP_INSTANCE_LANDBLOCK;
}

/* Looks up an instance that has pieces, and walks it. */
acp_result visit_instance(const acp_pack *pack, const acp_instance *instance, const piece_visitor *visitor);

static inline acp_transform piece_transform(const acp_instance *whole, const acp_frame *frame) {
    acp_transform local = transform_from_frame(frame);
    return transform_multiply(&whole->transform, &local);
}

static inline bool needs_fit(const acp_needs *needs) {
    return needs->mesh_count <= needs->mesh_capacity && needs->texture_count <= needs->texture_capacity &&
           needs->cell_count <= needs->cell_capacity;
}

#endif
