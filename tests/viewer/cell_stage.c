#include "tests/viewer/cell_stage.h"

#include "viewer/map.h"
#include "viewer/vectors.h"

cell_stage open_cell_stage(stage *board, cell_world_def def) {
    def.has_equal_doors = true;
    cell_stage scene = {board, add_random_cells(board->world, &def)};
    board->baked = test_world_finish(board->world);
    board->world = NULL;
    open_stage_on(board, board->baked.pack, 1, 1);
    return scene;
}

shot random_shot(random_stream *random, const cell_world *world) {
    const world_door *door = &world->doors[random_below(random, world->door_count)];
    const world_room *room = world->rooms;
    while (room->id != door->cell_id) room++;
    shot camera = {room->id, random_point_in(random, room), door->center};
    camera.eye.z = fmaxf(camera.eye.z, CELL_WORLD_FLOOR + 0.5f);
    if (is_outdoors(door->other_id) && random_below(random, 4) > 0) {
        camera.cell_id = landblock_of(room->id);
        camera.eye = moved(moved(door->center, door->outward, random_between(random, 1, 4)), UP,
                           random_between(random, 0.2f, 1));
    }
    return camera;
}

void draw_shot(stage *board, shot camera) {
    draw_from(board, camera.cell_id, camera.eye, camera.target);
}

void expect_same_pixels(const stage *one, const stage *other, shot camera) {
    for (int i = 0; i < BOARD_PIXELS * BOARD_PIXELS; i++) {
        int row = i / BOARD_PIXELS, column = i % BOARD_PIXELS;
        if (color_at(one, row, column) == color_at(other, row, column)) continue;
        ck_abort_msg("from 0x%08X at %g, %g, %g: row %d, column %d is %06X and %06X", camera.cell_id,
                     camera.eye.x, camera.eye.y, camera.eye.z, row, column, color_at(one, row, column),
                     color_at(other, row, column));
    }
}
