/* One object's effects: what each hook does, and the memory that it all lies in. */
#include "format/error.h"
#include "loader/math/vectors.h"
#include "loader/motion/clock.h"
#include "loader/motion/emission.h"
#include "loader/motion/looks.h"
#include "loader/motion/playback.h"
#include "loader/motion/poses.h"
#include "loader/motion/scripts.h"
#include "loader/pack/pack.h"

enum { USUAL_EMITTER_ROOM = 8, USUAL_PARTICLE_ROOM = 64, ALIGNMENT = 8 };

typedef struct emitter_slot {
    acp_running_emitter emitter; /* with no settings, the slot is free */
    acp_transform parent;
    uint32_t part, instance;
} emitter_slot;

struct acp_effects {
    const acp_pack *pack;
    const acp_part *parts; /* NULL without a setup */
    const acp_frame *rest_frames;
    uint32_t part_count, default_script_id;
    acp_effects_options options;
    double time;
    uint32_t flags;
    bool has_changed_parts;
    acp_vector omega;
    ramp scale;
    script_queue scripts;
    /* These follow in the same memory. */
    emitter_slot *slots;
    acp_particle *particles;
    part_changes *changes;
    acp_part_look *looks;
};

/* ---- Starting ---- */

typedef struct plan {
    acp_effects_options options;
    acp_setup body;
    uint64_t slots, particles, changes, looks, size; /* offsets */
} plan;

static uint64_t reserve(uint64_t *size, uint64_t bytes) {
    uint64_t offset = *size;
    *size += align_up(bytes, ALIGNMENT);
    return offset;
}

static acp_result make_plan(const acp_pack *pack, uint32_t model_id, const acp_effects_options *given,
                            plan *made) {
    *made = (plan){.body.rest_placement = ACP_NO_INDEX};
    acp_effects_options *options = &made->options;
    if (!options_adopt(options, sizeof *options, given) || options->emitter_room > ACP_MAX_EMITTER_ROOM ||
        options->particle_room > ACP_MAX_PARTICLE_ROOM)
        return ACP_BAD_ARGUMENT;
    if (!options->emitter_room) options->emitter_room = USUAL_EMITTER_ROOM;
    if (!options->particle_room) options->particle_room = USUAL_PARTICLE_ROOM;
    if (options->scale == 0) options->scale = 1;
    acp_result result = model_id ? find_body_parts(pack, model_id, &made->body) : ACP_OK;
    if (result != ACP_OK) return result;

    uint64_t emitters = options->emitter_room, parts = made->body.part_count;
    reserve(&made->size, sizeof(acp_effects));
    made->slots = reserve(&made->size, emitters * sizeof(emitter_slot));
    made->changes = reserve(&made->size, parts * sizeof(part_changes));
    made->looks = reserve(&made->size, parts * sizeof(acp_part_look));
    made->particles = reserve(&made->size, emitters * options->particle_room * sizeof(acp_particle));
    return ACP_OK;
}

acp_result acp_get_effects_size(const acp_pack *pack, uint32_t model_id, const acp_effects_options *options,
                                uint64_t *size) {
    plan made;
    acp_result result = make_plan(pack, model_id, options, &made);
    *size = made.size;
    return result;
}

acp_result acp_start_effects(const acp_pack *pack, uint32_t model_id, const acp_effects_options *options,
                             void *memory, uint64_t size, acp_effects **effects) {
    *effects = NULL;
    plan made;
    acp_result result = make_plan(pack, model_id, options, &made);
    if (result != ACP_OK) return result;
    if (size < made.size) return ACP_TOO_SMALL;
    if (!memory || (uintptr_t)memory % ALIGNMENT) return ACP_BAD_ARGUMENT;

    char *bytes = memory;
    acp_effects *started = memory;
    *started = (acp_effects){
        .pack = pack,
        .parts = made.body.parts,
        .rest_frames = rest_frames_of(&made.body),
        .part_count = made.body.part_count,
        .default_script_id = made.body.traits ? made.body.traits->script_id : 0,
        .options = made.options,
        .scale.shape.end = made.options.scale,
        .slots = (void *)(bytes + made.slots),
        .particles = (void *)(bytes + made.particles),
        .changes = (void *)(bytes + made.changes),
        .looks = (void *)(bytes + made.looks),
    };
    for (uint32_t i = 0; i < made.options.emitter_room; i++) started->slots[i] = (emitter_slot){0};
    for (uint32_t i = 0; i < started->part_count; i++) started->changes[i] = no_changes();
    *effects = started;
    return acp_play_script(started, started->default_script_id);
}

