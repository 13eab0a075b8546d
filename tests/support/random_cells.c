#include "tests/support/random_cells.h"

#include "format/ids.h"
#include "loader/cells/space.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

enum { WALLS = 4, MOST_SIDE = 6, MOST_QUADS = 400, OUTDOORS = 0xFFFF };
enum {
    GREY = 0x08000001,
    UNSEEN = 0x08000002,
    CRATE = 0x01000001,
    BEAM = 0x01000002,
    FIRST_LAMP = 0x02000001
};
enum { LAMP_COUNT = 4, FIRST_OWN_KEY = 0x10 };

static const float half_side = 5, ceiling = 4;
static const acp_vector outwards[WALLS] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};

/* ---- Geometry ---- */

typedef struct quads {
    vertex_def vertices[4 * MOST_QUADS];
    polygon_def polygons[MOST_QUADS];
    uint32_t count;
} quads;

/* It faces along u x v. */
static uint16_t add_quad(quads *shape, acp_vector corner, acp_vector u, acp_vector v, int16_t slot) {
    REQUIRE(shape->count < MOST_QUADS);
    polygon_def *polygon = &shape->polygons[shape->count];
    *polygon = (polygon_def){.corner_count = 4, .front_slot = slot};
    acp_vector corners[4] = {corner, plus(corner, u), plus(plus(corner, u), v), plus(corner, v)};
    for (uint32_t i = 0; i < 4; i++) {
        polygon->corners[i] = (uint16_t)(4 * shape->count + i);
        shape->vertices[polygon->corners[i]] =
            (vertex_def){.position = corners[i], .normal = unit(cross(u, v))};
    }
    return (uint16_t)shape->count++;
}

/* A rectangle of a wall: counter-clockwise along it from its middle, and up. */
typedef struct patch {
    float left, right, bottom, top;
} patch;

static acp_vector wall_point(int wall, float along, float height) {
    acp_vector out = outwards[wall];
    return (acp_vector){half_side * out.x - along * out.y, half_side * out.y + along * out.x, height};
}

static uint16_t add_patch(quads *shape, acp_vector middle, int wall, patch area, bool faces_out,
                          int16_t slot) {
    acp_vector corner = wall_point(wall, area.left, area.bottom), up = {0, 0, area.top - area.bottom};
    acp_vector along = minus(wall_point(wall, area.right, area.bottom), corner);
    return add_quad(shape, plus(middle, corner), faces_out ? along : up, faces_out ? up : along, slot);
}

/* `hole` may be NULL. */
static void add_wall(quads *shape, acp_vector middle, int wall, float floor, const patch *hole,
                     bool faces_out) {
    patch gap = hole ? *hole : (patch){half_side, half_side, 0, 0};
    patch areas[] = {{-half_side, gap.left, floor, ceiling},
                     {gap.right, half_side, floor, ceiling},
                     {gap.left, gap.right, floor, gap.bottom},
                     {gap.left, gap.right, gap.top, ceiling}};
    for (int i = 0; i < 4; i++)
        if (areas[i].left < areas[i].right && areas[i].bottom < areas[i].top)
            add_patch(shape, middle, wall, areas[i], faces_out, 0);
}

static void add_level(quads *shape, acp_vector middle, float height, bool faces_up) {
    acp_vector east = {2 * half_side, 0, 0}, north = {0, 2 * half_side, 0};
    add_quad(shape, plus(middle, (acp_vector){-half_side, -half_side, height}), faces_up ? east : north,
             faces_up ? north : east, 0);
}

static void store_mesh(dat_writer *writer, uint32_t id, const quads *shape) {
    dat_add_gfx_obj(writer, id,
                    &(gfx_obj_def){.surface_ids = LIST(uint32_t, GREY),
                                   .vertices = {shape->vertices, 4 * shape->count},
                                   .polygons = {shape->polygons, shape->count}});
}

static void add_block_mesh(dat_writer *writer, uint32_t id, acp_vector reach) {
    quads shape = {0};
    acp_vector axes[3] = {{2 * reach.x, 0, 0}, {0, 2 * reach.y, 0}, {0, 0, 2 * reach.z}};
    for (int i = 0; i < 3; i++) {
        add_quad(&shape, times(reach, -1), axes[(i + 2) % 3], axes[(i + 1) % 3], 0);
        add_quad(&shape, minus(axes[i], reach), axes[(i + 1) % 3], axes[(i + 2) % 3], 0);
    }
    store_mesh(writer, id, &shape);
}

