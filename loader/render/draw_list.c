/* Takes instances down to meshes and rooms in their places. */
#include "format/ids.h"
#include "loader/assets/models.h"
#include "loader/render/batches.h"
#include "loader/render/pipeline_choice.h"
#include "loader/world/pieces.h"

#include <math.h>

static const acp_appearance as_baked = {0};

typedef struct submission {
    draw_builder builder;
    acp_detail building_detail, cell_detail;
    const acp_instance *instance;
} submission;

static batch_style style_of(const acp_instance *instance, uint32_t target, const acp_detail *detail) {
    bool armed = detail && detail->texture_id && instance->opacity >= 1;
    return (batch_style){
        .appearance = &as_baked,
        .target = target,
        .first_pipeline = first_pipeline_of_set(target),
        .detail_texture = armed ? detail->texture_index : ACP_NO_INDEX,
        .detail_tiling = armed ? (float)detail->tiling : 0,
        .opacity = instance->opacity < 1 ? instance->opacity : 1,
        .user_data = instance->user_data,
    };
}

/* Asks the client where its copy of the geometry is. If it has none, the shape loses its draws. */
static void rebase(draw_builder *builder, acp_kind kind, uint32_t index, acp_geometry geometry,
                   placed_shape *shape) {
    acp_geometry_base base = {0};
    if (shape->draw_count &&
        !builder->options.rebase(builder->options.context, kind, index, &geometry, &base)) {
        builder->recorder.list.missing_count++;
        shape->draw_count = 0;
    }
    shape->shift = (acp_geometry_base){base.first_vertex - geometry.first_vertex,
                                       base.first_index - geometry.first_index};
}

static float distance_to_camera(const acp_vector *camera, const acp_transform *transform, acp_vector center) {
    return camera ? sqrtf(squared_distance(transform_point(transform, center), *camera)) : 0;
}

/* The result says if the pack lacks this mesh, but not if it lacks a level of it.
 * Flattened, so that both lookups lose the fields that are not used here. */
__attribute__((flatten)) static acp_result submit_mesh(draw_builder *builder, const batch_style *style,
                                                       placed_shape *shape, uint32_t id) {
    acp_mesh mesh;
    acp_result result = find_mesh(builder->pack, id, &mesh);
    if (result != ACP_OK) return result;
    if (mesh.lod_count) {
        float distance = distance_to_camera(builder->options.camera, &shape->transform, mesh.sort_center);
        uint32_t level_id = select_lod(&mesh, distance);
        if (level_id != id) result = find_mesh(builder->pack, level_id, &mesh);
        if (result != ACP_OK) return ignore_absence(result);
    }
    shape->draws = mesh.draws;
    shape->draw_count = mesh.draw_count;
    if (builder->options.rebase) rebase(builder, ACP_KIND_MESH, mesh.index, mesh.geometry, shape);
    return record_batches(builder, style, shape);
}

static acp_result count_if_missing(draw_builder *builder, acp_result result) {
    if (result != ignore_absence(result)) builder->recorder.list.missing_count++;
    return ignore_absence(result);
}

static const acp_part_swap *find_part_swap(const acp_appearance *appearance, uint32_t part) {
    for (uint32_t i = appearance->part_swap_count; i-- > 0;)
        if (appearance->part_swaps[i].part == part) return &appearance->part_swaps[i];
    return NULL;
}

static acp_result submit_part(draw_builder *builder, const batch_style *style, placed_shape *shape,
                              uint32_t mesh_id) {
    const acp_part_swap *swap = find_part_swap(style->appearance, shape->part);
    acp_result result = submit_mesh(builder, style, shape, swap ? swap->mesh_id : mesh_id);
    if (!swap) return result;
    return swap->mesh_id ? count_if_missing(builder, result) : ACP_OK;
}

