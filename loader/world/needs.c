/* The distinct things that a landblock draws. They are marked in bit sets on the stack, which cover one
 * window of each table; a pack with tables larger than the game's takes a walk for each window. */
#include "acpack/queries.h"
#include "acpack/textures.h"
#include "loader/pack/pack.h"
#include "loader/world/pieces.h"

enum { WINDOW = 1 << 15 };

typedef struct mark_set {
    uint64_t words[WINDOW / 64];
} mark_set;

typedef struct needs_walk {
    const acp_pack *pack;
    const acp_material *materials;
    acp_needs *needs;
    uint64_t window_start, last_seen;
    mark_set meshes, shapes;
    mark_set textures; /* by twice the index, plus 1 for the clip variant */
    /* What has been walked, by index from 0: else the work is objects times parts times levels. */
    mark_set walked_setups, walked_levels, walked_draws, walked_rooms;
} needs_walk;

/* False if the bit was set already. */
static bool set_bit(mark_set *set, uint64_t place) {
    uint64_t bit = UINT64_C(1) << place % 64, before = set->words[place / 64];
    set->words[place / 64] |= bit;
    return !(before & bit);
}

static bool needs_walking(mark_set *walked, uint32_t index) {
    return index >= WINDOW || set_bit(walked, index);
}

/* False if the mark was there, or lies outside the window. */
static bool mark(needs_walk *walk, mark_set *set, uint64_t index) {
    if (index > walk->last_seen) walk->last_seen = index;
    uint64_t place = index - walk->window_start;
    return place < WINDOW && set_bit(set, place);
}

/* The first mark at or after `place`, or WINDOW. */
static uint32_t next_mark(const mark_set *set, uint32_t place) {
    for (; place < WINDOW; place = (place | 63) + 1) {
        uint64_t rest = set->words[place / 64] >> place % 64;
        if (rest) return place + (uint32_t)__builtin_ctzll(rest);
    }
    return WINDOW;
}

static void mark_textures(needs_walk *walk, const acp_draw *draws, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const acp_material *material = &walk->materials[draws[i].material_index];
        bool clipped = material->state & ACP_STATE_CLIP_TEXELS;
        if (material->texture_id)
            mark(walk, &walk->textures, 2 * (uint64_t)material->texture_index + clipped);
    }
}

static acp_result mark_mesh(needs_walk *walk, uint32_t id, acp_mesh *mesh) {
    acp_result result = acp_find_mesh(walk->pack, id, mesh);
    if (result != ACP_OK || !needs_walking(&walk->walked_draws, mesh->index)) return result;
    mark(walk, &walk->meshes, mesh->index);
    mark_textures(walk, mesh->draws, mesh->draw_count);
    return ACP_OK;
}

/* A level's own levels are never drawn. */
static acp_result mark_mesh_and_levels(needs_walk *walk, uint32_t id) {
    acp_mesh mesh, level;
    acp_result result = mark_mesh(walk, id, &mesh);
    if (result == ACP_OK && !needs_walking(&walk->walked_levels, mesh.index)) return ACP_OK;
    for (uint32_t i = 0; result == ACP_OK && i < mesh.lod_count; i++)
        result = ignore_absence(mark_mesh(walk, mesh.lods[i].mesh_id, &level));
    return ignore_absence(result);
}

static acp_result mark_setup(needs_walk *walk, uint32_t id) {
    const void *record;
    uint32_t index;
    acp_result result = pack_find(walk->pack, ACP_KIND_SETUP, id, &record, &index);
    if (result != ACP_OK || !needs_walking(&walk->walked_setups, index)) return ignore_absence(result);
    acp_setup setup;
    result = acp_find_setup(walk->pack, id, &setup);
    for (uint32_t i = 0; result == ACP_OK && i < setup.part_count; i++)
        result = mark_mesh_and_levels(walk, setup.parts[i].mesh_id);
    return result;
}

static acp_result mark_model(void *context, uint32_t id, const acp_transform *local, uint32_t kind) {
    (void)local, (void)kind;
    return type_of(id) == TYPE_SETUP ? mark_setup(context, id) : mark_mesh_and_levels(context, id);
}

static acp_result mark_room(void *context, const acp_cell *cell) {
    needs_walk *walk = context;
    acp_needs *needs = walk->needs;
    if (needs_walking(&walk->walked_rooms, cell->shape_index))
        mark_textures(walk, cell->draws, cell->draw_count);
    if (!mark(walk, &walk->shapes, cell->shape_index)) return ACP_OK;
    if (needs->cell_count < needs->cell_capacity) needs->cell_ids[needs->cell_count] = cell->id;
    needs->cell_count++;
    return ACP_OK;
}

static acp_result list_meshes(const needs_walk *walk) {
    acp_needs *needs = walk->needs;
    for (uint32_t i = next_mark(&walk->meshes, 0); i < WINDOW; i = next_mark(&walk->meshes, i + 1)) {
        uint32_t place = needs->mesh_count++, index = (uint32_t)(walk->window_start + i);
        if (place >= needs->mesh_capacity) continue;
        if (acp_id_at(walk->pack, ACP_KIND_MESH, index, &needs->mesh_ids[place]) != ACP_OK)
            return ACP_DAMAGED;
    }
    return ACP_OK;
}

static acp_result list_textures(const needs_walk *walk) {
    acp_needs *needs = walk->needs;
    for (uint32_t i = next_mark(&walk->textures, 0); i < WINDOW; i = next_mark(&walk->textures, i + 1)) {
        uint32_t place = needs->texture_count++;
        if (place >= needs->texture_capacity) continue;
        acp_texture_need *need = &needs->textures[place];
        need->index = (uint32_t)((walk->window_start + i) / 2);
        need->read_flags = i % 2 ? ACP_READ_CLIP_MAP : 0;
        if (acp_id_at(walk->pack, ACP_KIND_TEXTURE, need->index, &need->id) != ACP_OK) return ACP_DAMAGED;
    }
    return ACP_OK;
}

acp_result acp_list_needs(const acp_pack *pack, const acp_landblock *landblock, uint32_t flags,
                          acp_needs *needs) {
    needs->mesh_count = needs->texture_count = needs->cell_count = 0;
    const acp_material *materials;
    uint32_t material_count;
    acp_result result = acp_get_materials(pack, &materials, &material_count);
    for (uint64_t start = 0, last = 0; result == ACP_OK && start <= last; start += WINDOW) {
        needs_walk walk = {.pack = pack, .materials = materials, .needs = needs, .window_start = start};
        result = visit_landblock(pack, landblock, &(piece_visitor){mark_model, mark_room, &walk, flags});
        if (result == ACP_OK) result = list_meshes(&walk);
        if (result == ACP_OK) result = list_textures(&walk);
        last = walk.last_seen;
    }
    return result == ACP_OK && !needs_fit(needs) ? ACP_TOO_SMALL : result;
}

acp_result acp_landblock_needs(const acp_pack *pack, const acp_landblock *landblock, acp_needs *needs) {
    return acp_list_needs(pack, landblock, 0, needs);
}
