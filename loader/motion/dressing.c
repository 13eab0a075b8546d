/* Resolves an outfit against the meshes that it dresses, so that drawing has nothing left to work out. */
#include "acpack/dressing.h"

#include "format/hash.h"
#include "format/ids.h"
#include "loader/motion/poses.h"
#include "loader/pack/pack.h"

typedef struct fitting {
    const acp_pack *pack;
    const acp_outfit *outfit;
    acp_dressing *dressing;
    const acp_material *materials;
    acp_palette_range ranges[ACP_MAX_RANGES];
    uint32_t range_count;

    /* Of the part in hand. */
    uint32_t part, first_swap;
    uint32_t palette_id; /* of its first paletted texture, once that has been met */
} fitting;

static uint32_t whole_id(uint32_t id, portal_type type) {
    return id && !type_of(id) ? (uint32_t)type << 24 | id : id;
}

/* Reading a texture would fail on a range whose palette is absent. */
static acp_result keep_usable_ranges(fitting *work) {
    if (work->outfit->range_count > ACP_MAX_RANGES) return ACP_BAD_ARGUMENT;
    for (uint32_t i = 0; i < work->outfit->range_count; i++) {
        acp_palette_range range = work->outfit->ranges[i];
        acp_palette palette;
        acp_result result = acp_find_palette(work->pack, whole_id(range.palette_id, TYPE_PALETTE), &palette);
        if (ignore_absence(result) != ACP_OK) return result;
        if (result == ACP_OK)
            work->ranges[work->range_count++] =
                (acp_palette_range){palette.id, range.offset, range.length, {0}};
    }
    return ACP_OK;
}

static acp_texture_swap last_texture_swap(const fitting *work, uint32_t texture_id) {
    acp_texture_swap found = {work->part, texture_id, 0, 0};
    for (uint32_t i = work->outfit->texture_swap_count; i-- > 0;) {
        const acp_texture_swap *swap = &work->outfit->texture_swaps[i];
        if ((swap->part != work->part && swap->part != ACP_NO_INDEX) ||
            whole_id(swap->texture_id, TYPE_TEXTURE) != texture_id)
            continue;
        found.new_texture_id = whole_id(swap->new_texture_id, TYPE_TEXTURE);
        found.handle = swap->handle;
        break;
    }
    return found;
}

/* Sets `*handle` if the material's texture is dyed. */
static acp_result dye(fitting *work, const acp_material *material, uint32_t *handle) {
    if (!work->range_count || !work->dressing->handle_for) return ACP_OK;
    acp_texture texture;
    acp_result result = acp_find_texture(work->pack, material->texture_id, &texture);
    if (result != ACP_OK || !texture.palette_id) return ignore_absence(result);
    if (!work->palette_id) work->palette_id = texture.palette_id;
    uint32_t base = whole_id(work->outfit->palette_id, TYPE_PALETTE);
    if (base && base != work->palette_id) return ACP_OK;

    acp_dyed_texture dyed = {
        .key = XXH3_64bits_withSeed(work->ranges, work->range_count * sizeof *work->ranges, texture.id),
        .texture_id = texture.id,
        .options = {.flags = material->state & ACP_STATE_CLIP_TEXELS ? ACP_READ_CLIP_MAP : 0,
                    .overrides = work->ranges,
                    .override_count = work->range_count},
    };
    *handle = work->dressing->handle_for(work->dressing->context, &dyed);
    return ACP_OK;
}

static void add_texture_swap(fitting *work, acp_texture_swap swap) {
    acp_dressing *dressing = work->dressing;
    uint32_t *count = &dressing->appearance.texture_swap_count;
    for (uint32_t i = work->first_swap; i < *count && i < dressing->capacity; i++)
        if (dressing->texture_swaps[i].texture_id == swap.texture_id) return;
    if (*count < dressing->capacity) dressing->texture_swaps[*count] = swap;
    if (*count < UINT32_MAX) ++*count;
}

static acp_result dress_material(fitting *work, const acp_material *material) {
    if (!material->texture_id) return ACP_OK;
    acp_texture_swap swap = last_texture_swap(work, material->texture_id);
    acp_material swapped;
    acp_result result = swap.new_texture_id
                            ? acp_swap_texture(work->pack, material, swap.new_texture_id, &swapped)
                            : ACP_NOT_FOUND;
    if (ignore_absence(result) != ACP_OK) return result;
    if (result != ACP_OK) swap.new_texture_id = 0;

    result = dye(work, swap.new_texture_id ? &swapped : material, &swap.handle);
    if (swap.handle > ACP_TEXTURE_NUMBER) return ACP_BAD_ARGUMENT;
    if (swap.new_texture_id || swap.handle) add_texture_swap(work, swap);
    return result;
}

static acp_result dress_mesh(fitting *work, uint32_t id, acp_mesh *mesh) {
    acp_result result = acp_find_mesh(work->pack, id, mesh);
    for (uint32_t i = 0; result == ACP_OK && i < mesh->draw_count; i++)
        result = dress_material(work, &work->materials[mesh->draws[i].material_index]);
    return result;
}

static uint32_t swap_mesh(fitting *work, uint32_t mesh_id) {
    acp_dressing *dressing = work->dressing;
    for (uint32_t i = work->outfit->part_swap_count; i-- > 0;) {
        if (work->outfit->part_swaps[i].part != work->part) continue;
        acp_part_swap swap = {work->part, whole_id(work->outfit->part_swaps[i].mesh_id, TYPE_MESH)};
        uint32_t place = dressing->appearance.part_swap_count++;
        if (place < dressing->capacity) dressing->part_swaps[place] = swap;
        return swap.mesh_id;
    }
    return mesh_id;
}

/* Its levels of detail are dressed too, since they may have textures of their own. */
static acp_result dress_part(fitting *work, uint32_t part, uint32_t mesh_id) {
    work->part = part;
    work->first_swap = work->dressing->appearance.texture_swap_count;
    work->palette_id = 0;
    acp_mesh mesh, level;
    acp_result result = dress_mesh(work, swap_mesh(work, mesh_id), &mesh);
    for (uint32_t i = 0; result == ACP_OK && i < mesh.lod_count; i++)
        if (mesh.lods[i].mesh_id != mesh.id)
            result = ignore_absence(dress_mesh(work, mesh.lods[i].mesh_id, &level));
    return ignore_absence(result);
}

acp_result acp_dress(const acp_pack *pack, uint32_t model_id, const acp_outfit *outfit,
                     acp_dressing *dressing) {
    acp_appearance *appearance = &dressing->appearance;
    *appearance =
        (acp_appearance){.part_swaps = dressing->part_swaps, .texture_swaps = dressing->texture_swaps};
    fitting work = {.pack = pack, .outfit = outfit, .dressing = dressing};
    acp_setup body;
    uint32_t material_count;
    acp_result result = find_body_parts(pack, model_id, &body);
    if (result == ACP_OK) result = acp_get_materials(pack, &work.materials, &material_count);
    if (result == ACP_OK) result = keep_usable_ranges(&work);
    for (uint32_t i = 0; result == ACP_OK && i < body.part_count; i++)
        result = dress_part(&work, i, body.parts ? body.parts[i].mesh_id : model_id);
    bool overflows = appearance->part_swap_count > dressing->capacity ||
                     appearance->texture_swap_count > dressing->capacity;
    return result == ACP_OK && overflows ? ACP_TOO_SMALL : result;
}
