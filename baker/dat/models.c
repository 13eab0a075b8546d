#include "baker/dat/models.h"

#include "baker/dat/keyed.h"
#include "baker/dat/limits.h"

enum { GFXOBJ_HAS_PHYSICS = 1, GFXOBJ_HAS_DRAWING = 2, GFXOBJ_HAS_DEGRADE = 8, LEAST_ROOM_SIZE = 56 };

/* A count in one, two or four bytes. */
static uint32_t read_compact(cursor *in) {
    uint32_t first = read_u8(in);
    if (first < 0x80) return first;
    uint32_t second = read_u8(in);
    if (first < 0xC0) return (first & 0x7F) << 8 | second;
    return ((first & 0x3F) << 8 | second) << 16 | read_u16(in);
}

dat_gfxobj read_gfxobj(cursor *in) {
    dat_gfxobj mesh = {0};
    dat_model *model = &mesh.model;
    uint32_t flags = read_u32(in);
    mesh.surface_count = read_compact(in);
    READ_ITEMS(in, mesh.surface_ids, mesh.surface_count);
    model->vertices = read_vertices(in);
    if (flags & GFXOBJ_HAS_PHYSICS) {
        model->physics = read_polygons(in, read_compact(in), model->vertices);
        model->physics_tree = read_tree(in, TREE_PHYSICS, model->physics);
    }
    READ(in, mesh.sort_center);
    if (flags & GFXOBJ_HAS_DRAWING) {
        model->drawn = read_polygons(in, read_compact(in), model->vertices);
        dat_tree tree = read_tree(in, TREE_DRAWING, model->drawn);
        if (tree.node_count && tree.nodes->tag != ACP_TAG_LEAF) mesh.drawing_sphere = &tree.nodes->sphere;
    }
    if (flags & GFXOBJ_HAS_DEGRADE) mesh.degrade_id = read_u32(in);
    return mesh;
}

static dat_model read_room(cursor *in) {
    dat_model room = {0};
    uint32_t drawn_count = read_u32(in);
    uint32_t physics_count = read_u32(in);
    room.portal_count = read_count(in, sizeof(uint16_t));
    room.vertices = read_vertices(in);
    room.drawn = read_polygons(in, drawn_count, room.vertices);
    ALLOCATE(in, room.portals, room.portal_count);
    for (uint32_t i = 0; i < room.portal_count; i++) room.portals[i] = read_polygon_reference(in, room.drawn);
    skip_padding(in);
    room.cell_tree = read_tree(in, TREE_CELL, room.drawn);
    room.physics = read_polygons(in, physics_count, room.vertices);
    room.physics_tree = read_tree(in, TREE_PHYSICS, room.physics);
    if (read_u32(in)) read_tree(in, TREE_DRAWING, room.drawn);
    skip_padding(in);
    return room;
}

dat_environment read_environment(cursor *in) {
    dat_environment environment = {.room_count = read_count(in, LEAST_ROOM_SIZE)};
    ALLOCATE(in, environment.rooms, environment.room_count);
    for (uint32_t i = 0; i < environment.room_count; i++) {
        environment.rooms[i].key = read_u32(in);
        environment.rooms[i].model = read_room(in);
    }
    SORT_BY_KEY(in, environment.rooms, environment.room_count);
    return environment;
}

dat_degrade_info read_degrade_info(cursor *in) {
    dat_degrade_info info = {.lod_count = read_count(in, sizeof(acp_lod))};
    if (info.lod_count > MAX_LODS) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    READ_ITEMS(in, info.lods, info.lod_count);
    return info;
}
