#include "loader/render/batches.h"

#include "loader/world/pieces.h"

static void record_batch(draw_builder *builder, const batch_style *style, const placed_shape *shape,
                         const acp_draw *draw, const acp_material *material, uint32_t handle) {
    batch_state chosen = choose_batch_state(material, draw->mask, handle, style->use);
    acp_draw_data data = {
        .transform = shape->transform,
        .material_index = draw->material_index,
        .opacity = material->opacity * style->opacity,
        .user_data = style->user_data,
        .texture_key = chosen.texture_key,
    };
    acp_run state = {
        .first_command = shape->sort_key,
        .pipeline = chosen.pipeline,
        .constants =
            batch_constants(chosen.alpha_reference, chosen.no_fog, chosen.armed ? style->detail : NULL),
    };
    if (!(builder->options.flags & ACP_DRAW_BINDLESS)) {
        state.texture_id = material->texture_id;
        state.texture_key = data.texture_key;
    }

    acp_draw_command command = draw->command;
    command.first_index += shape->shift.first_index;
    command.vertex_offset = (int32_t)((uint32_t)command.vertex_offset + shape->shift.first_vertex);
    recorder_add(&builder->recorder, chosen.pass, command, &state, &data);
}

/* A new texture that the pack lacks leaves the batch as it was. */
static acp_result record_swapped_batch(draw_builder *builder, const batch_style *style,
                                       const placed_shape *shape, const acp_draw *draw,
                                       const acp_texture_swap *swap) {
    if (swap->handle > ACP_TEXTURE_NUMBER) return ACP_BAD_ARGUMENT;
    const acp_material *material = &builder->materials[draw->material_index];
    acp_material swapped = *material;
    acp_result result = swap->new_texture_id
                            ? acp_swap_texture(builder->pack, material, swap->new_texture_id, &swapped)
                            : ACP_OK;
    builder->recorder.list.missing_count += result != ACP_OK;
    record_batch(builder, style, shape, draw, result == ACP_OK ? &swapped : material,
                 result == ACP_OK ? swap->handle : 0);
    return ignore_absence(result);
}

acp_result record_batches(draw_builder *builder, const batch_style *style, const placed_shape *shape) {
    for (const acp_draw *draw = shape->draws; draw < shape->draws + shape->draw_count; draw++) {
        const acp_material *material = &builder->materials[draw->material_index];
        if (style->textured_only && !material->texture_id) continue;
        const acp_texture_swap *swap =
            find_texture_swap(style->appearance->texture_swaps, style->appearance->texture_swap_count,
                              shape->part, material->texture_id);
        if (!swap) {
            record_batch(builder, style, shape, draw, material, 0);
            continue;
        }
        acp_result result = record_swapped_batch(builder, style, shape, draw, swap);
        if (result != ACP_OK) return result;
    }
    return ACP_OK;
}
