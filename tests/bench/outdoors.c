/* What a landblock's scenery and ground cost, over the whole world. */
#include "tests/bench/bench.h"

#include <stdlib.h>

enum { MOST_OBJECTS = 8192, BATCH = 256, SQUARE_PIXELS = 128 };

typedef struct landscape {
    const acp_pack *pack;
    acp_region region;
    acp_ground ground;
    acp_landblock *landblocks; /* those with terrain */
    uint32_t count;
    void *room; /* for any call's results */
} landscape;

/* Gives the number of things made. */
typedef uint32_t outdoor_call(const landscape *land, const acp_landblock *landblock);

static uint32_t list_scenery(const landscape *land, const acp_landblock *landblock) {
    uint32_t count;
    need(acp_list_scenery(land->pack, landblock, land->room, MOST_OBJECTS, &count) == ACP_OK,
         "listing scenery");
    return count;
}

static uint32_t list_squares(const landscape *land, const acp_landblock *landblock) {
    need(acp_ground_squares(&land->ground, landblock, land->room) == ACP_OK, "finding layers");
    return ACP_TERRAIN_SQUARES;
}

static uint32_t list_normals(const landscape *land, const acp_landblock *landblock) {
    need(acp_terrain_normals(land->pack, &land->region, landblock, 0, land->room) == ACP_OK,
         "finding normals");
    return ACP_TERRAIN_VERTICES;
}

/* Each batch counts with its best time. Whole passes lie between its tries, so no branch is learnt. */
static void time_call(const landscape *land, outdoor_call *call, const char *name, const char *note) {
    uint32_t batch_count = (land->count + BATCH - 1) / BATCH;
    double *best = allocate(batch_count, sizeof *best), seconds = 0, made = 0;
    for (uint32_t pass = 0; pass < TRIES; pass++)
        for (uint32_t batch = 0; batch < batch_count; batch++) {
            double start = seconds_now();
            for (uint32_t i = batch * BATCH; i < (batch + 1) * BATCH && i < land->count; i++)
                made += call(land, &land->landblocks[i]);
            best[batch] = best_of(best[batch], seconds_now() - start);
        }
    for (uint32_t batch = 0; batch < batch_count; batch++) seconds += best[batch];
    report(name, seconds / land->count * 1e6, "us", "%.0f %s", made / TRIES / land->count, note);
    free(best);
}

static void time_painting(const landscape *land) {
    const size_t size = (size_t)ACP_TERRAIN_SQUARES * SQUARE_PIXELS * SQUARE_PIXELS * 4;
    void *picture = allocate(size, 1);
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        double start = seconds_now();
        need(acp_paint_ground(land->pack, &land->landblocks[land->count / 2], SQUARE_PIXELS, picture, size) ==
                 ACP_OK,
             "painting");
        best = best_of(best, seconds_now() - start);
    }
    report("paint its ground", best * 1000, "ms", "%d pixels a side", 8 * SQUARE_PIXELS);
    free(picture);
}

void bench_outdoors(const bench *run) {
    heading("Outdoors, for the mean landblock");
    acp_pack *pack = open_pack(run);
    landscape land = {.pack = pack,
                      .landblocks = allocate(acp_count(pack, ACP_KIND_LANDBLOCK), sizeof(acp_landblock)),
                      .room = allocate(MOST_OBJECTS, sizeof(acp_scenery_object))};
    for (uint32_t i = 0, id; acp_id_at(pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++) {
        acp_landblock *next = &land.landblocks[land.count];
        land.count += acp_find_landblock(pack, id, next) == ACP_OK && next->terrain;
    }
    need(land.count && acp_get_region(pack, &land.region) == ACP_OK &&
             acp_get_ground(pack, &land.ground) == ACP_OK,
         "finding terrain");
    time_call(&land, list_scenery, "its scenery", "objects");
    time_call(&land, list_squares, "its ground layers", "squares");
    time_call(&land, list_normals, "its normals", "vertices");
    time_painting(&land);
    free(land.landblocks);
    free(land.room);
    acp_close(pack);
}
