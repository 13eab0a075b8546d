/* Particle emitters, the scripts that start them, and the tables that choose scripts. */
#include "baker/dat/effects.h"

#include "baker/extract/stages.h"

#include <math.h>

void extract_emitter(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    acp_particles particles = read_particle_emitter(&in);
    if (!worker_refuses(self, &in, item.role, id)) SEND(self, SLICE_OF(id), SLICE_OF(particles));
}

/* What a setup that names the script carries of it. */
static void list_emitters(const pack_builder *pack, dat_script script, buffer *emitters,
                          acp_problem *problem) {
    for (uint32_t i = 0; i < script.hook_count; i++) {
        const acp_hook *hook = &script.hooks[i];
        if (!hook_starts_emitter(hook)) continue;
        const acp_particles *particles = builder_find_entry(pack, ACP_KIND_EMITTER, hook->id, NULL);
        if (!particles) {
            note_problem(problem, ACP_CAUSE_MISSING_EMITTER, hook->id);
            continue;
        }
        acp_emitter emitter = {hook->time,  hook->id,   hook->part,      hook->numbers.offset,
                               hook->value, hook->type, hook->direction, *particles};
        buffer_append(emitters, &emitter, sizeof emitter);
    }
}

static int compare_hooks(const void *left, const void *right) {
    const acp_hook *a = left, *b = right;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->frame > b->frame) - (a->frame < b->frame);
}

/* A script has no frames, so that field is free to break ties while they are sorted. */
static void sort_hooks(dat_script script) {
    for (uint32_t i = 0; i < script.hook_count; i++) {
        if (isnan(script.hooks[i].time)) script.hooks[i].time = 0;
        script.hooks[i].frame = i;
    }
    qsort(script.hooks, script.hook_count, sizeof *script.hooks, compare_hooks);
    for (uint32_t i = 0; i < script.hook_count; i++) script.hooks[i].frame = 0;
}

void extract_script(void *context, worker *self, work_item item) {
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_script source = read_script(&in);
    if (worker_refuses(self, &in, item.role, id)) return;
    buffer *emitters = worker_scratch(self, SCRATCH_ARRAYS);
    acp_problem problem = {0};
    list_emitters(&((const bake *)context)->pack, source, emitters, &problem);
    sort_hooks(source);
    SEND(self, SLICE_OF(id), hashed(SLICE_OF_ITEMS(source.hooks, source.hook_count)),
         slice_of_buffer(emitters), SLICE_OF(problem));
}

void commit_script(void *context, const slice *parts) {
    bake *state = context;
    const acp_emitter *emitters = parts[2].bytes;
    uint32_t count = (uint32_t)(parts[2].size / sizeof *emitters);
    baked_script script = {
        {*(const uint32_t *)parts[0].bytes, BUFFER_APPEND(&state->lists[SIDE_LIST_EMITTERS], emitters, count),
         count},
        *(const acp_problem *)parts[3].bytes,
    };
    table_add(&state->tables[SIDE_SCRIPTS], &script);
    commit_entry(context, parts);
}

void extract_script_table(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_script_table source = read_script_table(&in);
    if (worker_refuses(self, &in, item.role, id)) return;
    buffer *effects = worker_scratch(self, SCRATCH_ARRAYS),
           *choices = worker_scratch(self, SCRATCH_ARRAYS + 1);
    for (uint32_t i = 0; i < source.effect_count; i++) {
        const dat_effect *row = &source.effects[i];
        acp_script_effect effect = {row->type, BUFFER_APPEND(choices, row->choices, row->choice_count),
                                    row->choice_count};
        buffer_append(effects, &effect, sizeof effect);
    }
    bundle_part parts[SCRIPT_TABLE_ARRAY_COUNT] = {
        [SCRIPT_TABLE_EFFECTS] = BUNDLE_BUFFER(*effects, acp_script_effect),
        [SCRIPT_TABLE_CHOICES] = BUNDLE_BUFFER(*choices, acp_script_choice),
    };
    SEND(self, SLICE_OF(id), worker_bundle(self, parts, SCRIPT_TABLE_ARRAY_COUNT));
}
