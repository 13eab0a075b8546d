/* The cells of one landblock. */
#ifndef BAKER_EXTRACT_CELLS_H
#define BAKER_EXTRACT_CELLS_H

#include "baker/extract/stages.h"

/* The parts of a landblock's message that hold its cells. The places are room for the commit to fill. */
enum { CELLS_RECORDS, CELLS_SHAPES, CELLS_SHAPE_PLACES, CELLS_SURFACE_IDS, CELLS_PART_COUNT };

/* Returns how many cells were kept, and adds them and their objects to `bounds`. */
uint32_t extract_cells(const bake *state, worker *self, dat_entries entries, acp_bounds *bounds,
                       slice parts[CELLS_PART_COUNT]);

pack_blob commit_cells(bake *state, const slice parts[CELLS_PART_COUNT], uint32_t cell_count);

/* Points each cell at the place that the commit gave its shape. */
void amend_cells(const slice parts[CELLS_PART_COUNT], uint32_t cell_count);

/* Objects that the pack lacks add nothing. */
void bound_placed(const bake *state, const acp_placed *placed, uint32_t count, acp_bounds *bounds);

#endif
