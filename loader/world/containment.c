#include "acpack/queries.h"
#include "format/transform.h"
#include "loader/world/cells.h"

#include <cglm/struct/mat3.h>

/* A stored quaternion need not have length 1, so the rotation is inverted rather than transposed. */
static mat3s inverse_rotation(const acp_frame *frame) {
    acp_transform transform = transform_from_frame(frame);
    mat3s rotation;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) rotation.raw[column][row] = transform.rows[row][column];
    return glms_mat3_inv(rotation);
}

typedef struct cell_tree {
    const acp_cell_node *nodes;
    uint32_t node_count;
} cell_tree;

static inline bool tree_holds(cell_tree tree, const acp_frame *frame, const mat3s *inverse,
                              const acp_vector *point) {
    const float tolerance = 0.0002f;
    vec3s offset = {{point->x - frame->origin.x, point->y - frame->origin.y, point->z - frame->origin.z}};
    vec3s turned = glms_mat3_mulv(*inverse, offset);
    acp_vector local = {turned.raw[0], turned.raw[1], turned.raw[2]};
    for (uint32_t i = 0; i < tree.node_count; i = tree.nodes[i].positive) {
        const acp_cell_node *node = &tree.nodes[i];
        if (!(vector_dot(node->plane.normal, local) + node->plane.offset >= -tolerance)) return false;
    }
    return tree.node_count > 0;
}

static acp_result find_tree(const acp_pack *pack, const pack_cell *cell, cell_tree *tree) {
    acp_collision collision;
    acp_result result = cell_collision(pack, cell, &collision);
    *tree = result == ACP_OK ? (cell_tree){collision.cell_nodes, collision.cell_node_count} : (cell_tree){0};
    return result;
}

acp_result cell_record_contains(const acp_pack *pack, const pack_cell *cell, const acp_vector *point,
                                uint32_t *inside) {
    *inside = 0;
    if (!cell) return ACP_DAMAGED;
    cell_tree tree;
    acp_result result = find_tree(pack, cell, &tree);
    mat3s inverse = inverse_rotation(&cell->frame);
    *inside = tree_holds(tree, &cell->frame, &inverse, point);
    return result;
}

acp_result acp_cell_contains(const acp_pack *pack, uint32_t cell_id, const acp_vector *point,
                             uint32_t *inside) {
    const pack_landblock *landblock;
    const pack_cell *cell;
    acp_result result = find_cell_record(pack, cell_id, &landblock, &cell);
    return result == ACP_OK ? cell_record_contains(pack, cell, point, inside) : result;
}

/* A landblock's cells share few shapes and fewer rotations, so a search keeps their trees and inverses in
 * small hash tables, where a newcomer replaces what was in its slot. */
enum { REMEMBERED_SHAPES = 256, ROTATION_SLOT_BITS = 4, REMEMBERED_ROTATIONS = 1 << ROTATION_SLOT_BITS };

typedef struct search_memory {
    uint64_t shapes[REMEMBERED_SHAPES]; /* the index plus 1 */
    uint64_t rotations[REMEMBERED_ROTATIONS][2];
    bool has_rotation[REMEMBERED_ROTATIONS];
} search_memory;

acp_result acp_find_containing_cell(const acp_pack *pack, const acp_landblock *landblock,
                                    const acp_vector *point, acp_cell *cell) {
    search_memory known = {0};
    cell_tree trees[REMEMBERED_SHAPES];
    mat3s inverses[REMEMBERED_ROTATIONS];
    const pack_landblock *record;
    acp_result result = find_landblock_record(pack, landblock->id, &record);
    for (uint32_t i = 0; result == ACP_OK && i < record->cell_count; i++) {
        const pack_cell *next = pack_cell_at(pack, record, i);
        if (!next) return ACP_DAMAGED;
        uint32_t shape = next->shape_index % REMEMBERED_SHAPES;
        if (known.shapes[shape] != next->shape_index + UINT64_C(1))
            result = find_tree(pack, next, &trees[shape]);
        known.shapes[shape] = next->shape_index + UINT64_C(1);

        uint64_t bits[2];
        memcpy(bits, &next->frame.rotation, sizeof bits);
        uint64_t turn = (bits[0] + (bits[1] >> 1)) * 0x9E3779B97F4A7C15u >> (64 - ROTATION_SLOT_BITS);
        if (!known.has_rotation[turn] || memcmp(known.rotations[turn], bits, sizeof bits) != 0) {
            known.has_rotation[turn] = true;
            memcpy(known.rotations[turn], bits, sizeof bits);
            inverses[turn] = inverse_rotation(&next->frame);
        }
        if (tree_holds(trees[shape], &next->frame, &inverses[turn], point))
            return acp_cell_at(pack, landblock, i, cell);
    }
    return result == ACP_OK ? ACP_NOT_FOUND : result;
}
