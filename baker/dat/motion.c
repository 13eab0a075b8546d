#include "baker/dat/motion.h"

#include "baker/dat/effects.h"
#include "baker/dat/limits.h"

enum { ANIMATION_HAS_ROOT_FRAMES = 0x1, ENTRY_HAS_VELOCITY = 0x1, ENTRY_HAS_OMEGA = 0x2 };

enum { WORD = sizeof(uint32_t) };

/* What the frames leave of the record is all that the hooks can fill. */
static uint32_t most_hooks(const cursor *in, uint64_t frames_size) {
    uint64_t most = in->fault ? 0 : (in->size - in->at - frames_size) / LEAST_HOOK_SIZE;
    return most < MAX_HOOKS ? (uint32_t)most : MAX_HOOKS;
}

static void read_frames(cursor *in, dat_animation *animation, uint32_t hook_room) {
    animation->hook_starts[0] = 0;
    for (uint32_t frame = 0; frame < animation->frame_count && !in->fault; frame++) {
        read_bytes(in, animation->part_frames + (size_t)frame * animation->part_count,
                   animation->part_count * sizeof(acp_frame));
        uint32_t count = read_limited_count(in, LEAST_HOOK_SIZE, MAX_HOOKS - animation->hook_count);
        if (count > hook_room - animation->hook_count) cursor_fail(in, ACP_CAUSE_TOO_SHORT);
        for (; count && !in->fault; count--) {
            animation->hooks[animation->hook_count] = read_hook(in);
            animation->hooks[animation->hook_count++].frame = frame;
        }
        animation->hook_starts[frame + 1] = animation->hook_count;
    }
}

dat_animation read_animation(cursor *in) {
    dat_animation animation = {0};
    uint32_t flags = read_u32(in);
    animation.part_count = read_u32(in);
    if (animation.part_count > MAX_ANIMATION_PARTS) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    animation.frame_count = read_u32(in);
    animation.root_count = flags & ANIMATION_HAS_ROOT_FRAMES ? animation.frame_count : 0;
    READ_ITEMS(in, animation.root_frames, animation.root_count);

    uint64_t frame_size = (uint64_t)animation.part_count * sizeof(acp_frame) + WORD;
    animation.frame_count = possible_count(in, animation.frame_count, frame_size);
    uint32_t pose_count = animation.frame_count * animation.part_count,
             start_count = animation.frame_count + 1;
    uint32_t hook_room = most_hooks(in, animation.frame_count * frame_size);
    ALLOCATE(in, animation.part_frames, pose_count);
    ALLOCATE(in, animation.hook_starts, start_count);
    ALLOCATE(in, animation.hooks, hook_room);
    if (!in->fault) read_frames(in, &animation, hook_room);
    return animation;
}

static dat_motion_entry read_entry(cursor *in) {
    dat_motion_entry entry = {.key = read_u32(in)};
    entry.clip_count = read_u8(in);
    entry.flags = read_u8(in);
    uint8_t has = read_u8(in);
    read_u8(in); /* unused */
    READ_ITEMS(in, entry.clips, entry.clip_count);
    if (has & ENTRY_HAS_VELOCITY) READ(in, entry.velocity);
    if (has & ENTRY_HAS_OMEGA) READ(in, entry.omega);
    return entry;
}

static dat_motion_entries read_entries(cursor *in, uint32_t key) {
    dat_motion_entries entries = {.key = key, .count = read_count(in, 2 * WORD)};
    ALLOCATE(in, entries.items, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) entries.items[i] = read_entry(in);
    SORT_BY_KEY(in, entries.items, entries.count);
    return entries;
}

dat_motion_table read_motion_table(cursor *in) {
    dat_motion_table table = {.default_style = read_u32(in)};
    READ_LIST(in, table.styles, table.style_count);
    SORT_BY_KEY(in, table.styles, table.style_count);
    table.cycles = read_entries(in, 0);
    table.modifiers = read_entries(in, 0);
    table.link_group_count = read_count(in, 2 * WORD);
    ALLOCATE(in, table.link_groups, table.link_group_count);
    for (uint32_t i = 0; i < table.link_group_count; i++)
        table.link_groups[i] = read_entries(in, read_u32(in));
    SORT_BY_KEY(in, table.link_groups, table.link_group_count);
    return table;
}
