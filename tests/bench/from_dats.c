/* A client with no pack: it gets a landblock ready to draw with our own DAT reader, triangles and
 * texel kernels, on one thread, reading each record once. */
#include "tests/bench/bench.h"

#include "baker/dat/land.h"
#include "baker/dat/models.h"
#include "baker/dat/surfaces.h"
#include "baker/extract/shapes.h"
#include "baker/images/block_mips.h"
#include "baker/install/install.h"
#include "baker/pack/hash_map.h"
#include "format/ids.h"
#include "format/texels/kernels.h"

#include <stdlib.h>

enum { PALETTE_COLORS = 2048 };

struct dat_client {
    game_install install;
    dat_file dats[ACP_DAT_COUNT];
    worker tools;
    record_reader palettes; /* a palette is read while its image is open */
    hash_map seen;          /* portal ids, and the rooms that cells use */
    buffer wanted;          /* uint32_t: portal ids, in the order that they were met */
    buffer levels;          /* uint32_t: meshes that are levels of detail */
    uint8_t *staging;
    uint64_t texture_bytes;
};

static XXH128_hash_t room_hash(uint32_t environment_id, uint32_t room_key) {
    const uint32_t words[] = {environment_id, room_key};
    return XXH3_128bits(words, sizeof words);
}

static bool has_seen(const dat_client *self, XXH128_hash_t hash) {
    uint64_t unused;
    return hash_map_find(&self->seen, hash, &unused);
}

/* Gives whether it is new. */
static bool see(dat_client *self, XXH128_hash_t hash) {
    if (has_seen(self, hash)) return false;
    hash_map_add(&self->seen, hash, 0);
    return true;
}

static void want(dat_client *self, uint32_t id) {
    if (see(self, XXH3_128bits(&id, sizeof id))) buffer_append(&self->wanted, &id, sizeof id);
}

static void load_cell_record(dat_client *self, const dat_entry *entry) {
    cursor in = worker_open(&self->tools, ACP_DAT_CELL, entry);
    if (number_of(entry->id) == NUMBER_LANDBLOCK) {
        read_landblock(&in);
    } else if (number_of(entry->id) == NUMBER_LANDBLOCK_INFO) {
        dat_landblock_info info = read_landblock_info(&in);
        for (uint32_t i = 0; i < info.placed_count; i++) want(self, info.placed[i].model_id);
        for (uint32_t i = 0; i < info.building_count; i++) want(self, info.buildings[i].placed.model_id);
    } else {
        dat_cell cell = read_cell(&in);
        if (in.fault) return;
        uint32_t surface_ids[MAX_CELL_SURFACES];
        list_cell_surfaces(&cell, surface_ids);
        if (see(self, room_hash(cell.environment_id, cell.room_key))) want(self, cell.environment_id);
        for (uint32_t i = 0; i < cell.surface_count; i++) want(self, surface_ids[i]);
        for (uint32_t i = 0; i < cell.placed_count; i++) want(self, cell.placed[i].model_id);
    }
}

static void build_triangles(dat_client *self, const dat_model *model, uint32_t slot_count) {
    worker *tools = &self->tools;
    triangle_buffers out = {worker_scratch(tools, SCRATCH_VERTICES), worker_scratch(tools, SCRATCH_INDICES),
                            worker_scratch(tools, SCRATCH_DRAWS)};
    triangulate(tools, model, slot_count, out, &(acp_problem){0});
}

static color_table load_palette(dat_client *self, uint32_t id, uint32_t colors[PALETTE_COLORS + 1]) {
    const dat_entry *entry = dat_find(&self->dats[ACP_DAT_PORTAL], id);
    if (!entry) return (color_table){colors, 0};
    cursor in = record_open(&self->palettes, self->dats, ACP_DAT_PORTAL, entry);
    dat_palette palette = read_palette(&in);
    uint32_t count = palette.color_count < PALETTE_COLORS ? palette.color_count : PALETTE_COLORS;
    for (uint32_t i = 0; i < count; i++) colors[i] = __builtin_bswap32(palette.colors[i] << 8 | 0xFF);
    return (color_table){colors, count};
}

/* Gives the bytes of the whole chain. */
static size_t expand_with_mips(dat_client *self, const dat_render_surface *surface, const band_plan *plan) {
    const texel_kernels *kernels = fastest_kernels();
    uint32_t colors[PALETTE_COLORS + 1] = {0}, width = plan->shape.width, height = plan->shape.height;
    color_table palette = load_palette(self, surface->palette_id, colors);
    uint8_t row_planes[4 * MAX_IMAGE_SIDE];
    const uint8_t *planes[MAX_PLANES] = {0};
    for (size_t i = 0; i < plan->plane_count; i++) planes[i] = row_planes + i * width;
    uint32_t *level = (uint32_t *)self->staging;
    for (size_t row = 0; row < height; row++) {
        kernels->split(plan->format, surface->image.bytes + row * surface->image.size / height, width,
                       row_planes);
        kernels->merge(plan->format, planes, width, palette, (uint8_t *)(level + row * width));
    }
    for (; width > 1 && height > 1; width /= 2, height /= 2) {
        uint32_t *next = level + (size_t)width * height;
        for (size_t row = 0; row < height / 2; row++)
            kernels->halve(level + 2 * row * width, level + (2 * row + 1) * width, width / 2,
                           next + row * (width / 2));
        level = next;
    }
    return (size_t)((uint8_t *)level - self->staging);
}

