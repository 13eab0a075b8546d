#include "tests/support/ray_tracer.h"

#include "format/buffer.h"
#include "format/ids.h"
#include "loader/cells/space.h"
#include "tests/support/suite.h"

#include <stdlib.h>

static const double tolerance = 0.0002, blur = 0.001;

typedef struct point {
    double x, y, z;
} point;

/* A drawn triangle or a portal. */
typedef struct face {
    point corners[4], normal;
    uint32_t corner_count;
    met_kind kind;
    uint32_t id, cell_id; /* the cell that lists it, or 0 */
    const acp_placed *placed;
    acp_cell_portal portal;
    uint32_t portal_index;
} face;

typedef struct doorway {
    face opening;
    const uint16_t *cells;
    uint32_t cell_count;
} doorway;

struct ray_tracer {
    const acp_pack *pack;
    buffer solids, portals, doorways;
};

static point widen(acp_vector a) {
    return (point){a.x, a.y, a.z};
}

static point step(point from, point direction, double length) {
    return (point){from.x + direction.x * length, from.y + direction.y * length,
                   from.z + direction.z * length};
}

static double dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point square_to(point a, point b) {
    point product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return step((point){0}, product, 1 / sqrt(dot(product, product)));
}

/* ---- Gathering faces ---- */

static point normal_of(const face *polygon) {
    const point *corners = polygon->corners;
    return square_to(step(corners[1], corners[0], -1), step(corners[2], corners[0], -1));
}

static void add_triangles(ray_tracer *tracer, face like, const acp_transform *transform,
                          const acp_vertex *vertices, const uint16_t *indices, uint32_t index_count) {
    like.corner_count = 3;
    for (uint32_t i = 0; i < index_count; i++) {
        like.corners[i % 3] = widen(transform_point(transform, vertices[indices[i]].position));
        if (i % 3 < 2) continue;
        like.normal = normal_of(&like);
        buffer_append(&tracer->solids, &like, sizeof like);
    }
}

static void add_draws(ray_tracer *tracer, face like, const acp_transform *transform,
                      const acp_geometry *geometry, const acp_draw *draws, uint32_t count) {
    for (const acp_draw *draw = draws; draw < draws + count; draw++)
        add_triangles(tracer, like, transform,
                      geometry->vertices + ((uint32_t)draw->command.vertex_offset - geometry->first_vertex),
                      geometry->indices + (draw->command.first_index - geometry->first_index),
                      draw->command.index_count);
}

static acp_transform placed_in(const acp_transform *landblock, const acp_frame *frame) {
    acp_transform local = transform_from_frame(frame);
    return transform_multiply(landblock, &local);
}

static void add_model(ray_tracer *tracer, met_kind kind, uint32_t cell_id, const acp_placed *placed,
                      const acp_transform *landblock) {
    acp_setup setup = {.parts = &(acp_part){.mesh_id = placed->model_id}, .part_count = 1};
    acp_transform whole = placed_in(landblock, &placed->frame), poses[8] = {transform_identity()};
    if (type_of(placed->model_id) == TYPE_SETUP) {
        REQUIRE(acp_find_setup(tracer->pack, placed->model_id, &setup) == ACP_OK &&
                setup.part_count <= COUNT_OF(poses));
        acp_rest_pose(&setup, poses);
    }
    for (uint32_t i = 0; i < setup.part_count; i++) {
        acp_mesh mesh;
        REQUIRE(acp_find_mesh(tracer->pack, setup.parts[i].mesh_id, &mesh) == ACP_OK);
        acp_transform part = transform_multiply(&whole, &poses[i]);
        add_draws(tracer, (face){.kind = kind, .id = placed->model_id, .cell_id = cell_id, .placed = placed},
                  &part, &mesh.geometry, mesh.draws, mesh.draw_count);
    }
}

