#include "cli/commands/export/parts.h"

json_t *json_node(const char *role, uint32_t id) {
    return json_pack("{s:o}", "name", json_sprintf("%s 0x%08X", role, (unsigned)id));
}

json_t *with_pose(json_t *node, pose *placed) {
    if (!glm_vec3_eq(placed->translation, 0))
        node = json_with(node, "translation", json_floats(placed->translation, 3));
    if (!glm_vec3_eq(placed->rotation, 0))
        node = json_with(node, "rotation", json_floats(placed->rotation, 4));
    if (!glm_vec3_eq_eps(placed->scale, 1)) node = json_with(node, "scale", json_floats(placed->scale, 3));
    return node;
}

json_t *with_child(json_t *children, int child) {
    return child == GLTF_NONE ? children : json_extended(children, json_integer(child));
}

int add_leaf(gltf *scene, json_t *node, int mesh) {
    if (mesh != GLTF_NONE) return gltf_add(scene, "nodes", json_with(node, "mesh", json_integer(mesh)));
    json_decref(node);
    return GLTF_NONE;
}

int add_group(gltf *scene, json_t *node, json_t *children) {
    bool is_empty = children && json_array_size(children) == 0;
    if (!is_empty) return gltf_add(scene, "nodes", json_with(node, "children", children));
    json_decref(node);
    json_decref(children);
    return GLTF_NONE;
}

int add_posed(gltf *scene, const char *role, const drawable *source, pose *placed) {
    return add_leaf(scene, with_pose(json_node(role, source->id), placed), add_shared_mesh(scene, source));
}

int add_drawable(gltf *scene, const char *role, const drawable *source, const acp_transform *transform) {
    pose placed;
    if (to_gltf_pose(transform, &placed)) return add_posed(scene, role, source, &placed);
    return add_leaf(scene, json_node(role, source->id), add_transformed_mesh(scene, source, transform));
}
