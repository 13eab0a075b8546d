#include "examples/sample_world/shape.h"

#include "examples/sample_world/storage.h"

vec3s bearing(float angle, float elevation) {
    return at(cosf(angle) * cosf(elevation), sinf(angle) * cosf(elevation), sinf(elevation));
}

acp_frame frame_at(vec3s origin, float turn) {
    float half = glm_rad(turn) / 2;
    return (acp_frame){to_vector(origin), {cosf(half), 0, 0, sinf(half)}};
}

vertex_def corner(vec3s position, vec3s normal, float u, float v) {
    return (vertex_def){.position = to_vector(position), .normal = to_vector(normal), .uv = {u, v}};
}

static int16_t slot_of(shape *form, material which) {
    uint32_t slot = 0;
    while (slot < form->surface_count && form->surface_ids[slot] != surface_id(which)) slot++;
    if (slot == form->surface_count) form->surface_ids[form->surface_count++] = surface_id(which);
    return (int16_t)slot;
}

void add_polygon(shape *form, material which, const vertex_def *corners, uint8_t count) {
    polygon_def polygon = {.corner_count = count, .front_slot = slot_of(form, which)};
    for (uint8_t i = 0; i < count; i++) {
        polygon.corners[i] = (uint16_t)BUFFER_COUNT(form->vertices, vertex_def);
        if (fabsf(corners[i].uv.u - 0.5f) > 0.5f || fabsf(corners[i].uv.v - 0.5f) > 0.5f)
            polygon.stippling = 1;
        store(&form->vertices, &corners[i], sizeof *corners);
    }
    store(&form->polygons, &polygon, sizeof polygon);
}

/* A level unit vector across a direction. */
static vec3s across(vec3s direction) {
    return fabsf(direction.z) > 0.99f ? GLMS_XUP : glms_normalize(glms_cross(GLMS_ZUP, direction));
}

void add_face(shape *form, material which, const vec3s *corners, uint8_t count) {
    vec3s normal = glms_normalize(
        glms_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0])));
    vec3s right = across(normal), down = glms_cross(right, normal);
    vertex_def vertices[4];
    for (uint8_t i = 0; i < count; i++)
        vertices[i] = corner(corners[i], normal, glms_dot(corners[i], right) / tile_size(which),
                             glms_dot(corners[i], down) / tile_size(which));
    add_polygon(form, which, vertices, count);
}

void add_card(shape *form, material which, vec3s center, vec3s right, vec3s up, vec3s normal) {
    vec3s bottom = along(center, up, -1), top = along(center, up, 1);
    vertex_def front[] = {
        corner(along(bottom, right, -1), normal, 0, 1), corner(along(bottom, right, 1), normal, 1, 1),
        corner(along(top, right, 1), normal, 1, 0), corner(along(top, right, -1), normal, 0, 0)};
    add_polygon(form, which, front, 4);
    add_polygon(form, which, (vertex_def[]){front[3], front[2], front[1], front[0]}, 4);
}

void add_glow(shape *form, vec3s center, float radius) {
    vec3s axes[] = {at(radius, 0, 0), at(0, radius, 0), at(0, 0, radius)};
    for (int i = 0; i < 3; i++) add_card(form, GLOW, center, axes[i], axes[(i + 1) % 3], GLMS_ZUP);
}

void add_block(shape *form, material which, vec3s origin, vec3s first, vec3s second, vec3s third) {
    vec3s edges[] = {first, second, third};
    for (int i = 0; i < 3; i++) {
        vec3s a = edges[(i + 1) % 3], b = edges[(i + 2) % 3], both = glms_vec3_add(a, b),
              beyond = along(origin, edges[i], 1);
        add_face(form, which,
                 (vec3s[]){origin, along(origin, b, 1), along(origin, both, 1), along(origin, a, 1)}, 4);
        add_face(form, which,
                 (vec3s[]){beyond, along(beyond, a, 1), along(beyond, both, 1), along(beyond, b, 1)}, 4);
    }
}

