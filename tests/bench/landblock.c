/* The largest landblock: its draw list, and what getting it ready to draw costs with and without a pack. */
#include "tests/bench/bench.h"

#include "tests/support/allocations.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a client keeps from one landblock to the next. */
typedef struct client {
    acp_instance instance;
    acp_needs needs;
    acp_draw_list list;
    acp_decoder *decoder;
    uint8_t *staging;
} client;

static client client_create(const acp_pack *pack, uint32_t id) {
    client self = {.decoder = acp_create_decoder(), .staging = allocate(LARGEST_CHAIN, 1)};
    acp_landblock landblock;
    need(acp_find_landblock(pack, id, &landblock) == ACP_OK, "finding the landblock");
    acp_landblock_needs(pack, &landblock, &self.needs);
    acp_needs sizes = self.needs;
    self.needs = (acp_needs){allocate(sizes.mesh_count, sizeof(uint32_t)),
                             allocate(sizes.texture_count, sizeof(acp_texture_need)),
                             allocate(sizes.cell_count, sizeof(uint32_t)),
                             .mesh_capacity = sizes.mesh_count,
                             sizes.texture_count,
                             sizes.cell_count};
    acp_init_instance(&self.instance, ACP_INSTANCE_LANDBLOCK, id);
    acp_build_draw_list(pack, &self.instance, 1, NULL, &self.list);
    uint32_t count = self.list.draw_count;
    self.list = (acp_draw_list){allocate(count, sizeof(acp_draw_command)),
                                allocate(count, sizeof(acp_draw_data)), allocate(count, sizeof(acp_run)),
                                allocate(count, sizeof(acp_deferred_draw)), .capacity = count};
    return self;
}

static void client_destroy(client *self) {
    free(self->needs.mesh_ids), free(self->needs.textures), free(self->needs.cell_ids);
    free(self->list.commands), free(self->list.data), free(self->list.runs), free(self->list.scratch);
    free(self->staging);
    acp_destroy_decoder(self->decoder);
}

static void stage_geometry(client *self, const acp_geometry *geometry) {
    memcpy(self->staging, geometry->vertices, geometry->vertex_count * sizeof(acp_vertex));
    memcpy(self->staging, geometry->indices, geometry->index_count * sizeof(uint16_t));
}

static void stage_needs(client *self, const acp_pack *pack) {
    const acp_needs *needs = &self->needs;
    acp_mesh mesh;
    acp_cell cell;
    for (uint32_t i = 0; i < needs->mesh_count; i++) {
        need(acp_find_mesh(pack, needs->mesh_ids[i], &mesh) == ACP_OK, "finding a mesh");
        stage_geometry(self, &mesh.geometry);
    }
    for (uint32_t i = 0; i < needs->cell_count; i++) {
        need(acp_find_cell(pack, needs->cell_ids[i], &cell) == ACP_OK, "finding a cell");
        stage_geometry(self, &cell.geometry);
    }
    for (uint32_t i = 0; i < needs->texture_count; i++) {
        acp_read_options options = {.flags = ACP_READ_ALL_LEVELS | needs->textures[i].read_flags};
        need(acp_read_texture(pack, self->decoder, needs->textures[i].id, &options, self->staging,
                              LARGEST_CHAIN) == ACP_OK,
             "reading a texture");
    }
}

/* From opening the pack on. `*without_textures` gets the time at which the draw list was there. */
static double ready_from_pack(const bench *run, client *self, bool cold, double *without_textures) {
    if (cold) evict(run->pack.text);
    double start = seconds_now();
    acp_pack *pack = open_pack(run);
    acp_landblock landblock;
    need(acp_prefetch_landblock(pack, run->largest.id) == ACP_OK &&
             acp_find_landblock(pack, run->largest.id, &landblock) == ACP_OK &&
             acp_landblock_needs(pack, &landblock, &self->needs) == ACP_OK &&
             acp_prefetch_needs(pack, &self->needs) == ACP_OK &&
             acp_build_draw_list(pack, &self->instance, 1, NULL, &self->list) == ACP_OK,
         "loading the landblock");
    *without_textures = best_of(*without_textures, seconds_now() - start);
    stage_needs(self, pack);
    double seconds = seconds_now() - start;
    acp_close(pack);
    return seconds;
}

