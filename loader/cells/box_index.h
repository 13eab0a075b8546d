/* A box for each cell of a landblock, and one around each group of them. Cells with near numbers mostly
 * lie near each other, so the groups prune well with no sorting, and a search keeps the cells' order. */
#ifndef LOADER_CELLS_BOX_INDEX_H
#define LOADER_CELLS_BOX_INDEX_H

#include "loader/cells/space.h"

enum { BOXES_IN_A_GROUP = 32 };

typedef struct box_index {
    acp_bounds *boxes; /* `count` of the cells', then the groups' */
    uint32_t count;
} box_index;

static inline uint32_t box_index_length(uint32_t count) {
    return count + (count + BOXES_IN_A_GROUP - 1) / BOXES_IN_A_GROUP;
}

/* Call it for each place in turn. */
static inline void box_index_set(const box_index *index, uint32_t place, acp_bounds box) {
    acp_bounds *group = &index->boxes[index->count + place / BOXES_IN_A_GROUP];
    if (place % BOXES_IN_A_GROUP == 0) *group = no_box();
    widen_box(group, box);
    index->boxes[place] = box;
}

/* The first place from `place` on whose box overlaps, or at least the count if there is none. */
static inline uint32_t box_index_find(const box_index *index, uint32_t place, const acp_bounds *box) {
    const acp_bounds *groups = index->boxes + index->count;
    while (place < index->count) {
        if (place % BOXES_IN_A_GROUP == 0 && !boxes_overlap(&groups[place / BOXES_IN_A_GROUP], box))
            place += BOXES_IN_A_GROUP;
        else if (boxes_overlap(&index->boxes[place], box))
            break;
        else
            place++;
    }
    return place;
}

#endif