/* A portal's normal points into its room. One with a NaN is left out. */
static void add_cell_faces(ray_tracer *tracer, const acp_cell *cell, const acp_transform *landblock) {
    acp_transform transform = placed_in(landblock, cell->frame);
    add_draws(tracer, (face){.kind = MET_ROOM, .id = cell->id, .cell_id = cell->id}, &transform,
              &cell->geometry, cell->draws, cell->draw_count);
    for (uint32_t i = 0; i < cell->placed_count; i++)
        add_model(tracer, MET_OBJECT, cell->id, &cell->placed[i], landblock);
    acp_collision collision;
    REQUIRE(acp_find_cell_collision(tracer->pack, cell->id, &collision) == ACP_OK);
    for (uint32_t i = 0; i < cell->portal_count; i++)
        for (uint32_t j = 0; j < collision.portal_polygon_count; j++) {
            const acp_polygon *polygon = &collision.portal_polygons[j];
            if (polygon->key != cell->portals[i].polygon_key) continue;
            REQUIRE(polygon->corner_count == 4);
            face portal = {
                .corner_count = 4, MET_CLOSED_PORTAL, cell->id, cell->id, NULL, cell->portals[i], i};
            for (uint32_t k = 0; k < 4; k++)
                portal.corners[k] =
                    widen(transform_point(&transform, collision.corners[polygon->first_corner + k]));
            portal.normal = step((point){0}, normal_of(&portal), portal.portal.flags & 2 ? 1 : -1);
            if (!isnan(dot(portal.normal, portal.corners[3])))
                buffer_append(&tracer->portals, &portal, sizeof portal);
        }
}

/* An empty buffer has no bytes to point into. */
static const void *end_of(const buffer *list) {
    return list->size ? list->bytes + list->size : list->bytes;
}

static const face *find_portal(const ray_tracer *tracer, uint32_t cell_id, uint32_t index) {
    for (const face *portal = BUFFER_ITEMS(tracer->portals, face); portal != end_of(&tracer->portals);
         portal++) {
        if (portal->cell_id == cell_id && portal->portal_index == index) return portal;
    }
    return NULL;
}

static void add_landblock(ray_tracer *tracer, uint32_t id, acp_vector offset) {
    acp_transform transform = transform_from_frame(&(acp_frame){offset, {1, 0, 0, 0}});
    acp_landblock landblock;
    acp_region region;
    acp_terrain_mesh ground;
    acp_cell cell;
    if (acp_find_landblock(tracer->pack, id, &landblock) != ACP_OK) return;
    REQUIRE(acp_get_region(tracer->pack, &region) == ACP_OK);
    if (acp_terrain_triangles(&region, &landblock, &ground) == ACP_OK)
        add_triangles(tracer, (face){.kind = MET_GROUND, .id = id}, &transform, ground.vertices,
                      ground.indices, ACP_TERRAIN_INDICES);
    for (uint32_t i = 0; i < landblock.placed_count; i++)
        add_model(tracer, MET_OBJECT, 0, &landblock.placed[i], &transform);
    for (uint32_t i = 0; i < landblock.building_count; i++)
        add_model(tracer, MET_BUILDING, 0, &landblock.buildings[i].placed, &transform);
    for (uint32_t i = 0; acp_cell_at(tracer->pack, &landblock, i, &cell) == ACP_OK; i++)
        add_cell_faces(tracer, &cell, &transform);
    for (uint32_t i = 0; i < landblock.building_portal_count; i++) {
        const acp_building_portal *stored = &landblock.building_portals[i];
        const face *portal = find_portal(tracer, with_number(id, stored->other_cell), stored->other_portal);
        if (!portal || portal->portal.other_cell != 0xFFFF) continue;
        doorway entry = {*portal, landblock.building_cells + stored->first_cell, stored->cell_count};
        entry.opening.normal = step((point){0}, portal->normal, -1);
        buffer_append(&tracer->doorways, &entry, sizeof entry);
    }
}

