/* Polygons become indexed triangles, by one rule for GfxObjs and rooms. */
#ifndef BAKER_EXTRACT_TRIANGLES_H
#define BAKER_EXTRACT_TRIANGLES_H

#include "baker/dat/models.h"
#include "baker/worker.h"

/* The draws have no materials yet, and count their offsets from the start of these two. */
typedef struct triangle_buffers {
    buffer *vertices, *indices, *draws;
} triangle_buffers;

/* Sides with a slot from `slot_count` on are left out, and noted. */
void triangulate(worker *self, const dat_model *model, uint32_t slot_count, triangle_buffers out,
                 acp_problem *problem);

#endif
