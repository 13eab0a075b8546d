/* A draw's offsets are into the whole pools. These find its data in its owner's part of them. */
#ifndef CLI_DRAWS_H
#define CLI_DRAWS_H

#include "acpack.h"

static inline const uint16_t *draw_indices(const acp_draw *draw, const acp_geometry *geometry) {
    return geometry->indices + (draw->command.first_index - geometry->first_index);
}

/* The vertex that index 0 names. */
static inline const acp_vertex *draw_vertices(const acp_draw *draw, const acp_geometry *geometry) {
    return geometry->vertices + ((uint32_t)draw->command.vertex_offset - geometry->first_vertex);
}

#endif
