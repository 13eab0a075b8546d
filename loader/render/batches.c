#include "loader/render/batches.h"

#include "loader/pieces.h"
#include "loader/render/pipeline_choice.h"

#include <stddef.h>

enum { MASK_DEFERRED = ACP_MASK_BLENDED | ACP_MASK_TRANSLUCENT | ACP_MASK_CLIP };

/* A batch's material after any texture swap. */
typedef struct worn_material {
    acp_material material;
    uint32_t handle;
} worn_material;

static const acp_texture_swap *find_texture_swap(const batch_style *style, uint32_t texture_id) {
    const acp_appearance *appearance = style->appearance;
    for (uint32_t i = appearance->texture_swap_count; texture_id && i-- > 0;) {
        const acp_texture_swap *swap = &appearance->texture_swaps[i];
        if (swap->texture_id == texture_id && (swap->part == style->part || swap->part == ACP_NO_INDEX))
            return swap;
    }
    return NULL;
}

/* A new texture that the pack lacks leaves the batch as it was. */
static acp_result apply_texture_swap(draw_builder *builder, const acp_texture_swap *swap,
                                     const acp_material *material, worn_material *worn) {
    if (swap->handle > ACP_TEXTURE_NUMBER) return ACP_BAD_ARGUMENT;
    *worn = (worn_material){*material, swap->handle};
    if (!swap->new_texture_id) return ACP_OK;
    acp_result result = acp_swap_texture(builder->pack, material, swap->new_texture_id, &worn->material);
    if (result == ACP_OK) return result;
    *worn = (worn_material){*material, 0};
    builder->recorder.list.missing_count++;
    return ignore_absence(result);
}

static uint32_t texture_key(const acp_material *material, uint32_t handle, uint32_t mask) {
    uint32_t key = mask & ACP_MASK_REPEAT ? ACP_TEXTURE_REPEAT : 0;
    if (!material->texture_id) return key;
    if (material->state & ACP_STATE_CLIP_TEXELS) key |= ACP_TEXTURE_CLIP_MAP;
    return key | ACP_TEXTURE_PRESENT | (handle ? ACP_TEXTURE_OWN | handle : material->texture_index);
}

static draw_pass choose_pass(const batch_style *style, const acp_material *material, uint32_t mask) {
    bool is_object_cut_out = material->blend == ACP_BLEND_CLIP && !(style->target & ACP_TARGET_CELL);
    if (style->detail || is_object_cut_out || !(mask & MASK_DEFERRED)) return PASS_IN_PLACE;
    return mask & ACP_MASK_CLIP ? PASS_CLIP : PASS_ALPHA;
}

static void record_batch(draw_builder *builder, const batch_style *style, const acp_draw *draw,
                         const acp_material *material, uint32_t handle, acp_geometry_base shift) {
    float opacity = style->instance->opacity < 1 ? style->instance->opacity : 1;
    acp_draw_data data = {
        .transform = style->transform,
        .material_index = draw->material_index,
        .opacity = material->opacity * opacity,
        .user_data = style->instance->user_data,
        .texture_key = texture_key(material, handle, draw->mask),
    };
    acp_run state = {
        .pipeline = pipeline_choose(material->blend, material->state & ACP_STATE_ALPHA_TEST, style->target),
        .constants.detail_texture = style->detail ? style->detail->texture_index : ACP_NO_INDEX,
        .constants.detail_tiling = style->detail ? (float)style->detail->tiling : 0,
        .constants.alpha_reference = (float)material->alpha_reference / 255,
        .constants.no_fog = !(material->state & ACP_STATE_FOG),
    };
    if (!(builder->options.flags & ACP_DRAW_BINDLESS)) {
        state.texture_id = material->texture_id;
        state.texture_key = data.texture_key;
    }
    draw_pass pass = choose_pass(style, material, draw->mask);
    if (opacity < 1 && (material->blend == ACP_BLEND_OPAQUE || material->blend == ACP_BLEND_CLIP)) {
        state.pipeline = pipeline_choose(ACP_BLEND_STRAIGHT_ALPHA, false, style->target);
        state.constants.alpha_reference = 0;
        pass = PASS_ALPHA;
    }

    acp_draw_command command = draw->command;
    command.first_index += shift.first_index;
    command.vertex_offset = (int32_t)((uint32_t)command.vertex_offset + shift.first_vertex);
    recorder_add(&builder->recorder, pass, command, &state, &data);
}

/* What to add to offsets into the pools, modulo 2^32. False if the client does not have the geometry. */
static bool find_shift(const acp_draw_options *options, const batch_list *batches, acp_geometry_base *shift) {
    *shift = (acp_geometry_base){0};
    if (!options->rebase || batches->draw_count == 0) return true;
    if (!options->rebase(options->context, batches->kind, batches->index, batches->geometry, shift))
        return false;
    shift->first_vertex -= batches->geometry->first_vertex;
    shift->first_index -= batches->geometry->first_index;
    return true;
}

acp_result record_batches(draw_builder *builder, const batch_style *style, const batch_list *batches) {
    acp_geometry_base shift;
    if (!find_shift(&builder->options, batches, &shift)) {
        builder->recorder.list.missing_count++;
        return ACP_OK;
    }
    for (uint32_t i = 0; i < batches->draw_count; i++) {
        const acp_draw *draw = &batches->draws[i];
        const acp_material *material = &builder->materials[draw->material_index];
        if (style->textured_only && !material->texture_id) continue;

        worn_material worn;
        const acp_texture_swap *swap = find_texture_swap(style, material->texture_id);
        acp_result result = swap ? apply_texture_swap(builder, swap, material, &worn) : ACP_OK;
        if (result != ACP_OK) return result;
        record_batch(builder, style, draw, swap ? &worn.material : material, swap ? worn.handle : 0, shift);
    }
    return ACP_OK;
}
