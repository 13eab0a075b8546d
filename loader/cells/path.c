/* A straight path from place to place, through portals and doorways. A moving point is a ray that hits
 * nothing. */
#include "loader/cells/queries.h"
#include "loader/cells/ray.h"
#include "loader/world/squares.h"

/* Faulty portals can send a path round in a circle. It ends where it is after this many. */
enum { MOST_CROSSINGS = 1024 };

enum { LAST_LANDBLOCK = 255 };

typedef struct path {
    ray line;
    float length;
    cached_cell *cell; /* NULL outdoors */

    /* The nearest way out of the present stretch. */
    cached_portal *portal;
    cached_cell *entry; /* of a doorway */
    float crossing;
} path;

/* Takes a portal as the way out if the path goes through its polygon sooner than any other. `side` is 1 from
 * its room and -1 from outdoors. A path that ends up to the tolerance outside a room ends in it. */
static bool try_portal(path *way, cached_portal *portal, acp_vector origin, float side) {
    const ray *line = &way->line;
    float height = side * height_over(portal, origin),
          speed = -side * vector_dot(portal->normal, line->direction);
    if (!(speed > 0 && height - speed * way->length < -side * PLANE_TOLERANCE)) return false;
    if (height - speed * line->start < -PORTAL_GAP) return false;
    float distance = least(way->length, most(line->start, height / speed));
    if (!(distance < way->crossing) ||
        !portal_surrounds(portal, plus(origin, times(line->direction, distance)), PLANE_TOLERANCE))
        return false;
    way->portal = portal;
    way->crossing = distance;
    /* A wall in the very plane of the opening does not bar it. */
    way->line.end = least(line->end, distance - PLANE_TOLERANCE);
    return true;
}

static void cross_room(path *way) {
    cached_cell *cell = way->cell;
    acp_vector origin = origin_in(&way->line, cell->view.id);
    for (cached_portal *portal = cell->portals; portal < cell->portals + cell->view.portal_count; portal++)
        if (portal->stored.other_cell != number_of(cell->view.id)) try_portal(way, portal, origin, 1);
    hit_room(&way->line, cell);
}

/* ---- Outdoors ---- */

static cached_landblock *landblock_at(interiors *self, int32_t x, int32_t y) {
    bool exists = x >= 0 && x <= LAST_LANDBLOCK && y >= 0 && y <= LAST_LANDBLOCK;
    return exists ? load_landblock(self, (uint32_t)x << 24 | (uint32_t)y << 16) : NULL;
}

/* Trees and buildings hang over the edges of their landblocks, so the neighbours count too. The middle one is
 * first, as a hit there spares most of the rest. */
static void search_around(path *way, int32_t x, int32_t y, stamp mark) {
    static const int8_t steps[3] = {0, -1, 1};
    for (int i = 0; i < 9; i++) {
        cached_landblock *landblock = landblock_at(way->line.self, x + steps[i / 3], y + steps[i % 3]);
        if (!landblock || landblock->searched_in == mark) continue;
        landblock->searched_in = mark;
        load_doorways(way->line.self, landblock);
        acp_vector origin = origin_in(&way->line, landblock->view.id);
        for (uint32_t j = 0; j < landblock->doorway_count; j++)
            if (try_portal(way, landblock->doorways[j].portal, origin, -1))
                way->entry = landblock->doorways[j].entry;
        hit_outdoor_models(&way->line, landblock);
    }
}

/* Steps along one axis from square to square of the whole world. */
typedef struct stride {
    int32_t square, step;
    double next, length; /* where the path leaves this square, and how far it goes in one */
} stride;

static stride start_stride(uint32_t first_square, double origin, double direction, double start) {
    const double side = ACP_SQUARE_METRES, far_outside = 1e6;
    double place = floor(fmax(-far_outside, fmin(far_outside, (origin + direction * start) / side)));
    double next = direction == 0 ? INFINITY : ((place + (direction > 0)) * side - origin) / direction;
    return (stride){(int32_t)first_square + (int32_t)place, direction > 0 ? 1 : -1, fmax(next, start),
                    side / fabs(direction)};
}

static int32_t landblock_of(int32_t square) {
    return (square < 0 ? square - (SQUARES - 1) : square) / SQUARES;
}

