#include "loader/motion/looks.h"

#include "loader/motion/clock.h"

enum {
    WHOLE_OBJECT_HOOKS =
        1 << ACP_HOOK_TRANSLUCENCY | 1 << ACP_HOOK_LUMINOSITY | 1 << ACP_HOOK_DIFFUSE | 1 << ACP_HOOK_SCROLL,
    ONE_PART_HOOKS = 1 << ACP_HOOK_PART_TRANSLUCENCY | 1 << ACP_HOOK_PART_LUMINOSITY |
                     1 << ACP_HOOK_PART_DIFFUSE | 1 << ACP_HOOK_PART_SCROLL,
};

static bool is_among(const acp_hook *hook, uint32_t types) {
    return hook->type < ACP_HOOK_TYPE_COUNT && types >> hook->type & 1;
}

bool is_look_hook(const acp_hook *hook) {
    return is_among(hook, WHOLE_OBJECT_HOOKS | ONE_PART_HOOKS);
}

float ramp_value(const ramp *change, double time) {
    acp_hook_ramp shape = change->shape;
    double passed = fmax(time - change->start_time, 0);
    if (!(passed < shape.seconds)) return shape.end;
    return (float)(shape.start + ((double)shape.end - shape.start) * (passed / shape.seconds));
}

static float scrolled_by(float from, float velocity, double seconds) {
    double place = from + velocity * seconds;
    return isfinite(place) ? (float)(place - floor(place)) : 0;
}

static acp_hook_scroll scroll_at(const part_changes *changes, double time) {
    double seconds = time - changes->scroll_time;
    return (acp_hook_scroll){scrolled_by(changes->scrolled.u, changes->scroll.u, seconds),
                             scrolled_by(changes->scrolled.v, changes->scroll.v, seconds)};
}

/* A NaN becomes 0. */
static float within_unit(float value) {
    return value > 1 ? 1 : value > 0 ? value : 0;
}

static void start_ramp(ramp *held, ramp started) {
    if (started.start_time >= held->start_time - SAME_TIME) *held = started;
}

void change_part(part_changes *changes, uint32_t part, const acp_hook *hook, double time) {
    if (is_among(hook, ONE_PART_HOOKS) && (uint32_t)hook->part != part) return;
    acp_hook_ramp shape = hook->numbers.ramp;
    ramp started = {time, {within_unit(shape.start), within_unit(shape.end), shape.seconds}};
    switch (hook->type) {
    case ACP_HOOK_TRANSLUCENCY:
    case ACP_HOOK_PART_TRANSLUCENCY: start_ramp(&changes->translucency, started); break;
    case ACP_HOOK_LUMINOSITY:
    case ACP_HOOK_PART_LUMINOSITY: start_ramp(&changes->luminosity, started); break;
    case ACP_HOOK_DIFFUSE:
    case ACP_HOOK_PART_DIFFUSE: start_ramp(&changes->diffuse, started); break;
    case ACP_HOOK_SCROLL:
    case ACP_HOOK_PART_SCROLL:
        changes->scrolled = scroll_at(changes, time);
        changes->scroll = hook->numbers.scroll;
        changes->scroll_time = time;
        break;
    default: break;
    }
}

acp_part_look look_at(const part_changes *changes, double time) {
    acp_hook_scroll scroll = scroll_at(changes, time);
    return (acp_part_look){1 - ramp_value(&changes->translucency, time),
                           ramp_value(&changes->luminosity, time), ramp_value(&changes->diffuse, time),
                           scroll.u, scroll.v};
}
