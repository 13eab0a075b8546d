#include "acpack/motion_assets.h"

#include "loader/pack/pack.h"

/* ---- Animations and scripts ---- */

static bool animation_is_valid(const acp_animation *animation) {
    const uint32_t *starts = animation->hook_starts;
    if (starts[0] != 0 || starts[animation->frame_count] != animation->hook_count) return false;
    for (uint32_t frame = 0; frame < animation->frame_count; frame++) {
        if (starts[frame] > starts[frame + 1] || starts[frame + 1] > animation->hook_count) return false;
        for (uint32_t i = starts[frame]; i < starts[frame + 1]; i++)
            if (animation->hooks[i].frame != frame || animation->hooks[i].type >= ACP_HOOK_TYPE_COUNT)
                return false;
    }
    return true;
}

acp_result acp_find_animation(const acp_pack *pack, uint32_t id, acp_animation *animation) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_ANIMATION, id, ANIMATION_ARRAY_COUNT, &asset);
    if (result != ACP_OK) return result;
    bundle *data = &asset.data;
    const pack_animation *sizes = bundle_fixed(data, ANIMATION_SIZES, sizeof *sizes, 1);
    if (data->damaged) return ACP_DAMAGED;
    uint32_t root_count;
    animation->id = id;
    animation->part_count = sizes->part_count;
    animation->frame_count = sizes->frame_count;
    animation->hook_starts =
        bundle_fixed(data, ANIMATION_HOOK_STARTS, sizeof(uint32_t), (uint64_t)sizes->frame_count + 1);
    BUNDLE_READ(data, ANIMATION_HOOKS, animation->hooks, animation->hook_count);
    BUNDLE_READ(data, ANIMATION_ROOT_FRAMES, animation->root_frames, root_count);
    animation->part_frames = bundle_fixed(data, ANIMATION_PART_FRAMES, sizeof(acp_frame),
                                          (uint64_t)sizes->part_count * sizes->frame_count);
    if (root_count == 0) animation->root_frames = NULL;
    if (data->damaged || (root_count && root_count != sizes->frame_count)) return ACP_DAMAGED;
    return asset.known_valid ? ACP_OK : pack_judge_asset(&asset, animation_is_valid(animation));
}

static bool script_is_valid(const acp_script *script) {
    for (uint32_t i = 0; i < script->hook_count; i++) {
        const acp_hook *hook = &script->hooks[i];
        /* Against itself, the first time fails only if it is a NaN. */
        if (hook->type >= ACP_HOOK_TYPE_COUNT || !(hook->time >= hook[i ? -1 : 0].time)) return false;
    }
    return true;
}

acp_result acp_find_script(const acp_pack *pack, uint32_t id, acp_script *script) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_SCRIPT, id, 0, &asset);
    if (result != ACP_OK) return result;
    script->id = id;
    BUNDLE_READ_WHOLE(&asset.data, script->hooks, script->hook_count);
    if (asset.data.damaged) return ACP_DAMAGED;
    script->length = script->hook_count ? script->hooks[script->hook_count - 1].time : 0;
    return asset.known_valid ? ACP_OK : pack_judge_asset(&asset, script_is_valid(script));
}

/* ---- Motion tables ---- */

static uint64_t entry_rank(const acp_motion_entry *entry) {
    return (uint64_t)entry->key << 32 | entry->command;
}

/* Moves `next_clip` past the entries' clips. */
static bool entries_are_valid(const acp_motion_entry *entries, uint32_t count, bool are_links,
                              uint64_t *next_clip) {
    for (uint32_t i = 0; i < count; i++)
        if ((i && entry_rank(&entries[i - 1]) >= entry_rank(&entries[i])) ||
            (entries[i].command && !are_links) ||
            !range_follows(entries[i].first_clip, entries[i].clip_count, next_clip))
            return false;
    return true;
}

static bool motion_table_is_valid(const acp_motion_table *table) {
    for (uint32_t i = 1; i < table->style_count; i++)
        if (table->styles[i - 1].style >= table->styles[i].style) return false;
    for (uint32_t i = 0; i < table->clip_count; i++)
        if (table->clips[i].low > table->clips[i].high) return false;
    uint64_t next_clip = 0;
    return entries_are_valid(table->cycles, table->cycle_count, false, &next_clip) &&
           entries_are_valid(table->modifiers, table->modifier_count, false, &next_clip) &&
           entries_are_valid(table->links, table->link_count, true, &next_clip) &&
           next_clip == table->clip_count;
}

