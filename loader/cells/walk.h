/* The portal walk. It leaves its findings as marks on the cached cells and portals. */
#ifndef LOADER_CELLS_WALK_H
#define LOADER_CELLS_WALK_H

#include "loader/cells/cache.h"

typedef struct doorway_link {
    seen_doorway doorway;
    struct doorway_link *next;
} doorway_link;

typedef struct walk {
    interiors *self;
    const portal_camera *camera;
    const uint32_t *landblock_ids;
    uint32_t landblock_count;

    cached_cell *eye_cell;
    screen_view outside;
    cached_cell *cells; /* linked by next_seen */
    doorway_link *doorways;
    uint32_t cell_count, doorway_count, visits;
    uint64_t steps; /* see MOST_WALK_STEPS */
} walk;

/* Set the first four fields and, if the eye is in a room, `eye_cell`. */
void walk_portals(walk *state);

/* The same for interiors_see_all. */
void walk_everywhere(walk *state);

#endif
