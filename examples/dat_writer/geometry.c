/* GfxObj, Environment and DegradeInfo. */
#include "examples/dat_writer/pieces.h"

#include <string.h>

typedef enum tree_kind { CELL_TREE, PHYSICS_TREE, DRAWING_TREE } tree_kind;

/* An inner node whose children are still being written. */
typedef struct open_node {
    const node_def *def;
    uint32_t children_left;
} open_node;

static bool any_key_is_set(const void *first_key, size_t key_size, size_t stride, uint32_t count) {
    const uint32_t zero = 0;
    for (uint32_t i = 0; i < count; i++)
        if (memcmp((const uint8_t *)first_key + i * stride, &zero, key_size) != 0) return true;
    return false;
}

/* Whether a list's items have keys of their own. If not, they are numbered from 0. */
#define HAS_KEYS(list)                                                                                       \
    ((list).count &&                                                                                         \
     any_key_is_set(&(list).items->key, sizeof(list).items->key, sizeof *(list).items, (list).count))

/* A count in one, two or four bytes. */
static void emit_compact(buffer *out, uint32_t value) {
    if (value >= 0x4000) {
        emit_u8(out, 0xC0 | value >> 24);
        emit_u8(out, value >> 16);
        emit_u16(out, value);
        return;
    }
    if (value >= 0x80) emit_u8(out, 0x80 | value >> 8);
    emit_u8(out, value);
}

static void emit_vertices(buffer *out, vertex_defs vertices) {
    bool keyed = HAS_KEYS(vertices);
    emit_u32(out, 1); /* the vertex type */
    emit_u32(out, vertices.count);
    for (uint32_t i = 0; i < vertices.count; i++) {
        const vertex_def *vertex = &vertices.items[i];
        emit_u16(out, keyed ? vertex->key : i);
        emit_u16(out, vertex->without_uvs ? 0 : 1 + vertex->more_uvs.count);
        EMIT(out, vertex->position);
        EMIT(out, vertex->normal);
        if (vertex->without_uvs) continue;
        EMIT(out, vertex->uv);
        EMIT_ITEMS(out, vertex->more_uvs);
    }
}

static void emit_uv_indices(buffer *out, const int8_t *indices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) EMIT(out, indices[i % POLYGON_DEF_CORNERS]);
}

static void emit_polygons(buffer *out, polygon_defs polygons) {
    bool keyed = HAS_KEYS(polygons);
    for (uint32_t i = 0; i < polygons.count; i++) {
        const polygon_def *polygon = &polygons.items[i];
        uint32_t count = polygon->corner_count;
        emit_u16(out, keyed ? polygon->key : i);
        emit_u8(out, count);
        emit_u8(out, polygon->stippling);
        EMIT(out, polygon->sides);
        EMIT(out, polygon->front_slot);
        EMIT(out, polygon->back_slot);
        for (uint32_t corner = 0; corner < count; corner++)
            emit_u16(out, polygon->corners[corner % POLYGON_DEF_CORNERS]);
        if (!(polygon->stippling & 4)) emit_uv_indices(out, polygon->front_uvs, count);
        if (polygon->sides == 2 && !(polygon->stippling & 8)) emit_uv_indices(out, polygon->back_uvs, count);
    }
}

static void emit_tag(buffer *out, const char *tag) {
    for (int i = 3; i >= 0; i--) EMIT(out, tag[i]);
}

static uint32_t child_count(const char *tag) {
    if (strstr("BPIN BPnN PORT", tag)) return 2;
    return strstr("BPnn BPIn BpIN BpnN", tag) ? 1 : 0;
}

/* All but a physics leaf's polygon keys. */
static void emit_leaf_start(buffer *out, const node_def *leaf, tree_kind kind) {
    emit_tag(out, "LEAF");
    EMIT(out, leaf->leaf_index);
    if (kind != PHYSICS_TREE) return;
    EMIT(out, leaf->solid);
    EMIT(out, leaf->sphere);
}

static void emit_leaf(buffer *out, const node_def *leaf, tree_kind kind) {
    emit_leaf_start(out, leaf, kind);
    if (kind == PHYSICS_TREE) EMIT_LIST(out, leaf->polygon_keys);
}

