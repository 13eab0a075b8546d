#include "acpack/queries.h"
#include "format/transform.h"
#include "loader/world/cells.h"

#include <cglm/struct/mat3.h>

/* A stored quaternion need not have length 1, so the rotation is inverted rather than transposed. */
static acp_vector point_in_frame(const acp_frame *frame, const acp_vector *point) {
    acp_transform transform = transform_from_frame(frame);
    mat3s rotation;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) rotation.raw[column][row] = transform.rows[row][column];
    vec3s offset = {{point->x - frame->origin.x, point->y - frame->origin.y, point->z - frame->origin.z}};
    vec3s local = glms_mat3_mulv(glms_mat3_inv(rotation), offset);
    return (acp_vector){local.raw[0], local.raw[1], local.raw[2]};
}

static bool tree_holds(const acp_collision *collision, acp_vector point) {
    const float tolerance = 0.0002f;
    for (uint32_t i = 0; i < collision->cell_node_count; i = collision->cell_nodes[i].positive) {
        const acp_cell_node *node = &collision->cell_nodes[i];
        if (!(vector_dot(node->plane.normal, point) + node->plane.offset >= -tolerance)) return false;
    }
    return collision->cell_node_count > 0;
}

static acp_result record_contains(const acp_pack *pack, const pack_cell *cell, const acp_vector *point,
                                  uint32_t *inside) {
    acp_collision collision;
    acp_result result = cell ? cell_collision(pack, cell, &collision) : ACP_DAMAGED;
    *inside = result == ACP_OK && tree_holds(&collision, point_in_frame(&cell->frame, point));
    return result;
}

acp_result acp_cell_contains(const acp_pack *pack, uint32_t cell_id, const acp_vector *point,
                             uint32_t *inside) {
    const pack_landblock *landblock;
    const pack_cell *cell;
    acp_result result = find_cell_record(pack, cell_id, &landblock, &cell);
    return result == ACP_OK ? record_contains(pack, cell, point, inside) : result;
}

acp_result acp_find_containing_cell(const acp_pack *pack, const acp_landblock *landblock,
                                    const acp_vector *point, acp_cell *cell) {
    const pack_landblock *record;
    acp_result result = find_landblock_record(pack, landblock->id, &record);
    for (uint32_t i = 0; result == ACP_OK && i < record->cell_count; i++) {
        uint32_t inside;
        result = record_contains(pack, pack_cell_at(pack, record, i), point, &inside);
        if (inside) return acp_cell_at(pack, landblock, i, cell);
    }
    return result == ACP_OK ? ACP_NOT_FOUND : result;
}
