/* From the frames of an animation to the transforms of parts. */
#ifndef LOADER_MOTION_POSES_H
#define LOADER_MOTION_POSES_H

#include "acpack/assets.h"
#include "format/ids.h"
#include "format/transform.h"

#include <stdbool.h>
#include <stddef.h>

/* The rate of a setup's default animation, in frames a second. */
enum { DEFAULT_RATE = 30 };

typedef struct pose_source {
    const acp_part *parts;
    const acp_frame *rest, *shown, *next; /* `rest` may be NULL */
    uint32_t part_count, shown_count;
    uint32_t next_count; /* 0 for a stepped pose */
    float share;         /* of the way to `next` */
} pose_source;

static inline const acp_frame *rest_frames_of(const acp_setup *setup) {
    return setup->rest_placement == ACP_NO_INDEX
               ? NULL
               : setup->placement_frames + (size_t)setup->rest_placement * setup->part_count;
}

static inline acp_transform part_at_rest(const acp_part *parts, const acp_frame *rest, uint32_t part) {
    return transform_from_part(rest ? &rest[part] : NULL, parts[part].scale);
}

/* A setup, or a mesh as a setup of one part with no arrays. */
static inline acp_result find_body_parts(const acp_pack *pack, uint32_t model_id, acp_setup *body) {
    if (type_of(model_id) != TYPE_MESH) return acp_find_setup(pack, model_id, body);
    *body = (acp_setup){.id = model_id, .rest_placement = ACP_NO_INDEX, .part_count = 1};
    acp_mesh mesh;
    return acp_find_mesh(pack, model_id, &mesh);
}

/* Writes part_count transforms. */
void write_pose(const pose_source *source, acp_transform *parts);

/* For write_pose: at least this many parts, with the same results as on any processor. */
enum { AVX2_LANES = 8 };
void pose_range_avx2(const pose_source *source, bool is_blended, size_t first, size_t end,
                     acp_transform *parts);

#endif
