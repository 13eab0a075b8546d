/* The calls of acpack/cell_queries.h, on the one part of a world that they use. */
#ifndef LOADER_CELLS_QUERIES_H
#define LOADER_CELLS_QUERIES_H

#include "acpack/cell_queries.h"
#include "loader/cells/interiors.h"

acp_result interiors_follow_point(interiors *self, uint32_t cell_id, const acp_vector *from,
                                  const acp_vector *to, acp_place *place);
acp_result interiors_locate_point(interiors *self, uint32_t landblock_id, const acp_vector *point,
                                  uint32_t *cell_id);
acp_result interiors_cast_ray(interiors *self, uint32_t cell_id, const acp_vector *from, const acp_vector *to,
                              uint32_t kinds, acp_hit *hit);

#endif
