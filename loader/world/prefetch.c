/* A caller only names what it wants. The pack's thread works out where that lies and tells the system,
 * because both can wait: the tables may not be in memory yet, and the disk's queue may be full. */
#include "loader/world/prefetch.h"

#include "loader/world/cells.h"
#include "loader/world/pieces.h"

/* ---- Ranges ---- */

enum {
    /* Each request is a system call, so ranges of a section that lie close together become one. */
    MERGED_GAP = 32 * 1024,
    /* Closing waits for the request that is under way, and Linux ignores the end of a long one. */
    LONGEST_REQUEST = 512 * 1024
};

typedef struct prefetcher {
    const acp_pack *pack;
    const hint_queue *queue; /* NULL on a caller's thread */
    pack_extent pending[SECTION_COUNT];
} prefetcher;

static void flush(const prefetcher *self, section_id section) {
    pack_extent range = self->pending[section];
    const uint8_t *bytes = reader_unchecked(&self->pack->reader, section);
    for (uint64_t done = 0; done < range.size; done += LONGEST_REQUEST) {
        if (self->queue && hint_queue_is_closing(self->queue)) return;
        uint64_t left = range.size - done;
        mapping_prefetch(bytes + range.offset + done,
                         left < LONGEST_REQUEST ? (size_t)left : LONGEST_REQUEST);
    }
}

static void flush_all(const prefetcher *self) {
    for (section_id section = 0; section < SECTION_COUNT; section++) flush(self, section);
}

/* Damage is passed over, here and below. The call that wants the bytes reports it. */
static void fetch(prefetcher *self, section_id section, uint64_t offset, uint64_t size) {
    uint64_t section_size = self->pack->reader.sections[section].size;
    if (size == 0 || offset > section_size || size > section_size - offset) return;
    pack_extent *pending = &self->pending[section];
    if (pending->size && offset >= pending->offset &&
        offset <= pending->offset + pending->size + MERGED_GAP) {
        uint64_t reach = offset + size - pending->offset;
        if (reach > pending->size) pending->size = reach;
        return;
    }
    flush(self, section);
    *pending = (pack_extent){offset, size};
}

static void fetch_blob(prefetcher *self, section_id section, pack_blob blob) {
    fetch(self, section, blob.offset, blob.size);
}

static void fetch_items(prefetcher *self, section_id section, uint64_t item_size, uint32_t first,
                        uint32_t count) {
    fetch(self, section, first * item_size, count * item_size);
}

/* ---- Where things lie. Only the tables are read, never the things themselves. ---- */

static void fetch_geometry(prefetcher *self, const pack_shape *shape) {
    if (!shape) return;
    fetch_items(self, SECTION_VERTICES, sizeof(acp_vertex), shape->first_vertex, shape->vertex_count);
    fetch_items(self, SECTION_INDICES, sizeof(uint16_t), shape->first_index, shape->index_count);
}

static void fetch_shape(prefetcher *self, const pack_shape *shape) {
    if (!shape) return;
    fetch_items(self, SECTION_DRAWS, sizeof(acp_draw), shape->first_draw, shape->draw_count);
    fetch_geometry(self, shape);
    fetch_blob(self, SECTION_COLLISION, shape->collision);
}

static void fetch_texels(prefetcher *self, const pack_texture *texture) {
    if (texture) fetch(self, SECTION_TEXELS, texture->texels_offset, texture->texels_size);
}

static void fetch_landblock(prefetcher *self, uint32_t id) {
    const pack_landblock *landblock;
    if (find_landblock_record(self->pack, id, &landblock) != ACP_OK) return;
    fetch_blob(self, SECTION_WORLD, landblock->terrain);
    fetch_blob(self, SECTION_WORLD, landblock->outdoors);
    fetch_blob(self, SECTION_WORLD, landblock->cells);
}

static const void *record_of(const acp_pack *pack, acp_kind kind, uint32_t id) {
    const void *record;
    uint32_t index;
    return pack_find(pack, kind, id, &record, &index) == ACP_OK ? record : NULL;
}

static const pack_shape *shape_of_mesh(const pack_mesh *mesh) {
    return mesh ? &mesh->shape : NULL;
}

static const pack_shape *shape_of_cell(const acp_pack *pack, uint32_t id) {
    const pack_landblock *landblock;
    const pack_cell *cell;
    uint64_t owner;
    return find_cell_record(pack, id, &landblock, &cell) == ACP_OK ? cell_shape(pack, cell, &owner) : NULL;
}

