/* Hooks, physics scripts, their tables, and particle emitters. */
#ifndef BAKER_DAT_EFFECTS_H
#define BAKER_DAT_EFFECTS_H

#include "acpack/motion_records.h"
#include "baker/dat/cursor.h"

enum { LEAST_HOOK_SIZE = 8 };

/* Its time and frame are 0. */
acp_hook read_hook(cursor *in);

static inline bool hook_starts_emitter(const acp_hook *hook) {
    return hook->type == ACP_HOOK_START_EMITTER || hook->type == ACP_HOOK_START_NEW_EMITTER;
}

typedef struct dat_script {
    acp_hook *hooks; /* in stored order, with their stored times */
    uint32_t hook_count;
} dat_script;

dat_script read_script(cursor *in);

typedef struct dat_effect {
    uint32_t type, choice_count;
    acp_script_choice *choices;
} dat_effect;

typedef struct dat_script_table {
    dat_effect *effects; /* ascending by type */
    uint32_t effect_count;
} dat_script_table;

dat_script_table read_script_table(cursor *in);

acp_particles read_particle_emitter(cursor *in);

#endif
