/* A seeded world of rooms on a stage, with cameras for it. */
#ifndef TESTS_VIEWER_CELL_STAGE_H
#define TESTS_VIEWER_CELL_STAGE_H

#include "tests/support/random_cells.h"
#include "tests/viewer/stage.h"

typedef struct cell_stage {
    stage *board;
    cell_world world;
} cell_stage;

/* `board` is new, but may have been given content. Destroy it with destroy_stage. */
cell_stage open_cell_stage(stage *board, cell_world_def def);

typedef struct shot {
    uint32_t cell_id;
    acp_vector eye, target;
} shot;

/* Towards a door, so that other rooms are in view: from its room or, for some doorways, from outdoors. */
shot random_shot(random_stream *random, const cell_world *world);

void draw_shot(stage *board, shot camera);

void expect_same_pixels(const stage *one, const stage *other, shot camera);

#endif