static void load_image(dat_client *self, cursor *in) {
    dat_render_surface surface = read_render_surface(in);
    const source_image *image = &surface.image;
    uint32_t width = (uint32_t)image->width, height = (uint32_t)image->height;
    if (in->fault || !source_format_is_known(image->format) || !is_image_size(width, height)) return;
    band_plan plan = plan_bands(image->format, width, height);
    if (plan.shape.columns * plan.shape.rows * source_format_unit_size(image->format) != image->size) return;
    block_image blocks = {source_format_delivered(image->format), width, height, image->bytes};
    if (blocks.format == ACP_FORMAT_RGBA8) {
        self->texture_bytes += expand_with_mips(self, &surface, &plan);
        return;
    }
    memcpy(self->staging, image->bytes, image->size);
    uint8_t *scratch =
        buffer_reserve(worker_scratch(&self->tools, SCRATCH_TEXELS), block_mip_scratch_size(&blocks));
    fastest_block_mip_maker()(&blocks, scratch, self->staging + image->size);
    self->texture_bytes += image->size + baked_mips_size(blocks.format, width, height);
}

static void load_mesh(dat_client *self, cursor *in, bool with_levels) {
    dat_gfxobj mesh = read_gfxobj(in);
    if (in->fault) return;
    build_triangles(self, &mesh.model, mesh.surface_count);
    const buffer *draws = &self->tools.scratch[SCRATCH_DRAWS];
    for (uint32_t i = 0; i < BUFFER_COUNT(*draws, acp_draw); i++)
        want(self, mesh.surface_ids[BUFFER_ITEMS(*draws, acp_draw)[i].slot]);
    if (with_levels) want(self, mesh.degrade_id);
}

static void load_portal_record(dat_client *self, uint32_t id, bool with_levels) {
    uint32_t role = dat_find(&self->dats[ACP_DAT_HIGHRES], id) ? ACP_DAT_HIGHRES : ACP_DAT_PORTAL;
    const dat_entry *entry = dat_find(&self->dats[role], id);
    if (!entry) return;
    cursor in = worker_open(&self->tools, role, entry);
    if (type_of(id) == TYPE_MESH) {
        load_mesh(self, &in, with_levels);
    } else if (type_of(id) == TYPE_SETUP) {
        dat_setup setup = read_setup(&in);
        for (uint32_t i = 0; i < setup.part_count; i++) want(self, setup.parts[i].mesh_id);
    } else if (type_of(id) == TYPE_LODS) {
        dat_degrade_info info = read_degrade_info(&in);
        for (uint32_t i = 0; i < info.lod_count; i++)
            buffer_append(&self->levels, &info.lods[i].mesh_id, sizeof(uint32_t));
    } else if (type_of(id) == TYPE_ENVIRONMENT) {
        dat_environment environment = read_environment(&in);
        for (uint32_t i = 0; i < environment.room_count && !in.fault; i++)
            if (has_seen(self, room_hash(id, environment.rooms[i].key)))
                build_triangles(self, &environment.rooms[i].model, MAX_CELL_SURFACES);
    } else if (type_of(id) == TYPE_MATERIAL) {
        want(self, read_surface(&in).texture_id);
    } else if (type_of(id) == TYPE_TEXTURE) {
        dat_surface_texture texture = read_surface_texture(&in);
        if (texture.image_count) want(self, texture.image_ids[0]);
    } else {
        load_image(self, &in);
    }
}

/* Also loads what those records want in turn. */
static void load_wanted(dat_client *self, bool with_levels) {
    for (uint32_t i = 0; i < BUFFER_COUNT(self->wanted, uint32_t); i++)
        load_portal_record(self, BUFFER_ITEMS(self->wanted, uint32_t)[i], with_levels);
    self->wanted.size = 0;
}

uint64_t dat_client_load(dat_client *self, uint32_t landblock_id) {
    self->texture_bytes = self->levels.size = 0;
    dat_entries entries =
        dat_between(&self->dats[ACP_DAT_CELL], with_number(landblock_id, NUMBER_FIRST_CELL), landblock_id);
    for (uint32_t i = 0; i < entries.count; i++) load_cell_record(self, &entries.first[i]);
    load_wanted(self, true);
    for (uint32_t i = 0; i < BUFFER_COUNT(self->levels, uint32_t); i++)
        want(self, BUFFER_ITEMS(self->levels, uint32_t)[i]);
    load_wanted(self, false); /* a level's own levels are never drawn */
    hash_map_free(&self->seen);
    self->seen = (hash_map){0};
    acp_error error;
    need(worker_check(&self->tools, &error) == ACP_OK, error.message);
    return self->texture_bytes;
}

dat_client *dat_client_create(const bench *run) {
    dat_client *self = allocate(1, sizeof *self);
    self->tools.dats = self->dats;
    self->staging = allocate(LARGEST_CHAIN, 1);
    acp_error error;
    need(install_open(&self->install, run->dat_directory, &error) == ACP_OK, error.message);
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        const input_file *file = self->install.files[role];
        need(!file || dat_open(&self->dats[role], file, role, &error) == ACP_OK, error.message);
    }
    return self;
}

void dat_client_destroy(dat_client *self) {
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) dat_close(&self->dats[role]);
    install_close(&self->install);
    worker_free(&self->tools);
    record_reader_free(&self->palettes);
    buffer_free(&self->wanted);
    buffer_free(&self->levels);
    free(self->staging);
    free(self);
}
