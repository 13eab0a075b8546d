#include "examples/sample_world/interior.h"

#include "examples/sample_world/storage.h"

enum { PORTAL_EXACT = 1, PORTAL_FACES_ITS_ROOM = 2, PORTAL_LEADS_OUT = 4 };

/* Light is worked out at vertices, so faces are cut into tiles no larger than this. */
static const float largest_tile = 0.5f;

static bool touches(const gap *opening, int index) {
    return opening->from == index || opening->to == index;
}

/* The axis along which a gap has no thickness. */
static int axis_of(const gap *opening) {
    return opening->low.x == opening->high.x ? 0 : opening->low.y == opening->high.y ? 1 : 2;
}

/* A flat box, facing up or down its axis. */
static void add_rectangle(shape *form, material which, vec3s low, vec3s high, int axis, bool faces_up) {
    int first = (axis + (faces_up ? 1 : 2)) % 3;
    vec3s corners[] = {low, low, high, high};
    corners[1].raw[first] = high.raw[first];
    corners[3].raw[first] = low.raw[first];
    add_face(form, which, corners, 4);
}

/* Where the tile that starts at `from` ends. No tile lies across the edge of a gap. */
static float next_cut(const interior *plan, int index, int axis, float from) {
    float cut = fminf(from + largest_tile, plan->chambers.items[index].high.raw[axis]);
    for (const gap *each = plan->gaps.items; each < plan->gaps.items + plan->gaps.count; each++) {
        if (!touches(each, index)) continue;
        if (each->low.raw[axis] > from) cut = fminf(cut, each->low.raw[axis]);
        if (each->high.raw[axis] > from) cut = fminf(cut, each->high.raw[axis]);
    }
    return cut;
}

static bool is_open(const interior *plan, vec3s low, vec3s high) {
    for (const gap *each = plan->gaps.items; each < plan->gaps.items + plan->gaps.count; each++)
        if (glms_aabb_contains((vec3s[]){each->low, each->high}, (vec3s[]){low, high})) return true;
    return false;
}

static void add_side(shape *form, const interior *plan, int index, int axis, bool is_low) {
    const chamber *box = &plan->chambers.items[index];
    material which = axis < 2 ? box->walls : is_low ? box->floor : box->ceiling;
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    vec3s low = box->low, high;
    low.raw[axis] = high.raw[axis] = is_low ? box->low.raw[axis] : box->high.raw[axis];
    while (low.raw[u] < box->high.raw[u]) {
        high.raw[u] = next_cut(plan, index, u, low.raw[u]);
        low.raw[v] = box->low.raw[v];
        while (low.raw[v] < box->high.raw[v]) {
            high.raw[v] = next_cut(plan, index, v, low.raw[v]);
            if (!is_open(plan, low, high)) add_rectangle(form, which, low, high, axis, is_low);
            low.raw[v] = high.raw[v];
        }
        low.raw[u] = high.raw[u];
    }
}

/* The place of a gap among a chamber's portals. */
static uint16_t portal_index(const interior *plan, int index, const gap *opening) {
    uint16_t before = 0;
    for (const gap *each = plan->gaps.items; each < opening; each++) before += touches(each, index);
    return before;
}

typedef struct room_parts {
    shape form;
    node_def inside[7];
    uint16_t portal_keys[MOST_GAPS];
    acp_cell_portal portals[MOST_GAPS];
    uint32_t portal_count;
} room_parts;

static void add_portal(room_parts *room, const interior *plan, int index, const gap *opening) {
    int axis = axis_of(opening), other = opening->from == index ? opening->to : opening->from;
    uint16_t key = (uint16_t)BUFFER_COUNT(room->form.polygons, polygon_def);
    add_rectangle(&room->form, DOORWAY, opening->low, opening->high, axis,
                  opening->low.raw[axis] == plan->chambers.items[index].low.raw[axis]);
    room->portal_keys[room->portal_count] = key;
    room->portals[room->portal_count++] =
        other == OUTDOORS
            ? (acp_cell_portal){PORTAL_FACES_ITS_ROOM | PORTAL_LEADS_OUT, key, 0xFFFF, 0xFFFF}
            : (acp_cell_portal){PORTAL_FACES_ITS_ROOM | PORTAL_EXACT, key, (uint16_t)(FIRST_CELL + other),
                                portal_index(plan, other, opening)};
}

/* The portals come last, since they are the only polygons that are not solid. */
static room_def build_room(room_parts *room, const interior *plan, int index) {
    const chamber *box = &plan->chambers.items[index];
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        bool is_low = side % 2;
        add_side(&room->form, plan, index, axis, is_low);
        vec3s inwards = at(0, 0, 0);
        inwards.raw[axis] = is_low ? 1 : -1;
        room->inside[side] = (node_def){
            "BPnn", .plane = {to_vector(inwards), is_low ? -box->low.raw[axis] : box->high.raw[axis]}};
    }
    for (const gap *each = plan->gaps.items; each < plan->gaps.items + plan->gaps.count; each++)
        if (touches(each, index)) add_portal(room, plan, index, each);
    gfx_obj_def mesh = mesh_def(&room->form);
    return (room_def){.vertices = mesh.vertices,
                      .polygons = mesh.polygons,
                      .physics_polygons = {mesh.polygons.items, mesh.polygons.count - room->portal_count},
                      .portal_keys = {room->portal_keys, room->portal_count},
                      .cell_tree = ALL_OF(room->inside)};
}

static void list_doorways(const interior *plan, doorways *found) {
    *found = (doorways){0};
    for (uint32_t i = 0; i < plan->chambers.count; i++) found->cells[i] = (uint16_t)(FIRST_CELL + i);
    for (const gap *each = plan->gaps.items; each < plan->gaps.items + plan->gaps.count; each++)
        if (each->to == OUTDOORS)
            found->items[found->count++] =
                (building_portal_def){.other_cell = found->cells[each->from],
                                      .other_portal = portal_index(plan, each->from, each),
                                      .cells = {found->cells, plan->chambers.count}};
}

void add_interior(dat_writer *writer, const interior *plan, doorways *found) {
    list_doorways(plan, found);
    room_parts parts[MOST_CHAMBERS] = {0};
    room_def rooms[MOST_CHAMBERS];
    uint32_t count = plan->chambers.count;
    for (uint32_t i = 0; i < count; i++) {
        rooms[i] = build_room(&parts[i], plan, (int)i);
        uint16_t others[MOST_CHAMBERS];
        for (uint32_t other = 1; other < count; other++)
            others[other - 1] = found->cells[(i + other) % count];
        const chamber *box = &plan->chambers.items[i];
        dat_add_env_cell(
            writer, plan->landblock | found->cells[i],
            &(env_cell_def){.environment_id = plan->environment_id,
                            .room_key = (uint16_t)i,
                            .surface_ids = {parts[i].form.surface_ids, parts[i].form.surface_count},
                            .frame = plan->frame,
                            .portals = {parts[i].portals, parts[i].portal_count},
                            .visible_cells = {others, count - 1},
                            .placed = {box->objects.items, box->objects.count},
                            .seen_outside = found->count != 0});
    }
    dat_add_environment(writer, plan->environment_id, &(environment_def){{rooms, count}});
    for (uint32_t i = 0; i < count; i++) free_shape(&parts[i].form);
}
