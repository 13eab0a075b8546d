/* A timber-framed cottage round one room. Its door is in the north wall. */
#include "examples/sample_world/world.h"

static const float half_length = 4, half_width = 2.8f, thickness = 0.15f;
static const float floor_level = 0.12f, plinth = 0.75f, eaves = 3.1f, ridge = 5.9f;

/* Measured in metres from the left end of a wall, as seen from outside. A door starts at the floor. */
typedef struct opening {
    float left, right, bottom, top;
} opening;

typedef struct wall {
    vec3s origin, rightwards;
    float length;
    opening openings[3];
    int opening_count;
} wall;

static wall wall_at(int side) {
    const wall walls[] = {
        {at(half_length, half_width, 0),
         at(-1, 0, 0),
         2 * half_length,
         {{0.9f, 2.1f, 1.1f, 2.25f}, {3.3f, 4.6f, floor_level, 2.3f}, {5.7f, 7.1f, 1.1f, 2.25f}},
         3},
        {at(-half_length, half_width, 0), at(0, -1, 0), 2 * half_width, {{1.9f, 3.7f, 1.1f, 2.25f}}, 1},
        {at(-half_length, -half_width, 0), at(1, 0, 0), 2 * half_length, {{3.2f, 4.8f, 1.1f, 2.25f}}, 1},
        {at(half_length, -half_width, 0), at(0, 1, 0), 2 * half_width, {{0, 0, 0, 0}}, 0},
    };
    return walls[side];
}

static vec3s outwards(const wall *side) {
    return glms_cross(side->rightwards, GLMS_ZUP);
}

static vec3s on_wall(const wall *side, float x, float z, float out) {
    return along(along(along(side->origin, side->rightwards, x), GLMS_ZUP, z), outwards(side), out);
}

static bool is_door(const opening *gap) {
    return gap->bottom == floor_level;
}

/* A panel behind the wall's outer face looks inwards. */
static void add_panel(shape *form, material which, const wall *side, opening area, float out) {
    if (area.top <= area.bottom) return;
    float from = out < 0 ? area.right : area.left, to = out < 0 ? area.left : area.right;
    add_face(form, which,
             (vec3s[]){on_wall(side, from, area.bottom, out), on_wall(side, to, area.bottom, out),
                       on_wall(side, to, area.top, out), on_wall(side, from, area.top, out)},
             4);
}

/* Fills an area of a wall, but for its openings. */
static void add_panels(shape *form, material which, const wall *side, opening area, float out) {
    for (int i = 0; i < side->opening_count; i++) {
        opening gap = side->openings[i];
        add_panel(form, which, side, (opening){area.left, gap.left, area.bottom, area.top}, out);
        add_panel(form, which, side, (opening){gap.left, gap.right, area.bottom, fminf(gap.bottom, area.top)},
                  out);
        add_panel(form, which, side, (opening){gap.left, gap.right, fmaxf(gap.top, area.bottom), area.top},
                  out);
        area.left = gap.right;
    }
    add_panel(form, which, side, area, out);
}

static void add_slab(shape *form, material which, const wall *side, opening area, float from, float to) {
    add_block(form, which, on_wall(side, area.left, area.bottom, from),
              glms_vec3_scale(side->rightwards, area.right - area.left), at(0, 0, area.top - area.bottom),
              glms_vec3_scale(outwards(side), to - from));
}

/* ---- The shell ---- */

static void add_window(shape *form, const wall *side, opening gap) {
    add_panel(form, GLASS, side, gap, 0);
    add_panel(form, GLASS, side, gap, -0.01f);
    float middle = (gap.left + gap.right) / 2;
    add_slab(form, TIMBER, side, (opening){middle - 0.03f, middle + 0.03f, gap.bottom, gap.top}, -0.05f,
             0.03f);
    add_slab(form, SHUTTER, side, (opening){gap.left - 0.55f, gap.left - 0.1f, gap.bottom, gap.top}, 0,
             0.08f);
    add_slab(form, SHUTTER, side, (opening){gap.right + 0.1f, gap.right + 0.55f, gap.bottom, gap.top}, 0,
             0.08f);
    add_slab(form, TIMBER, side, (opening){gap.left, gap.right, gap.bottom - 0.22f, gap.bottom + 0.01f},
             -0.2f, 0.28f);
    for (int i = 0; i < 4; i++)
        add_card(
            form, FLOWERS,
            on_wall(side, glm_lerp(gap.left, gap.right, 0.14f + 0.24f * (float)i), gap.bottom + 0.1f, 0.17f),
            glms_vec3_scale(along(side->rightwards, outwards(side), 0.4f), 0.24f), at(0, 0, 0.22f),
            outwards(side));
}

