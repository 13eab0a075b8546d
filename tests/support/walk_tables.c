/* The walker's lookups of what moves and of what grows. */
#include "tests/support/walk_questions.h"

static void note_hooks(inquiry *asked, const acp_hook *hooks, uint32_t count) {
    NOTE_VIEW(asked, hooks, count);
    for (uint32_t i = 0; i < count; i++) assert(hooks[i].type < ACP_HOOK_TYPE_COUNT);
}

static acp_result ask_animation(inquiry *asked, uint32_t id) {
    acp_animation animation;
    RETURN_UNLESS_OK(acp_find_animation(asked->pack, id, &animation));
    NOTE_VIEW(asked, animation.part_frames, (uint64_t)animation.part_count * animation.frame_count);
    if (animation.root_frames) NOTE_VIEW(asked, animation.root_frames, animation.frame_count);
    NOTE_VIEW(asked, animation.hook_starts, animation.frame_count + UINT64_C(1));
    note_hooks(asked, animation.hooks, animation.hook_count);
    for (uint32_t frame = 0; frame < animation.frame_count; frame++)
        assert(animation.hook_starts[frame] <= animation.hook_starts[frame + 1] &&
               animation.hook_starts[frame + 1] <= animation.hook_count);
    return ACP_OK;
}

static void note_entries(inquiry *asked, const acp_motion_entry *entries, uint32_t count,
                         uint32_t clip_count) {
    NOTE_VIEW(asked, entries, count);
    for (uint32_t i = 0; i < count; i++)
        assert_range(entries[i].first_clip, entries[i].clip_count, clip_count);
}

static acp_result ask_motion_table(inquiry *asked, uint32_t id) {
    acp_motion_table table;
    RETURN_UNLESS_OK(acp_find_motion_table(asked->pack, id, &table));
    NOTE(asked, table.default_style);
    NOTE_VIEW(asked, table.styles, table.style_count);
    NOTE_VIEW(asked, table.clips, table.clip_count);
    note_entries(asked, table.cycles, table.cycle_count, table.clip_count);
    note_entries(asked, table.modifiers, table.modifier_count, table.clip_count);
    note_entries(asked, table.links, table.link_count, table.clip_count);
    return ACP_OK;
}

static acp_result ask_palette_set(inquiry *asked, uint32_t id) {
    acp_palette_set set;
    RETURN_UNLESS_OK(acp_find_palette_set(asked->pack, id, &set));
    NOTE_VIEW(asked, set.palette_ids, set.palette_count);
    return ACP_OK;
}

/* Notes items that each hold a range in an array of `total`. */
#define NOTE_RANGES(asked, items, item_count, first, count, total)                                           \
    do {                                                                                                     \
        NOTE_VIEW(asked, items, item_count);                                                                 \
        for (uint32_t i = 0; i < (item_count); i++) assert_range((items)[i].first, (items)[i].count, total); \
    } while (0)

static acp_result ask_clothing(inquiry *asked, uint32_t id) {
    acp_clothing clothing;
    RETURN_UNLESS_OK(acp_find_clothing(asked->pack, id, &clothing));
    NOTE_RANGES(asked, clothing.bodies, clothing.body_count, first_part, part_count, clothing.part_count);
    NOTE_RANGES(asked, clothing.parts, clothing.part_count, first_swap, swap_count, clothing.swap_count);
    NOTE_RANGES(asked, clothing.templates, clothing.template_count, first_dye, dye_count, clothing.dye_count);
    NOTE_RANGES(asked, clothing.dyes, clothing.dye_count, first_range, range_count, clothing.range_count);
    NOTE_VIEW(asked, clothing.swaps, clothing.swap_count);
    NOTE_VIEW(asked, clothing.ranges, clothing.range_count);
    return ACP_OK;
}

static acp_result ask_script(inquiry *asked, uint32_t id) {
    acp_script script;
    RETURN_UNLESS_OK(acp_find_script(asked->pack, id, &script));
    note_hooks(asked, script.hooks, script.hook_count);
    for (uint32_t i = 0; i < script.hook_count; i++) assert(script.hooks[i].time <= script.length);
    return ACP_OK;
}

static acp_result ask_script_table(inquiry *asked, uint32_t id) {
    acp_script_table table;
    RETURN_UNLESS_OK(acp_find_script_table(asked->pack, id, &table));
    NOTE_RANGES(asked, table.effects, table.effect_count, first_choice, choice_count, table.choice_count);
    NOTE_VIEW(asked, table.choices, table.choice_count);
    return ACP_OK;
}

static acp_result ask_scene(inquiry *asked, uint32_t id) {
    acp_scene scene;
    RETURN_UNLESS_OK(acp_find_scene(asked->pack, id, &scene));
    NOTE_VIEW(asked, scene.objects, scene.object_count);
    return ACP_OK;
}

static acp_result ask_scene_tables(inquiry *asked, uint32_t unused) {
    (void)unused;
    acp_scene_tables tables;
    RETURN_UNLESS_OK(acp_get_scene_tables(asked->pack, &tables));
    NOTE_RANGES(asked, tables.terrain_types, tables.terrain_type_count, first_slot, slot_count,
                tables.slot_count);
    NOTE_VIEW(asked, tables.slots, tables.slot_count);
    for (uint32_t i = 0; i < tables.slot_count; i++)
        assert(tables.slots[i] < tables.scene_type_count || tables.slots[i] == ACP_NO_INDEX);
    NOTE_RANGES(asked, tables.scene_types, tables.scene_type_count, first_choice, choice_count,
                tables.choice_count);
    NOTE_RANGES(asked, tables.choices, tables.choice_count, first_object, object_count, tables.source_count);
    NOTE_RANGES(asked, tables.sources, tables.source_count, first_sphere, sphere_count, tables.sphere_count);
    NOTE_VIEW(asked, tables.frequencies, tables.source_count);
    NOTE_VIEW(asked, tables.spheres, tables.sphere_count);
    return ACP_OK;
}

const question table_questions[] = {
    QUESTION(ACP_KIND_ANIMATION, ask_animation),
    QUESTION(ACP_KIND_MOTION_TABLE, ask_motion_table),
    QUESTION(ACP_KIND_PALETTE_SET, ask_palette_set),
    QUESTION(ACP_KIND_CLOTHING, ask_clothing),
    QUESTION(ACP_KIND_SCRIPT, ask_script),
    QUESTION(ACP_KIND_SCRIPT_TABLE, ask_script_table),
    QUESTION(ACP_KIND_SCENE, ask_scene),
    QUESTION(WHOLE_PACK, ask_scene_tables),
    {0},
};