ray_tracer *ray_tracer_create(const acp_pack *pack, const uint32_t *landblock_ids, uint32_t count) {
    ray_tracer *tracer = calloc(1, sizeof *tracer);
    if (!tracer) abort();
    tracer->pack = pack;
    for (uint32_t i = 0; i < count; i++)
        add_landblock(tracer, landblock_ids[i], landblock_offset(landblock_ids[i], landblock_ids[0]));
    return tracer;
}

void ray_tracer_destroy(ray_tracer *tracer) {
    buffer_free(&tracer->solids);
    buffer_free(&tracer->portals);
    buffer_free(&tracer->doorways);
    free(tracer);
}

/* ---- Tracing ---- */

typedef struct journey {
    const ray_tracer *tracer;
    point origin, direction;
    uint32_t flags;
    trace result;
    acp_cell eye_cell;
    const doorway *entered_by; /* the last */
    const face *came_by;
} journey;

/* How far a point is inside a polygon's nearest edge. */
static double depth_within(const face *polygon, point place) {
    point normal = normal_of(polygon);
    double depth = INFINITY;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        point from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->corner_count];
        depth = fmin(depth, dot(square_to(normal, step(to, from, -1)), step(place, from, -1)));
    }
    return depth;
}

/* Brings `*limit` down to the face if the ray meets its front before that, with the eye `least` above it. */
static bool meets(journey *trip, const face *polygon, double least_height, double *limit) {
    double height = dot(polygon->normal, step(trip->origin, polygon->corners[0], -1));
    double speed = -dot(polygon->normal, trip->direction);
    if (!(speed > 0 && height > least_height)) return false;
    double distance = fmax(height, 0) / speed;
    if (distance < trip->result.distance - blur || distance > *limit + blur) return false;
    double depth = depth_within(polygon, step(trip->origin, trip->direction, distance));
    trip->result.grazes |= fabs(depth) < blur || (depth > 0 && distance > *limit - blur);
    if (!(depth >= 0 && distance < *limit)) return false;
    *limit = distance;
    return true;
}

static bool may_enter(const journey *trip, uint32_t id) {
    acp_cell cell;
    if (acp_find_cell(trip->tracer->pack, id, &cell) != ACP_OK) return false;
    if (trip->flags & TRACE_ANY_CELL) return true;
    if (!trip->entered_by) return id == trip->eye_cell.id || acp_cell_sees(&trip->eye_cell, number_of(id));
    for (uint32_t i = 0; i < trip->entered_by->cell_count; i++)
        if (trip->entered_by->cells[i] == number_of(id)) return true;
    return id == trip->entered_by->opening.cell_id;
}

/* In these worlds only a beam leaves its room, by a door in the east wall. */
static bool is_here(const journey *trip, const face *solid) {
    uint32_t here = trip->result.last_cell_id;
    if (trip->flags & TRACE_EVERYTHING) return solid->cell_id != 0;
    if (solid->cell_id == here) return true;
    acp_cell cell;
    if (!solid->cell_id || solid->kind != MET_OBJECT ||
        acp_find_cell(trip->tracer->pack, here, &cell) != ACP_OK ||
        !(squared_distance(cell.frame->origin, solid->placed->frame.origin) <= 7 * 7))
        return false;
    for (const face *portal = BUFFER_ITEMS(trip->tracer->portals, face);
         portal != end_of(&trip->tracer->portals); portal++) {
        if (portal->cell_id != solid->cell_id ||
            with_number(solid->cell_id, portal->portal.other_cell) != here)
            continue;
        for (int i = 0; i < 3; i++)
            if (dot(portal->normal, step(solid->corners[i], portal->corners[0], -1)) < 0) return true;
    }
    return false;
}

static void enter(journey *trip, uint32_t cell_id) {
    trip->result.last_cell_id = cell_id;
    trip->result.gets_outdoors |= cell_id == 0;
    if (cell_id) trip->result.cell_ids[trip->result.cell_count++] = cell_id;
}

