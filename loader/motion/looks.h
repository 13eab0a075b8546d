/* What hooks do to a part's materials. Each change is kept with its time, so steps do not matter. */
#ifndef LOADER_MOTION_LOOKS_H
#define LOADER_MOTION_LOOKS_H

#include "acpack/effects.h"

#include <math.h>
#include <stdbool.h>

typedef struct ramp {
    double start_time;
    acp_hook_ramp shape;
} ramp;

float ramp_value(const ramp *change, double time);

typedef struct part_changes {
    ramp translucency, luminosity, diffuse;
    double scroll_time; /* when the scroll was at `scrolled` */
    acp_hook_scroll scroll, scrolled;
} part_changes;

static inline part_changes no_changes(void) {
    const ramp opaque = {-INFINITY, {0, 0, 0}}, unset = {-INFINITY, {-1, -1, 0}};
    return (part_changes){.translucency = opaque, .luminosity = unset, .diffuse = unset};
}

static inline bool is_scroll_hook(const acp_hook *hook) {
    return hook->type == ACP_HOOK_SCROLL || hook->type == ACP_HOOK_PART_SCROLL;
}

bool is_look_hook(const acp_hook *hook);

/* Does nothing for a hook of another kind, or for another part. Of two ramps, the later stays. */
void change_part(part_changes *changes, uint32_t part, const acp_hook *hook, double time);

acp_part_look look_at(const part_changes *changes, double time);

#endif