/* What follows an inner node's children. */
static void emit_node_end(buffer *out, const node_def *node, tree_kind kind) {
    if (kind != CELL_TREE) EMIT(out, node->sphere);
    if (kind != DRAWING_TREE) return;
    bool has_portals = strcmp(node->tag, "PORT") == 0;
    emit_u32(out, node->polygon_keys.count);
    if (has_portals) emit_u32(out, node->portal_count);
    EMIT_ITEMS(out, node->polygon_keys);
    if (has_portals) emit_zero_words(out, node->portal_count);
}

static void close_finished_nodes(buffer *out, buffer *open, tree_kind kind) {
    for (; open->size; open->size -= sizeof(open_node)) {
        open_node *last = BUFFER_ITEMS(*open, open_node) + BUFFER_COUNT(*open, open_node) - 1;
        if (last->children_left) {
            last->children_left--;
            return;
        }
        emit_node_end(out, last->def, kind);
    }
}

static void emit_tree(buffer *out, tree_def tree, tree_kind kind) {
    if (!tree.count) emit_leaf(out, &(node_def){0}, kind);
    buffer open = {0};
    for (uint32_t i = 0; i < tree.count; i++) {
        const node_def *node = &tree.items[i];
        if (!node->tag || strcmp(node->tag, "LEAF") == 0) {
            emit_leaf(out, node, kind);
        } else {
            emit_tag(out, node->tag);
            EMIT(out, node->plane);
            buffer_append(&open, &(open_node){node, child_count(node->tag)}, sizeof(open_node));
        }
        close_finished_nodes(out, &open, kind);
    }
    out->failed |= open.failed;
    buffer_free(&open);
}

static void emit_physics(buffer *out, polygon_defs polygons, tree_def tree) {
    emit_polygons(out, polygons);
    if (tree.count) {
        emit_tree(out, tree, PHYSICS_TREE);
        return;
    }
    bool keyed = HAS_KEYS(polygons);
    emit_leaf_start(out, &(node_def){.sphere.radius = 1e6f}, PHYSICS_TREE); /* it holds anything */
    emit_u32(out, polygons.count);
    for (uint32_t i = 0; i < polygons.count; i++) emit_u16(out, keyed ? polygons.items[i].key : i);
}

void dat_add_gfx_obj(dat_writer *writer, uint32_t id, const gfx_obj_def *def) {
    bool solid = def->physics_polygons.count || def->physics_tree.count;
    bool drawn = def->polygons.count || def->drawing_tree.count;
    buffer out = begin_record(id);
    emit_u32(&out, (solid ? 1u : 0) | (drawn ? 2u : 0) | (def->degrade_id ? 8u : 0));
    emit_compact(&out, def->surface_ids.count);
    EMIT_ITEMS(&out, def->surface_ids);
    emit_vertices(&out, def->vertices);
    if (solid) {
        emit_compact(&out, def->physics_polygons.count);
        emit_physics(&out, def->physics_polygons, def->physics_tree);
    }
    EMIT(&out, def->sort_center);
    if (drawn) {
        emit_compact(&out, def->polygons.count);
        emit_polygons(&out, def->polygons);
        emit_tree(&out, def->drawing_tree, DRAWING_TREE);
    }
    if (def->degrade_id) emit_u32(&out, def->degrade_id);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

static void emit_room(buffer *out, const room_def *room) {
    emit_u32(out, room->polygons.count);
    emit_u32(out, room->physics_polygons.count);
    emit_u32(out, room->portal_keys.count);
    emit_vertices(out, room->vertices);
    emit_polygons(out, room->polygons);
    EMIT_ITEMS(out, room->portal_keys);
    buffer_align(out, 4);
    emit_tree(out, room->cell_tree, CELL_TREE);
    emit_physics(out, room->physics_polygons, room->physics_tree);
    emit_u32(out, room->drawing_tree.count != 0);
    if (room->drawing_tree.count) emit_tree(out, room->drawing_tree, DRAWING_TREE);
    buffer_align(out, 4);
}

void dat_add_environment(dat_writer *writer, uint32_t id, const environment_def *def) {
    bool keyed = HAS_KEYS(def->rooms);
    buffer out = begin_record(id);
    emit_u32(&out, def->rooms.count);
    for (uint32_t i = 0; i < def->rooms.count; i++) {
        emit_u32(&out, keyed ? def->rooms.items[i].key : i);
        emit_room(&out, &def->rooms.items[i]);
    }
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

void dat_add_degrade_info(dat_writer *writer, uint32_t id, const degrade_info_def *def) {
    buffer out = begin_record(id);
    EMIT_LIST(&out, def->levels);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}
