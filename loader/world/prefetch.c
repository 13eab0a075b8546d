/* These read only the tables that say where things lie, never the things themselves. They can still
 * block: those tables may not be in memory yet, and the system waits while the disk's queue is full. */
#include "loader/world/prefetch.h"

#include "loader/world/cells.h"
#include "loader/world/pieces.h"

/* A hint is a system call, so ranges of a section that lie close together become one. */
enum { MERGED_GAP = 32 * 1024 };

static void flush(const prefetcher *hints, section_id section) {
    pack_extent range = hints->pending[section];
    const uint8_t *bytes = reader_unchecked(hints->reader, section);
    if (range.size) mapping_prefetch(bytes + range.offset, (size_t)range.size);
}

static void hint(prefetcher *hints, section_id section, uint64_t offset, uint64_t size) {
    uint64_t section_size = hints->reader->sections[section].size;
    hints->damaged |= offset > section_size || size > section_size - offset;
    if (hints->damaged || size == 0) return;
    pack_extent *pending = &hints->pending[section];
    if (pending->size && offset >= pending->offset &&
        offset <= pending->offset + pending->size + MERGED_GAP) {
        uint64_t reach = offset + size - pending->offset;
        if (reach > pending->size) pending->size = reach;
        return;
    }
    flush(hints, section);
    *pending = (pack_extent){offset, size};
}

acp_result finish_hints(const prefetcher *hints, acp_result result) {
    for (section_id section = 0; section < SECTION_COUNT; section++) flush(hints, section);
    return hints->damaged ? ACP_DAMAGED : result;
}

static void hint_blob(prefetcher *hints, section_id section, pack_blob blob) {
    hint(hints, section, blob.offset, blob.size);
}

static void hint_items(prefetcher *hints, section_id section, uint64_t item_size, uint32_t first,
                       uint32_t count) {
    hint(hints, section, first * item_size, count * item_size);
}

void hint_geometry(prefetcher *hints, const pack_shape *shape) {
    hint_items(hints, SECTION_VERTICES, sizeof(acp_vertex), shape->first_vertex, shape->vertex_count);
    hint_items(hints, SECTION_INDICES, sizeof(uint16_t), shape->first_index, shape->index_count);
}

static void hint_shape(prefetcher *hints, const pack_shape *shape) {
    hint_items(hints, SECTION_DRAWS, sizeof(acp_draw), shape->first_draw, shape->draw_count);
    hint_geometry(hints, shape);
    hint_blob(hints, SECTION_COLLISION, shape->collision);
}

static acp_result hint_mesh(const acp_pack *pack, prefetcher *hints, uint32_t id) {
    const void *mesh;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_MESH, id, &mesh, &index);
    if (result == ACP_OK) hint_shape(hints, &((const pack_mesh *)mesh)->shape);
    return result;
}

static acp_result hint_room(const acp_pack *pack, prefetcher *hints, uint32_t id) {
    const pack_landblock *landblock;
    const pack_cell *cell;
    acp_result result = find_cell_record(pack, id, &landblock, &cell);
    if (result != ACP_OK) return result;
    uint64_t owner;
    const pack_shape *shape = cell_shape(pack, cell, &owner);
    if (shape) hint_shape(hints, shape);
    return shape ? ACP_OK : ACP_DAMAGED;
}

acp_result hint_texture(const acp_pack *pack, prefetcher *hints, uint32_t id) {
    const void *found;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_TEXTURE, id, &found, &index);
    if (result != ACP_OK) return result;
    const pack_texture *texture = found;
    hint(hints, SECTION_TEXELS, texture->texels_offset, texture->texels_size);
    return ACP_OK;
}

acp_result acp_prefetch_landblock(const acp_pack *pack, uint32_t id) {
    const pack_landblock *landblock;
    acp_result result = find_landblock_record(pack, id, &landblock);
    if (result != ACP_OK) return result;
    prefetcher hints = {.reader = &pack->reader};
    hint_blob(&hints, SECTION_WORLD, landblock->terrain);
    hint_blob(&hints, SECTION_WORLD, landblock->outdoors);
    hint_blob(&hints, SECTION_WORLD, landblock->cells);
    return finish_hints(&hints, ACP_OK);
}

acp_result acp_prefetch_needs(const acp_pack *pack, const acp_needs *needs) {
    if (!needs_fit(needs)) return ACP_BAD_ARGUMENT;
    prefetcher hints = {.reader = &pack->reader};
    acp_result result = ACP_OK;
    for (uint32_t i = 0; i < needs->texture_count && result == ACP_OK; i++)
        result = hint_texture(pack, &hints, needs->textures[i].id);
    for (uint32_t i = 0; i < needs->mesh_count && result == ACP_OK; i++)
        result = hint_mesh(pack, &hints, needs->mesh_ids[i]);
    for (uint32_t i = 0; i < needs->cell_count && result == ACP_OK; i++)
        result = hint_room(pack, &hints, needs->cell_ids[i]);
    return finish_hints(&hints, result);
}