static const pack_shape *shape_at(const pack_reader *reader, uint32_t number) {
    uint32_t mesh_count = READER_COUNT(reader, SECTION_MESHES, pack_mesh);
    return number < mesh_count ? shape_of_mesh(READER_ITEMS(reader, SECTION_MESHES, pack_mesh, number, 1))
                               : READER_ITEMS(reader, SECTION_SHAPES, pack_shape, number - mesh_count, 1);
}

void read_landblock_ahead(const acp_pack *pack, uint32_t id) {
    prefetcher self = {.pack = pack};
    fetch_landblock(&self, id);
    flush_all(&self);
}

/* ---- Hints ---- */

/* A hint has its kind in the upper half, and an id or a place in a table in the lower. */
typedef enum hint_kind {
    HINT_LANDBLOCK = 1,
    HINT_MESH,
    HINT_CELL,
    HINT_TEXTURE,
    HINT_GEOMETRY_AT,
    HINT_TEXTURE_AT
} hint_kind;

static void add_hint(hint_queue *queue, hint_kind kind, uint32_t number) {
    hint_queue_add(queue, (uint64_t)kind << 32 | number);
}

static void follow_hints(const acp_pack *pack, hint_queue *queue) {
    prefetcher self = {.pack = pack, .queue = queue};
    for (uint64_t hint; (hint = hint_queue_take(queue));) {
        uint32_t number = (uint32_t)hint;
        switch ((hint_kind)(hint >> 32)) {
        case HINT_LANDBLOCK: fetch_landblock(&self, number); break;
        case HINT_MESH: fetch_shape(&self, shape_of_mesh(record_of(pack, ACP_KIND_MESH, number))); break;
        case HINT_CELL: fetch_shape(&self, shape_of_cell(pack, number)); break;
        case HINT_TEXTURE: fetch_texels(&self, record_of(pack, ACP_KIND_TEXTURE, number)); break;
        case HINT_GEOMETRY_AT: fetch_geometry(&self, shape_at(&pack->reader, number)); break;
        case HINT_TEXTURE_AT:
            fetch_texels(&self, READER_ITEMS(&pack->reader, SECTION_TEXTURES, pack_texture, number, 1));
            break;
        }
    }
    flush_all(&self);
}

hint_queue *begin_hints(const acp_pack *pack) {
    return hint_queue_of(pack, follow_hints);
}

void hint_geometry_at(hint_queue *queue, uint32_t number) {
    add_hint(queue, HINT_GEOMETRY_AT, number);
}

void hint_texture_at(hint_queue *queue, uint32_t index) {
    add_hint(queue, HINT_TEXTURE_AT, index);
}

/* Only a part of the index that has been read before is looked at, since another could be on the disk. */
static bool is_known_absent(const pack_reader *reader, uint32_t landblock_id) {
    section_id index = kind_layout_of(ACP_KIND_LANDBLOCK)->index;
    uint32_t key = landblock_key(landblock_id), word = key / KEYS_IN_A_WORD;
    if (word >= READER_COUNT(reader, index, pack_index_word)) return true;
    uint64_t chunk = (reader->sections[index].offset + word * sizeof(pack_index_word)) / PACK_CHUNK_SIZE;
    const pack_index_word *words = reader_unchecked(reader, index);
    return once_done(reader->valid_chunks, chunk) && index_place(words[word], key) == ACP_NO_INDEX;
}

acp_result acp_prefetch_landblock(const acp_pack *pack, uint32_t id) {
    if (is_known_absent(&pack->reader, id)) return ACP_NOT_FOUND;
    hint_queue *queue = begin_hints(pack);
    add_hint(queue, HINT_LANDBLOCK, id);
    hint_queue_send(queue);
    return ACP_OK;
}

acp_result acp_prefetch_needs(const acp_pack *pack, const acp_needs *needs) {
    if (!needs_fit(needs)) return ACP_BAD_ARGUMENT;
    hint_queue *queue = begin_hints(pack);
    for (uint32_t i = 0; i < needs->texture_count; i++) add_hint(queue, HINT_TEXTURE, needs->textures[i].id);
    for (uint32_t i = 0; i < needs->mesh_count; i++) add_hint(queue, HINT_MESH, needs->mesh_ids[i]);
    for (uint32_t i = 0; i < needs->cell_count; i++) add_hint(queue, HINT_CELL, needs->cell_ids[i]);
    hint_queue_send(queue);
    return ACP_OK;
}
