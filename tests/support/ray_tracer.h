/* Rays through a cell world by brute force, in doubles, from the pack's plain views alone. It follows the
 * rules of docs/visibility.md word for word, to check the portal walk and the queries against. */
#ifndef TESTS_SUPPORT_RAY_TRACER_H
#define TESTS_SUPPORT_RAY_TRACER_H

#include "acpack.h"

#include <stdbool.h>

typedef struct ray_tracer ray_tracer;

/* Points are relative to the first landblock. The pack must outlive the tracer. */
ray_tracer *ray_tracer_create(const acp_pack *pack, const uint32_t *landblock_ids, uint32_t count);
void ray_tracer_destroy(ray_tracer *tracer);

/* Bits of traced_ray.flags. */
enum {
    /* Every portal to a cell that exists is open. */
    TRACE_ANY_CELL = 0x1,
    /* Portals play no part, and the ray meets every room and every object in one. */
    TRACE_EVERYTHING = 0x2,
};

typedef struct traced_ray {
    uint32_t cell_id; /* of the eye, or 0 for outdoors */
    acp_vector origin, direction;
    uint32_t flags;
} traced_ray;

typedef enum met_kind {
    MET_NOTHING,
    MET_GROUND,
    MET_BUILDING,
    MET_OBJECT,
    MET_ROOM,
    MET_CLOSED_PORTAL
} met_kind;

enum { MOST_TRACED_CELLS = 64 };

typedef struct trace {
    uint32_t cell_ids[MOST_TRACED_CELLS], cell_count; /* those entered, in order, the eye's included */
    uint32_t doorway_count;
    bool gets_outdoors;
    bool grazes; /* it passed so near an edge, or two surfaces so close, that rounding could decide */

    met_kind kind;
    uint32_t id;              /* of the model, the cell or the landblock */
    uint32_t last_cell_id;    /* where it ended, or 0 for outdoors */
    const acp_placed *placed; /* for an object or a building */
    double distance;          /* in lengths of the direction */
    acp_vector normal;
} trace;

trace trace_ray(const ray_tracer *tracer, const traced_ray *ray);

#endif