/* ---- The plan ---- */

typedef struct planned_room {
    uint32_t place; /* among the world's rooms */
    uint32_t building;
    acp_vector middle; /* in the grid's frame */
    float floor;
    bool is_open[WALLS], is_exact[WALLS];
    patch holes[WALLS];
    struct planned_room *beyond[WALLS];
} planned_room;

typedef struct maker {
    dat_writer *writer;
    const cell_world_def *def;
    cell_world *world;
    random_stream layout, faults, contents;

    /* The grid in hand. */
    uint32_t landblock_id, count;
    acp_frame frame;
    planned_room rooms[MOST_SIDE * MOST_SIDE];
} maker;

static bool one_in(random_stream *random, uint32_t count) {
    return random_below(random, count) == 0;
}

static bool is_faulty(maker *make) {
    return make->def->has_faults && one_in(&make->faults, 12);
}

static bool is_mangled(maker *make, uint32_t odds) {
    return make->def->is_mangled && one_in(&make->faults, odds);
}

/* Each holds the point 2 m up the middle of the wall. Quarter metres add up exactly. */
static patch random_hole(random_stream *random) {
    if (one_in(random, 4)) return (patch){-half_side, half_side, 0, ceiling};
    patch hole;
    hole.left = -0.25f * (float)(2 + random_below(random, 14));
    hole.right = 0.25f * (float)(2 + random_below(random, 14));
    hole.bottom = one_in(random, 4) ? 1 : 0;
    hole.top = 0.25f * (float)(11 + random_below(random, 4));
    return hole;
}

static void plan_door(maker *make, planned_room *room, int wall) {
    planned_room *other = room->beyond[wall];
    bool is_wanted =
        other ? wall < 2 && !one_in(&make->layout, 5) : make->def->has_buildings && one_in(&make->layout, 2);
    if (!is_wanted) return;
    patch hole = room->holes[wall] = random_hole(&make->layout);
    room->is_open[wall] = true;
    room->is_exact[wall] = !other || other->building != room->building || make->def->has_equal_doors ||
                           !one_in(&make->layout, 3);
    if (!other) return;
    other->is_open[wall + 2] = true;
    other->is_exact[wall + 2] = room->is_exact[wall];
    other->holes[wall + 2] = room->is_exact[wall] ? (patch){-hole.right, -hole.left, hole.bottom, hole.top}
                                                  : random_hole(&make->layout);
}

static void plan_grid(maker *make, uint32_t width, uint32_t depth) {
    make->count = width * depth;
    uint32_t number = NUMBER_FIRST_CELL;
    for (uint32_t i = 0; i < make->count; i++) {
        uint32_t x = i % width, y = i / width;
        planned_room *room = &make->rooms[i];
        *room = (planned_room){make->world->room_count++, make->def->has_buildings && x >= width / 2,
                               .middle = {2 * half_side * (float)x, 2 * half_side * (float)y, 0}};
        room->floor = make->def->has_buildings && one_in(&make->layout, 3) ? -2 : 0;
        room->beyond[0] = x + 1 < width ? room + 1 : NULL;
        room->beyond[1] = y + 1 < depth ? room + width : NULL;
        room->beyond[2] = x > 0 ? room - 1 : NULL;
        room->beyond[3] = y > 0 ? room - width : NULL;
        number += is_faulty(make);
        make->world->rooms[room->place] =
            (world_room){with_number(make->landblock_id, number++),
                         0xFF404040 | random_bits(&make->layout),
                         {frame_apply(&make->frame, room->middle), make->frame.rotation}};
    }
    for (uint32_t i = 0; i < make->count; i++)
        for (int wall = 0; wall < WALLS; wall++) plan_door(make, &make->rooms[i], wall);
}

static const world_room *listed(const maker *make, const planned_room *room) {
    return &make->world->rooms[room->place];
}

static uint16_t portal_place(const planned_room *room, int wall) {
    uint16_t place = 0;
    for (int i = 0; i < wall; i++) place = (uint16_t)(place + room->is_open[i]);
    return place;
}