/* The door stands open, with a step below it. */
static void add_door(shape *form, const wall *side, opening gap) {
    vec3s leaf = glms_vec3_scale_as(along(outwards(side), side->rightwards, -1.6f), 1.1f);
    add_block(form, SHUTTER, on_wall(side, gap.left, gap.bottom, 0.1f), leaf, at(0, 0, gap.top - gap.bottom),
              glms_vec3_scale(glms_cross(leaf, GLMS_ZUP), 0.05f));
    add_slab(form, MASONRY, side, (opening){gap.left - 0.2f, gap.right + 0.2f, 0, gap.bottom}, -thickness,
             0.7f);
}

static void add_outer_wall(shape *form, const wall *side) {
    add_panels(form, MASONRY, side, (opening){0, side->length, 0, plinth}, 0);
    add_panels(form, PLASTER, side, (opening){0, side->length, plinth, eaves}, 0);
    add_panels(form, TIMBER, side, (opening){0, side->length, plinth, plinth + 0.13f}, 0.03f);
    add_beam(form, TIMBER, on_wall(side, 0, 0, -0.04f), on_wall(side, 0, eaves, -0.04f), 0.26f);
    add_slab(form, TIMBER, side, (opening){0, side->length, eaves - 0.18f, eaves}, -0.2f, 0.06f);
    for (int i = 0; i < side->opening_count; i++) {
        opening gap = side->openings[i];
        float foot = is_door(&gap) ? 0 : plinth;
        add_slab(form, TIMBER, side, (opening){gap.left - 0.12f, gap.left + 0.01f, foot, eaves}, -0.18f,
                 0.05f);
        add_slab(form, TIMBER, side, (opening){gap.right - 0.01f, gap.right + 0.12f, foot, eaves}, -0.18f,
                 0.05f);
        add_slab(form, TIMBER, side, (opening){gap.left, gap.right, gap.top - 0.01f, gap.top + 0.12f}, -0.18f,
                 0.05f);
        (is_door(&gap) ? add_door : add_window)(form, side, gap);
    }
}

static void add_gable(shape *form, const wall *side) {
    float middle = side->length / 2, collar = (eaves + ridge) / 2;
    vec3s peak = on_wall(side, middle, ridge, 0);
    add_face(form, PLASTER,
             (vec3s[]){on_wall(side, 0, eaves, 0), on_wall(side, side->length, eaves, 0), peak}, 3);
    add_beam(form, TIMBER, on_wall(side, middle, eaves, 0), peak, 0.15f);
    add_beam(form, TIMBER, on_wall(side, middle / 2, collar, 0), on_wall(side, 1.5f * middle, collar, 0),
             0.13f);
    for (int hand = -1; hand <= 1; hand += 2) {
        float strut = middle * (1 + 0.5f * (float)hand), tip = middle + (float)hand * (middle + 0.4f);
        add_beam(form, TIMBER, on_wall(side, middle, eaves, 0), on_wall(side, strut, collar, 0), 0.11f);
        add_beam(form, TIMBER, on_wall(side, strut, eaves, 0), on_wall(side, strut, collar, 0), 0.12f);
        add_beam(form, TIMBER, on_wall(side, tip, eaves - 0.3f, 0.45f),
                 on_wall(side, middle, ridge + 0.1f, 0.45f), 0.22f);
    }
}

static void add_roof_slope(shape *form, const wall *side) {
    vec3s hem = on_wall(side, -0.45f, eaves - 0.35f, 0.35f);
    vec3s slope = glms_vec3_sub(on_wall(side, -0.45f, ridge, -half_width), hem);
    add_block(form, ROOF, hem, glms_vec3_scale(side->rightwards, side->length + 0.9f), slope, at(0, 0, 0.2f));
}

