#ifndef LOADER_POSE_H
#define LOADER_POSE_H

#include "acpack/assets.h"
#include "format/transform.h"

#include <stddef.h>

/* `placement` is an index into the setup's placements, or ACP_NO_INDEX for none. */
static inline acp_transform pose_part(const acp_setup *setup, uint32_t placement, uint32_t part) {
    const acp_frame *frame = placement == ACP_NO_INDEX
                                 ? NULL
                                 : &setup->placement_frames[(size_t)placement * setup->part_count + part];
    return transform_from_part(frame, setup->parts[part].scale);
}

#endif
