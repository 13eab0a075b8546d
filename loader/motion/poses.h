/* From the frames of an animation to the transforms of parts. */
#ifndef LOADER_MOTION_POSES_H
#define LOADER_MOTION_POSES_H

#include "acpack/assets.h"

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

/* Writes part_count transforms. */
void write_pose(const pose_source *source, acp_transform *parts);

/* The same for any processor, and for one with AVX2. Their results are equal. */
void write_pose_plain(const pose_source *source, acp_transform *parts);
void write_pose_avx2(const pose_source *source, acp_transform *parts);

#endif