static double ready_from_dats(const bench *run, dat_client *self, bool cold, uint64_t *texture_bytes) {
    if (cold) evict_dats(run->dat_directory);
    double start = seconds_now();
    *texture_bytes = dat_client_load(self, run->largest.id);
    return seconds_now() - start;
}

static uint64_t count_texture_bytes(const acp_pack *pack, const acp_needs *needs) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < needs->texture_count; i++) {
        acp_texture texture;
        acp_texture_layout layout = {0};
        need(acp_find_texture(pack, needs->textures[i].id, &texture) == ACP_OK &&
                 acp_get_texture_layout(&texture, &(acp_read_options){.flags = ACP_READ_ALL_LEVELS},
                                        &layout) == ACP_OK,
             "sizing a texture");
        bytes += layout.size;
    }
    return bytes;
}

static void bench_draw_list(const acp_pack *pack, client *self) {
    acp_landblock landblock;
    need(acp_find_landblock(pack, self->instance.id, &landblock) == ACP_OK, "finding the landblock");
    double drawing = 0, listing = 0;
    allocations_start();
    for (int i = 0; i < 4 * TRIES; i++) {
        double start = seconds_now();
        need(acp_build_draw_list(pack, &self->instance, 1, NULL, &self->list) == ACP_OK,
             "building the draw list");
        drawing = best_of(drawing, seconds_now() - start);
    }
    for (int i = 0; i < TRIES; i++) {
        double start = seconds_now();
        need(acp_landblock_needs(pack, &landblock, &self->needs) == ACP_OK, "listing the needs");
        listing = best_of(listing, seconds_now() - start);
    }
    need(allocations_stop().count == 0, "drawing without allocating");
    report("draw list", drawing * 1e6, "us", "%u draws in %u runs, no allocation", self->list.draw_count,
           self->list.run_count);
    report("list what it needs", listing * 1e6, "us", "%u meshes, %u rooms, %u textures",
           self->needs.mesh_count, self->needs.cell_count, self->needs.texture_count);
}

/* The needs are known from before, so the hints are the first to want any of the pack. */
static void bench_hints(const bench *run, const client *self) {
    double longest = 0;
    for (int i = 0; i < TRIES; i++) {
        evict(run->pack.text);
        acp_pack *pack = open_pack(run);
        double start = seconds_now();
        need(acp_prefetch_landblock(pack, run->largest.id) == ACP_OK &&
                 acp_prefetch_needs(pack, &self->needs) == ACP_OK,
             "giving hints");
        longest = fmax(longest, seconds_now() - start);
        acp_close(pack);
    }
    report("both its hints, cold", longest * 1000, "ms",
           "the worst try, with the start of the pack's thread");
}

void bench_landblock(const bench *run) {
    char title[80];
    snprintf(title, sizeof title, "Landblock 0x%08X, with %u cells", run->largest.id,
             run->largest.cell_count);
    heading(title);
    acp_pack *pack = open_pack(run);
    client self = client_create(pack, run->largest.id);
    bench_draw_list(pack, &self);
    uint64_t pack_bytes = count_texture_bytes(pack, &self.needs);
    acp_close(pack);
    bench_hints(run, &self);
    dat_client *packless = dat_client_create(run);

    for (int cold = 0; cold < 2; cold++) {
        double from_pack = 0, from_dats = 0, without_textures = 0;
        uint64_t dat_bytes = 0;
        for (int i = 0; i < TRIES; i++)
            from_pack = best_of(from_pack, ready_from_pack(run, &self, cold, &without_textures));
        for (int i = 0; i < TRIES; i++)
            from_dats = best_of(from_dats, ready_from_dats(run, packless, cold, &dat_bytes));
        /* Not equal: the DAT route leaves out JPEG images, and the last mips of those that are not square. */
        need(fabs((double)dat_bytes - (double)pack_bytes) <= 0.25 * (double)pack_bytes,
             "making about the same texels by both routes");
        report(cold ? "ready to draw from the pack, cold" : "ready to draw from the pack", from_pack * 1000,
               "ms", "%.1f MB of texels; the draw list is there after %.1f ms", (double)pack_bytes / 1e6,
               without_textures * 1000);
        report(cold ? "ready to draw from the DATs, cold" : "ready to draw from the DATs", from_dats * 1000,
               "ms", "%.1f MB of texels; directories already read, and no draw list",
               (double)dat_bytes / 1e6);
    }
    dat_client_destroy(packless);
    client_destroy(&self);
}
