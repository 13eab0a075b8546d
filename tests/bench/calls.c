/* Calls to the loader, one kind at a time. */
#include "tests/bench/bench.h"

#include "tests/support/allocations.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_LOOKUPS = 100, WARM_CALLS = 200000 };

typedef struct id_list {
    uint32_t *ids;
    uint32_t count;
} id_list;

/* In a seeded random order, so that the processor cannot guess the next. */
static id_list shuffled_ids(const acp_pack *pack, acp_kind kind, uint32_t first, uint32_t count) {
    id_list list = {allocate(count, sizeof(uint32_t)), count};
    random_stream random = {kind};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(&random, i + 1);
        list.ids[i] = list.ids[other];
        need(acp_id_at(pack, kind, first + i, &list.ids[other]) == ACP_OK, "listing ids");
    }
    return list;
}

static id_list all_ids(const acp_pack *pack, acp_kind kind) {
    return shuffled_ids(pack, kind, 0, acp_count(pack, kind));
}

typedef acp_result lookup(const acp_pack *pack, uint32_t id);

static acp_result find_mesh(const acp_pack *pack, uint32_t id) {
    acp_mesh mesh;
    return acp_find_mesh(pack, id, &mesh);
}

static acp_result find_setup(const acp_pack *pack, uint32_t id) {
    acp_setup setup;
    return acp_find_setup(pack, id, &setup);
}

static acp_result find_material(const acp_pack *pack, uint32_t id) {
    const acp_material *material;
    return acp_find_material(pack, id, &material);
}

static acp_result find_cell(const acp_pack *pack, uint32_t id) {
    acp_cell cell;
    return acp_find_cell(pack, id, &cell);
}

static acp_result find_cell_collision(const acp_pack *pack, uint32_t id) {
    acp_collision collision;
    return acp_find_cell_collision(pack, id, &collision);
}

static acp_result test_visibility(const acp_pack *pack, uint32_t id) {
    acp_cell cell;
    acp_result result = acp_find_cell(pack, id, &cell);
    if (result == ACP_OK) acp_cell_sees(&cell, (uint16_t)(id + 7));
    return result;
}

static acp_result list_visible(const acp_pack *pack, uint32_t id) {
    uint16_t numbers[1 << 16];
    acp_cell cell;
    acp_result result = acp_find_cell(pack, id, &cell);
    if (result == ACP_OK) acp_list_visible(&cell, numbers);
    return result;
}

static acp_result test_containment(const acp_pack *pack, uint32_t id) {
    acp_cell cell;
    uint32_t inside;
    acp_result result = acp_find_cell(pack, id, &cell);
    return result == ACP_OK ? acp_cell_contains(pack, id, &cell.frame->origin, &inside) : result;
}

static acp_result find_containing_cell(const acp_pack *pack, uint32_t id) {
    acp_cell cell;
    acp_landblock landblock;
    if (acp_find_cell(pack, id, &cell) != ACP_OK || acp_find_landblock(pack, id, &landblock) != ACP_OK)
        return ACP_DAMAGED;
    acp_vector point = {cell.frame->origin.x, cell.frame->origin.y, cell.frame->origin.z + 1};
    acp_result result = acp_find_containing_cell(pack, &landblock, &point, &cell);
    return result == ACP_NOT_FOUND ? ACP_OK : result; /* a room need not hold the point above its origin */
}

static acp_result build_terrain(const acp_pack *pack, uint32_t id) {
    acp_region region;
    acp_landblock landblock;
    acp_terrain_mesh mesh;
    if (acp_get_region(pack, &region) != ACP_OK || acp_find_landblock(pack, id, &landblock) != ACP_OK)
        return ACP_DAMAGED;
    return landblock.terrain ? acp_terrain_triangles(&region, &landblock, &mesh) : ACP_OK;
}

static double time_lookups(const acp_pack *pack, lookup *call, id_list list, uint32_t call_count) {
    acp_result results = ACP_OK;
    double start = seconds_now();
    for (uint32_t i = 0, next = 0; i < call_count; i++, next = next + 1 == list.count ? 0 : next + 1)
        results |= call(pack, list.ids[next]);
    double seconds = seconds_now() - start;
    need(results == ACP_OK, "a lookup");
    return seconds / call_count;
}

static void report_warm(const acp_pack *pack, const char *name, lookup *call, id_list list) {
    uint32_t call_count = call == find_containing_cell ? list.count : list.count + WARM_CALLS;
    allocations_start();
    time_lookups(pack, call, list, call_count);
    need(allocations_stop().count == 0, "looking up without allocating");
    double best = 0;
    for (int i = 0; i < TRIES; i++) best = best_of(best, time_lookups(pack, call, list, call_count));
    report_time(name, best, "");
}

