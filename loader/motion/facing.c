#include "loader/motion/facing.h"

#include "acpack/particles.h"
#include "loader/assets/models.h"

uint32_t acp_face_camera(const acp_mesh *mesh, const acp_vector *camera, acp_transform *transform) {
    if (!mesh->lod_count) return FACING_NONE;
    acp_vector sight = minus(transform_point(transform, mesh->sort_center), *camera);
    uint32_t mode = select_level(mesh, level_distance(vector_dot(sight, sight), transform))->mode;
    face_camera(mode, sight, transform);
    return mode;
}
