/* Random meshes and rooms come back as a plain reading of the content rules says they should. */
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"

#include <math.h>

enum { SEED_COUNT = 60 };

static const vertex_def *vertex_with_key(vertex_defs vertices, uint16_t key) {
    const vertex_def *vertex = vertices.items;
    while (vertex->key != key) vertex++;
    return vertex;
}

static const polygon_def *polygon_with_key(polygon_defs polygons, uint16_t key) {
    const polygon_def *polygon = polygons.items;
    while (polygon->key != key) polygon++;
    return polygon;
}

/* ---- Triangles ---- */

static float flip_sign(float value) {
    union {
        float number;
        uint32_t bits;
    } both = {value};
    both.bits ^= 0x80000000;
    return both.number;
}

static acp_vertex corner_of(vertex_defs vertices, const polygon_def *polygon, uint32_t corner, bool back) {
    const vertex_def *vertex = vertex_with_key(vertices, polygon->corners[corner]);
    bool own_uvs = back && polygon->sides == 2;
    int8_t index = (own_uvs ? polygon->back_uvs : polygon->front_uvs)[corner];
    if (polygon->stippling & (own_uvs ? 8 : 4)) index = 0;
    uv_def uv = {0, 0};
    if (!vertex->without_uvs && index >= 0 && index <= (int)vertex->more_uvs.count)
        uv = index ? vertex->more_uvs.items[index - 1] : vertex->uv;
    acp_vector normal = vertex->normal;
    if (back) normal = (acp_vector){flip_sign(normal.x), flip_sign(normal.y), flip_sign(normal.z)};
    return (acp_vertex){vertex->position, normal, uv.u, uv.v};
}

static void add_side(buffer *corners, vertex_defs vertices, const polygon_def *polygon, bool back) {
    for (uint32_t i = 1; i + 1 < polygon->corner_count; i++) {
        acp_vertex triangle[] = {corner_of(vertices, polygon, back ? i + 1 : 0, back),
                                 corner_of(vertices, polygon, i, back),
                                 corner_of(vertices, polygon, back ? 0 : i + 1, back)};
        buffer_append(corners, triangle, sizeof triangle);
    }
}

static buffer batch_corners(vertex_defs vertices, polygon_defs polygons, int slot) {
    buffer corners = {0};
    for (uint32_t i = 0; i < polygons.count; i++) {
        const polygon_def *next = &polygons.items[i];
        if (next->front_slot == slot) add_side(&corners, vertices, next, false);
        if ((next->sides == 1 && next->front_slot == slot) || (next->sides == 2 && next->back_slot == slot))
            add_side(&corners, vertices, next, true);
    }
    return corners;
}

static uint32_t batch_mask(polygon_defs polygons, int slot, uint32_t type) {
    uint32_t mask = type & 0x10300 ? 2 : type & 0x4 ? 8 : type & 0x10 ? 4 : 0;
    for (uint32_t i = 0; i < polygons.count; i++) {
        const polygon_def *next = &polygons.items[i];
        if (next->front_slot == slot && next->stippling >= 1 && next->stippling <= 127) mask |= 1;
    }
    return mask;
}

typedef struct drawn_shape {
    vertex_defs vertices;
    polygon_defs polygons;
    const uint32_t *surface_ids;
    uint32_t slot_count;
    bool is_room;
} drawn_shape;

static void expect_draws(const acp_pack *pack, drawn_shape shape, const acp_draw *draws, uint32_t draw_count,
                         const acp_geometry *geometry) {
    const acp_draw *draw = draws;
    for (uint32_t slot = 0; slot < shape.slot_count; slot++) {
        const acp_material *material = must_find_material(pack, shape.surface_ids[slot]);
        buffer corners = batch_corners(shape.vertices, shape.polygons, (int)slot);
        if (corners.size && (material->texture_id || !shape.is_room)) {
            REQUIRE(draw < draws + draw_count && draw->slot == slot);
            REQUIRE(draw->material_index == random_world_index(material->id));
            REQUIRE(draw->mask == batch_mask(shape.polygons, (int)slot, material->type));
            REQUIRE(draw->command.index_count == BUFFER_COUNT(corners, acp_vertex));
            for (uint32_t i = 0; i < draw->command.index_count; i++)
                REQUIRE_SAME(*drawn_vertex(geometry, draw, i), BUFFER_ITEMS(corners, acp_vertex)[i]);
            draw++;
        }
        buffer_free(&corners);
    }
    REQUIRE(draw == draws + draw_count);
}