acp_result acp_play_script(acp_effects *effects, uint32_t script_id) {
    return hold_script(&effects->scripts, effects->pack, script_id, effects->time);
}

/* ---- Emitters ---- */

/* The object as one update finds it. */
typedef struct update {
    acp_effects *effects;
    const acp_transform *transform, *pose;
} update;

static emitter_slot *end_of_slots(const acp_effects *effects) {
    return effects->slots + effects->options.emitter_room;
}

static acp_transform parent_of(const update *now, uint32_t part) {
    const acp_effects *effects = now->effects;
    if (part >= effects->part_count || !effects->parts) return *now->transform;
    acp_vector scale = effects->parts[part].scale;
    acp_transform posed =
        now->pose ? now->pose[part] : part_at_rest(effects->parts, effects->rest_frames, part);
    return part_as_parent(now->transform, ramp_value(&effects->scale, effects->time), &posed, scale);
}

static void free_if_ended(emitter_slot *slot) {
    if (slot->emitter.stopped && !slot->emitter.particle_count) *slot = (emitter_slot){0};
}

/* Instance 0 names no emitter. */
static emitter_slot *find_instance(const acp_effects *effects, uint32_t instance) {
    for (emitter_slot *slot = effects->slots; slot < end_of_slots(effects); slot++)
        if (instance && slot->instance == instance) return slot;
    return NULL;
}

static emitter_slot *find_free_slot(const acp_effects *effects) {
    for (emitter_slot *slot = effects->slots; slot < end_of_slots(effects); slot++)
        if (!slot->emitter.settings) return slot;
    return NULL;
}

static acp_result start_emitter(const update *now, const acp_hook *hook) {
    acp_effects *effects = now->effects;
    emitter_slot *slot = find_instance(effects, hook->value);
    if (slot && hook->type == ACP_HOOK_START_NEW_EMITTER) return ACP_OK;
    if (!slot) slot = find_free_slot(effects);
    const acp_particles *settings;
    acp_result result = acp_find_emitter(effects->pack, hook->id, &settings);
    if (result != ACP_OK || !slot) return ignore_absence(result);

    uint32_t room = effects->options.particle_room;
    *slot = (emitter_slot){
        .emitter = {.settings = settings,
                    .particles = effects->particles + (size_t)(slot - effects->slots) * room,
                    .seed = next_random(&effects->options.seed),
                    .origin = hook->numbers.offset.origin,
                    .room = room},
        .parent = parent_of(now, (uint32_t)hook->part),
        .part = (uint32_t)hook->part,
        .instance = hook->value,
    };
    acp_start_emitter(&slot->emitter, &slot->parent);
    free_if_ended(slot);
    return ACP_OK;
}

static void stop_emitter(const acp_effects *effects, const acp_hook *hook) {
    emitter_slot *slot = find_instance(effects, hook->value);
    if (!slot) return;
    slot->emitter.stopped = 1;
    if (hook->type == ACP_HOOK_DESTROY_EMITTER) slot->emitter.particle_count = 0;
    free_if_ended(slot);
}

/* ---- Running ---- */

static void set_flag(acp_effects *effects, uint32_t flag, bool is_set) {
    effects->flags = is_set ? effects->flags | flag : effects->flags & ~flag;
}

