/* The steps that meshes and rooms share: triangulate, build collision, store, and give each draw its
 * material. */
#ifndef BAKER_EXTRACT_SHAPES_H
#define BAKER_EXTRACT_SHAPES_H

#include "baker/dat/models.h"
#include "baker/extract/stages.h"
#include "baker/schedule/worker.h"

/* The draws have no materials yet, and count their offsets from the start of these two. */
typedef struct triangle_buffers {
    buffer *vertices, *indices, *draws;
} triangle_buffers;

/* Sides with a slot from `slot_count` on are left out, and noted. */
void triangulate(worker *self, const dat_model *model, uint32_t slot_count, triangle_buffers out,
                 acp_problem *problem);

/* Appends a bundle of COLLISION_* arrays, or nothing for a model without a physics tree. */
void write_collision(worker *self, const dat_model *model, buffer *out, acp_problem *problem);

/* The parts of a shape's message. The record is the mesh's or the room's own. */
enum { SHAPE_RECORD, SHAPE_VERTICES, SHAPE_INDICES, SHAPE_DRAWS, SHAPE_COLLISION, SHAPE_PART_COUNT };

/* Fills all parts but the record, from the worker's scratch buffers, and gives the bounds. */
acp_bounds build_shape(worker *self, const dat_model *model, uint32_t slot_count,
                       slice parts[SHAPE_PART_COUNT], acp_problem *problem);

/* Stores all but the draws, whose offsets it makes relative to the pools. */
void store_shape(pack_builder *pack, const slice parts[SHAPE_PART_COUNT], pack_shape *shape);

void store_draws(pack_builder *pack, slice draws, pack_shape *shape);

typedef struct surface_list {
    const uint32_t *ids;
    uint32_t count;
    bool hides_untextured; /* in a room, those are the portal faces */
} surface_list;

/* Gives draws their materials, in place, and returns how many are left. */
uint32_t bind_materials(const bake *state, surface_list surfaces, acp_draw *draws, uint32_t count,
                        acp_problem *problem);

#endif
