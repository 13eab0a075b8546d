/* The batches of the shapes that frames have met, as baked and as actors wear them. They are kept from frame
 * to frame. They do not say where the client has put things, so streaming never makes them stale. */
#ifndef LOADER_FRAMES_GROUPS_H
#define LOADER_FRAMES_GROUPS_H

#include "loader/frames/output.h"
#include "loader/frames/resources.h"

/* The fields of an acp_frame_instance that its material decides. */
typedef struct batch_look {
    uint32_t style, layer;
    float opacity, luminosity;
} batch_look;

/* It fills one cache line. Its state and layer lack the texture's place, and its triangles the geometry's. */
typedef struct batch {
    _Alignas(64) run_state state;
    batch_look look;
    triangles drawn;
    uint32_t shape, draw;  /* the draw's index is among the shape's */
    uint32_t texture_id;   /* the baked one, or the first swapped one that gave this state */
    uint32_t next_variant; /* the same draw in a state that a swap gave it, or 0 */

    /* The batcher's: the command that it last joined, and in which stage and with which binding. */
    uint32_t command;
    uint64_t joined_in;
} batch;

typedef struct group_draw {
    uint32_t batch;
    uint32_t texture;        /* its resource's number, or ACP_NO_INDEX */
    uint32_t part;           /* in an outfit's group */
    uint32_t command, layer; /* the batcher's, while it writes a stage */
} group_draw;

/* A shape's draws: the solid ones, then the blended. Or the draws of many parts of an outfit, all solid. */
typedef struct group {
    uint32_t shape;
    uint32_t first, solid_count, blended_count;
    uint32_t lacking_count; /* of its swaps that name a texture that the pack lacks */
    uint32_t next;          /* the same worn part at another level of detail, or 0 */
    uint32_t copy_count;    /* the batcher's, and 0 between stages */
} group;

/* Group 0 is none. This one stands for all that have no draws, so that they take no room. */
enum { EMPTY_GROUP = 1 };

typedef enum shape_use { USE_OBJECT, USE_SHELL, USE_ROOM } shape_use;

/* What a view decides of every batch. */
typedef struct batch_settings {
    uint32_t target;
    bool shells_have_detail, rooms_have_detail;
} batch_settings;

typedef struct group_table {
    resources *held;
    bool any_wrap, any_reference;
    batch_settings settings;
    bool casts; /* the groups now wanted are for a shadow map */
    bool is_full, has_bad_handle;

    /* The capacity is in draws. Each needs at most one batch, and one group past the empty one. */
    group *groups;
    group_draw *draws;
    batch *batches;
    uint32_t capacity, last_group, draw_count, batch_count;
} group_table;

/* Also readies a new table. */
void forget_groups(group_table *self);

uint32_t make_group(group_table *self, uint32_t number, shape_use use);

static inline uint32_t *group_place(const group_table *self, uint32_t number, shape_use use) {
    return &self->held->shapes[number].groups[self->casts][use == USE_SHELL];
}

/* A shape as it is baked. 0 if the table is full. */
static inline uint32_t group_of(group_table *self, uint32_t number, shape_use use) {
    uint32_t index = *group_place(self, number, use);
    return index ? index : make_group(self, number, use);
}

/* The texture swaps among which those of one part lie. */
typedef struct part_swaps {
    const acp_texture_swap *swaps;
    uint32_t count, part;
} part_swaps;

/* The shape with those swaps: a new group, or the empty one. 0 if the table is full. */
uint32_t make_swapped_group(group_table *self, uint32_t number, shape_use use, part_swaps swaps);

/* One group with the draws of those groups that are not 0. Each draw's part is its group's place in the list.
 * 0 if the table is full. */
uint32_t gather_groups(group_table *self, const uint32_t *groups, uint32_t count);

const acp_material *baked_material(const group_table *self, const batch *made);

/* Gives a copy of a batch the state of a part that is fading. */
void fade_batch(const group_table *self, batch *faded, shape_use use);

#endif
