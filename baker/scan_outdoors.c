/* Counts the scenery and the ground of the whole world. It asks the loader, on a pack baked in memory, so
 * that totals which agree with retail's vouch for the very code that clients run. */
#include "baker/scan_outdoors.h"

#include "acpack/outdoors.h"
#include "baker/extract/stages.h"
#include "baker/output/memory_sink.h"
#include "format/error.h"
#include "loader/world/ground.h"

#include <assert.h>
#include <stdlib.h>

enum { SCENERY, SCENERY_BY_HOLTBURG, CODES, BLENDED_SQUARES, ROAD_SQUARES, PAVED_SQUARES, TOTAL_COUNT };

static const acb_scan_total retail_totals[TOTAL_COUNT] = {
    [SCENERY] = {"scenery objects", .retail = 3786622},
    [SCENERY_BY_HOLTBURG] = {"scenery objects in A0AA to B2BD", .retail = 41811},
    [CODES] = {"palette codes", .retail = 9059},
    [BLENDED_SQUARES] = {"squares with terrain overlays", .retail = 693704 + 38387 + 276},
    [ROAD_SQUARES] = {"squares with road overlays", .retail = 18471},
    [PAVED_SQUARES] = {"squares that are all road", .retail = 209},
};

typedef struct census {
    const acp_pack *pack;
    acp_ground ground;
    uint8_t *seen_codes; /* a bit for each, less its constant top bit */
    acb_scan_total *totals;
} census;

enum { CODE_COUNT = 1 << 28 };

static bool is_by_holtburg(uint32_t id) {
    uint32_t x = id >> 24, y = id >> 16 & 0xFF;
    return x >= 0xA0 && x <= 0xB2 && y >= 0xAA && y <= 0xBD;
}

static bool has_overlay(const acp_ground_square *square, uint32_t first, uint32_t end) {
    while (first < end && square->masks[first] == ACP_GROUND_NO_MASK) first++;
    return first < end;
}

static void count_square(census *work, const acp_terrain *terrain, uint32_t x, uint32_t y,
                         const acp_ground_square *square) {
    uint32_t code = palette_code(terrain, x, y) % CODE_COUNT;
    work->totals[CODES].found += !(work->seen_codes[code / 8] >> code % 8 & 1);
    work->seen_codes[code / 8] |= (uint8_t)(1 << code % 8);
    work->totals[BLENDED_SQUARES].found += has_overlay(square, 0, TERRAIN_OVERLAYS);
    work->totals[ROAD_SQUARES].found += has_overlay(square, TERRAIN_OVERLAYS, ACP_GROUND_OVERLAYS);
    work->totals[PAVED_SQUARES].found += road_set(terrain, x, y) == ALL_CORNERS;
}

static acp_result count_landblock(census *work, uint32_t index) {
    uint32_t id, count;
    acp_landblock landblock;
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    acp_result result = acp_id_at(work->pack, ACP_KIND_LANDBLOCK, index, &id);
    if (result == ACP_OK) result = acp_find_landblock(work->pack, id, &landblock);
    if (result != ACP_OK || !landblock.terrain) return result;

    result = acp_list_scenery(work->pack, &landblock, NULL, 0, &count);
    if (result == ACP_OK || result == ACP_TOO_SMALL)
        result = acp_ground_squares(&work->ground, &landblock, squares);
    if (result != ACP_OK) return result;
    work->totals[SCENERY].found += count;
    if (is_by_holtburg(id)) work->totals[SCENERY_BY_HOLTBURG].found += count;
    for (uint32_t i = 0; i < ACP_TERRAIN_SQUARES; i++)
        count_square(work, landblock.terrain, i / SQUARES, i % SQUARES, &squares[i]);
    return ACP_OK;
}

/* The scan's own progress is complete, so this only lets the caller cancel. */
static int32_t hold_progress(void *user, const acb_progress *progress) {
    const acb_observer *caller = user;
    acb_progress held = {"scenery", progress->total, progress->total, 0};
    return caller->on_progress && caller->on_progress(caller->user, &held);
}

static acp_result count_world(const buffer *bytes, acb_scan_total *totals, acp_error *error) {
    acp_error refusal;
    acp_pack *pack = acp_open_memory(bytes->bytes, bytes->size, &refusal);
    census work = {.pack = pack, .seen_codes = calloc(CODE_COUNT / 8, 1), .totals = totals};
    acp_result result = !pack             ? refusal.code
                        : work.seen_codes ? acp_get_ground(pack, &work.ground)
                                          : ACP_OUT_OF_MEMORY;
    for (uint32_t i = 0; result == ACP_OK && i < acp_count(pack, ACP_KIND_LANDBLOCK); i++)
        result = count_landblock(&work, i);
    free(work.seen_codes);
    acp_close(pack);
    return result == ACP_OK ? ACP_OK
                            : FAIL(error, result, "cannot count the scenery: %s", acp_result_text(result));
}

acp_result scan_outdoors(const content_request *request, acb_scan_report *report, acp_error *error) {
    assert(report->total_count + TOTAL_COUNT <= ACB_MAX_SCAN_TOTALS);
    acb_scan_total *totals =
        memcpy(report->totals + report->total_count, retail_totals, sizeof retail_totals);
    report->total_count += TOTAL_COUNT;

    /* The pack is thrown away, so the files need not be hashed. */
    const uint64_t no_hashes[ACP_DAT_COUNT] = {0};
    acb_observer caller = request->observer;
    content_request wanted = {.known_hashes = no_hashes,
                              .thread_count = request->thread_count,
                              .without_textures = true,
                              .observer = {.on_progress = hold_progress, .user = &caller}};
    memcpy(wanted.files, request->files, sizeof wanted.files);
    memory_sink sink = memory_sink_create();
    acp_result result =
        sink.sink.block ? content_bake(&wanted, &sink.sink, NULL, NULL, error) : FAIL_OUT_OF_MEMORY(error);
    buffer bytes = memory_sink_take(&sink);
    if (result == ACP_OK) result = count_world(&bytes, totals, error);
    buffer_free(&bytes);
    return result == ACP_BAD_DATS ? ACP_OK : result;
}
