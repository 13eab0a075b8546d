#include "viewer/scene.h"

#include "viewer/fail.h"

#include <stdlib.h>

acp_kind kind_of_id(const acp_pack *pack, uint32_t id) {
    if (acp_find_mesh(pack, id, &(acp_mesh){0}) != ACP_NOT_FOUND) return ACP_KIND_MESH;
    if (acp_find_setup(pack, id, &(acp_setup){0}) != ACP_NOT_FOUND) return ACP_KIND_SETUP;
    if (acp_find_cell(pack, id, &(acp_cell){0}) != ACP_NOT_FOUND) return ACP_KIND_CELL;
    if ((id & 0xFFFF) == 0xFFFF) return ACP_KIND_LANDBLOCK;
    fail("the pack has no mesh, setup or cell 0x%08X, and a landblock's id ends in FFFF", id);
}

static void require_subject(const acp_pack *pack, acp_result result, acp_kind kind, uint32_t id) {
    if (result == ACP_NOT_FOUND) fail("the pack has no %s 0x%08X", acp_get_kind(kind)->name, id);
    const acp_problem *problem;
    if (result == ACP_LEFT_OUT && acp_find_problem(pack, kind, id, &problem) == ACP_OK) {
        acp_problem_text text;
        acp_describe_problem(problem, &text);
        fail("%s 0x%08X was left out of the pack: %s", acp_get_kind(kind)->name, id, text.reason);
    }
    require(result, "the asset to draw");
}

/* Adds the pieces of one thing, so that they can be sorted. */
static void add_pieces(const acp_pack *pack, scene *gathered, uint32_t instance_kind, uint32_t id) {
    acp_instance whole;
    acp_init_instance(&whole, instance_kind, id);
    uint32_t count;
    acp_result result = acp_split_instance(pack, &whole, NULL, 0, &count);
    if (result == ACP_OK) return;
    if (result != ACP_TOO_SMALL) require(result, "the scene");
    gathered->instances =
        realloc(gathered->instances, ((size_t)gathered->instance_count + count) * sizeof whole);
    if (!gathered->instances) fail("out of memory");
    require(acp_split_instance(pack, &whole, gathered->instances + gathered->instance_count, count, &count),
            "the scene");
    gathered->instance_count += count;
}

/* `frame` may be NULL. */
static void add_bounds(scene *gathered, const acp_bounds *bounds, const acp_frame *frame) {
    vec3 box[2] = {{bounds->min.x, bounds->min.y, bounds->min.z},
                   {bounds->max.x, bounds->max.y, bounds->max.z}};
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    if (frame) {
        acp_transform transform;
        acp_frame_transform(frame, &transform);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++) matrix[column][row] = transform.rows[row][column];
    }
    glm_aabb_transform(box, matrix, box);
    if (isfinite(glm_aabb_size(box))) glm_aabb_merge(gathered->bounds, box, gathered->bounds);
}

static void add_model(const acp_pack *pack, scene *gathered, uint32_t id) {
    acp_mesh mesh;
    acp_setup setup;
    bool is_mesh = gathered->kind == ACP_KIND_MESH;
    require_subject(pack, is_mesh ? acp_find_mesh(pack, id, &mesh) : acp_find_setup(pack, id, &setup),
                    gathered->kind, id);
    add_pieces(pack, gathered, ACP_INSTANCE_MODEL, id);
    add_bounds(gathered, is_mesh ? &mesh.bounds : &setup.bounds, NULL);
    gathered->outdoors = true;
}

static void add_landblock(const acp_pack *pack, scene *gathered, uint32_t id) {
    require_subject(pack, acp_find_landblock(pack, id, &gathered->landblock), ACP_KIND_LANDBLOCK, id);
    add_pieces(pack, gathered, ACP_INSTANCE_LANDBLOCK, id);
    add_bounds(gathered, &gathered->landblock.bounds, NULL);
    gathered->outdoors = true;
}

static void add_cell(const acp_pack *pack, scene *gathered, const acp_cell *cell) {
    add_pieces(pack, gathered, ACP_INSTANCE_CELL, cell->id);
    add_bounds(gathered, cell->bounds, cell->frame);
}

static bool sees_outside(const acp_pack *pack, const acp_cell *cell, const acp_vector *eye) {
    uint32_t inside = 0;
    if (eye && (cell->flags & ACP_CELL_SEEN_OUTSIDE))
        require(acp_cell_contains(pack, cell->id, eye, &inside), "a cell");
    return inside;
}

static void add_cell_and_visible(const acp_pack *pack, scene *gathered, uint32_t id, const acp_vector *eye) {
    acp_cell cell;
    require_subject(pack, acp_find_cell(pack, id, &cell), ACP_KIND_CELL, id);
    if (sees_outside(pack, &cell, eye)) {
        add_landblock(pack, gathered, id);
        return;
    }
    add_cell(pack, gathered, &cell);
    uint16_t *numbers = allocate(cell.visible.count, sizeof *numbers);
    acp_list_visible(&cell, numbers);
    for (uint32_t i = 0; i < cell.visible.count; i++) {
        uint32_t other_id = (id & 0xFFFF0000) | numbers[i];
        acp_cell other;
        if (other_id != id && found(acp_find_cell(pack, other_id, &other), "a cell"))
            add_cell(pack, gathered, &other);
    }
    free(numbers);
}

scene gather_scene(const acp_pack *pack, acp_kind kind, uint32_t id, const acp_vector *eye) {
    scene gathered = {.kind = kind};
    glm_aabb_invalidate(gathered.bounds);
    switch (kind) {
    case ACP_KIND_LANDBLOCK: add_landblock(pack, &gathered, id); break;
    case ACP_KIND_CELL: add_cell_and_visible(pack, &gathered, id, eye); break;
    default: add_model(pack, &gathered, id);
    }
    /* A camera needs something to aim at, even when the bounds are a point or not numbers. */
    if (!glm_aabb_isvalid(gathered.bounds)) add_bounds(&gathered, &(acp_bounds){0}, NULL);
    glm_vec3_subs(gathered.bounds[0], 0.01f, gathered.bounds[0]);
    glm_vec3_adds(gathered.bounds[1], 0.01f, gathered.bounds[1]);
    return gathered;
}

void destroy_scene(const scene *gathered) {
    free(gathered->instances);
}

void sort_scene(const acp_pack *pack, scene *gathered, const acp_vector *eye) {
    uint64_t *scratch = allocate(gathered->instance_count, 2 * sizeof *scratch);
    require(acp_sort_far_to_near(pack, eye, gathered->instances, gathered->instance_count, scratch),
            "the scene");
    free(scratch);
}
