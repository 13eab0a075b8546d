#include "loader/render/batches.h"

#include "loader/render/pipeline_choice.h"
#include "loader/world/pieces.h"

#include <stddef.h>

enum { MASK_DEFERRED = ACP_MASK_BLENDED | ACP_MASK_TRANSLUCENT | ACP_MASK_CLIP };

static const acp_texture_swap *find_texture_swap(const batch_style *style, const placed_shape *shape,
                                                 uint32_t texture_id) {
    const acp_appearance *appearance = style->appearance;
    for (uint32_t i = appearance->texture_swap_count; texture_id && i-- > 0;) {
        const acp_texture_swap *swap = &appearance->texture_swaps[i];
        if (swap->texture_id == texture_id && (swap->part == shape->part || swap->part == ACP_NO_INDEX))
            return swap;
    }
    return NULL;
}

static uint32_t texture_key(const acp_material *material, uint32_t handle, uint32_t mask) {
    uint32_t key = mask & ACP_MASK_REPEAT ? ACP_TEXTURE_REPEAT : 0;
    if (!material->texture_id) return key;
    if (material->state & ACP_STATE_CLIP_TEXELS) key |= ACP_TEXTURE_CLIP_MAP;
    return key | ACP_TEXTURE_PRESENT | (handle ? ACP_TEXTURE_OWN | handle : material->texture_index);
}

static draw_pass choose_pass(const batch_style *style, const acp_material *material, uint32_t mask) {
    bool is_object_cut_out = material->blend == ACP_BLEND_CLIP && !(style->target & ACP_TARGET_CELL);
    if (style->detail_texture != ACP_NO_INDEX || is_object_cut_out || !(mask & MASK_DEFERRED))
        return PASS_IN_PLACE;
    return mask & ACP_MASK_CLIP ? PASS_CLIP : PASS_ALPHA;
}

static void record_batch(draw_builder *builder, const batch_style *style, const placed_shape *shape,
                         const acp_draw *draw, const acp_material *material, uint32_t handle) {
    acp_draw_data data = {
        .transform = shape->transform,
        .material_index = draw->material_index,
        .opacity = material->opacity * style->opacity,
        .user_data = style->user_data,
        .texture_key = texture_key(material, handle, draw->mask),
    };
    acp_run state = {
        .pipeline = style->first_pipeline +
                    pipeline_stem(material->blend, material->state & ACP_STATE_ALPHA_TEST, style->target),
        .constants.detail_texture = style->detail_texture,
        .constants.detail_tiling = style->detail_tiling,
        .constants.alpha_reference = (float)material->alpha_reference / 255,
        .constants.no_fog = !(material->state & ACP_STATE_FOG),
    };
    if (!(builder->options.flags & ACP_DRAW_BINDLESS)) {
        state.texture_id = material->texture_id;
        state.texture_key = data.texture_key;
    }
    draw_pass pass = choose_pass(style, material, draw->mask);
    if (style->opacity < 1 && (material->blend == ACP_BLEND_OPAQUE || material->blend == ACP_BLEND_CLIP)) {
        state.pipeline = style->first_pipeline + STEM_ALPHA;
        state.constants.alpha_reference = 0;
        pass = PASS_ALPHA;
    }

    acp_draw_command command = draw->command;
    command.first_index += shape->shift.first_index;
    command.vertex_offset = (int32_t)((uint32_t)command.vertex_offset + shape->shift.first_vertex);
    recorder_add(&builder->recorder, pass, command, &state, &data);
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
        const acp_texture_swap *swap = find_texture_swap(style, shape, material->texture_id);
        if (!swap) {
            record_batch(builder, style, shape, draw, material, 0);
            continue;
        }
        acp_result result = record_swapped_batch(builder, style, shape, draw, swap);
        if (result != ACP_OK) return result;
    }
    return ACP_OK;
}
