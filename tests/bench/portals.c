/* The portal walk and the queries, in each view. */
#include "loader/cells/queries.h"
#include "loader/cells/space.h"
#include "tests/bench/bench.h"
#include "tests/support/cell_scene.h"
#include "tests/support/vectors.h"

#include <stdio.h>
#include <stdlib.h>

enum { RADIUS = 4, SIDE = 2 * RADIUS + 1, BATCH = 500, BATCHES = 40 };

typedef struct viewpoint {
    const acp_pack *pack;
    void *memory;
    interiors *cells;
    portal_camera camera;
    uint32_t landblocks[SIDE * SIDE], landblock_count;
    acp_landblock home;
    random_stream random;
} viewpoint;

/* Gives a count of what it found. */
typedef uint32_t timed_call(viewpoint *place);

static uint32_t walk_portals(viewpoint *place) {
    sight seen;
    need(interiors_see(place->cells, &place->camera, place->landblocks, place->landblock_count, &seen) ==
             ACP_OK,
         "a portal walk");
    return seen.cell_count;
}

static uint32_t walk_afresh(viewpoint *place) {
    place->cells = interiors_create(place->pack, place->memory, INTERIORS_USUAL_SIZE);
    return walk_portals(place);
}

static uint32_t cast_ray(viewpoint *place) {
    acp_vector pixel = random_point(&place->random, 1), eye = place->camera.eye;
    acp_vector to = plus(
        eye, times(ray_through(&place->camera, pixel.x, pixel.y).direction, RADIUS * ACP_LANDBLOCK_METRES));
    acp_hit hit;
    need(interiors_cast_ray(place->cells, place->camera.cell_id, &eye, &to, ACP_HIT_ANYTHING, &hit) == ACP_OK,
         "a ray");
    return hit.kind != ACP_HIT_NOTHING;
}

static uint32_t follow_point(viewpoint *place) {
    acp_vector to = plus(place->camera.eye, random_point(&place->random, 5));
    acp_place end;
    need(interiors_follow_point(place->cells, place->camera.cell_id, &place->camera.eye, &to, &end) == ACP_OK,
         "a step");
    return end.cell_id != place->camera.cell_id;
}

static uint32_t locate_point(viewpoint *place) {
    acp_cell cell;
    need(acp_cell_at(place->pack, &place->home, random_below(&place->random, place->home.cell_count),
                     &cell) == ACP_OK,
         "choosing a cell");
    acp_vector point = plus(cell.frame->origin, (acp_vector){0, 0, 1});
    return interiors_locate_point(place->cells, place->home.id, &point, &cell.id) == ACP_OK;
}

static uint32_t locate_afresh(viewpoint *place) {
    place->cells = interiors_create(place->pack, place->memory, INTERIORS_USUAL_SIZE);
    return locate_point(place);
}

/* The best of many batches, since each is short. */
static void time_call(viewpoint *place, timed_call *call, int batch, const char *name, const char *counted) {
    double best = 0, found = 0;
    for (int i = 0; i < BATCHES; i++) {
        double start = seconds_now();
        for (int j = 0; j < batch; j++) found += call(place);
        best = best_of(best, seconds_now() - start);
    }
    report(name, best / batch * 1e6, "us", "%.2f %s", found / batch / BATCHES, counted);
}

static bool stand_at(const bench_view *view, viewpoint *place) {
    uint32_t id = view->cell_id;
    place->camera = camera_towards(id, view->eye, view->forward, tanf(3.14159265f / 6));
    place->camera.right = times(place->camera.right, 720.0f / 1280);
    place->landblock_count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = (id >> 24) + i / SIDE - RADIUS, y = (id >> 16 & 0xFF) + i % SIDE - RADIUS;
        if (x < 256 && y < 256) place->landblocks[place->landblock_count++] = x << 24 | y << 16;
    }
    return acp_find_landblock(place->pack, id, &place->home) == ACP_OK && place->home.cell_count;
}

void bench_portals(const bench *run) {
    acp_pack *pack = open_pack(run);
    viewpoint place = {pack, .memory = allocate(INTERIORS_USUAL_SIZE, 1)};
    bench_views views = find_views(run, pack);
    for (const bench_view *view = views.items; view < views.items + views.count; view++) {
        need(stand_at(view, &place), "finding a view's cells");
        char title[128];
        snprintf(title, sizeof title, "Portals and queries: %.63s, in a landblock of %u cells", view->name,
                 place.home.cell_count);
        heading(title);
        time_call(&place, walk_afresh, 1, "the first portal walk, with nothing cached", "cells");
        time_call(&place, walk_portals, BATCH, "a portal walk, with objects and lights", "cells");
        time_call(&place, cast_ray, BATCH, "a ray through a random pixel", "of them hit");
        time_call(&place, follow_point, BATCH, "a point followed for a few metres", "of them change cell");
        time_call(&place, locate_afresh, 1, "the first point located, with nothing cached", "found");
        time_call(&place, locate_point, BATCH, "a point located", "found");
    }
    free(place.memory);
    acp_close(pack);
}