static void bench_opening(const bench *run, id_list meshes) {
    allocations_start();
    acp_close(open_pack(run));
    uint64_t allocated = allocations_stop().bytes;
    double opening = 0, first = 0;
    for (int i = 0; i < TRIES; i++) {
        double start = seconds_now();
        acp_pack *pack = open_pack(run);
        opening = best_of(opening, seconds_now() - start);
        first = best_of(first, time_lookups(pack, find_mesh, meshes, FIRST_LOOKUPS));
        acp_close(pack);
    }
    report_time("open a pack", opening, "");
    report("allocated by opening", (double)allocated / 1024, "KiB", " ");
    report_time("a mesh by id, mean of the first 100", first, "");
}

static void bench_textures(const bench *run, const char *name, acp_read_options options) {
    uint8_t *staging = allocate(LARGEST_CHAIN, 1);
    acp_decoder *decoder = acp_create_decoder();
    double best = 0;
    uint64_t bytes = 0;
    for (int i = 0; i < TRIES; i++) {
        acp_pack *pack = open_pack(run); /* afresh, so that checksums and page faults count */
        double start = seconds_now();
        bytes = 0;
        for (uint32_t index = 0, id; acp_id_at(pack, ACP_KIND_TEXTURE, index, &id) == ACP_OK; index++) {
            acp_texture texture;
            acp_texture_layout layout;
            need(acp_find_texture(pack, id, &texture) == ACP_OK, "finding a texture");
            if (options.override_count && !texture.palette_id) continue;
            need(acp_get_texture_layout(&texture, &options, &layout) == ACP_OK &&
                     acp_read_texture(pack, decoder, id, &options, staging, LARGEST_CHAIN) == ACP_OK,
                 "reading a texture");
            bytes += layout.size;
        }
        best = best_of(best, seconds_now() - start);
        acp_close(pack);
    }
    report(name, (double)bytes / best / 1e9, "GB/s", " ");
    acp_destroy_decoder(decoder);
    free(staging);
}

static void bench_lookups(const bench *run, const acp_pack *pack, id_list meshes) {
    id_list setups = all_ids(pack, ACP_KIND_SETUP), materials = all_ids(pack, ACP_KIND_MATERIAL);
    id_list landblocks = all_ids(pack, ACP_KIND_LANDBLOCK), all_cells = all_ids(pack, ACP_KIND_CELL);
    id_list cells = shuffled_ids(pack, ACP_KIND_CELL, run->largest.first_cell, run->largest.cell_count);
    report_warm(pack, "a mesh by id", find_mesh, meshes);
    report_warm(pack, "a setup by id", find_setup, setups);
    report_warm(pack, "a material by id", find_material, materials);
    report_warm(pack, "a cell's topology, in the largest landblock", find_cell, cells);
    report_warm(pack, "a cell's collision, in the largest landblock", find_cell_collision, cells);
    report_warm(pack, "a cell's topology, anywhere in the world", find_cell, all_cells);
    report_warm(pack, "a cell's collision, anywhere in the world", find_cell_collision, all_cells);
    report_warm(pack, "a cell, and whether it sees another", test_visibility, cells);
    report_warm(pack, "a cell, and its visible list", list_visible, cells);
    report_warm(pack, "a cell, and whether it holds a point", test_containment, cells);
    report_warm(pack, "the cell that holds a point, in the largest landblock", find_containing_cell, cells);
    report_warm(pack, "a landblock's terrain triangles", build_terrain, landblocks);
    free(setups.ids), free(materials.ids), free(landblocks.ids), free(all_cells.ids), free(cells.ids);
}

void bench_calls(const bench *run) {
    heading("Loader calls, on one thread, with ids in random order; no lookup allocates");
    acp_pack *pack = open_pack(run);
    id_list meshes = all_ids(pack, ACP_KIND_MESH);
    acp_palette_range dyes[] = {{.offset = 5, .length = 20}, {.offset = 100, .length = 40}};
    need(acp_id_at(pack, ACP_KIND_PALETTE, 0, &dyes[0].palette_id) == ACP_OK, "finding a palette");
    dyes[1].palette_id = dyes[0].palette_id;
    bench_opening(run, meshes);
    bench_lookups(run, pack, meshes);
    acp_close(pack);
    free(meshes.ids);
    bench_textures(run, "every texture, level 0", (acp_read_options){0});
    bench_textures(run, "every texture, with mips", (acp_read_options){.flags = ACP_READ_ALL_LEVELS});
    bench_textures(run, "every paletted texture, dyed",
                   (acp_read_options){.overrides = dyes, .override_count = 2});
}