static void expect_bounds(acp_bounds bounds, vertex_defs vertices) {
    float found[6];
    memcpy(found, &bounds, sizeof found);
    for (int axis = 0; axis < 3; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (uint32_t i = 0; i < vertices.count; i++) {
            acp_vector position = vertices.items[i].position;
            float value = axis == 0 ? position.x : axis == 1 ? position.y : position.z;
            if (value < least) least = value;
            if (value > most) most = value;
        }
        REQUIRE(least > most || (found[axis] == least && found[3 + axis] == most));
    }
}

/* ---- Collision ---- */

static float one_nan(float value) {
    return isnan(value) ? NAN : value;
}

static acp_plane plane_of(const acp_vector *corners, uint32_t count) {
    acp_vector n = {0, 0, 0};
    for (uint32_t i = 1; i + 1 < count; i++) {
        acp_vector a = {corners[i].x - corners->x, corners[i].y - corners->y, corners[i].z - corners->z};
        acp_vector b = {corners[i + 1].x - corners->x, corners[i + 1].y - corners->y,
                        corners[i + 1].z - corners->z};
        n = (acp_vector){n.x + (a.y * b.z - a.z * b.y), n.y + (a.z * b.x - a.x * b.z),
                         n.z + (a.x * b.y - a.y * b.x)};
    }
    float length = sqrtf(n.x * n.x + n.y * n.y + n.z * n.z), sum = 0;
    if (length == 0) return (acp_plane){0};
    n = (acp_vector){one_nan(n.x / length), one_nan(n.y / length), one_nan(n.z / length)};
    for (uint32_t i = 0; i < count; i++) sum += n.x * corners[i].x + n.y * corners[i].y + n.z * corners[i].z;
    return (acp_plane){n, one_nan(-(sum / (float)count))};
}

static void expect_polygon(const acp_collision *collision, const acp_polygon *polygon, const polygon_def *def,
                           vertex_defs vertices) {
    REQUIRE(polygon->key == def->key && polygon->sides == def->sides);
    REQUIRE(polygon->corner_count == def->corner_count);
    const acp_vector *corners = collision->corners + polygon->first_corner;
    for (uint32_t i = 0; i < def->corner_count; i++)
        REQUIRE_SAME(corners[i], vertex_with_key(vertices, def->corners[i])->position);
    acp_plane plane = plane_of(corners, def->corner_count);
    REQUIRE_SAME(polygon->plane, plane);
}

/* What a node's place in the list implies. */
typedef struct links {
    uint32_t tag, positive, negative, end;
} links;

static bool has_positive(const char *tag) {
    return strstr("BPnn BPIn BPIN BPnN PORT", tag);
}

static bool has_negative(const char *tag) {
    return strstr("BpIN BpnN BPIN BPnN PORT", tag);
}

static uint32_t subtree_end(tree_def tree, uint32_t index) {
    for (int wanted = 1; wanted; index++)
        wanted += has_positive(tree.items[index].tag) + has_negative(tree.items[index].tag) - 1;
    return index;
}

static links links_of(tree_def tree, uint32_t index) {
    const char *tag = tree.items[index].tag;
    uint32_t after_positive = has_positive(tag) ? subtree_end(tree, index + 1) : index + 1;
    return (links){(uint32_t)(tag[0] << 24 | tag[1] << 16 | tag[2] << 8 | tag[3]),
                   has_positive(tag) ? index + 1 : ACP_NO_INDEX,
                   has_negative(tag) ? after_positive : ACP_NO_INDEX, subtree_end(tree, index)};
}

static void expect_physics_node(const acp_collision *collision, tree_def tree, uint32_t index) {
    const acp_physics_node *node = &collision->nodes[index];
    const node_def *def = &tree.items[index];
    links found = {node->tag, node->positive, node->negative, node->subtree_end},
          wanted = links_of(tree, index);
    REQUIRE_SAME(found, wanted);
    REQUIRE_SAME(node->sphere, def->sphere);
    bool leaf = node->tag == ACP_TAG_LEAF;
    acp_plane plane = leaf ? (acp_plane){0} : def->plane;
    REQUIRE_SAME(node->plane, plane);
    REQUIRE(!leaf || (node->leaf_index == def->leaf_index && node->solid == def->solid));
    REQUIRE(node->reference_count == (leaf ? def->polygon_keys.count : 0));
    for (uint32_t i = 0; i < node->reference_count; i++) {
        uint16_t reference = collision->references[node->first_reference + i];
        REQUIRE(collision->polygons[reference].key == def->polygon_keys.items[i]);
    }
}

