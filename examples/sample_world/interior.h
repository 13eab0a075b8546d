/* Builds cells out of box-shaped chambers and the rectangular gaps between them. */
#ifndef SAMPLE_WORLD_INTERIOR_H
#define SAMPLE_WORLD_INTERIOR_H

#include "examples/sample_world/shape.h"

typedef struct chamber {
    vec3s low, high;
    material floor, walls, ceiling;
    LIST_OF(acp_placed) objects;
} chamber;

enum { OUTDOORS = -1, MOST_GAPS = 12, MOST_CHAMBERS = 12, FIRST_CELL = 0x0100 };

/* A flat box on a face of both chambers. */
typedef struct gap {
    vec3s low, high;
    int from, to; /* chambers, by index; `to` may be OUTDOORS */
} gap;

typedef struct interior {
    uint32_t landblock, environment_id;
    acp_frame frame; /* of all chambers and gaps */
    LIST_OF(chamber) chambers;
    LIST_OF(gap) gaps;
} interior;

/* The gaps that lead outdoors, as a building lists them. It points into itself. */
typedef struct doorways {
    building_portal_def items[MOST_GAPS];
    uint16_t cells[MOST_CHAMBERS];
    uint32_t count;
} doorways;

/* Chamber i becomes cell FIRST_CELL + i, and sees all the others. */
void add_interior(dat_writer *writer, const interior *plan, doorways *found);

#endif
