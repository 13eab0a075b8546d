#include "loader/meshes.h"

acp_result acp_find_mesh(const acp_pack *pack, uint32_t id, acp_mesh *mesh) {
    return find_mesh(pack, id, mesh);
}

acp_result acp_find_mesh_collision(const acp_pack *pack, uint32_t id, acp_collision *collision) {
    const void *found;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_MESH, id, &found, &index);
    return result == ACP_OK ? shape_collision(pack, &((const pack_mesh *)found)->shape, index, collision)
                            : result;
}

uint32_t acp_select_lod(const acp_mesh *mesh, float distance) {
    return select_lod(mesh, distance);
}
