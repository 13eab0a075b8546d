#include "baker/dat/effects.h"

#include "baker/dat/limits.h"
#include "format/ids.h"

typedef enum leading_word { NO_WORD, AN_ID, A_VALUE, A_PART } leading_word;

/* Most payloads are at most one whole number, and then floats. */
static const struct {
    uint8_t leads, float_count;
} payloads[ACP_HOOK_TYPE_COUNT] = {
    [ACP_HOOK_SOUND] = {AN_ID, 0},
    [ACP_HOOK_SOUND_TYPE] = {A_VALUE, 0},
    [ACP_HOOK_ATTACK] = {A_PART, 6},
    [ACP_HOOK_ETHEREAL] = {A_VALUE, 0},
    [ACP_HOOK_PART_TRANSLUCENCY] = {A_PART, 3},
    [ACP_HOOK_LUMINOSITY] = {NO_WORD, 3},
    [ACP_HOOK_PART_LUMINOSITY] = {A_PART, 3},
    [ACP_HOOK_DIFFUSE] = {NO_WORD, 3},
    [ACP_HOOK_PART_DIFFUSE] = {A_PART, 3},
    [ACP_HOOK_DESTROY_EMITTER] = {A_VALUE, 0},
    [ACP_HOOK_STOP_EMITTER] = {A_VALUE, 0},
    [ACP_HOOK_HIDDEN] = {A_VALUE, 0},
    [ACP_HOOK_PART_SCRIPT] = {A_PART, 0},
    [ACP_HOOK_PLAY_SCRIPT] = {AN_ID, 1},
    [ACP_HOOK_TRANSLUCENCY] = {NO_WORD, 3},
    [ACP_HOOK_TUNED_SOUND] = {AN_ID, 3},
    [ACP_HOOK_OMEGA] = {NO_WORD, 3},
    [ACP_HOOK_SCROLL] = {NO_WORD, 2},
    [ACP_HOOK_PART_SCROLL] = {A_PART, 2},
    [ACP_HOOK_LIGHTS] = {A_VALUE, 0},
};

static uint32_t read_packed_id(cursor *in, portal_type type) {
    uint32_t first = read_u16(in);
    return ((uint32_t)type << 24) + (first & 0x8000 ? (first & 0x3FFF) << 16 | read_u16(in) : first);
}

static void read_usual_payload(cursor *in, acp_hook *hook) {
    leading_word leads = payloads[hook->type].leads;
    if (leads == AN_ID) READ(in, hook->id);
    if (leads == A_VALUE) READ(in, hook->value);
    if (leads == A_PART) READ(in, hook->part);
    read_bytes(in, &hook->numbers, payloads[hook->type].float_count * sizeof(float));
}

acp_hook read_hook(cursor *in) {
    acp_hook hook = {.type = read_u32(in), .part = -1};
    READ(in, hook.direction);
    if (hook_starts_emitter(&hook)) {
        READ(in, hook.id);
        READ(in, hook.part);
        READ(in, hook.numbers.offset);
        READ(in, hook.value);
    } else if (hook.type == ACP_HOOK_SWAP_MESH) {
        hook.part = read_u8(in);
        hook.id = read_packed_id(in, TYPE_MESH);
    } else if (hook.type == ACP_HOOK_SCALE) {
        READ(in, hook.numbers.ramp.end);
        READ(in, hook.numbers.ramp.seconds);
    } else if (hook.type < ACP_HOOK_TYPE_COUNT) {
        read_usual_payload(in, &hook);
    } else {
        cursor_fail(in, ACP_CAUSE_UNKNOWN_HOOK);
    }
    skip_padding(in);
    return hook;
}

dat_script read_script(cursor *in) {
    dat_script script = {.hook_count = read_limited_count(in, sizeof(double) + LEAST_HOOK_SIZE, MAX_HOOKS)};
    ALLOCATE(in, script.hooks, script.hook_count);
    uint32_t emitter_count = 0;
    for (uint32_t i = 0; i < script.hook_count; i++) {
        double time;
        READ(in, time);
        script.hooks[i] = read_hook(in);
        script.hooks[i].time = time;
        emitter_count += hook_starts_emitter(&script.hooks[i]);
    }
    if (emitter_count > MAX_SCRIPT_EMITTERS) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    return script;
}

dat_script_table read_script_table(cursor *in) {
    dat_script_table table = {.effect_count = read_count(in, 2 * sizeof(uint32_t))};
    ALLOCATE(in, table.effects, table.effect_count);
    /* Filled from the end, because here it is the first of a repeated key that wins. */
    for (uint32_t i = table.effect_count; i-- > 0;) {
        table.effects[i].type = read_u32(in);
        READ_LIST(in, table.effects[i].choices, table.effects[i].choice_count);
    }
    SORT_BY_KEY(in, table.effects, table.effect_count);
    return table;
}

acp_particles read_particle_emitter(cursor *in) {
    acp_particles particles;
    read_u32(in); /* unused */
    READ(in, particles.emitter_type);
    READ(in, particles.particle_type);
    READ(in, particles.mesh_id);
    READ(in, particles.hardware_mesh_id);
    READ(in, particles.birth_rate);
    READ(in, particles.max_particles);
    READ(in, particles.initial_particles);
    READ(in, particles.total_particles);
    READ(in, particles.total_seconds);
    READ(in, particles.lifespan);
    READ(in, particles.lifespan_spread);
    READ(in, particles.offset);
    READ(in, particles.a);
    READ(in, particles.b);
    READ(in, particles.c);
    READ(in, particles.start_scale);
    READ(in, particles.final_scale);
    READ(in, particles.scale_spread);
    READ(in, particles.start_translucency);
    READ(in, particles.final_translucency);
    READ(in, particles.translucency_spread);
    READ(in, particles.parent_local);
    return particles;
}
