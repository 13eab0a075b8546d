/* Takes instances down to meshes and rooms in their places. */
#include "format/ids.h"
#include "loader/assets/models.h"
#include "loader/motion/facing.h"
#include "loader/render/batches.h"
#include "loader/render/radix.h"
#include "loader/world/pieces.h"

static const acp_appearance as_baked = {0};

typedef struct submission {
    draw_builder builder;
    acp_detail building_detail, cell_detail;
    const acp_instance *instance;
    uint64_t part_count, first_draw; /* of that instance */
} submission;

static batch_style style_of(const acp_instance *instance, uint32_t target, const acp_detail *detail) {
    return (batch_style){
        .appearance = &as_baked,
        .use = {.target = target,
                .has_detail = detail && detail->texture_id,
                .fading = instance->opacity < 1},
        .detail = detail,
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

/* The result says if the pack lacks this mesh, but not if it lacks a level of it.
 * Flattened, so that both lookups lose the fields that are not used here. */
__attribute__((flatten)) static acp_result submit_mesh(draw_builder *builder, const batch_style *style,
                                                       placed_shape *shape, uint32_t id) {
    acp_mesh mesh;
    acp_result result = find_mesh(builder->pack, id, &mesh);
    if (result != ACP_OK) return result;
    const acp_vector *camera = builder->options.camera;
    acp_vector sight = {0};
    if (camera) sight = minus(transform_point(&shape->transform, mesh.sort_center), *camera);
    float distance = vector_dot(sight, sight);
    shape->sort_key = far_to_near_key(distance);
    if (mesh.lod_count) {
        const acp_lod *level = select_level(&mesh, level_distance(distance, &shape->transform));
        if (camera) face_camera(level->mode, sight, &shape->transform);
        if (level->mesh_id != id) result = find_mesh(builder->pack, level->mesh_id, &mesh);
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

static acp_result submit_part(draw_builder *builder, const batch_style *style, placed_shape *shape,
                              uint32_t mesh_id) {
    const acp_part_swap *swap = find_part_swap(style->appearance, shape->part);
    acp_result result = submit_mesh(builder, style, shape, swap ? swap->mesh_id : mesh_id);
    if (!swap) return result;
    return swap->mesh_id ? count_if_missing(builder, result) : ACP_OK;
}

static acp_result check_limits(const submission *work) {
    uint64_t draw_count = work->builder.recorder.draw_count - work->first_draw;
    return work->part_count > ACP_MAX_INSTANCE_DRAWS || draw_count > ACP_MAX_INSTANCE_DRAWS ? ACP_BAD_DATS
                                                                                            : ACP_OK;
}

static acp_result submit_setup(submission *work, const batch_style *style, uint32_t id,
                               const acp_transform *transform) {
    draw_builder *builder = &work->builder;
    acp_setup setup;
    acp_result result = acp_find_setup(builder->pack, id, &setup);
    if (result != ACP_OK) return result;
    const acp_transform *pose = style->appearance->pose;
    if (pose && style->appearance->pose_count < setup.part_count) return ACP_BAD_ARGUMENT;

    work->part_count += setup.part_count;
    uint32_t first_blended = builder->recorder.alpha_count;
    for (uint32_t i = 0; i < setup.part_count && result == ACP_OK; i++) {
        acp_transform part = pose ? pose[i] : pose_part(&setup, setup.rest_placement, i);
        placed_shape shape = {.transform = transform_multiply(transform, &part), .part = i};
        result = ignore_absence(submit_part(builder, style, &shape, setup.parts[i].mesh_id));
        if (result == ACP_OK) result = check_limits(work);
    }
    if (builder->options.camera && builder->recorder.alpha_count - first_blended > 1)
        recorder_sort_alpha(&builder->recorder, first_blended);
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
    if (type_of(id) == TYPE_SETUP) return submit_setup(work, &style, id, transform);

    if (appearance->pose && appearance->pose_count == 0) return ACP_BAD_ARGUMENT;
    placed_shape shape = {.transform = appearance->pose ? transform_multiply(transform, appearance->pose)
                                                        : *transform};
    return submit_part(builder, &style, &shape, id);
}

static acp_result submit_placed(void *context, uint32_t id, const acp_transform *local, uint32_t kind) {
    submission *work = context;
    acp_transform transform = transform_multiply(&work->instance->transform, local);
    acp_result result = ignore_absence(submit_model(work, kind, id, &transform, &as_baked));
    return result == ACP_OK ? check_limits(work) : result;
}

static acp_result submit_room(void *context, const acp_cell *cell) {
    submission *work = context;
    draw_builder *builder = &work->builder;
    batch_style style = style_of(work->instance, ACP_TARGET_CELL, &work->cell_detail);
    placed_shape shape = {.transform = piece_transform(work->instance, cell->frame),
                          .draws = cell->draws,
                          .draw_count = cell->draw_count};
    if (builder->options.rebase) rebase(builder, ACP_KIND_CELL, cell->shape_index, cell->geometry, &shape);
    acp_result result = record_batches(builder, &style, &shape);
    return result == ACP_OK ? check_limits(work) : result;
}

static acp_result submit_instance(submission *work, const acp_instance *instance) {
    if (instance->kind > ACP_INSTANCE_LANDBLOCK) return ACP_BAD_ARGUMENT;
    if (!(instance->opacity > 0)) return ACP_OK;
    work->instance = instance;
    work->part_count = 0;
    work->first_draw = work->builder.recorder.draw_count;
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
