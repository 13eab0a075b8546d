/* The inside of an `interiors`. Points are relative to their own landblock.
 *
 * Failure is sticky: a call that gives NULL or does nothing has either found nothing there, or has set
 * `result`. What it left half made is never used, since the next cache_run then forgets everything. */
#ifndef LOADER_CELLS_CACHE_H
#define LOADER_CELLS_CACHE_H

#include "loader/cells/box_index.h"
#include "loader/cells/interiors.h"
#include "loader/world/cells.h"

/* The two sides of a portal may be 4 mm apart, so an eye that has just come through can be this far
 * behind the plane of its new room. */
#define PORTAL_GAP 0.005f

enum { LEADS_OUTDOORS = 0xFFFF };

typedef struct cached_cell cached_cell;
typedef struct outdoor_model outdoor_model;

/* Says which walk, or which stage of one, a mark belongs to, so that none is ever cleared. */
typedef uint64_t stamp;

typedef struct cached_portal {
    const acp_vector *corners;
    uint32_t corner_count; /* 0 when its polygon is missing or has no area */
    acp_vector normal,
        anchor; /* towards the room, and in the plane. Far from the origin an offset is too coarse */
    acp_cell_portal stored;
    cached_cell *neighbour; /* see neighbour_of */

    /* Valid while the cell is marked as seen. */
    screen_view on_screen; /* empty when no ray from the eye leaves by it */
    bool is_edge_on;       /* the eye is in its plane */
    uint8_t open_ways, closed_ways;
} cached_portal;

typedef struct cached_object {
    const acp_placed *placed;
    cached_cell *home;
    cell_part *parts;
    uint32_t part_count;
    acp_bounds box;
    bool is_lit;

    uint8_t *reach; /* a bit for each of `reach_count` cells, from the index `reach_first`; see objects.c */
    uint32_t reach_first, reach_count;

    stamp seen_in;
    uint32_t seen_place;
} cached_object;

typedef struct object_link {
    cached_object *object;
    struct object_link *next;
} object_link;

typedef struct cached_doorway {
    cached_cell *entry;
    cached_portal *portal; /* the entry cell's */
    const uint16_t *stab_list;
    uint32_t stab_count;
} cached_doorway;

typedef struct furnishing {
    acp_bounds box; /* around a cell's objects */
    uint32_t light_count;
    const acp_point_light *lights;
} furnishing;

/* Cells with near numbers mostly lie near each other, so groups of them prune a search well. */
enum { CELLS_IN_A_GROUP = 16 };

typedef struct cell_group {
    acp_bounds box;    /* loosely around all their objects */
    furnishing *cells; /* NULL until one is needed */
} cell_group;

typedef struct cached_landblock {
    struct cached_landblock *next; /* in its bucket */
    acp_landblock view;            /* with no cells or buildings if the pack lacks it */
    const pack_landblock *record;
    bool has_gaps;       /* in its cells' numbers */
    cached_cell **cells; /* by index */

    cached_doorway *doorways; /* see load_doorways */
    uint32_t doorway_count;

    cell_group *groups; /* see survey.c */

    box_index spaces; /* around all that each cell contains; see locate.c */

    outdoor_model *models; /* buildings, objects and scenery; see ray.c */
    uint32_t model_count;
    acp_bounds models_box;
    stamp searched_in;
} cached_landblock;

struct cached_cell {
    acp_cell view;
    acp_collision collision;
    cached_landblock *landblock;
    uint32_t index;
    acp_transform transform;
    inverse_rows inverse;
    acp_bounds box;
    cached_portal *portals;

    cached_object *objects; /* its own; see objects.c */
    object_link *present;   /* those, and the others that reach it */
    bool has_present;

    const acp_point_light **lights; /* its own and its visible set's; see lights.c */
    acp_point_light *burnt;
    uint32_t light_count, burnt_count;

