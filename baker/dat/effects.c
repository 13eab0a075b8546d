#include "baker/dat/effects.h"

#include "baker/dat/limits.h"

enum { HOOK_REPLACE_OBJECT = 5, HOOK_CREATE_PARTICLE = 13, HOOK_CREATE_BLOCKING_PARTICLE = 26 };

bool read_hook(cursor *in, acp_emitter *emitter) {
    /* By type. The three types named above are read field by field. */
    static const uint8_t payload_sizes[] = {0, 4, 4, 28, 0, 0, 4,  16, 12, 16, 12, 16, 8, 0,
                                            4, 4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  0};
    uint32_t type = read_u32(in);
    bool creates_particles = type == HOOK_CREATE_PARTICLE || type == HOOK_CREATE_BLOCKING_PARTICLE;
    emitter->hook_type = type;
    READ(in, emitter->direction);
    if (creates_particles) {
        emitter->emitter_id = read_u32(in);
        READ(in, emitter->part);
        READ(in, emitter->frame);
        emitter->instance = read_u32(in);
    } else if (type == HOOK_REPLACE_OBJECT) {
        read_u8(in);                             /* part */
        if (read_u16(in) & 0x8000) read_u16(in); /* an id, in one half or two */
    } else if (type < sizeof payload_sizes) {
        skip(in, payload_sizes[type]);
    } else {
        cursor_fail(in, ACP_CAUSE_UNKNOWN_HOOK);
    }
    skip_padding(in);
    return creates_particles;
}

dat_script read_script(cursor *in) {
    uint32_t hook_count = read_count(in, sizeof(double) + LEAST_HOOK_SIZE);
    uint32_t room = hook_count < MAX_SCRIPT_EMITTERS ? hook_count : MAX_SCRIPT_EMITTERS;
    dat_script script = {0};
    ALLOCATE(in, script.emitters, room);
    for (uint32_t i = 0; i < hook_count && !in->fault; i++) {
        acp_emitter emitter = {0};
        READ(in, emitter.start_time);
        if (!read_hook(in, &emitter)) continue;
        if (script.emitter_count < room)
            script.emitters[script.emitter_count++] = emitter;
        else
            cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    }
    return script;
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