static void end_at(journey *trip, const face *polygon) {
    trip->result.kind = polygon->kind;
    trip->result.id = polygon->id;
    trip->result.placed = polygon->placed;
    trip->result.normal =
        (acp_vector){(float)polygon->normal.x, (float)polygon->normal.y, (float)polygon->normal.z};
}

/* False if the ray ends at the portal. */
static bool pass(journey *trip, const face *portal) {
    uint32_t id = with_number(portal->cell_id, portal->portal.other_cell);
    const face *back = find_portal(trip->tracer, id, portal->portal.other_portal);
    trip->came_by = back && back->portal.other_cell == number_of(portal->cell_id) ? back : NULL;
    bool is_open = portal->portal.other_cell == 0xFFFF || may_enter(trip, id);
    if (!is_open) end_at(trip, portal);
    if (is_open && trip->came_by && !(portal->portal.flags & 1)) {
        /* Beside the overlap of the two polygons is the back of the neighbour's wall. */
        double depth = depth_within(back, step(trip->origin, trip->direction, trip->result.distance));
        double gap = dot(back->normal, step(portal->corners[0], back->corners[0], -1));
        trip->result.grazes |=
            fabs(depth) < blur || fabs(gap) > blur || dot(back->normal, portal->normal) > -0.99;
        is_open = depth >= 0;
    }
    if (is_open) enter(trip, portal->portal.other_cell == 0xFFFF ? 0 : id);
    return is_open;
}

/* Goes as far as the next place. False if the ray ends first. */
static bool advance(journey *trip) {
    double limit = INFINITY;
    const face *solid = NULL, *exit = NULL;
    const doorway *entry = NULL;
    uint32_t here = trip->result.last_cell_id;
    bool has_portals = !(trip->flags & TRACE_EVERYTHING);
    for (const face *portal = BUFFER_ITEMS(trip->tracer->portals, face);
         portal != end_of(&trip->tracer->portals); portal++) {
        if (has_portals && portal->cell_id == here && portal != trip->came_by &&
            meets(trip, portal, -tolerance, &limit))
            exit = portal;
    }
    for (const doorway *door = BUFFER_ITEMS(trip->tracer->doorways, doorway);
         door != end_of(&trip->tracer->doorways); door++) {
        /* With the eye in the plane of two adjoining doorways, the loader goes straight from room to room. */
        trip->result.grazes |=
            !here && door->opening.cell_id != trip->eye_cell.id &&
            fabs(dot(door->opening.normal, step(trip->origin, door->opening.corners[0], -1))) < blur &&
            depth_within(&door->opening, trip->origin) > -blur;
        if (has_portals && !here && meets(trip, &door->opening, tolerance, &limit)) entry = door;
    }
    for (const face *polygon = BUFFER_ITEMS(trip->tracer->solids, face);
         polygon != end_of(&trip->tracer->solids); polygon++) {
        double nearer = limit;
        bool grazed = trip->result.grazes, is_met = meets(trip, polygon, 0, &nearer);
        if ((is_met || trip->result.grazes != grazed) && !is_here(trip, polygon)) {
            trip->result.grazes = grazed;
        } else if (is_met) {
            solid = polygon;
            limit = nearer;
        }
    }
    trip->result.distance = limit;
    if (solid) end_at(trip, solid);
    if (solid || (!exit && !entry)) return false;
    if (exit) return pass(trip, exit);
    trip->entered_by = entry;
    trip->result.doorway_count++;
    enter(trip, entry->opening.cell_id);
    return true;
}

trace trace_ray(const ray_tracer *tracer, const traced_ray *ray) {
    journey trip = {tracer, widen(ray->origin), widen(ray->direction), .flags = ray->flags};
    REQUIRE(!ray->cell_id || acp_find_cell(tracer->pack, ray->cell_id, &trip.eye_cell) == ACP_OK);
    enter(&trip, ray->cell_id);
    while (advance(&trip))
        if (trip.result.cell_count == MOST_TRACED_CELLS) {
            trip.result.grazes = true;
            break;
        }
    return trip.result;
}