static void add_shell(dat_writer *writer) {
    shape form = {0};
    for (int i = 0; i < 4; i++) {
        wall side = wall_at(i);
        add_outer_wall(&form, &side);
        (i % 2 ? add_gable : add_roof_slope)(&form, &side);
    }
    add_beam(&form, TIMBER, at(-half_length - 0.6f, 0, ridge + 0.17f),
             at(half_length + 0.6f, 0, ridge + 0.17f), 0.18f);
    add_box(&form, MASONRY, at(2.7f, -0.5f, eaves), at(3.7f, 0.9f, ridge + 1));
    add_box(&form, MASONRY, at(2.6f, -0.6f, ridge + 1), at(3.8f, 1, ridge + 1.2f));
    add_turning(&form, ROOF,
                &(turning){at(3.2f, 0.2f, ridge + 1.2f), LIST(ring, {0.17f, 0.5f}, {0.23f, 0}), 10, 0.5f});
    finish_mesh(writer, MESH_COTTAGE, &form, at(0, 0, 2));
}

/* ---- The room ---- */

/* The doorway comes last: it is the portal, and the one polygon that is not solid. */
static void build_room(shape *form, float x, float y, float ceiling) {
    add_face(form, BOARDS,
             (vec3s[]){at(-x, -y, floor_level), at(x, -y, floor_level), at(x, y, floor_level),
                       at(-x, y, floor_level)},
             4);
    add_face(form, BOARDS,
             (vec3s[]){at(-x, y, ceiling), at(x, y, ceiling), at(x, -y, ceiling), at(-x, -y, ceiling)}, 4);
    for (int i = 0; i < 4; i++) {
        wall side = wall_at(i);
        add_panels(form, BOARDS, &side, (opening){thickness, side.length - thickness, floor_level, plinth},
                   -thickness);
        add_panels(form, LIMEWASH, &side, (opening){thickness, side.length - thickness, plinth, ceiling},
                   -thickness);
    }
    wall front = wall_at(0);
    add_panel(form, DOORWAY, &front, front.openings[1], -thickness);
}

static void add_cell(dat_writer *writer, const shape *room, uint16_t portal_key) {
    acp_placed furniture[] = {
        place(MESH_RUG, 0.9f, 0.2f, floor_level, 0),
        place(MESH_TABLE, -1.9f, 0.7f, floor_level, 8),
        place(MESH_STOOL, -2.2f, -0.2f, floor_level, 20),
        place(MESH_STOOL, -1.5f, 1.6f, floor_level, 70),
        place(MESH_STOOL, 2.1f, -0.7f, floor_level, 0),
        place(MESH_LANTERN, -1.7f, 0.7f, floor_level + 1, 30),
        place(MESH_BED, -2.7f, -2, floor_level, 0),
        place(MESH_HEARTH, 3.45f, 0.2f, floor_level, 90),
        place(MESH_BARREL, 3.3f, -2.1f, floor_level, 0),
    };
    dat_add_env_cell(
        writer, SAMPLE_LANDBLOCK | ROOM_NUMBER,
        &(env_cell_def){.environment_id = ENVIRONMENT_COTTAGE,
                        .surface_ids = {room->surface_ids, room->surface_count},
                        .frame = place(0, 0, 0, 0, 0).frame,
                        .portals = LIST(acp_cell_portal, {.polygon_key = portal_key, .other_cell = 0xFFFF}),
                        .placed = ALL_OF(furniture),
                        .seen_outside = true});
}

static void add_room(dat_writer *writer) {
    float x = half_length - thickness, y = half_width - thickness, ceiling = eaves - 0.1f;
    shape form = {0};
    build_room(&form, x, y, ceiling);
    gfx_obj_def mesh = mesh_def(&form);
    uint16_t portal_key = (uint16_t)(mesh.polygons.count - 1);
    node_def inside[] = {{"BPnn", .plane = {{1, 0, 0}, x}},
                         {"BPnn", .plane = {{-1, 0, 0}, x}},
                         {"BPnn", .plane = {{0, 1, 0}, y}},
                         {"BPnn", .plane = {{0, -1, 0}, y}},
                         {"BPnn", .plane = {{0, 0, 1}, -floor_level}},
                         {"BPnn", .plane = {{0, 0, -1}, ceiling}},
                         {.tag = "LEAF"}};
    room_def room = {.vertices = mesh.vertices,
                     .polygons = mesh.polygons,
                     .physics_polygons = {mesh.polygons.items, portal_key},
                     .portal_keys = {&portal_key, 1},
                     .cell_tree = ALL_OF(inside)};
    dat_add_environment(writer, ENVIRONMENT_COTTAGE, &(environment_def){{&room, 1}});
    add_cell(writer, &form, portal_key);
    free_shape(&form);
}

void add_cottage(dat_writer *writer) {
    add_shell(writer);
    add_room(writer);
}
