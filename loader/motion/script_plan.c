#include "loader/motion/script_plan.h"

#include "loader/motion/clock.h"
#include "loader/pack/pack.h"

#include <math.h>

typedef struct planner {
    const acp_pack *pack;
    script_plan *plan;
    uint32_t callers[PLANNED_SCRIPTS]; /* indices; ACP_NO_INDEX for the first */
    double lengths[PLANNED_SCRIPTS];
} planner;

/* ---- Scripts ---- */

static acp_result add_script(planner *work, uint32_t id, double start, uint32_t caller) {
    script_plan *plan = work->plan;
    if (plan->script_count == PLANNED_SCRIPTS) return ACP_OK;
    acp_script script;
    acp_result result = acp_find_script(work->pack, id, &script);
    if (result != ACP_OK) return ignore_absence(result);
    work->callers[plan->script_count] = caller;
    work->lengths[plan->script_count] = never_negative(script.length);
    plan->scripts[plan->script_count++] = (planned_script){
        script.hooks, id, script.hook_count < PLANNED_HOOKS ? script.hook_count : PLANNED_HOOKS,
        .start = start};
    return ACP_OK;
}

/* A call waits for the end of its own script. One to a script that led to it closes a loop. */
static acp_result follow_call(planner *work, uint32_t caller, const acp_hook *hook) {
    planned_script *scripts = work->plan->scripts;
    uint32_t id = hook->type == ACP_HOOK_DEFAULT_SCRIPT ? scripts[0].id : hook->id;
    double pause_end = never_negative(hook->time) + never_negative(hook->numbers.pause) / 2;
    double start = scripts[caller].start + fmax(pause_end, work->lengths[caller]);
    if (!isfinite(start)) return ACP_OK;
    for (uint32_t i = caller; i != ACP_NO_INDEX; i = work->callers[i]) {
        if (scripts[i].id != id) continue;
        scripts[i].repeat = fmax(start - scripts[i].start, UPDATE_SECONDS);
        return ACP_OK;
    }
    return add_script(work, id, start, caller);
}

static acp_result follow_calls(planner *work, uint32_t index) {
    const planned_script *script = &work->plan->scripts[index];
    acp_result result = ACP_OK;
    for (uint32_t i = 0; result == ACP_OK && i < script->hook_count; i++)
        if (script->hooks[i].type == ACP_HOOK_PLAY_SCRIPT || script->hooks[i].type == ACP_HOOK_DEFAULT_SCRIPT)
            result = follow_call(work, index, &script->hooks[i]);
    return result;
}

/* ---- Emitters ---- */

static bool starts_emitter(const acp_hook *hook) {
    return hook->type == ACP_HOOK_START_EMITTER || hook->type == ACP_HOOK_START_NEW_EMITTER;
}

static bool ends_emitter(const acp_hook *hook) {
    return hook->type == ACP_HOOK_START_EMITTER || hook->type == ACP_HOOK_DESTROY_EMITTER ||
           hook->type == ACP_HOOK_STOP_EMITTER;
}

/* Stops the emitter that has the hook's instance, if the hook ends it. True if the instance stays in use. */
static bool meet_instance(script_plan *plan, const acp_hook *hook, double time) {
    for (planned_emitter *each = plan->emitters; each < plan->emitters + plan->emitter_count; each++) {
        if (!hook->value || each->hook->value != hook->value || !isinf(each->seconds)) continue;
        if (!ends_emitter(hook)) return true;
        each->seconds = (float)never_negative(time - first_firing(&plan->scripts[each->script], each->hook));
    }
    return false;
}

static acp_result follow_emitters(const planner *work, uint32_t index) {
    script_plan *plan = work->plan;
    const planned_script *script = &plan->scripts[index];
    for (const acp_hook *hook = script->hooks; hook < script->hooks + script->hook_count; hook++) {
        planned_emitter started = {hook, .script = index, .seconds = INFINITY};
        acp_result result = starts_emitter(hook) ? acp_find_emitter(work->pack, hook->id, &started.settings)
                            : ends_emitter(hook) ? ACP_OK
                                                 : ACP_NOT_FOUND;
        if (ignore_absence(result) != ACP_OK) return result;
        if (result != ACP_OK || meet_instance(plan, hook, first_firing(script, hook))) continue;
        if (started.settings && plan->emitter_count < PLANNED_EMITTERS)
            plan->emitters[plan->emitter_count++] = started;
    }
    return ACP_OK;
}

acp_result plan_scripts(const acp_pack *pack, uint32_t script_id, script_plan *plan) {
    plan->script_count = plan->emitter_count = 0;
    planner work = {pack, .plan = plan};
    acp_result result = add_script(&work, script_id, 0, ACP_NO_INDEX);
    for (uint32_t i = 0; result == ACP_OK && i < plan->script_count; i++) {
        result = follow_calls(&work, i);
        if (result == ACP_OK) result = follow_emitters(&work, i);
    }
    /* What a loop calls is played with it. */
    for (uint32_t i = 1; i < plan->script_count; i++)
        if (plan->scripts[i].repeat == 0) plan->scripts[i].repeat = plan->scripts[work.callers[i]].repeat;
    return result;
}