acp_result acp_find_motion_table(const acp_pack *pack, uint32_t id, acp_motion_table *table) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_MOTION_TABLE, id, MOTION_ARRAY_COUNT, &asset);
    if (result != ACP_OK) return result;
    bundle *data = &asset.data;
    const uint32_t *default_style = bundle_fixed(data, MOTION_DEFAULT_STYLE, sizeof *default_style, 1);
    BUNDLE_READ(data, MOTION_STYLES, table->styles, table->style_count);
    BUNDLE_READ(data, MOTION_CYCLES, table->cycles, table->cycle_count);
    BUNDLE_READ(data, MOTION_MODIFIERS, table->modifiers, table->modifier_count);
    BUNDLE_READ(data, MOTION_LINKS, table->links, table->link_count);
    BUNDLE_READ(data, MOTION_CLIPS, table->clips, table->clip_count);
    if (data->damaged) return ACP_DAMAGED;
    table->id = id;
    table->default_style = *default_style;
    return asset.known_valid ? ACP_OK : pack_judge_asset(&asset, motion_table_is_valid(table));
}

/* ---- Clothing ---- */

acp_result acp_find_palette_set(const acp_pack *pack, uint32_t id, acp_palette_set *set) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_PALETTE_SET, id, 0, &asset);
    if (result != ACP_OK) return result;
    set->id = id;
    BUNDLE_READ_WHOLE(&asset.data, set->palette_ids, set->palette_count);
    return asset.data.damaged ? ACP_DAMAGED : ACP_OK;
}

static bool clothing_is_valid(const acp_clothing *clothing) {
    uint64_t parts = 0, swaps = 0, dyes = 0, ranges = 0;
    bool valid = true;
    for (uint32_t i = 0; i < clothing->body_count; i++) {
        const acp_clothing_body *body = &clothing->bodies[i];
        valid &= range_follows(body->first_part, body->part_count, &parts) &&
                 (i == 0 || body[-1].setup_id < body->setup_id);
    }
    for (uint32_t i = 0; i < clothing->part_count; i++)
        valid &= range_follows(clothing->parts[i].first_swap, clothing->parts[i].swap_count, &swaps);
    for (uint32_t i = 0; i < clothing->template_count; i++) {
        const acp_clothing_template *scheme = &clothing->templates[i];
        valid &= range_follows(scheme->first_dye, scheme->dye_count, &dyes) &&
                 (i == 0 || scheme[-1].key < scheme->key);
    }
    for (uint32_t i = 0; i < clothing->dye_count; i++)
        valid &= range_follows(clothing->dyes[i].first_range, clothing->dyes[i].range_count, &ranges);
    return valid && parts == clothing->part_count && swaps == clothing->swap_count &&
           dyes == clothing->dye_count && ranges == clothing->range_count;
}

acp_result acp_find_clothing(const acp_pack *pack, uint32_t id, acp_clothing *clothing) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_CLOTHING, id, CLOTHING_ARRAY_COUNT, &asset);
    if (result != ACP_OK) return result;
    bundle *data = &asset.data;
    clothing->id = id;
    BUNDLE_READ(data, CLOTHING_BODIES, clothing->bodies, clothing->body_count);
    BUNDLE_READ(data, CLOTHING_PARTS, clothing->parts, clothing->part_count);
    BUNDLE_READ(data, CLOTHING_SWAPS, clothing->swaps, clothing->swap_count);
    BUNDLE_READ(data, CLOTHING_TEMPLATES, clothing->templates, clothing->template_count);
    BUNDLE_READ(data, CLOTHING_DYES, clothing->dyes, clothing->dye_count);
    BUNDLE_READ(data, CLOTHING_RANGES, clothing->ranges, clothing->range_count);
    if (data->damaged) return ACP_DAMAGED;
    return asset.known_valid ? ACP_OK : pack_judge_asset(&asset, clothing_is_valid(clothing));
}

/* ---- Script tables ---- */

static bool script_table_is_valid(const acp_script_table *table) {
    uint64_t next_choice = 0;
    for (uint32_t i = 0; i < table->effect_count; i++) {
        const acp_script_effect *effect = &table->effects[i];
        if (!range_follows(effect->first_choice, effect->choice_count, &next_choice) ||
            (i && effect[-1].type >= effect->type))
            return false;
    }
    return next_choice == table->choice_count;
}

acp_result acp_find_script_table(const acp_pack *pack, uint32_t id, acp_script_table *table) {
    pack_asset asset;
    acp_result result = pack_find_asset(pack, ACP_KIND_SCRIPT_TABLE, id, SCRIPT_TABLE_ARRAY_COUNT, &asset);
    if (result != ACP_OK) return result;
    table->id = id;
    BUNDLE_READ(&asset.data, SCRIPT_TABLE_EFFECTS, table->effects, table->effect_count);
    BUNDLE_READ(&asset.data, SCRIPT_TABLE_CHOICES, table->choices, table->choice_count);
    if (asset.data.damaged) return ACP_DAMAGED;
    return asset.known_valid ? ACP_OK : pack_judge_asset(&asset, script_table_is_valid(table));
}
