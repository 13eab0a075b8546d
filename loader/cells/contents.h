/* The objects in cells and the lights that they carry, worked out when first needed. */
#ifndef LOADER_CELLS_CONTENTS_H
#define LOADER_CELLS_CONTENTS_H

#include "loader/cells/cache.h"
#include "loader/cells/solids.h"

/* What a mesh or a setup says of itself without a look at its parts. */
typedef struct model_outline {
    acp_bounds bounds;
    const acp_light *lights;
    uint32_t light_count;
    solids shapes;
} model_outline;

/* False if the pack lacks it. */
bool find_outline(interiors *self, uint32_t id, model_outline *outline);

/* Each mesh of a model in its rest pose, but for those that the pack lacks. */
typedef void part_visitor(void *context, const pack_mesh *mesh, const acp_transform *transform);
void visit_parts(interiors *self, uint32_t id, const acp_transform *whole, part_visitor *visit,
                 void *context);

/* By the cell's index. NULL on failure. */
const furnishing *furnishing_of(interiors *self, cached_landblock *landblock, uint32_t index);

/* The first cell from `index` on whose objects overlap a box, or at least the count of cells if there is
 * none. */
uint32_t find_furnished(interiors *self, cached_landblock *landblock, uint32_t index, const acp_bounds *box);

/* The cell's own objects, and those of other cells that reach it. */
const object_link *objects_present(interiors *self, cached_cell *cell);

/* Gives the cell its `lights` and its `burnt` ones. */
bool light_cell(interiors *self, cached_cell *cell);

void light_object(interiors *self, cached_object *object);

#endif
