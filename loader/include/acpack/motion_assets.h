/* Views of animations, motion tables, palette sets, clothing, scripts and script tables. Every range in a
 * view has been checked. Each call gives ACP_NOT_BAKED for a pack from before these were baked. */
#ifndef ACPACK_MOTION_ASSETS_H
#define ACPACK_MOTION_ASSETS_H

#include "acpack/motion_records.h"
#include "acpack/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acp_animation {
    uint32_t id;
    uint32_t part_count, frame_count; /* either may be 0 */
    uint32_t hook_count;
    const acp_frame *part_frames; /* part p of frame f is at f * part_count + p */
    const acp_frame *root_frames; /* one for each frame, or NULL */
    const acp_hook *hooks;        /* by frame, then in stored order */
    const uint32_t *hook_starts;  /* frame f has the hooks from hook_starts[f] up to hook_starts[f + 1] */
} acp_animation;

ACP_API acp_result acp_find_animation(const acp_pack *pack, uint32_t id, acp_animation *animation);

/* Styles ascend by style; entries by key, then by command. No key is repeated. Only acp_verify compares a
 * clip with its animation, so check `high` against the frame count before reading frames. */
typedef struct acp_motion_table {
    uint32_t id, default_style;
    uint32_t style_count, cycle_count, modifier_count, link_count, clip_count;
    const acp_motion_style *styles;
    const acp_motion_entry *cycles, *modifiers, *links;
    const acp_clip *clips;
} acp_motion_table;

ACP_API acp_result acp_find_motion_table(const acp_pack *pack, uint32_t id, acp_motion_table *table);

/* The shades of one dye. */
typedef struct acp_palette_set {
    uint32_t id, palette_count;
    const uint32_t *palette_ids;
} acp_palette_set;

ACP_API acp_result acp_find_palette_set(const acp_pack *pack, uint32_t id, acp_palette_set *set);

/* Bodies ascend by setup, and templates by key. */
typedef struct acp_clothing {
    uint32_t id;
    uint32_t body_count, part_count, swap_count, template_count, dye_count, range_count;
    const acp_clothing_body *bodies;
    const acp_clothing_part *parts;
    const acp_clothing_swap *swaps;
    const acp_clothing_template *templates;
    const acp_dye *dyes;
    const acp_dye_range *ranges;
} acp_clothing;

ACP_API acp_result acp_find_clothing(const acp_pack *pack, uint32_t id, acp_clothing *clothing);

typedef struct acp_script {
    uint32_t id, hook_count;
    const acp_hook *hooks; /* by time, then in stored order */
    double length;         /* the last hook's time, or 0 */
} acp_script;

ACP_API acp_result acp_find_script(const acp_pack *pack, uint32_t id, acp_script *script);

/* Effects ascend by type. */
typedef struct acp_script_table {
    uint32_t id, effect_count, choice_count;
    const acp_script_effect *effects;
    const acp_script_choice *choices;
} acp_script_table;

ACP_API acp_result acp_find_script_table(const acp_pack *pack, uint32_t id, acp_script_table *table);

#ifdef __cplusplus
}
#endif

#endif
