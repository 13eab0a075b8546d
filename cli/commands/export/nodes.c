#include "cli/commands/export/parts.h"

#include "cli/commands/export/space.h"

#include <stdlib.h>

/* ---- Plain nodes. The functions that add one give GLTF_NONE instead if it would draw nothing. ---- */

static json_t *json_node(const char *role, uint32_t id) {
    return json_pack("{s:o}", "name", json_sprintf("%s 0x%08X", role, (unsigned)id));
}

static json_t *with_pose(json_t *node, pose *placed) {
    if (!glm_vec3_eq(placed->translation, 0))
        node = json_with(node, "translation", json_floats(placed->translation, 3));
    if (!glm_vec3_eq(placed->rotation, 0))
        node = json_with(node, "rotation", json_floats(placed->rotation, 4));
    if (!glm_vec3_eq_eps(placed->scale, 1)) node = json_with(node, "scale", json_floats(placed->scale, 3));
    return node;
}

static json_t *with_child(json_t *children, int child) {
    return child == GLTF_NONE ? children : json_extended(children, json_integer(child));
}

static int add_leaf(gltf *scene, json_t *node, int mesh) {
    if (mesh != GLTF_NONE) return gltf_add(scene, "nodes", json_with(node, "mesh", json_integer(mesh)));
    json_decref(node);
    return GLTF_NONE;
}

static int add_group(gltf *scene, json_t *node, json_t *children) {
    bool is_empty = children && json_array_size(children) == 0;
    if (!is_empty) return gltf_add(scene, "nodes", json_with(node, "children", children));
    json_decref(node);
    json_decref(children);
    return GLTF_NONE;
}

/* A node cannot shear or flatten, so such a transform gets a copy of the mesh. */
static int add_drawable(gltf *scene, const char *role, const drawable *source,
                        const acp_transform *transform) {
    pose placed;
    json_t *node = json_node(role, source->id);
    if (to_gltf_pose(transform, &placed))
        return add_leaf(scene, with_pose(node, &placed), add_shared_mesh(scene, source));
    return add_leaf(scene, node, add_transformed_mesh(scene, source, transform));
}

/* ---- Models ---- */

/* The game draws nothing for an id that it lacks. */
static bool is_found(gltf *scene, acp_result result) {
    return result != ACP_NOT_FOUND && result != ACP_LEFT_OUT && gltf_check(scene, result);
}

static int add_mesh(gltf *scene, const acp_mesh *mesh, bool is_shell, const acp_transform *transform) {
    drawable source = {mesh->id, ACP_NO_INDEX, is_shell, mesh->draws, mesh->draw_count, mesh->geometry};
    return add_drawable(scene, is_shell ? "building" : "mesh", &source, transform);
}

static int add_nearest_level(gltf *scene, uint32_t id, bool is_shell, const acp_transform *transform) {
    acp_mesh mesh;
    if (!is_found(scene, acp_find_mesh(scene->pack, id, &mesh)) ||
        !is_found(scene, acp_find_mesh(scene->pack, acp_select_lod(&mesh, 0), &mesh)))
        return GLTF_NONE;
    return add_mesh(scene, &mesh, is_shell, transform);
}

static int add_setup(gltf *scene, const acp_setup *setup, bool is_shell, const acp_transform *transform) {
    acp_transform *parts = gltf_allocated(scene, calloc((size_t)setup->part_count + 1, sizeof *parts));
    if (!parts) return GLTF_NONE;
    acp_rest_pose(setup, parts);

    /* What the setup's own node cannot say is handed down to its parts. */
    pose placed;
    bool is_posed = to_gltf_pose(transform, &placed);
    json_t *children = json_array();
    for (uint32_t i = 0; i < setup->part_count; i++) {
        if (!is_posed) acp_multiply_transforms(transform, &parts[i], &parts[i]);
        children =
            with_child(children, add_nearest_level(scene, setup->parts[i].mesh_id, is_shell, &parts[i]));
    }
    free(parts);
    json_t *node = json_node(is_shell ? "building" : "setup", setup->id);
    return add_group(scene, is_posed ? with_pose(node, &placed) : node, children);
}

