/* Finding a mesh, choosing its level and posing a part. Inline, so that a draw list pays only for the
 * fields that it uses. */
#ifndef LOADER_ASSETS_MODELS_H
#define LOADER_ASSETS_MODELS_H

#include "acpack/assets.h"
#include "format/transform.h"
#include "loader/assets/shapes.h"
#include "loader/math/vectors.h"

#include <stddef.h>

/* For its bounds, without the cost of checking its geometry. */
static inline acp_result find_mesh_record(const acp_pack *pack, uint32_t id, const pack_mesh **mesh) {
    const void *found = NULL;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_MESH, id, &found, &index);
    *mesh = found;
    return result == ACP_OK && !found ? ACP_DAMAGED : result;
}

static inline acp_result find_mesh(const acp_pack *pack, uint32_t id, acp_mesh *mesh) {
    const void *found;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_MESH, id, &found, &index);
    if (result != ACP_OK) return result;
    const pack_mesh *record = found;
    mesh->id = id;
    mesh->index = index;
    mesh->draws = shape_geometry(pack, &record->shape, index, &mesh->geometry);
    mesh->draw_count = record->shape.draw_count;
    mesh->lods = reader_blob(&pack->reader, SECTION_LODS, record->lods);
    mesh->lod_count = record->lods.size / sizeof(acp_lod);
    mesh->bounds = record->shape.bounds;
    mesh->sphere = record->sphere;
    mesh->sort_center = record->sort_center;
    return mesh->draws && mesh->lods ? ACP_OK : ACP_DAMAGED;
}

/* A part that is scaled up keeps its detail farther off. The scale is that of its z axis. */
static inline float level_distance(float squared_distance, const acp_transform *transform) {
    acp_vector z_axis = column_of(transform, 2);
    return sqrtf(squared_distance / vector_dot(z_axis, z_axis));
}

/* For a mesh that has levels. */
static inline const acp_lod *select_level(const acp_mesh *mesh, float distance) {
    const float full_detail_distance = 50;
    float beyond = distance > full_detail_distance ? distance - full_detail_distance : 0;
    uint32_t level = 0;
    while (level + 1 < mesh->lod_count && !(mesh->lods[level].max_distance > beyond)) level++;
    return &mesh->lods[level];
}

/* `placement` is an index into the setup's placements, or ACP_NO_INDEX for none. */
static inline acp_transform pose_part(const acp_setup *setup, uint32_t placement, uint32_t part) {
    const acp_frame *frame = placement == ACP_NO_INDEX
                                 ? NULL
                                 : &setup->placement_frames[(size_t)placement * setup->part_count + part];
    return transform_from_part(frame, setup->parts[part].scale);
}

#endif
