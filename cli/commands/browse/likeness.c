#include "cli/commands/browse/likeness.h"

#include "cli/commands/browse/contents.h"

#include <stdlib.h>
#include <string.h>

bool note_result(comparison *both, int side, acp_result result) {
    if (result != ACP_OK) both->results[side] = result;
    return result == ACP_OK;
}

void begin_comparison(comparison *both, const acp_pack *first, const acp_pack *second) {
    *both = (comparison){.packs = {first, second}, .shape_capacity = acp_count(first, ACP_KIND_CELL) + 1};
    for (int side = 0; side < 2; side++)
        note_result(both, side, acp_get_materials(both->packs[side], &both->materials[side], &(uint32_t){0}));
    both->equal_shapes = calloc(both->shape_capacity, sizeof *both->equal_shapes);
    if (!both->equal_shapes) note_result(both, 0, ACP_OUT_OF_MEMORY);
}

void end_comparison(comparison *both) {
    free(both->equal_shapes);
}

/* ---- Arrays ---- */

static bool same_bytes(const void *left, const void *right, size_t size) {
    return !size || memcmp(left, right, size) == 0;
}

static bool same_array(const content_array *left, const content_array *right) {
    if (left->count != right->count) return false;
    if (!left->places) return same_bytes(left->items, right->items, (size_t)left->count * left->item_size);
    for (uint32_t item = 0; item < left->count; item++)
        for (uint32_t field = 0; field < left->item_size / sizeof(uint32_t); field++)
            if (!(left->places >> field & 1) &&
                read_field(left, item, field) != read_field(right, item, field))
                return false;
    return true;
}

/* Arrays that only one release bakes are passed over. */
static bool same_arrays(const contents found[2]) {
    for (uint32_t i = 0; i < found[0].array_count && i < found[1].array_count; i++)
        if (!same_array(&found[0].arrays[i], &found[1].arrays[i])) return false;
    return true;
}

/* ---- Shapes ---- */

/* With its places in the pack's pools made places in its own geometry, and its material an id. */
static acp_draw detached_draw(const contents *owner, uint32_t index, const acp_material *materials) {
    acp_draw draw = owner->draws[index];
    draw.command.first_index -= owner->geometry->first_index;
    draw.command.vertex_offset -= (int32_t)owner->geometry->first_vertex;
    draw.material_index = materials[draw.material_index].id;
    return draw;
}

static bool same_shape(comparison *both, asset compared, const contents found[2]) {
    const acp_geometry *left = found[0].geometry, *right = found[1].geometry;
    if (found[0].draw_count != found[1].draw_count || left->vertex_count != right->vertex_count ||
        left->index_count != right->index_count)
        return false;
    for (uint32_t i = 0; i < found[0].draw_count; i++) {
        acp_draw draws[] = {detached_draw(&found[0], i, both->materials[0]),
                            detached_draw(&found[1], i, both->materials[1])};
        if (!same_bytes(&draws[0], &draws[1], sizeof *draws)) return false;
    }
    contents collisions[2];
    for (int side = 0; side < 2; side++)
        note_result(both, side, get_collision_contents(both->packs[side], compared, &collisions[side]));
    return same_bytes(left->vertices, right->vertices, left->vertex_count * sizeof *left->vertices) &&
           same_bytes(left->indices, right->indices, left->index_count * sizeof *left->indices) &&
           same_arrays(collisions);
}

static bool same_room(comparison *both, asset compared, const contents found[2]) {
    uint32_t shape = found[0].cell.shape_index, mark = found[1].cell.shape_index + 1;
    bool is_kept = shape < both->shape_capacity;
    if (is_kept && both->equal_shapes[shape] == mark) return true;
    if (!same_shape(both, compared, found)) return false;
    if (is_kept) both->equal_shapes[shape] = mark;
    return true;
}

static bool same_visible_cells(const acp_cell *left, const acp_cell *right) {
    if (left->visible.count != right->visible.count) return false;
    uint16_t numbers[2][UINT16_MAX + 1];
    acp_list_visible(left, numbers[0]);
    acp_list_visible(right, numbers[1]);
    return same_bytes(numbers[0], numbers[1], left->visible.count * sizeof **numbers);
}

/* ---- Textures ---- */

static bool same_palette(comparison *both, uint32_t id) {
    contents found[2];
    for (int side = 0; side < 2; side++)
        note_result(both, side, get_contents(both->packs[side], (asset){ACP_KIND_PALETTE, id}, &found[side]));
    return same_arrays(found);
}

/* For one image under two palettes, which may differ only in colours that it does not use. */
static bool same_texels(comparison *both, const acp_texture *texture) {
    size_t size = (size_t)texture->width * texture->height * sizeof(uint32_t);
    uint8_t *texels = calloc(2, size);
    bool is_same = note_result(both, 0, texels ? ACP_OK : ACP_OUT_OF_MEMORY);
    for (uint32_t flags = 0; is_same && flags <= ACP_READ_CLIP_MAP; flags += ACP_READ_CLIP_MAP) {
        for (int side = 0; side < 2; side++)
            note_result(both, side,
                        acp_read_texture(both->packs[side], NULL, texture->id,
                                         &(acp_read_options){.flags = flags}, side ? texels + size : texels,
                                         size));
        is_same = same_bytes(texels, texels + size, size);
    }
    free(texels);
    return is_same;
}

bool is_alike(comparison *both, asset compared) {
    contents found[2];
    for (int side = 0; side < 2; side++)
        if (!note_result(both, side, get_contents(both->packs[side], compared, &found[side]))) return false;
    if (!same_arrays(found)) return false;
    switch (compared.kind) {
    case ACP_KIND_MESH: return same_shape(both, compared, found);
    case ACP_KIND_CELL:
        return same_visible_cells(&found[0].cell, &found[1].cell) && same_room(both, compared, found);
    case ACP_KIND_TEXTURE:
        return !found->texture.palette_id || same_palette(both, found->texture.palette_id) ||
               same_texels(both, &found->texture);
    default: return true;
    }
}