static bool leads_outdoors(const planned_room *room, int wall) {
    return room->is_open[wall] && (!room->beyond[wall] || room->beyond[wall]->building != room->building);
}

/* The cells of a building, or of the dungeon, but for one that may be NULL. */
static uint32_t list_building(maker *make, uint32_t building, const planned_room *without,
                              uint16_t *numbers) {
    uint32_t count = 0;
    for (const planned_room *room = make->rooms; room < make->rooms + make->count; room++)
        if (room->building == building && room != without && !is_faulty(make))
            numbers[count++] = number_of(listed(make, room)->id);
    if (make->def->has_overlap && make->landblock_id == CELL_WORLD_HOME)
        numbers[count++] = number_of(make->world->overlap_id);
    return count;
}

/* ---- Records ---- */

acp_vector random_point_in(random_stream *random, const world_room *room) {
    acp_vector point = random_point(random, 4);
    point.z = 2 + point.z / 4;
    return frame_apply(&room->frame, point);
}

static acp_cell_portal make_portal(maker *make, const planned_room *room, int wall, quads *shape) {
    bool faces_out = one_in(&make->layout, 2);
    uint16_t key = add_patch(shape, (acp_vector){0}, wall, room->holes[wall], faces_out, 1);
    acp_cell_portal portal = {(uint16_t)(room->is_exact[wall] | (faces_out ? 0 : 2)), key, OUTDOORS,
                              OUTDOORS};
    if (leads_outdoors(room, wall)) {
        portal.flags |= 4;
        return portal;
    }
    portal.other_cell = number_of(listed(make, room->beyond[wall])->id);
    portal.other_portal = portal_place(room->beyond[wall], (wall + 2) % WALLS);
    if (is_faulty(make)) portal.other_portal = (uint16_t)random_below(&make->faults, 8);
    if (is_faulty(make))
        portal.other_cell = (uint16_t)(NUMBER_FIRST_CELL - 1 + random_below(&make->faults, make->count + 6));
    return portal;
}

/* Its polygon is the shape's last. */
static void mangle_portal(maker *make, const planned_room *room, acp_cell_portal *portal, quads *shape) {
    random_stream *random = &make->faults;
    const planned_room *any = &make->rooms[random_below(random, make->count)];
    switch (random_below(random, 8)) {
    case 0: portal->other_cell = number_of(listed(make, any)->id); break;
    case 1: portal->other_cell = (uint16_t)random_bits(random); break;
    case 2: portal->other_portal = (uint16_t)random_bits(random); break;
    case 3: portal->polygon_key = (uint16_t)(MOST_QUADS + random_below(random, 60000)); break;
    case 4: portal->flags ^= 2; break;
    case 5: shape->vertices[4 * shape->count - 1 - random_below(random, 4)].position.z = NAN; break;
    default: portal->other_cell = number_of(listed(make, room)->id);
    }
}

static uint32_t furnish(maker *make, const planned_room *room, acp_placed *placed) {
    const world_room *entry = listed(make, room);
    uint32_t count = random_below(&make->contents, 5);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lamp = random_below(&make->contents, LAMP_COUNT + 1);
        placed[i] =
            (acp_placed){lamp < LAMP_COUNT ? FIRST_LAMP + lamp : CRATE, random_frame(&make->contents, 0)};
        placed[i].frame.origin = random_point_in(&make->contents, entry);
    }
    if (make->def->has_spanning_objects && room->is_open[0] && !leads_outdoors(room, 0))
        placed[count++] =
            (acp_placed){BEAM, {frame_apply(&entry->frame, (acp_vector){4, 0, 1.3f}), entry->frame.rotation}};
    return count;
}

static void store_room(dat_writer *writer, uint32_t id, const quads *shape, uint32_t solid_count,
                       float floor) {
    node_def tree[WALLS + 3] = {{"BPnn", .plane = {{0, 0, 1}, -floor}},
                                {"BPnn", .plane = {{0, 0, -1}, ceiling}}};
    uint16_t keys[WALLS];
    for (uint32_t i = 0; i < WALLS; i++) {
        tree[2 + i] = (node_def){"BPnn", .plane = {outwards[i], half_side}};
        keys[i] = (uint16_t)(solid_count + i);
    }
    room_def room = {.vertices = {shape->vertices, 4 * shape->count},
                     .polygons = {shape->polygons, shape->count},
                     .physics_polygons = {shape->polygons, solid_count},
                     .portal_keys = {keys, shape->count - solid_count},
                     .cell_tree = ALL_OF(tree)};
    dat_add_environment(writer, id, &(environment_def){{&room, 1}});
}