static void expect_physics(const acp_collision *collision, vertex_defs vertices, polygon_defs polygons,
                           tree_def tree) {
    REQUIRE(collision->polygon_count == polygons.count && collision->node_count == tree.count);
    for (uint32_t i = 0; i < polygons.count; i++)
        expect_polygon(collision, &collision->polygons[i], &polygons.items[i], vertices);
    for (uint32_t i = 0; i < tree.count; i++) expect_physics_node(collision, tree, i);
}

static void expect_cell_tree(const acp_collision *collision, tree_def tree) {
    REQUIRE(collision->cell_node_count == tree.count);
    for (uint32_t i = 0; i < tree.count; i++) {
        const acp_cell_node *node = &collision->cell_nodes[i];
        links wanted = links_of(tree, i), found = {node->tag, node->positive, node->negative, wanted.end};
        REQUIRE_SAME(found, wanted);
        if (node->tag == ACP_TAG_LEAF)
            REQUIRE(node->leaf_index == tree.items[i].leaf_index);
        else
            REQUIRE_SAME(node->plane, tree.items[i].plane);
    }
}

/* ---- Whole records ---- */

static acp_sphere sphere_around(acp_bounds box) {
    acp_vector size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    return (acp_sphere){{one_nan((box.min.x + box.max.x) / 2), one_nan((box.min.y + box.max.y) / 2),
                         one_nan((box.min.z + box.max.z) / 2)},
                        one_nan(sqrtf(size.x * size.x + size.y * size.y + size.z * size.z) / 2)};
}

static void expect_mesh(const acp_pack *pack, const random_world *world, uint32_t index) {
    const gfx_obj_def *def = &world->meshes[index];
    acp_mesh mesh = must_find_mesh(pack, random_world_id(TYPE_MESH, index));
    drawn_shape shape = {def->vertices, def->polygons, def->surface_ids.items, def->surface_ids.count, false};
    expect_draws(pack, shape, mesh.draws, mesh.draw_count, &mesh.geometry);
    expect_bounds(mesh.bounds, def->vertices);
    REQUIRE_SAME(mesh.sort_center, def->sort_center);
    const node_def *root = def->drawing_tree.items;
    acp_sphere sphere = root && strcmp(root->tag, "LEAF") != 0 ? root->sphere : sphere_around(mesh.bounds);
    REQUIRE_SAME(mesh.sphere, sphere);
    degrade_info_def degrade = {0};
    if (def->degrade_id) degrade = world->degrades[random_world_index(def->degrade_id)];
    REQUIRE_LIST(mesh.lods, mesh.lod_count, degrade.levels);

    acp_collision collision = must_find_mesh_collision(pack, mesh.id);
    expect_physics(&collision, def->vertices, def->physics_polygons, def->physics_tree);
    REQUIRE(collision.cell_node_count == 0 && collision.portal_polygon_count == 0);
}

static void expect_room(const acp_pack *pack, const random_world *world, uint32_t index) {
    const env_cell_def *def = &world->cells[index];
    const room_def *room = world->environments[random_world_index(def->environment_id)].rooms.items;
    while (room->key != def->room_key) room++;
    acp_cell cell = must_find_cell(pack, random_world_cell(index / world->size, index % world->size));
    drawn_shape shape = {room->vertices, room->polygons, def->surface_ids.items, def->surface_ids.count,
                         true};
    expect_draws(pack, shape, cell.draws, cell.draw_count, &cell.geometry);
    expect_bounds(*cell.bounds, room->vertices);

    acp_collision collision = must_find_cell_collision(pack, cell.id);
    expect_physics(&collision, room->vertices, room->physics_polygons, room->physics_tree);
    expect_cell_tree(&collision, room->cell_tree);
    REQUIRE(collision.portal_polygon_count == room->portal_keys.count);
    for (uint32_t i = 0; i < room->portal_keys.count; i++)
        expect_polygon(&collision, &collision.portal_polygons[i],
                       polygon_with_key(room->polygons, room->portal_keys.items[i]), room->vertices);
}

START_TEST(meshes_and_rooms_come_back_exactly) {
    random_world world = random_world_create((random_world_def){(uint64_t)_i, 2 + (uint32_t)_i % 23, _i % 2});
    test_pack baked = test_world_open(world.writer);
    expect_problems(baked.pack, NULL, 0);
    for (uint32_t i = 0; i < world.size; i++) expect_mesh(baked.pack, &world, i);
    for (uint32_t i = 0; i < world.size * world.size; i++) expect_room(baked.pack, &world, i);
    test_pack_close(&baked);
    random_world_destroy(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, meshes_and_rooms_come_back_exactly, 0, SEED_COUNT);
}