    stamp seen_in, routed_in, reached_in;
    screen_view seen_view, route_view;
    uint32_t ways;
    bool is_queued;
    cached_cell *next_seen, *next_routed, *next_queued;
};

enum { MOST_NEARBY_LIGHTS = 32 };

/* Those of a cell's lights that reach a sphere. The parts of one object lie close together, so most need look
 * at no others. */
typedef struct nearby_lights {
    const cached_cell *cell; /* NULL for none */
    acp_sphere sphere;
    const acp_point_light *lights[MOST_NEARBY_LIGHTS];
    uint32_t count; /* above the most if they did not fit */
} nearby_lights;

enum { BUCKET_SIDE = 16 };

struct interiors {
    const acp_pack *pack;
    const float *land_heights; /* NULL until a ray needs them */
    acp_result result;
    uint8_t *start, *end;
    uint8_t *low, *high; /* the cache grows up to `low`, and one call's scratch down to `high` */
    stamp last_stamp, sight_stamp;
    uint32_t work_limit;
    nearby_lights nearby;
    cached_landblock *buckets[BUCKET_SIDE * BUCKET_SIDE];
};

/* Runs a walk or a query. If the memory fills, it runs once more with the cache empty. */
acp_result cache_run(interiors *self, acp_result (*attempt)(interiors *self, void *context), void *context);

/* True for ACP_OK. */
static inline bool cache_check(interiors *self, acp_result result) {
    if (self->result == ACP_OK) self->result = ignore_absence(result);
    return result == ACP_OK;
}

/* Neither is zeroed. Takes follow one another, so an array can start as a take of nothing, and grow by a take
 * for each item. */
void *cache_take(interiors *self, uint64_t size);
void *cache_scratch(interiors *self, uint64_t size);
#define CACHE_TAKE(self, type, count) ((type *)cache_take(self, (uint64_t)(count) * sizeof(type)))
#define CACHE_SCRATCH(self, type, count) ((type *)cache_scratch(self, (uint64_t)(count) * sizeof(type)))

cached_landblock *load_landblock(interiors *self, uint32_t id);
void load_doorways(interiors *self, cached_landblock *landblock);

/* ACP_NO_INDEX if there is no such cell. */
uint32_t cell_index_of(interiors *self, const cached_landblock *landblock, uint16_t number);

cached_cell *load_cell_at(interiors *self, cached_landblock *landblock, uint32_t index);
cached_cell *load_cell(interiors *self, uint32_t id);

/* Where an eye or a path starts: `*cell` is NULL for outdoors, and a missing room is an error. */
acp_result load_start(interiors *self, uint32_t id, cached_cell **cell);

static inline cached_cell *neighbour_of(interiors *self, const cached_cell *cell, cached_portal *portal) {
    if (!portal->neighbour)
        portal->neighbour = load_cell(self, with_number(cell->view.id, portal->stored.other_cell));
    return portal->neighbour;
}

/* The neighbour's side of a portal. NULL if that does not lead back. */
static inline const cached_portal *way_back(const cached_cell *cell, const cached_portal *portal) {
    if (portal->stored.other_portal >= portal->neighbour->view.portal_count) return NULL;
    const cached_portal *back = &portal->neighbour->portals[portal->stored.other_portal];
    return back->stored.other_cell == number_of(cell->view.id) && back->corner_count ? back : NULL;
}

/* The second polygon of an opening that is the overlap of two, or NULL. */
static inline const cached_portal *second_polygon(const cached_cell *cell, const cached_portal *portal) {
    const uint16_t exact_match = 0x1;
    return portal->stored.flags & exact_match ? NULL : way_back(cell, portal);
}

/* Above 0 on the room's side. */
static inline float height_over(const cached_portal *portal, acp_vector point) {
    return vector_dot(portal->normal, minus(point, portal->anchor));
}

/* Whether a point is within `margin` of the polygon, seen along its normal. */
bool portal_surrounds(const cached_portal *portal, acp_vector point, float margin);

#endif
