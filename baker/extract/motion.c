/* Animations, and the motion tables that play them. */
#include "baker/dat/motion.h"

#include "baker/extract/stages.h"

void extract_animation(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_animation source = read_animation(&in);
    if (worker_refuses(self, &in, item.role, id)) return;
    pack_animation sizes = {source.part_count, source.frame_count};
    bundle_part parts[ANIMATION_ARRAY_COUNT] = {
        [ANIMATION_SIZES] = BUNDLE_PART(&sizes, 1),
        [ANIMATION_HOOK_STARTS] = BUNDLE_PART(source.hook_starts, source.frame_count + 1),
        [ANIMATION_HOOKS] = BUNDLE_PART(source.hooks, source.hook_count),
        [ANIMATION_ROOT_FRAMES] = BUNDLE_PART(source.root_frames, source.root_count),
        [ANIMATION_PART_FRAMES] = BUNDLE_PART(source.part_frames, source.frame_count * source.part_count),
    };
    SEND(self, SLICE_OF(id), worker_bundle(self, parts, ANIMATION_ARRAY_COUNT), SLICE_OF(sizes));
}

void commit_animation(void *context, const slice *parts) {
    const pack_animation *sizes = parts[2].bytes;
    record_range frames = {*(const uint32_t *)parts[0].bytes, 0, sizes->frame_count};
    table_add(&((bake *)context)->tables[SIDE_ANIMATIONS], &frames);
    commit_entry(context, parts);
}

/* A table as it is flattened. */
typedef struct motion_arrays {
    const table *animations;
    buffer *entries, *clips;
    acp_problem problem;
} motion_arrays;

static uint32_t clamp_frame(int32_t frame, uint32_t least, uint32_t most) {
    return frame < (int64_t)least ? least : frame > (int64_t)most ? most : (uint32_t)frame;
}

static void add_clip(motion_arrays *out, const dat_clip *source) {
    const record_range *frames = table_find(out->animations, source->animation_id);
    if (!frames || frames->count == 0) {
        note_problem(&out->problem, ACP_CAUSE_MISSING_ANIMATION, source->animation_id);
        return;
    }
    uint32_t last = frames->count - 1, low = clamp_frame(source->low, 0, last);
    acp_clip clip = {source->animation_id, low,
                     source->high < 0 ? last : clamp_frame(source->high, low, last), 0};
    memcpy(&clip.rate, &source->rate, sizeof clip.rate);
    buffer_append(out->clips, &clip, sizeof clip);
}

/* Gives the number of entries so far. */
static uint32_t add_entries(motion_arrays *out, const dat_motion_entries *group, bool are_links) {
    for (uint32_t i = 0; i < group->count; i++) {
        const dat_motion_entry *source = &group->items[i];
        acp_motion_entry entry = {
            .key = are_links ? group->key : source->key,
            .command = are_links ? source->key : 0,
            .flags = source->flags,
            .velocity = source->velocity,
            .omega = source->omega,
            .first_clip = BUFFER_COUNT(*out->clips, acp_clip),
        };
        for (uint32_t clip = 0; clip < source->clip_count; clip++) add_clip(out, &source->clips[clip]);
        entry.clip_count = BUFFER_COUNT(*out->clips, acp_clip) - entry.first_clip;
        buffer_append(out->entries, &entry, sizeof entry);
    }
    return BUFFER_COUNT(*out->entries, acp_motion_entry);
}

void extract_motion_table(void *context, worker *self, work_item item) {
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_motion_table source = read_motion_table(&in);
    if (worker_refuses(self, &in, item.role, id)) return;

    motion_arrays out = {&((const bake *)context)->tables[SIDE_ANIMATIONS],
                         worker_scratch(self, SCRATCH_ARRAYS),
                         worker_scratch(self, SCRATCH_ARRAYS + 1),
                         {.id = id}};
    if (!buffer_reserve(out.entries, 0)) return;
    uint32_t first_modifier = add_entries(&out, &source.cycles, false);
    uint32_t first_link = add_entries(&out, &source.modifiers, false), end = first_link;
    for (uint32_t i = 0; i < source.link_group_count; i++)
        end = add_entries(&out, &source.link_groups[i], true);

    const acp_motion_entry *entries = BUFFER_ITEMS(*out.entries, acp_motion_entry);
    bundle_part parts[MOTION_ARRAY_COUNT] = {
        [MOTION_DEFAULT_STYLE] = BUNDLE_PART(&source.default_style, 1),
        [MOTION_STYLES] = BUNDLE_PART(source.styles, source.style_count),
        [MOTION_CYCLES] = BUNDLE_PART(entries, first_modifier),
        [MOTION_MODIFIERS] = BUNDLE_PART(entries + first_modifier, first_link - first_modifier),
        [MOTION_LINKS] = BUNDLE_PART(entries + first_link, end - first_link),
        [MOTION_CLIPS] = BUNDLE_BUFFER(*out.clips, acp_clip),
    };
    SEND(self, SLICE_OF(id), worker_bundle(self, parts, MOTION_ARRAY_COUNT));
    worker_report(self, out.problem);
}