static void add_room(maker *make, const planned_room *room) {
    const world_room *entry = listed(make, room);
    quads shape = {0};
    add_level(&shape, (acp_vector){0}, room->floor, true);
    add_level(&shape, (acp_vector){0}, ceiling, false);
    for (int wall = 0; wall < WALLS; wall++)
        add_wall(&shape, (acp_vector){0}, wall, room->floor, room->is_open[wall] ? &room->holes[wall] : NULL,
                 false);
    uint32_t solid_count = shape.count, portal_count = 0, key = FIRST_OWN_KEY + room->place;
    acp_cell_portal portals[WALLS];
    for (int wall = 0; wall < WALLS; wall++) {
        if (!room->is_open[wall]) continue;
        acp_cell_portal *portal = &portals[portal_count++];
        *portal = make_portal(make, room, wall, &shape);
        if (is_mangled(make, 3)) mangle_portal(make, room, portal, &shape);
        make->world->doors[make->world->door_count++] = (world_door){
            entry->id, room->beyond[wall] ? listed(make, room->beyond[wall])->id : make->landblock_id,
            frame_apply(&entry->frame, wall_point(wall, 0, 2)),
            frame_apply(&(acp_frame){.rotation = entry->frame.rotation}, outwards[wall])};
    }
    store_room(make->writer, 0x0D000000 | key, &shape, solid_count, room->floor);

    uint16_t visible[MOST_WORLD_ROOMS];
    acp_placed placed[8];
    uint32_t surfaces[] = {add_textured_surface(make->writer, 0x08000000 | key, 0, entry->color), UNSEEN};
    env_cell_def cell = {0x0D000000 | key,
                         .surface_ids = ALL_OF(surfaces),
                         .frame = entry->frame,
                         .portals = {portals, portal_count},
                         .visible_cells = {visible, list_building(make, room->building, room, visible)},
                         .placed = {placed, furnish(make, room, placed)},
                         .seen_outside = make->def->has_buildings};
    if (is_mangled(make, 16)) cell.frame.origin.y = NAN;
    dat_add_env_cell(make->writer, entry->id, &cell);
    if (room->place > 0 || !make->def->has_overlap) return;

    surfaces[0] = GREY;
    cell.frame.origin.x += 3;
    cell.frame.origin.y += 3;
    cell.placed.items =
        &(acp_placed){CRATE, {plus(entry->frame.origin, (acp_vector){1, 1, 2}), entry->frame.rotation}};
    cell.placed.count = 1;
    dat_add_env_cell(make->writer, make->world->overlap_id, &cell);
}

typedef struct building_plan {
    uint16_t cells[MOST_WORLD_ROOMS];
    building_portal_def doorways[WALLS * MOST_WORLD_ROOMS];
} building_plan;

static building_def make_building(maker *make, uint32_t building, building_plan *plan) {
    quads shell = {0};
    uint32_t doorway_count = 0, cell_count = list_building(make, building, NULL, plan->cells);
    for (const planned_room *room = make->rooms; room < make->rooms + make->count; room++) {
        if (room->building != building) continue;
        add_level(&shell, room->middle, ceiling, true);
        for (int wall = 0; wall < WALLS; wall++) {
            if (!room->beyond[wall])
                add_wall(&shell, room->middle, wall, 0, room->is_open[wall] ? &room->holes[wall] : NULL,
                         true);
            if (leads_outdoors(room, wall))
                plan->doorways[doorway_count++] =
                    (building_portal_def){1, number_of(listed(make, room)->id),
                                          (uint16_t)(portal_place(room, wall) + is_faulty(make)),
                                          .cells = {plan->cells, cell_count}};
        }
    }
    for (building_portal_def *doorway = plan->doorways; doorway < plan->doorways + doorway_count; doorway++) {
        if (is_mangled(make, 8)) doorway->other_cell = (uint16_t)random_bits(&make->faults);
        if (is_mangled(make, 8)) doorway->other_portal = (uint16_t)random_bits(&make->faults);
    }
    if (is_mangled(make, 1)) plan->cells[0] = (uint16_t)random_bits(&make->faults);
    uint32_t id = 0x01000000 | (FIRST_OWN_KEY + make->rooms[0].place + building);
    store_mesh(make->writer, id, &shell);
    return (building_def){{id, make->frame}, .portals = {plan->doorways, doorway_count}};
}

