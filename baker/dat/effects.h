/* Hooks, physics scripts and particle emitters. */
#ifndef BAKER_DAT_EFFECTS_H
#define BAKER_DAT_EFFECTS_H

#include "baker/dat/cursor.h"

enum { LEAST_HOOK_SIZE = 8 };

/* True for a hook that creates particles, whose fields then go in `emitter`. */
bool read_hook(cursor *in, acp_emitter *emitter);

typedef struct dat_script {
    acp_emitter *emitters; /* its particle hooks, with `particles` zeroed */
    uint32_t emitter_count;
} dat_script;

dat_script read_script(cursor *in);

acp_particles read_particle_emitter(cursor *in);

#endif