static void cross_outdoors(path *way) {
    ray *line = &way->line;
    stamp mark = ++line->self->last_stamp;
    stride east = start_stride(world_x(line->origin_id, 0), line->origin.x, line->direction.x, line->start);
    stride north = start_stride(world_y(line->origin_id, 0), line->origin.y, line->direction.y, line->start);
    int32_t x = INT32_MIN, y = INT32_MIN;
    cached_landblock *landblock = NULL;
    for (double from = line->start; from <= line->end;) {
        if (x != landblock_of(east.square) || y != landblock_of(north.square)) {
            x = landblock_of(east.square);
            y = landblock_of(north.square);
            search_around(way, x, y, mark);
            landblock = landblock_at(line->self, x, y);
        }
        stride *sooner = east.next < north.next ? &east : &north;
        double to = sooner->next < way->length ? sooner->next : way->length;
        if (landblock)
            hit_ground(line, landblock, (uint32_t)east.square % SQUARES, (uint32_t)north.square % SQUARES,
                       from, to);
        from = sooner->next;
        sooner->square += sooner->step;
        sooner->next += sooner->length;
    }
}

/* ---- From stretch to stretch ---- */

/* False if there is nothing beyond the portal here: no cell, or the back of the neighbour's wall. */
static bool go_through(path *way) {
    cached_cell *cell = way->cell;
    if (!cell || way->portal->stored.other_cell == LEADS_OUTDOORS) {
        way->cell = cell ? NULL : way->entry;
        return true;
    }
    if (!neighbour_of(way->line.self, cell, way->portal)) return false;
    const cached_portal *second = second_polygon(cell, way->portal);
    acp_vector point = plus(origin_in(&way->line, cell->view.id), times(way->line.direction, way->crossing));
    if (second && !portal_surrounds(second, point, PLANE_TOLERANCE)) return false;
    way->cell = way->portal->neighbour;
    return true;
}

static void travel(path *way) {
    ray *line = &way->line;
    for (int i = 0; i < MOST_CROSSINGS && line->self->result == ACP_OK; i++) {
        line->end = way->length;
        way->portal = NULL;
        way->crossing = INFINITY;
        (way->cell ? cross_room : cross_outdoors)(way);
        /* Outdoors, a doorway that was found late may lie before what was hit. */
        if (line->hit.kind && line->end < way->crossing - PLANE_TOLERANCE) return;
        line->hit = (acp_hit){0};
        if (!way->portal) break;
        line->start = line->end = way->crossing;
        if (go_through(way)) continue;
        if (!(line->kinds & ACP_HIT_ROOM)) break;
        line->hit = (acp_hit){ACP_HIT_ROOM, way->cell->view.id, .normal = way->portal->normal};
        return;
    }
    line->end = way->length;
}

static uint32_t landblock_along(uint32_t start, float metres) {
    return (uint32_t)least(LAST_LANDBLOCK, most(0, (float)start + floorf(metres / ACP_LANDBLOCK_METRES)));
}

typedef struct cast {
    uint32_t cell_id, kinds;
    acp_vector from, to;
    acp_hit *hit;
} cast;

static acp_result follow(interiors *self, void *context) {
    const cast *asked = context;
    uint32_t id = asked->cell_id;
    acp_vector whole = minus(asked->to, asked->from), direction = unit(whole);
    path way = {{self, asked->kinds, id, asked->from, direction,
                 .reciprocal = {1 / direction.x, 1 / direction.y, 1 / direction.z}},
                .length = sqrtf(vector_dot(whole, whole))};
    if (!(way.length <= ACP_LONGEST_PATH)) return ACP_BAD_ARGUMENT;
    acp_result result = load_start(self, id, &way.cell);
    if (result != ACP_OK) return result;
    travel(&way);

    acp_hit *hit = asked->hit;
    *hit = way.line.hit;
    hit->distance = way.line.end;
    hit->point = hit->kind ? plus(asked->from, times(direction, hit->distance)) : asked->to;
    hit->cell_id = way.cell ? way.cell->view.id
                            : landblock_along(id >> 24, hit->point.x) << 24 |
                                  landblock_along(id >> 16 & 0xFF, hit->point.y) << 16 | NUMBER_LANDBLOCK;
    return self->result;
}

acp_result interiors_cast_ray(interiors *self, uint32_t cell_id, const acp_vector *from, const acp_vector *to,
                              uint32_t kinds, acp_hit *hit) {
    if (kinds & ~(uint32_t)(ACP_HIT_ANYTHING | ACP_HIT_BY_COLLISION)) return ACP_BAD_ARGUMENT;
    return cache_run(self, follow, &(cast){cell_id, kinds, *from, *to, hit});
}

acp_result interiors_follow_point(interiors *self, uint32_t cell_id, const acp_vector *from,
                                  const acp_vector *to, acp_place *place) {
    acp_hit end;
    acp_result result = interiors_cast_ray(self, cell_id, from, to, ACP_HIT_NOTHING, &end);
    if (result == ACP_OK)
        *place = (acp_place){end.cell_id, plus(end.point, landblock_offset(cell_id, end.cell_id))};
    return result;
}
