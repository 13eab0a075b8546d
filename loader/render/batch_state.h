/* The state in which a batch is drawn: the one rule for draw lists and frames.
 * Inline, because a draw list applies it to every draw. */
#ifndef LOADER_RENDER_BATCH_STATE_H
#define LOADER_RENDER_BATCH_STATE_H

#include "acpack/draw_list.h"
#include "loader/render/pipeline_choice.h"

#include <stddef.h>

typedef enum draw_pass { PASS_IN_PLACE, PASS_CLIP, PASS_ALPHA } draw_pass;

typedef struct batch_state {
    uint32_t pipeline;
    uint32_t texture_key;
    uint32_t alpha_reference; /* in 255ths */
    bool no_fog, armed;
    draw_pass pass;
} batch_state;

/* How the owner of a batch is drawn. */
typedef struct batch_use {
    uint32_t target;
    bool has_detail; /* it is a shell or a room, and that kind's detail texture is on */
    bool fading;     /* its opacity is below 1 */
} batch_use;

static inline uint32_t texture_key_of(const acp_material *material, uint32_t mask, uint32_t handle) {
    uint32_t key = mask & ACP_MASK_REPEAT ? ACP_TEXTURE_REPEAT : 0;
    if (!material->texture_id) return key;
    if (material->state & ACP_STATE_CLIP_TEXELS) key |= ACP_TEXTURE_CLIP_MAP;
    return key | ACP_TEXTURE_PRESENT | (handle ? ACP_TEXTURE_OWN | handle : material->texture_index);
}

static inline batch_state choose_batch_state(const acp_material *material, uint32_t mask, uint32_t handle,
                                             batch_use use) {
    const uint32_t deferred = ACP_MASK_BLENDED | ACP_MASK_TRANSLUCENT | ACP_MASK_CLIP;
    uint32_t stem = pipeline_stem(material->blend, material->state & ACP_STATE_ALPHA_TEST, use.target);
    batch_state state = {.texture_key = texture_key_of(material, mask, handle),
                         .alpha_reference = material->alpha_reference,
                         .no_fog = !(material->state & ACP_STATE_FOG),
                         .armed = use.has_detail && !use.fading};
    bool is_object_cut_out = material->blend == ACP_BLEND_CLIP && !(use.target & ACP_TARGET_CELL);
    if (use.fading && stem < STEM_ALPHA) {
        stem = STEM_ALPHA;
        state.alpha_reference = 0;
        state.pass = PASS_ALPHA;
    } else if (!state.armed && !is_object_cut_out && mask & deferred) {
        state.pass = mask & ACP_MASK_CLIP ? PASS_CLIP : PASS_ALPHA;
    }
    state.pipeline = first_pipeline_of_set(use.target) + stem;
    return state;
}

/* `detail` is NULL unless the batch is armed. */
static inline acp_constants batch_constants(uint32_t alpha_reference, bool no_fog, const acp_detail *detail) {
    return (acp_constants){detail ? detail->texture_index : ACP_NO_INDEX, detail ? (float)detail->tiling : 0,
                           (float)alpha_reference / 255, no_fog};
}

/* The last of the swaps that applies to a part's batches with this texture, or NULL. */
static inline const acp_texture_swap *find_texture_swap(const acp_texture_swap *swaps, uint32_t count,
                                                        uint32_t part, uint32_t texture_id) {
    for (uint32_t i = count; texture_id && i-- > 0;)
        if (swaps[i].texture_id == texture_id && (swaps[i].part == part || swaps[i].part == ACP_NO_INDEX))
            return &swaps[i];
    return NULL;
}

static inline const acp_part_swap *find_part_swap(const acp_appearance *appearance, uint32_t part) {
    for (uint32_t i = appearance->part_swap_count; i-- > 0;)
        if (appearance->part_swaps[i].part == part) return &appearance->part_swaps[i];
    return NULL;
}

#endif