static acp_result submit_setup(draw_builder *builder, const batch_style *style, uint32_t id,
                               const acp_transform *transform) {
    acp_setup setup;
    acp_result result = acp_find_setup(builder->pack, id, &setup);
    if (result != ACP_OK) return result;
    const acp_transform *pose = style->appearance->pose;
    if (pose && style->appearance->pose_count < setup.part_count) return ACP_BAD_ARGUMENT;

    for (uint32_t i = 0; i < setup.part_count && result == ACP_OK; i++) {
        acp_transform part = pose ? pose[i] : pose_part(&setup, setup.rest_placement, i);
        placed_shape shape = {.transform = transform_multiply(transform, &part), .part = i};
        result = ignore_absence(submit_part(builder, style, &shape, setup.parts[i].mesh_id));
    }
    return result;
}

static acp_result submit_model(submission *work, uint32_t kind, uint32_t id, const acp_transform *transform,
                               const acp_appearance *appearance) {
    draw_builder *builder = &work->builder;
    bool is_shell = kind == ACP_INSTANCE_BUILDING;
    batch_style style = style_of(work->instance, builder->options.target & ~(uint32_t)ACP_TARGET_CELL,
                                 is_shell ? &work->building_detail : NULL);
    style.appearance = appearance;
    style.textured_only = is_shell;
    if (type_of(id) == TYPE_SETUP) return submit_setup(builder, &style, id, transform);

    if (appearance->pose && appearance->pose_count == 0) return ACP_BAD_ARGUMENT;
    placed_shape shape = {.transform = appearance->pose ? transform_multiply(transform, appearance->pose)
                                                        : *transform};
    return submit_part(builder, &style, &shape, id);
}

static acp_result submit_placed(void *context, uint32_t id, const acp_transform *local, uint32_t kind) {
    submission *work = context;
    acp_transform transform = transform_multiply(&work->instance->transform, local);
    return ignore_absence(submit_model(work, kind, id, &transform, &as_baked));
}

static acp_result submit_room(void *context, const acp_cell *cell) {
    submission *work = context;
    draw_builder *builder = &work->builder;
    batch_style style = style_of(work->instance, ACP_TARGET_CELL, &work->cell_detail);
    placed_shape shape = {.transform = piece_transform(work->instance, cell->frame),
                          .draws = cell->draws,
                          .draw_count = cell->draw_count};
    if (builder->options.rebase) rebase(builder, ACP_KIND_CELL, cell->shape_index, cell->geometry, &shape);
    return record_batches(builder, &style, &shape);
}

static acp_result submit_instance(submission *work, const acp_instance *instance) {
    if (instance->kind > ACP_INSTANCE_LANDBLOCK) return ACP_BAD_ARGUMENT;
    if (!(instance->opacity > 0)) return ACP_OK;
    work->instance = instance;
    if (has_pieces(instance))
        return visit_instance(work->builder.pack, instance,
                              &(piece_visitor){submit_placed, submit_room, work, instance->flags});
    return submit_model(work, instance->kind, instance->id, &instance->transform,
                        instance->appearance ? instance->appearance : &as_baked);
}

static acp_result look_up_tables(submission *work) {
    draw_builder *builder = &work->builder;
    uint32_t material_count;
    acp_result result = acp_get_materials(builder->pack, &builder->materials, &material_count);
    if (result != ACP_OK || !(builder->options.flags & ACP_DRAW_DETAIL)) return result;
    acp_region region;
    result = acp_get_region(builder->pack, &region);
    if (result != ACP_OK) return result;
    work->building_detail = region.building_detail;
    work->cell_detail = region.cell_detail;
    return ACP_OK;
}

acp_result acp_build_draw_list(const acp_pack *pack, const acp_instance *instances, uint32_t instance_count,
                               const acp_draw_options *options, acp_draw_list *list) {
    submission work = {.builder = {.pack = pack, .recorder = recorder_start(list)}};
    if (options) work.builder.options = *options;
    acp_result result = look_up_tables(&work);
    for (uint32_t i = 0; i < instance_count && result == ACP_OK; i++)
        result = count_if_missing(&work.builder, submit_instance(&work, &instances[i]));
    if (result == ACP_OK) result = recorder_finish(&work.builder.recorder);
    *list = work.builder.recorder.list;
    if (result != ACP_OK) list->run_count = 0;
    return result;
}
