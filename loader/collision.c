#include "format/bundle.h"
#include "loader/shape.h"

/* Children come after their parents, so no walk can loop. */
static bool child_fits(uint32_t child, uint32_t parent, uint32_t count) {
    return child == ACP_NO_INDEX || (child > parent && child < count);
}

static bool polygons_fit(const acp_polygon *polygons, uint32_t count, uint32_t corner_count) {
    for (uint32_t i = 0; i < count; i++)
        if (!range_fits(polygons[i].first_corner, polygons[i].corner_count, corner_count)) return false;
    return true;
}

static bool collision_is_sound(const acp_collision *collision) {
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
    bundle data = bundle_open(&pack->reader, SECTION_COLLISION, shape->collision, COLLISION_ARRAY_COUNT);
    BUNDLE_READ(&data, COLLISION_NODES, collision->nodes, collision->node_count);
    BUNDLE_READ(&data, COLLISION_REFERENCES, collision->references, collision->reference_count);
    BUNDLE_READ(&data, COLLISION_POLYGONS, collision->polygons, collision->polygon_count);
    BUNDLE_READ(&data, COLLISION_CELL_NODES, collision->cell_nodes, collision->cell_node_count);
    BUNDLE_READ(&data, COLLISION_PORTAL_POLYGONS, collision->portal_polygons,
                collision->portal_polygon_count);
    BUNDLE_READ(&data, COLLISION_CORNERS, collision->corners, collision->corner_count);
    if (data.damaged) return ACP_DAMAGED;
    if (once_done(pack->sound_collisions, owner)) return ACP_OK;
    if (!collision_is_sound(collision)) return ACP_DAMAGED;
    once_mark(pack->sound_collisions, owner);
    return ACP_OK;
}
