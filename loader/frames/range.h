/* The landblocks around the eye. Each has a slot in a grid that wraps round, so none moves when the eye does.
 * Their outdoor objects are taken apart once, into pages of parts that are culled four at a time. */
#ifndef LOADER_FRAMES_RANGE_H
#define LOADER_FRAMES_RANGE_H

#include "loader/frames/camera.h"
#include "loader/frames/resources.h"

enum { PAGE_PARTS = 16, PAGE_VECTORS = PAGE_PARTS / 4 };

/* A part that stands still, or a whole object that plays. It fills one cache line. */
typedef struct placed_part {
    acp_transform transform;
    acp_vector sort_center;
    uint32_t index; /* of its part_model or setup_model */
} placed_part;

typedef struct part_page {
    float4 x[PAGE_VECTORS], y[PAGE_VECTORS], z[PAGE_VECTORS], radius[PAGE_VECTORS];
    uint32_t count;
    uint32_t next; /* pages are numbered from 1, and 0 ends a list */
    _Alignas(64) placed_part parts[PAGE_PARTS];
} part_page;

typedef enum part_list { LIST_SHELLS, LIST_STILL, LIST_PLAYING, LIST_COUNT } part_list;

typedef struct box {
    acp_vector center, half;
} box;

/* Bits of slot.loaded. */
enum { LOADED_GROUND = 0x1, LOADED_OBJECTS = 0x2, LOADED_CELLS = 0x4 };

typedef struct slot {
    uint32_t id, loaded;
    bool has_terrain, has_doorways;
    box ground, objects;
    uint32_t pages[LIST_COUNT];
} slot;

/* A place relative to the eye's landblock. */
typedef struct step {
    int32_t x, y;
} step;

typedef struct near_slot {
    slot *landblock;
    acp_vector offset; /* takes its points to the eye's landblock */
    bool shows_objects;
} near_slot;

typedef struct range {
    resources *held;
    const acp_region *region;
    uint32_t radius, ground_radius, side;
    uint32_t scenery_flag; /* ACP_WITH_SCENERY or 0 */

    slot *slots;
    step *steps; /* all within ground_radius, nearest first */
    part_page *pages;
    uint32_t page_capacity, used_pages, free_page;

    uint32_t center_id; /* 0 for nowhere */
    bool has_outdoors;  /* `near` is up to date */
    near_slot *near;    /* nearest first */
    uint32_t near_count, pending_count;
} range;

/* Landblocks stay one step beyond their radius, so that pacing over a border streams nothing. */
static inline uint32_t range_side(uint32_t ground_radius) {
    return 2 * (ground_radius + 1) + 1;
}

static inline uint32_t range_step_count(uint32_t ground_radius) {
    return (2 * ground_radius + 1) * (2 * ground_radius + 1);
}

/* `scratch` holds twice range_step_count words. */
void range_order_steps(range *self, uint64_t *scratch);

/* Lets go of what is too far from a cell, or of everything for 0, and brings in that landblock's cells. */
acp_result range_move(range *self, uint32_t cell_id);

/* Brings in at most `limit` more landblocks around it, or all for 0. ACP_TOO_SMALL if the pages run out. */
acp_result range_fill(range *self, uint32_t limit);

#endif