void add_box(shape *form, material which, vec3s low, vec3s high) {
    add_block(form, which, low, at(high.x - low.x, 0, 0), at(0, high.y - low.y, 0), at(0, 0, high.z - low.z));
}

void add_beam(shape *form, material which, vec3s from, vec3s to, float width) {
    vec3s length = glms_vec3_sub(to, from), direction = glms_normalize(length);
    vec3s first = glms_vec3_scale(across(direction), width), second = glms_cross(direction, first);
    add_block(form, which, along(along(from, first, -0.5f), second, -0.5f), first, second, length);
}

static vertex_def turned_corner(const turning *profile, uint32_t level, int side) {
    const ring *rings = profile->rings.items;
    uint32_t last = profile->rings.count - 1;
    ring above = rings[level > 0 ? level - 1 : 0], below = rings[level < last ? level + 1 : last];
    float turn = (float)side / (float)profile->sides, angle = 2 * GLM_PIf * turn;
    vec3s position =
        along(along(profile->base, GLMS_ZUP, rings[level].z), bearing(angle, 0), rings[level].radius);
    vec3s normal = bearing(angle, atan2f(below.radius - above.radius, above.z - below.z));
    return corner(position, normal, turn * profile->repeats, 0.01f + 0.98f * (float)level / (float)last);
}

void add_turning(shape *form, material which, const turning *profile) {
    for (uint32_t level = 0; level + 1 < profile->rings.count; level++)
        for (int side = 0; side < profile->sides; side++)
            add_polygon(form, which,
                        (vertex_def[]){turned_corner(profile, level + 1, side),
                                       turned_corner(profile, level + 1, side + 1),
                                       turned_corner(profile, level, side + 1),
                                       turned_corner(profile, level, side)},
                        4);
}

void add_ball(shape *form, material which, vec3s center, float radius, float half_height) {
    enum { RINGS = 7, SIDES = 10 };
    ring rings[RINGS];
    for (int i = 0; i < RINGS; i++) {
        float angle = GLM_PIf * (float)i / (RINGS - 1);
        rings[i] = (ring){radius * sinf(angle), half_height * cosf(angle)};
    }
    add_turning(form, which, &(turning){center, ALL_OF(rings), SIDES, 1});
}

gfx_obj_def mesh_def(const shape *form) {
    return (gfx_obj_def){.surface_ids = {form->surface_ids, form->surface_count},
                         .vertices = STORED_LIST(vertex_def, form->vertices),
                         .polygons = STORED_LIST(polygon_def, form->polygons),
                         .degrade_id = form->lods_id};
}

void free_shape(shape *form) {
    buffer_free(&form->vertices);
    buffer_free(&form->polygons);
    *form = (shape){0};
}

void finish_mesh(dat_writer *writer, uint32_t id, shape *form, vec3s sort_center) {
    gfx_obj_def def = mesh_def(form);
    def.sort_center = to_vector(sort_center);
    dat_add_gfx_obj(writer, id, &def);
    free_shape(form);
}

void finish_solid_mesh(dat_writer *writer, uint32_t id, shape *form, vec3s sort_center) {
    gfx_obj_def def = mesh_def(form);
    def.sort_center = to_vector(sort_center);
    buffer keys = {0};
    for (uint32_t key = 0; key < def.polygons.count; key++)
        store(&keys, &(uint16_t){(uint16_t)key}, sizeof(uint16_t));
    node_def leaf = {.sphere.center = def.sort_center, .polygon_keys = STORED_LIST(uint16_t, keys)};
    for (uint32_t i = 0; i < def.vertices.count; i++) {
        acp_vector point = def.vertices.items[i].position;
        leaf.sphere.radius =
            fmaxf(leaf.sphere.radius, glms_vec3_distance(at(point.x, point.y, point.z), sort_center));
    }
    def.physics_polygons = def.polygons;
    def.physics_tree = (tree_def){&leaf, 1};
    dat_add_gfx_obj(writer, id, &def);
    buffer_free(&keys);
    free_shape(form);
}
