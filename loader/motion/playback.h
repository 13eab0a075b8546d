/* What choosing clips needs from playing them. */
#ifndef LOADER_MOTION_PLAYBACK_H
#define LOADER_MOTION_PLAYBACK_H

#include "acpack/motion.h"

/* Goes to the start of clips[0], if there is one. */
void rewind_player(acp_player *player);

/* Points the player at its frames, after any change to the queue. */
acp_result show_frames(acp_player *player);

static inline void add_fired_hook(acp_hook_list *fired, acp_fired_hook hook) {
    if (fired->count < fired->capacity)
        fired->hooks[fired->count++] = hook;
    else if (fired->dropped_count < UINT32_MAX)
        fired->dropped_count++;
}

#endif
