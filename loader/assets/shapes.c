/* The proof that a shape's draws stay inside the pools, and its trees inside their arrays. */
#include "loader/assets/shapes.h"

#include "format/bundle.h"

/* ---- Geometry ---- */

static uint16_t largest_index(const uint16_t *indices, uint32_t count) {
    uint16_t largest = 0;
    for (uint32_t i = 0; i < count; i++) largest = indices[i] > largest ? indices[i] : largest;
    return largest;
}

/* The indices of `within` have been checked. */
static bool draw_fits(const acp_pack *pack, const acp_draw *draw, const pack_shape *within) {
    const acp_draw_command *command = &draw->command;
    uint32_t first_vertex = (uint32_t)command->vertex_offset;
    if (command->instance_count != 1 || command->first_instance != 0 || command->vertex_offset < 0)
        return false;
    if (command->index_count % 3 || command->first_index % 2) return false;
    if (draw->material_index >= READER_COUNT(&pack->reader, SECTION_MATERIALS, acp_material)) return false;
    if (command->first_index < within->first_index || first_vertex < within->first_vertex) return false;
    if (!range_fits(command->first_index - within->first_index, command->index_count, within->index_count))
        return false;
    const uint16_t *indices = reader_unchecked(&pack->reader, SECTION_INDICES);
    uint32_t used = largest_index(indices + command->first_index, command->index_count) + 1u;
    return range_fits(first_vertex - within->first_vertex, used, within->vertex_count);
}

/* `most_indices` bounds the work: draws can share a range. */
static bool draws_fit(const acp_pack *pack, const pack_shape *shape, uint64_t most_indices) {
    const pack_reader *reader = &pack->reader;
    const acp_draw *draws =
        READER_ITEMS(reader, SECTION_DRAWS, acp_draw, shape->first_draw, shape->draw_count);
    if (!draws || !READER_ITEMS(reader, SECTION_INDICES, uint16_t, shape->first_index, shape->index_count))
        return false;
    uint64_t index_count = 0;
    for (uint32_t i = 0; i < shape->draw_count; i++) {
        index_count += draws[i].command.index_count;
        if (draws[i].command.index_count == 0 || index_count > most_indices) return false;
    }
    for (uint32_t i = 0; i < shape->draw_count; i++)
        if (!draw_fits(pack, &draws[i], shape)) return false;
    return true;
}

bool shape_check_geometry(const acp_pack *pack, const pack_shape *shape, uint64_t owner) {
    bool valid =
        (shape->first_index | shape->index_count) % 2 == 0 && draws_fit(pack, shape, shape->index_count) &&
        READER_ITEMS(&pack->reader, SECTION_VERTICES, acp_vertex, shape->first_vertex, shape->vertex_count);
    if (valid) once_mark(pack->valid_geometry, owner);
    return valid;
}

acp_result acp_get_vertices(const acp_pack *pack, const acp_vertex **vertices, uint32_t *count) {
    *vertices = reader_section(&pack->reader, SECTION_VERTICES);
    *count = READER_COUNT(&pack->reader, SECTION_VERTICES, acp_vertex);
    return *vertices ? ACP_OK : ACP_DAMAGED;
}

acp_result acp_get_indices(const acp_pack *pack, const uint16_t **indices, uint32_t *count) {
    *indices = reader_section(&pack->reader, SECTION_INDICES);
    *count = READER_COUNT(&pack->reader, SECTION_INDICES, uint16_t);
    return *indices ? ACP_OK : ACP_DAMAGED;
}

acp_result acp_get_draws(const acp_pack *pack, const acp_draw **draws, uint32_t *count) {
    const pack_reader *reader = &pack->reader;
    pack_shape everything = {
        .draw_count = READER_COUNT(reader, SECTION_DRAWS, acp_draw),
        .vertex_count = READER_COUNT(reader, SECTION_VERTICES, acp_vertex),
        .index_count = READER_COUNT(reader, SECTION_INDICES, uint16_t),
    };
    *draws = reader_unchecked(reader, SECTION_DRAWS);
    *count = everything.draw_count;
    if (once_done(pack->valid_wholes, WHOLE_DRAWS)) return ACP_OK;
    uint64_t most_shared = 2 * PACK_MAX_SHARED_BYTES / sizeof(uint16_t);
    if (!draws_fit(pack, &everything, everything.index_count + most_shared)) return ACP_DAMAGED;
    once_mark(pack->valid_wholes, WHOLE_DRAWS);
    return ACP_OK;
}

/* ---- Collision ---- */

/* Children come after their parents, so no walk can loop. */
static bool child_fits(uint32_t child, uint32_t parent, uint32_t count) {
    return child == ACP_NO_INDEX || (child > parent && child < count);
}

static bool polygons_fit(const acp_polygon *polygons, uint32_t count, uint32_t corner_count) {
    for (uint32_t i = 0; i < count; i++)
        if (!range_fits(polygons[i].first_corner, polygons[i].corner_count, corner_count)) return false;
    return true;
}

static bool collision_is_valid(const acp_collision *collision) {
    for (uint32_t i = 0, count = collision->node_count; i < count; i++) {
        const acp_physics_node *node = &collision->nodes[i];
        if (!child_fits(node->positive, i, count) || !child_fits(node->negative, i, count)) return false;
        if (node->subtree_end <= i || node->subtree_end > count) return false;
        if (!range_fits(node->first_reference, node->reference_count, collision->reference_count))
            return false;
    }
    for (uint32_t i = 0, count = collision->cell_node_count; i < count; i++) {
        const acp_cell_node *node = &collision->cell_nodes[i];
        if (!child_fits(node->positive, i, count) || !child_fits(node->negative, i, count)) return false;
    }
    for (uint32_t i = 0; i < collision->reference_count; i++)
        if (collision->references[i] >= collision->polygon_count) return false;
    return polygons_fit(collision->polygons, collision->polygon_count, collision->corner_count) &&
           polygons_fit(collision->portal_polygons, collision->portal_polygon_count, collision->corner_count);
}

acp_result shape_collision(const acp_pack *pack, const pack_shape *shape, uint64_t owner,
                           acp_collision *collision) {
    bool known_valid = once_done(pack->valid_collisions, owner);
    bundle data =
        known_valid ? bundle_reopen(&pack->reader, SECTION_COLLISION, shape->collision)
                    : bundle_open(&pack->reader, SECTION_COLLISION, shape->collision, COLLISION_ARRAY_COUNT);
    BUNDLE_READ(&data, COLLISION_NODES, collision->nodes, collision->node_count);
    BUNDLE_READ(&data, COLLISION_REFERENCES, collision->references, collision->reference_count);
    BUNDLE_READ(&data, COLLISION_POLYGONS, collision->polygons, collision->polygon_count);
    BUNDLE_READ(&data, COLLISION_CELL_NODES, collision->cell_nodes, collision->cell_node_count);
    BUNDLE_READ(&data, COLLISION_PORTAL_POLYGONS, collision->portal_polygons,
                collision->portal_polygon_count);
    BUNDLE_READ(&data, COLLISION_CORNERS, collision->corners, collision->corner_count);
    if (data.damaged) return ACP_DAMAGED;
    if (known_valid) return ACP_OK;
    if (!collision_is_valid(collision)) return ACP_DAMAGED;
    once_mark(pack->valid_collisions, owner);
    return ACP_OK;
}
