/* A timber-framed cottage round one room, over a cellar. Its door is in the north wall. */
#include "examples/sample_world/world.h"

static const float half_length = 4, half_width = 2.8f, thickness = 0.15f;
static const float floor_level = 0.12f, plinth = 0.75f, eaves = 3.1f, ridge = 5.9f;

/* A rectangle on a wall, in metres from its left end as seen from outside, and from the ground. */
typedef struct rectangle {
    float left, right, bottom, top;
} rectangle;

typedef struct wall {
    vec3s origin, rightwards;
    float length;
    rectangle openings[3]; /* a door starts at the floor */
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

static bool is_door(const rectangle *hole) {
    return hole->bottom == floor_level;
}

/* A panel behind the wall's outer face looks inwards. */
static void add_panel(shape *form, material which, const wall *side, rectangle area, float out) {
    if (area.top <= area.bottom) return;
    float from = out < 0 ? area.right : area.left, to = out < 0 ? area.left : area.right;
    add_face(form, which,
             (vec3s[]){on_wall(side, from, area.bottom, out), on_wall(side, to, area.bottom, out),
                       on_wall(side, to, area.top, out), on_wall(side, from, area.top, out)},
             4);
}

/* Fills an area of a wall, but for its openings. */
static void add_panels(shape *form, material which, const wall *side, rectangle area, float out) {
    for (int i = 0; i < side->opening_count; i++) {
        rectangle hole = side->openings[i];
        add_panel(form, which, side, (rectangle){area.left, hole.left, area.bottom, area.top}, out);
        add_panel(form, which, side,
                  (rectangle){hole.left, hole.right, area.bottom, fminf(hole.bottom, area.top)}, out);
        add_panel(form, which, side,
                  (rectangle){hole.left, hole.right, fmaxf(hole.top, area.bottom), area.top}, out);
        area.left = hole.right;
    }
    add_panel(form, which, side, area, out);
}

static void add_slab(shape *form, material which, const wall *side, rectangle area, float from, float to) {
    add_block(form, which, on_wall(side, area.left, area.bottom, from),
              glms_vec3_scale(side->rightwards, area.right - area.left), at(0, 0, area.top - area.bottom),
              glms_vec3_scale(outwards(side), to - from));
}

/* ---- The shell ---- */

static void add_window(shape *form, const wall *side, rectangle hole) {
    add_panel(form, GLASS, side, hole, 0);
    add_panel(form, GLASS, side, hole, -0.01f);
    float middle = (hole.left + hole.right) / 2;
    add_slab(form, TIMBER, side, (rectangle){middle - 0.03f, middle + 0.03f, hole.bottom, hole.top}, -0.05f,
             0.03f);
    add_slab(form, SHUTTER, side, (rectangle){hole.left - 0.55f, hole.left - 0.1f, hole.bottom, hole.top}, 0,
             0.08f);
    add_slab(form, SHUTTER, side, (rectangle){hole.right + 0.1f, hole.right + 0.55f, hole.bottom, hole.top},
             0, 0.08f);
    add_slab(form, TIMBER, side, (rectangle){hole.left, hole.right, hole.bottom - 0.22f, hole.bottom + 0.01f},
             -0.2f, 0.28f);
    for (int i = 0; i < 4; i++)
        add_card(form, FLOWERS,
                 on_wall(side, glm_lerp(hole.left, hole.right, 0.14f + 0.24f * (float)i), hole.bottom + 0.1f,
                         0.17f),
                 glms_vec3_scale(along(side->rightwards, outwards(side), 0.4f), 0.24f), at(0, 0, 0.22f),
                 outwards(side));
}

/* The door itself is an object of its own. */
static void add_doorstep(shape *form, const wall *side, rectangle hole) {
    add_slab(form, MASONRY, side, (rectangle){hole.left - 0.2f, hole.right + 0.2f, 0, hole.bottom},
             -thickness, 0.7f);
}

static void add_outer_wall(shape *form, const wall *side) {
    add_panels(form, MASONRY, side, (rectangle){0, side->length, 0, plinth}, 0);
    add_panels(form, PLASTER, side, (rectangle){0, side->length, plinth, eaves}, 0);
    add_panels(form, TIMBER, side, (rectangle){0, side->length, plinth, plinth + 0.13f}, 0.03f);
    add_beam(form, TIMBER, on_wall(side, 0, 0, -0.04f), on_wall(side, 0, eaves, -0.04f), 0.26f);
    add_slab(form, TIMBER, side, (rectangle){0, side->length, eaves - 0.18f, eaves}, -0.2f, 0.06f);
    for (int i = 0; i < side->opening_count; i++) {
        rectangle hole = side->openings[i];
        float foot = is_door(&hole) ? 0 : plinth;
        add_slab(form, TIMBER, side, (rectangle){hole.left - 0.12f, hole.left + 0.01f, foot, eaves}, -0.18f,
                 0.05f);
        add_slab(form, TIMBER, side, (rectangle){hole.right - 0.01f, hole.right + 0.12f, foot, eaves}, -0.18f,
                 0.05f);
        add_slab(form, TIMBER, side, (rectangle){hole.left, hole.right, hole.top - 0.01f, hole.top + 0.12f},
                 -0.18f, 0.05f);
        (is_door(&hole) ? add_doorstep : add_window)(form, side, hole);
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
    finish_solid_mesh(writer, MESH_COTTAGE, &form, at(0, 0, 2));
}

/* ---- The room and the cellar ---- */

enum { ROOM, CELLAR };

/* The door and each window is a doorway, through which the room and the outdoors see each other. */
static uint32_t list_openings(gap *gaps, vec3s low, vec3s high) {
    uint32_t count = 0;
    for (int i = 0; i < 4; i++) {
        wall side = wall_at(i);
        for (const rectangle *hole = side.openings; hole < side.openings + side.opening_count; hole++) {
            /* From the wall's outer face onto its inner one. */
            vec3s a = glms_vec3_minv(glms_vec3_maxv(on_wall(&side, hole->left, hole->bottom, 0), low), high);
            vec3s b = glms_vec3_minv(glms_vec3_maxv(on_wall(&side, hole->right, hole->top, 0), low), high);
            gaps[count++] = (gap){glms_vec3_minv(a, b), glms_vec3_maxv(a, b), ROOM, OUTDOORS};
        }
    }
    return count;
}

void add_cottage(dat_writer *writer, doorways *found) {
    const float x = half_length - thickness, y = half_width - thickness,
                cellar_floor = floor_level - CELLAR_DEPTH;
    const acp_placed furniture[] = {
        place(MESH_RUG, 0.9f, 0.4f, floor_level, 0),
        place(MESH_TABLE, -1.9f, 0.7f, floor_level, 8),
        place(MESH_STOOL, -2.2f, -0.2f, floor_level, 20),
        place(MESH_STOOL, -1.5f, 1.6f, floor_level, 70),
        place(MESH_STOOL, 2.1f, -0.7f, floor_level, 0),
        place(SETUP_LANTERN, -1.7f, 0.7f, floor_level + 1, 30),
        place(MESH_BED, -2.7f, -2, floor_level, 0),
        place(MESH_HEARTH, 3.45f, 0.2f, floor_level, 90),
        place(SETUP_FIRE, 3.35f, 0.2f, floor_level, 90),
    };
    const acp_placed stores[] = {
        place(MESH_STAIRS, -0.8f, -2.15f, cellar_floor, 0),
        place(MESH_BARREL, 3.2f, 2, cellar_floor, 0),
        place(MESH_BARREL, 2.3f, 2.1f, cellar_floor, 40),
        place(MESH_BARREL, 3.3f, 1.1f, cellar_floor, 80),
        place(MESH_BARREL, 2.8f, 1.8f, cellar_floor + 0.9f, 20),
        place(MESH_TABLE, -1.2f, 1.9f, cellar_floor, 0),
        place(SETUP_LANTERN, -0.9f, 1.8f, cellar_floor + 1, 0),
    };
    const chamber chambers[] = {
        [ROOM] = {at(-x, -y, floor_level), at(x, y, eaves - 0.1f), BOARDS, LIMEWASH, BOARDS,
                  ALL_OF(furniture)},
        [CELLAR] = {at(-x, -y, cellar_floor), at(x, y, floor_level), COBBLES, MASONRY, BOARDS,
                    ALL_OF(stores)},
    };
    gap gaps[MOST_GAPS] = {{at(-0.4f, -y, floor_level), at(2.8f, -1.65f, floor_level), ROOM, CELLAR}};
    uint32_t gap_count = 1 + list_openings(gaps + 1, chambers[ROOM].low, chambers[ROOM].high);
    add_shell(writer);
    add_interior(writer,
                 &(interior){SAMPLE_LANDBLOCK,
                             ENVIRONMENT_COTTAGE,
                             frame_at(at(COTTAGE_X, COTTAGE_Y, 0), 0),
                             ALL_OF(chambers),
                             {gaps, gap_count}},
                 found);
}
