/* One stretch of a ray, within one room or outdoors, and the solid things that it can hit there. */
#ifndef LOADER_CELLS_RAY_H
#define LOADER_CELLS_RAY_H

#include "acpack/cell_queries.h"
#include "loader/cells/cache.h"

typedef struct ray {
    interiors *self;
    uint32_t kinds;
    uint32_t origin_id; /* `origin` is relative to its landblock */
    acp_vector origin, direction, reciprocal;
    float start, end; /* of the stretch, in metres. A hit brings the end to itself */
    acp_hit hit;      /* its kind, id and normal */
} ray;

static inline acp_vector origin_in(const ray *line, uint32_t landblock_id) {
    return plus(line->origin, landblock_offset(line->origin_id, landblock_id));
}

/* The first two work in the landblock of what they are given. */
void hit_room(ray *line, cached_cell *cell);
void hit_outdoor_models(ray *line, cached_landblock *landblock);

/* Within one square of terrain, which the ray crosses between these distances. */
void hit_ground(ray *line, const cached_landblock *landblock, uint32_t x, uint32_t y, double from, double to);

#endif
