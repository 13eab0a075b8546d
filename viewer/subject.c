#include "viewer/subject.h"

#include "frontend/packs.h"
#include "frontend/values.h"
#include "viewer/fail.h"
#include "viewer/map.h"
#include "viewer/vectors.h"

#include <stdlib.h>

#define HOLTBURG 0xA9B4FFFFu

/* ---- Bounds. `transform` may be NULL. ---- */

static void add_bounds(subject *named, const acp_bounds *bounds, const acp_transform *transform) {
    vec3 box[2] = {{bounds->min.x, bounds->min.y, bounds->min.z},
                   {bounds->max.x, bounds->max.y, bounds->max.z}};
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    for (int i = 0; transform && i < 12; i++) matrix[i % 4][i / 4] = transform->rows[i / 4][i % 4];
    glm_aabb_transform(box, matrix, box);
    if (isfinite(glm_aabb_size(box))) glm_aabb_merge(named->bounds, box, named->bounds);
}

static void add_mesh(const acp_pack *pack, subject *named, uint32_t id, const acp_transform *transform) {
    acp_mesh mesh;
    if (found(acp_find_mesh(pack, id, &mesh), "a mesh")) add_bounds(named, &mesh.bounds, transform);
}

static void add_cell(const acp_pack *pack, subject *named, uint32_t id) {
    acp_cell cell;
    acp_transform transform;
    if (!found(acp_find_cell(pack, id, &cell), "a cell")) return;
    acp_frame_transform(cell.frame, &transform);
    add_bounds(named, cell.bounds, &transform);
}

void bound_model(subject *named, const model *shown) {
    for (uint32_t i = 0; i < shown->actor_count; i++) {
        const acp_instance *instance = &shown->actors[i].instance;
        if (!instance->appearance || !shown->is_setup)
            add_mesh(shown->pack, named, instance->id, &instance->transform);
        for (uint32_t part = 0; instance->appearance && part < shown->player.part_count; part++) {
            acp_transform placed;
            acp_multiply_transforms(&instance->transform, &shown->pose[part], &placed);
            add_mesh(shown->pack, named, shown->player.parts[part].mesh_id, &placed);
        }
    }
}

/* ---- Each kind ---- */

static acp_result measure_cell(const acp_pack *pack, subject *named) {
    acp_cell cell;
    acp_result result = acp_find_cell(pack, named->id, &cell);
    if (result != ACP_OK) return result;
    named->is_indoors = true;
    add_cell(pack, named, named->id);
    uint16_t *numbers = allocate(cell.visible.count, sizeof *numbers);
    acp_list_visible(&cell, numbers);
    for (uint32_t i = 0; i < cell.visible.count; i++)
        add_cell(pack, named, (named->id & 0xFFFF0000) | numbers[i]);
    free(numbers);
    return ACP_OK;
}

/* The game keeps its dungeons under the open sea, where the ground is level at the lowest height. */
bool is_a_dungeon(const acp_landblock *landblock) {
    if (landblock->cell_count == 0 || landblock->building_count > 0) return false;
    if (!landblock->terrain) return landblock->placed_count == 0;
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
        if (landblock->terrain->heights[i] != 0) return false;
    return true;
}

static acp_result measure_landblock(const acp_pack *pack, subject *named) {
    acp_landblock landblock;
    acp_result result = acp_find_landblock(pack, named->id, &landblock);
    if (result != ACP_OK) return result;
    named->id = landblock.id;
    named->is_indoors = is_a_dungeon(&landblock);
    if (!named->is_indoors) add_bounds(named, &landblock.bounds, NULL);
    for (uint32_t i = 0, id; named->is_indoors && i < landblock.cell_count; i++) {
        require(acp_id_at(pack, ACP_KIND_CELL, landblock.first_cell + i, &id), "a cell");
        add_cell(pack, named, id);
    }
    return ACP_OK;
}

