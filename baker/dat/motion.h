/* Animations and motion tables. */
#ifndef BAKER_DAT_MOTION_H
#define BAKER_DAT_MOTION_H

#include "acpack/motion_records.h"
#include "baker/dat/cursor.h"

/* Laid out as in acp_animation. */
typedef struct dat_animation {
    acp_frame *part_frames, *root_frames;
    acp_hook *hooks;
    uint32_t *hook_starts;
    uint32_t part_count, frame_count, root_count, hook_count;
} dat_animation;

dat_animation read_animation(cursor *in);

typedef struct dat_clip {
    uint32_t animation_id;
    int32_t low, high;
    float rate;
} dat_clip;

typedef struct dat_motion_entry {
    uint32_t key; /* of a link, its command */
    uint32_t flags, clip_count;
    acp_vector velocity, omega;
    dat_clip *clips;
} dat_motion_entry;

typedef struct dat_motion_entries {
    uint32_t key; /* of a group of links */
    uint32_t count;
    dat_motion_entry *items;
} dat_motion_entries;

/* Every list ascends by key. */
typedef struct dat_motion_table {
    uint32_t default_style, style_count, link_group_count;
    acp_motion_style *styles;
    dat_motion_entries cycles, modifiers, *link_groups;
} dat_motion_table;

dat_motion_table read_motion_table(cursor *in);

#endif
