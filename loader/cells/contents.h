/* The objects in cells and the lights that they carry, worked out when first needed. */
#ifndef LOADER_CELLS_CONTENTS_H
#define LOADER_CELLS_CONTENTS_H

#include "loader/cells/cache.h"

/* One pass over a landblock's cells, for its `furniture` and its `lights`. */
bool survey_landblock(interiors *self, cached_landblock *landblock);

/* The cell's own objects, and those of other cells that reach it. */
const object_link *objects_present(interiors *self, cached_cell *cell);

/* Gives the cell its `lights` and its `burnt` ones. */
bool light_cell(interiors *self, cached_cell *cell);

void light_object(interiors *self, cached_object *object);

#endif