static void add_outdoors(maker *make) {
    land_block_def land = {.has_info = true};
    memset(land.terrain.heights, make->def->has_low_ground ? 2 : 5, sizeof land.terrain.heights);
    dat_add_land_block(make->writer, make->landblock_id, &land);

    building_plan plans[2];
    building_def buildings[2];
    for (uint32_t i = 0; i < 2; i++) buildings[i] = make_building(make, i, &plans[i]);
    acp_placed placed[12];
    for (uint32_t i = 0; i < 12; i++) {
        placed[i] = (acp_placed){i % 2 ? BEAM : FIRST_LAMP, random_frame(&make->contents, 0)};
        acp_vector south = {random_between(&make->contents, -5, 35), -9, 1.5f};
        placed[i].frame.origin = frame_apply(&make->frame, south);
    }
    dat_add_land_block_info(
        make->writer, with_number(make->landblock_id, NUMBER_LANDBLOCK_INFO),
        &(land_block_info_def){make->count, ALL_OF(placed), .buildings = ALL_OF(buildings)});
}

static void add_grid(maker *make, uint32_t landblock_id, float x, uint32_t width, uint32_t depth) {
    float half_turn = random_between(&make->layout, -3, 3) * (float)make->def->is_turned;
    make->landblock_id = landblock_id;
    make->frame = (acp_frame){{x, 96, CELL_WORLD_FLOOR}, {cosf(half_turn), 0, 0, sinf(half_turn)}};
    plan_grid(make, width, depth);
    for (uint32_t i = 0; i < make->count; i++) add_room(make, &make->rooms[i]);
    if (make->def->has_buildings) add_outdoors(make);
}

static void add_furniture(maker *make) {
    add_textured_surface(make->writer, GREY, 0, 0xFF909090);
    dat_add_surface(make->writer, UNSEEN, &(surface_def){.translucency = 1});
    add_block_mesh(make->writer, CRATE, (acp_vector){0.25f, 0.25f, 0.25f});
    add_block_mesh(make->writer, BEAM, (acp_vector){3.5f, 0.15f, 0.15f});
    for (uint32_t i = 0; i < LAMP_COUNT; i++) {
        acp_light light = {.frame.origin = {0, 0, 0.6f}, .color = random_bits(&make->contents)};
        light.intensity = random_between(&make->contents, 2, 30);
        light.falloff = random_between(&make->contents, 2, 15);
        placement_def rest = {.frames = LIST(acp_frame, {.origin = {0, 0, 0}}, {.origin = {0.4f, 0, 0}})};
        dat_add_setup(make->writer, FIRST_LAMP + i,
                      &(setup_def){.part_ids = LIST(uint32_t, CRATE, CRATE),
                                   .scales = LIST(acp_vector, {1, 1, 1}, {0.5f, 0.25f, 1.5f}),
                                   .placements = {&rest, 1},
                                   .lights = {&light, !make->def->is_unlit}});
    }
}

cell_world add_random_cells(dat_writer *writer, const cell_world_def *def) {
    cell_world world = {.overlap_id = def->has_overlap ? with_number(CELL_WORLD_HOME, 0x0180) : 0};
    maker make = {writer, def, &world, {def->seed}, {~def->seed}, .contents = {def->seed << 32}};
    add_furniture(&make);
    if (def->has_buildings) {
        add_grid(&make, CELL_WORLD_HOME, 145, 4, 3);
        add_grid(&make, CELL_WORLD_EAST, 47, 4, 2);
    } else {
        add_grid(&make, CELL_WORLD_HOME, 96, MOST_SIDE, 4 + random_below(&make.layout, 3));
    }
    return world;
}