static int add_model(gltf *scene, const acp_instance *model) {
    bool is_shell = model->kind == ACP_INSTANCE_BUILDING;
    acp_setup setup;
    if (is_found(scene, acp_find_setup(scene->pack, model->id, &setup)))
        return add_setup(scene, &setup, is_shell, &model->transform);
    return add_nearest_level(scene, model->id, is_shell, &model->transform);
}

/* ---- The world ---- */

/* The pieces of a cell or a landblock that are still to be added. Each room is followed by its objects. */
typedef struct piece_queue {
    acp_instance *all;
    uint32_t next, count;
} piece_queue;

static piece_queue split(gltf *scene, uint32_t kind, uint32_t id) {
    acp_instance whole;
    acp_init_instance(&whole, kind, id);
    uint32_t count;
    acp_result result = acp_split_instance(scene->pack, &whole, NULL, 0, &count);
    if (result != ACP_TOO_SMALL) {
        gltf_check(scene, result);
        return (piece_queue){0};
    }
    acp_instance *all = gltf_allocated(scene, calloc(count, sizeof *all));
    bool is_split = all && gltf_check(scene, acp_split_instance(scene->pack, &whole, all, count, &count));
    return (piece_queue){all, 0, is_split ? count : 0};
}

static json_t *with_models(gltf *scene, json_t *children, piece_queue *queue) {
    while (queue->next < queue->count && queue->all[queue->next].kind != ACP_INSTANCE_CELL)
        children = with_child(children, add_model(scene, &queue->all[queue->next++]));
    return children;
}

/* The room and its objects are siblings, because all their frames are relative to the landblock. */
static int add_next_cell(gltf *scene, piece_queue *queue) {
    acp_cell cell;
    if (!gltf_check(scene, acp_find_cell(scene->pack, queue->all[queue->next++].id, &cell))) return GLTF_NONE;
    acp_transform transform;
    acp_frame_transform(cell.frame, &transform);
    drawable room = {cell.id, cell.shape_index, false, cell.draws, cell.draw_count, cell.geometry};
    json_t *children = with_child(json_array(), add_drawable(scene, "room", &room, &transform));
    return add_group(scene, json_node("cell", cell.id), with_models(scene, children, queue));
}

/* ---- Roots ---- */

int add_mesh_root(gltf *scene, uint32_t id) {
    acp_mesh mesh;
    if (!gltf_check(scene, acp_find_mesh(scene->pack, id, &mesh))) return GLTF_NONE;
    return add_mesh(scene, &mesh, false, &identity_transform);
}

int add_setup_root(gltf *scene, uint32_t id) {
    acp_setup setup;
    if (!gltf_check(scene, acp_find_setup(scene->pack, id, &setup))) return GLTF_NONE;
    return add_setup(scene, &setup, false, &identity_transform);
}

int add_cell_root(gltf *scene, uint32_t id) {
    piece_queue queue = split(scene, ACP_INSTANCE_CELL, id);
    int root = queue.count ? add_next_cell(scene, &queue) : GLTF_NONE;
    free(queue.all);
    return root;
}

int add_landblock_root(gltf *scene, uint32_t id) {
    acp_landblock landblock;
    if (!gltf_check(scene, acp_find_landblock(scene->pack, id, &landblock))) return GLTF_NONE;
    int terrain = add_leaf(scene, json_node("terrain", landblock.id), add_terrain_mesh(scene, &landblock));
    piece_queue queue = split(scene, ACP_INSTANCE_LANDBLOCK, id);
    json_t *children = with_models(scene, with_child(json_array(), terrain), &queue);
    while (queue.next < queue.count && scene->result == ACP_OK)
        children = with_child(children, add_next_cell(scene, &queue));
    free(queue.all);
    return add_group(scene, json_node("landblock", landblock.id), children);
}
