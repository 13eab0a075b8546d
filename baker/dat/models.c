#include "baker/dat/models.h"

#include "baker/dat/cursor.h"
#include "baker/dat/effects.h"
#include "baker/dat/limits.h"

/* ---- Geometry ---- */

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
    dat_degrade_info info = {.lod_count = read_limited_count(in, sizeof(acp_lod), MAX_LODS)};
    READ_ITEMS(in, info.lods, info.lod_count);
    return info;
}

/* ---- Setups ---- */

enum { SETUP_HAS_PARENTS = 1, SETUP_HAS_SCALES = 2 };

static void read_parts(cursor *in, dat_setup *setup) {
    setup->part_count = read_count(in, sizeof(uint32_t));
    acp_part *parts = ALLOCATE(in, setup->parts, setup->part_count);
    uint32_t count = setup->part_count, flags = setup->traits.flags;
    for (uint32_t i = 0; i < count; i++) parts[i] = (acp_part){read_u32(in), ACP_NO_INDEX, {1, 1, 1}};
    for (uint32_t i = 0; flags & SETUP_HAS_PARENTS && i < count; i++) READ(in, parts[i].parent);
    for (uint32_t i = 0; flags & SETUP_HAS_SCALES && i < count; i++) READ(in, parts[i].scale);
}

static void read_placements(cursor *in, dat_setup *setup) {
    setup->placement_count = read_count(in, 2 * sizeof(uint32_t) + setup->part_count * sizeof(acp_frame));
    ALLOCATE(in, setup->placements, setup->placement_count);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        dat_placement *placement = &setup->placements[i];
        uint32_t frame_count = setup->part_count;
        placement->key = read_u32(in);
        READ_ITEMS(in, placement->frames, frame_count);
        for (uint32_t hooks = read_count(in, LEAST_HOOK_SIZE); hooks; hooks--) read_hook(in);
    }
    if (setup->placement_count) setup->first_stored_placement_key = setup->placements[0].key;
    SORT_BY_KEY(in, setup->placements, setup->placement_count);
}

dat_setup read_setup(cursor *in) {
    dat_setup setup = {.traits.flags = read_u32(in)};
    acp_setup_traits *traits = &setup.traits;
    read_parts(in, &setup);
    READ_LIST(in, setup.holding_locations, setup.holding_location_count);
    SORT_BY_KEY(in, setup.holding_locations, setup.holding_location_count);
    READ_LIST(in, setup.connection_points, setup.connection_point_count);
    SORT_BY_KEY(in, setup.connection_points, setup.connection_point_count);
    read_placements(in, &setup);
    READ_LIST(in, setup.cylinders, setup.cylinder_count);
    READ_LIST(in, setup.spheres, setup.sphere_count);
    READ(in, traits->height);
    READ(in, traits->radius);
    READ(in, traits->step_up);
    READ(in, traits->step_down);
    READ(in, traits->sorting_sphere);
    READ(in, traits->selection_sphere);
    READ_LIST(in, setup.lights, setup.light_count);
    READ(in, traits->animation_id);
    READ(in, traits->script_id);
    READ(in, traits->motion_table_id);
    READ(in, traits->sound_table_id);
    READ(in, traits->script_table_id);
    return setup;
}