static acp_result act_on_hook(const update *now, const acp_hook *hook, double time) {
    acp_effects *effects = now->effects;
    switch (hook->type) {
    case ACP_HOOK_START_EMITTER:
    case ACP_HOOK_START_NEW_EMITTER: return start_emitter(now, hook);
    case ACP_HOOK_DEFAULT_SCRIPT:
        return hold_script(&effects->scripts, effects->pack, effects->default_script_id, time);
    case ACP_HOOK_PLAY_SCRIPT: {
        double pause = (double)hook->numbers.pause * random_share(next_random(&effects->options.seed));
        return hold_script(&effects->scripts, effects->pack, hook->id, time + never_negative(pause));
    }
    case ACP_HOOK_DESTROY_EMITTER:
    case ACP_HOOK_STOP_EMITTER: stop_emitter(effects, hook); break;
    case ACP_HOOK_ETHEREAL: set_flag(effects, ACP_LOOK_ETHEREAL, hook->value); break;
    case ACP_HOOK_HIDDEN: set_flag(effects, ACP_LOOK_HIDDEN, hook->value); break;
    case ACP_HOOK_LIGHTS: set_flag(effects, ACP_LOOK_LIGHTS_OFF, !hook->value); break;
    case ACP_HOOK_OMEGA: effects->omega = hook->numbers.omega; break;
    case ACP_HOOK_SCALE:
        if (isfinite(hook->numbers.ramp.end))
            effects->scale = (ramp){
                time,
                {ramp_value(&effects->scale, time), hook->numbers.ramp.end, hook->numbers.ramp.seconds}};
        break;
    default:
        if (!is_look_hook(hook)) break;
        effects->has_changed_parts = true;
        for (uint32_t i = 0; i < effects->part_count; i++) change_part(&effects->changes[i], i, hook, time);
    }
    return ACP_OK;
}

acp_result acp_update_effects(acp_effects *effects, double seconds, const acp_transform *transform,
                              const acp_transform *pose, acp_hook_list *fired) {
    const update now = {effects, transform, pose};
    double start = effects->time;
    effects->time += limited_step(seconds);
    for (emitter_slot *slot = effects->slots; slot < end_of_slots(effects); slot++) {
        if (!slot->emitter.settings) continue;
        slot->parent = parent_of(&now, slot->part);
        acp_update_emitter(&slot->emitter, seconds, &slot->parent);
        free_if_ended(slot);
    }

    /* Only here do scripts join the queue, so one that plays itself cannot keep an update going. */
    end_pauses(&effects->scripts, start, effects->time);
    uint32_t given_count = fired ? fired->count : 0;
    acp_result result = ACP_OK;
    acp_fired_hook due;
    for (double time; result == ACP_OK && take_due_hook(&effects->scripts, effects->time, &due, &time);) {
        result = act_on_hook(&now, due.hook, time);
        if (fired) add_fired_hook(fired, due);
    }
    for (uint32_t i = 0; result == ACP_OK && i < given_count; i++)
        result = act_on_hook(&now, fired->hooks[i].hook, effects->time);

    for (uint32_t i = 0; effects->has_changed_parts && i < effects->part_count; i++)
        effects->looks[i] = look_at(&effects->changes[i], effects->time);
    return result;
}

void acp_get_look(const acp_effects *effects, acp_object_look *look) {
    bool is_busy = effects->scripts.count;
    for (emitter_slot *slot = effects->slots; slot < end_of_slots(effects); slot++)
        if (slot->emitter.settings) is_busy = true;
    *look = (acp_object_look){
        .parts = effects->has_changed_parts ? effects->looks : NULL,
        .part_count = effects->part_count,
        .flags = effects->flags | (is_busy ? ACP_LOOK_BUSY : 0),
        .scale = ramp_value(&effects->scale, effects->time),
        .omega = effects->omega,
    };
}

acp_result acp_get_particles(const acp_effects *effects, acp_instance *instances, uint32_t capacity,
                             uint32_t *count) {
    *count = 0;
    for (emitter_slot *slot = effects->slots; slot < end_of_slots(effects); slot++) {
        const acp_running_emitter *emitter = &slot->emitter;
        for (uint32_t i = 0; i < emitter->particle_count && *count + i < capacity; i++)
            particle_instance(emitter->settings, &emitter->particles[i],
                              emitter->time - emitter->particles[i].birth_time, &slot->parent,
                              &instances[*count + i]);
        *count += emitter->particle_count;
    }
    return *count > capacity ? ACP_TOO_SMALL : ACP_OK;
}