static acp_result measure(const acp_pack *pack, subject *named) {
    if (named->kind == ACP_KIND_LANDBLOCK) return measure_landblock(pack, named);
    if (named->kind == ACP_KIND_CELL) return measure_cell(pack, named);
    acp_mesh mesh;
    acp_setup setup;
    bool is_mesh = named->kind == ACP_KIND_MESH;
    acp_result result =
        is_mesh ? acp_find_mesh(pack, named->id, &mesh) : acp_find_setup(pack, named->id, &setup);
    if (result == ACP_OK) add_bounds(named, is_mesh ? &mesh.bounds : &setup.bounds, NULL);
    return result;
}

static acp_kind kind_of_id(const acp_pack *pack, uint32_t id) {
    if (acp_find_mesh(pack, id, &(acp_mesh){0}) != ACP_NOT_FOUND) return ACP_KIND_MESH;
    if (acp_find_setup(pack, id, &(acp_setup){0}) != ACP_NOT_FOUND) return ACP_KIND_SETUP;
    if (acp_find_cell(pack, id, &(acp_cell){0}) != ACP_NOT_FOUND) return ACP_KIND_CELL;
    bool names_landblock = is_outdoors(id) || (stands_for_landblock(id) && !resembles_portal_id(id));
    return names_landblock ? ACP_KIND_LANDBLOCK : ANY_KIND;
}

static void explain_absence(const acp_pack *pack, const subject *named, acp_error *error) {
    const acp_problem *problem;
    acp_problem_text text;
    *error = (acp_error){.code = ACP_NOT_FOUND};
    if (named->kind == ANY_KIND) {
        add_advice(error, "the pack has no mesh, setup or cell 0x%08X, and a landblock's id ends in FFFF",
                   named->id);
    } else if (acp_find_problem(pack, named->kind, named->id, &problem) == ACP_OK) {
        acp_describe_problem(problem, &text);
        add_advice(error, "%s 0x%08X was left out of the pack: %s", acp_get_kind(named->kind)->name,
                   named->id, text.reason);
    } else {
        add_advice(error, "the pack has no %s 0x%08X", acp_get_kind(named->kind)->name, named->id);
    }
}

bool find_subject(const acp_pack *pack, acp_kind kind, uint32_t id, subject *named, acp_error *error) {
    *named = (subject){.kind = kind == ANY_KIND ? kind_of_id(pack, id) : kind, .id = id};
    glm_aabb_invalidate(named->bounds);
    if (named->kind == ANY_KIND || !found(measure(pack, named), "the asset to draw")) {
        explain_absence(pack, named, error);
        return false;
    }
    /* A camera needs something to aim at, even when the bounds are a point or not numbers. */
    if (!glm_aabb_isvalid(named->bounds)) add_bounds(named, &(acp_bounds){0}, NULL);
    float margin = glm_aabb_size(named->bounds) > 0 ? 0.01f : 1;
    glm_vec3_subs(named->bounds[0], margin, named->bounds[0]);
    glm_vec3_adds(named->bounds[1], margin, named->bounds[1]);
    return true;
}

bool is_model(const subject *named) {
    return named->kind == ACP_KIND_MESH || named->kind == ACP_KIND_SETUP;
}

acp_sphere sphere_of(subject *named) {
    vec3 center;
    glm_aabb_center(named->bounds, center);
    return (acp_sphere){{center[0], center[1], center[2]}, glm_aabb_radius(named->bounds)};
}

uint32_t starting_landblock(const acp_pack *pack) {
    acp_landblock landblock;
    if (found(acp_find_landblock(pack, HOLTBURG, &landblock), "a landblock") && landblock.building_count > 0)
        return HOLTBURG;
    uint32_t first = 0;
    for (uint32_t i = 0, id; acp_id_at(pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++) {
        if (!found(acp_find_landblock(pack, id, &landblock), "a landblock")) continue;
        if (landblock.building_count > 0) return id;
        if (first == 0) first = id;
    }
    return first;
}
