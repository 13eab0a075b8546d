/* Cells and landblocks, and the models placed in them. */
#include "cli/commands/export/parts.h"

#include <stdlib.h>

/* ---- Models ---- */

static int add_nearest_level(gltf *scene, uint32_t id, bool is_shell, const acp_transform *transform) {
    drawable source;
    if (!find_nearest_level(scene, id, &source)) return GLTF_NONE;
    source.is_shell = is_shell;
    return add_drawable(scene, is_shell ? "building" : "mesh", &source, transform);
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
    if (gltf_found(scene, acp_find_setup(scene->pack, model->id, &setup)))
        return add_setup(scene, &setup, is_shell, &model->transform);
    return add_nearest_level(scene, model->id, is_shell, &model->transform);
}

/* ---- The world ---- */

/* The pieces of a cell or a landblock that are still to be added. Each room is followed by its objects. */
typedef struct piece_queue {
    acp_instance *all;
    uint32_t next, count;
} piece_queue;

static uint64_t count_parts(gltf *scene, const acp_instance *instances, uint32_t count) {
    uint64_t total = count;
    for (uint32_t i = 0; i < count; i++) {
        acp_setup setup;
        if (instances[i].kind != ACP_INSTANCE_CELL &&
            gltf_found(scene, acp_find_setup(scene->pack, instances[i].id, &setup)))
            total += setup.part_count;
    }
    return total;
}

static piece_queue split(gltf *scene, uint32_t kind, uint32_t id) {
    acp_instance whole;
    acp_init_instance(&whole, kind, id);
    if (kind == ACP_INSTANCE_LANDBLOCK) whole.flags = ACP_WITH_SCENERY;
    uint32_t count;
    acp_result result = acp_split_instance(scene->pack, &whole, NULL, 0, &count);
    if (result != ACP_TOO_SMALL) {
        gltf_check(scene, result);
        return (piece_queue){0};
    }
    acp_instance *all = gltf_allocated(scene, calloc(count, sizeof *all));
    bool is_split = all && gltf_check(scene, acp_split_instance(scene->pack, &whole, all, count, &count)) &&
                    gltf_reserve(scene, count_parts(scene, all, count));
    return (piece_queue){all, 0, is_split ? count : 0};
}

static json_t *with_models(gltf *scene, json_t *children, piece_queue *queue) {
    while (scene->result == ACP_OK && queue->next < queue->count &&
           queue->all[queue->next].kind != ACP_INSTANCE_CELL)
        children = with_child(children, add_model(scene, &queue->all[queue->next++]));
    return children;
}

/* The room and its objects are siblings, because all their frames are relative to the landblock. */
static int add_next_cell(gltf *scene, piece_queue *queue) {
    acp_cell cell;
    if (!gltf_check(scene, acp_find_cell(scene->pack, queue->all[queue->next++].id, &cell))) return GLTF_NONE;
    acp_transform transform;
    acp_frame_transform(cell.frame, &transform);
    drawable room = {cell.id,    cell.shape_index, false,
                     cell.draws, cell.draw_count,  .geometry = cell.geometry};
    json_t *children = with_child(json_array(), add_drawable(scene, "room", &room, &transform));
    return add_group(scene, json_node("cell", cell.id), with_models(scene, children, queue));
}

/* ---- Roots ---- */

int add_cell_root(gltf *scene, uint32_t id) {
    piece_queue queue = split(scene, ACP_INSTANCE_CELL, id);
    int root = queue.count ? add_next_cell(scene, &queue) : GLTF_NONE;
    free(queue.all);
    return root;
}

int add_landblock_root(gltf *scene, uint32_t id) {
    acp_landblock landblock;
    if (!gltf_check(scene, acp_find_landblock(scene->pack, id, &landblock))) return GLTF_NONE;
    /* A centimetre low, as the game draws it, so that floors on it win. */
    pose sunk = {.translation = {0, -0.01f, 0}, .scale = {1, 1, 1}};
    int terrain = add_leaf(scene, with_pose(json_node("terrain", landblock.id), &sunk),
                           add_terrain_mesh(scene, &landblock));
    piece_queue queue = split(scene, ACP_INSTANCE_LANDBLOCK, id);
    json_t *children = with_models(scene, with_child(json_array(), terrain), &queue);
    while (queue.next < queue.count && scene->result == ACP_OK)
        children = with_child(children, add_next_cell(scene, &queue));
    free(queue.all);
    return add_group(scene, json_node("landblock", landblock.id), children);
}
