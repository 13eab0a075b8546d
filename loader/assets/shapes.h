/* What meshes and cells have in common: geometry and collision.
 * `owner` names a shape's bit in the pack: a mesh's index, or the mesh count plus a cell shape's index. */
#ifndef LOADER_ASSETS_SHAPES_H
#define LOADER_ASSETS_SHAPES_H

#include "acpack/assets.h"
#include "loader/pack/pack.h"

/* Checks a shape's draws, down to each index, and marks it. */
bool shape_check_geometry(const acp_pack *pack, const pack_shape *shape, uint64_t owner);

/* Gives the draws, or NULL if the geometry is damaged. */
static inline const acp_draw *shape_geometry(const acp_pack *pack, const pack_shape *shape, uint64_t owner,
                                             acp_geometry *geometry) {
    if (!once_done(pack->valid_geometry, owner) && !shape_check_geometry(pack, shape, owner)) return NULL;
    const acp_vertex *vertices = reader_unchecked(&pack->reader, SECTION_VERTICES);
    const uint16_t *indices = reader_unchecked(&pack->reader, SECTION_INDICES);
    const acp_draw *draws = reader_unchecked(&pack->reader, SECTION_DRAWS);
    *geometry = (acp_geometry){vertices + shape->first_vertex,
                               indices + shape->first_index,
                               shape->first_vertex,
                               shape->vertex_count,
                               shape->first_index,
                               shape->index_count};
    return draws + shape->first_draw;
}

acp_result shape_collision(const acp_pack *pack, const pack_shape *shape, uint64_t owner,
                           acp_collision *collision);

#endif
