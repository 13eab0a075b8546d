/* When a script's hooks fire and its emitters run, if nothing else plays and each pause takes its mean. */
#ifndef LOADER_MOTION_SCRIPT_PLAN_H
#define LOADER_MOTION_SCRIPT_PLAN_H

#include "loader/motion/scripts.h"

/* What lies past these is left out. The hooks are those of each script. */
enum { PLANNED_SCRIPTS = 8, PLANNED_HOOKS = 64, PLANNED_EMITTERS = 16 };

typedef struct planned_script {
    const acp_hook *hooks;
    uint32_t id, hook_count;
    double start;
    double repeat; /* the seconds after which it plays again, or 0 */
} planned_script;

typedef struct planned_emitter {
    const acp_hook *hook; /* that starts it */
    const acp_particles *settings;
    uint32_t script; /* the index of the hook's */
    float seconds;   /* until another hook stops it, or infinity */
} planned_emitter;

/* A script comes after the one that calls it. */
typedef struct script_plan {
    planned_script scripts[PLANNED_SCRIPTS];
    planned_emitter emitters[PLANNED_EMITTERS];
    uint32_t script_count, emitter_count;
} script_plan;

static inline double first_firing(const planned_script *script, const acp_hook *hook) {
    return script->start + never_negative(hook->time);
}

/* For a default script, and all that it calls. The only failure is ACP_DAMAGED. */
acp_result plan_scripts(const acp_pack *pack, uint32_t script_id, script_plan *plan);

#endif
