/* Seeded dungeons and buildings: grids of box rooms, each of its own colour, with doors of random sizes.
 *
 *     dat_writer *writer = test_world_create();
 *     cell_world world = add_random_cells(writer, &(cell_world_def){.seed = 1, .has_buildings = true});
 *     test_pack baked = test_world_finish(writer);
 *
 * Every room and door is relative to its own landblock. */
#ifndef TESTS_SUPPORT_RANDOM_CELLS_H
#define TESTS_SUPPORT_RANDOM_CELLS_H

#include "tests/support/random.h"
#include "tests/support/test_world.h"

/* The world is in this landblock, and with buildings also in the next to the east. */
#define CELL_WORLD_HOME 0x2030FFFFu
#define CELL_WORLD_EAST 0x2130FFFFu

/* Rooms are 10 m square and reach 4 m above this height. Cellars also go 2 m below it. */
#define CELL_WORLD_FLOOR 10.0f

/* Zeroed, but for the seed: one closed dungeon with full visible sets, and objects that stay in their rooms.
 * No option but has_buildings, is_turned and has_equal_doors changes where the rooms and doors are. */
typedef struct cell_world_def {
    uint64_t seed;
    bool has_buildings;  /* in pairs that adjoin, with shells, doorways, cellars, and objects outdoors */
    bool has_low_ground; /* else the ground is level with the floors, and so passes through the cellars */
    bool is_turned;      /* else walls follow the axes */
    bool has_spanning_objects; /* beams that lie through doors */
    bool has_overlap; /* a copy of the first room, 3 m off, that all may see but no portal leads to */
    bool has_faults;  /* gaps in numbers and sets; portals that are one-way, lead nowhere or loop */
    bool is_mangled;  /* many portals lead to their own room or to any other, or have bad indices or NaNs */
    bool has_equal_doors; /* else the two sides of some differ, and beside their overlap a ray is lost */
    bool is_unlit;
} cell_world_def;

typedef struct world_room {
    uint32_t id;
    uint32_t color;
    acp_frame frame; /* the middle of the room, at CELL_WORLD_FLOOR */
} world_room;

/* One side of a door. */
typedef struct world_door {
    uint32_t cell_id;
    uint32_t other_id;  /* what is beyond: a room, even of the adjoining building, or the landblock */
    acp_vector center;  /* within the opening */
    acp_vector outward; /* a unit vector */
} world_door;

enum { MOST_WORLD_ROOMS = 48 };

typedef struct cell_world {
    world_room rooms[MOST_WORLD_ROOMS];
    world_door doors[4 * MOST_WORLD_ROOMS];
    uint32_t room_count, door_count;
    uint32_t overlap_id; /* not among the rooms */
} cell_world;

cell_world add_random_cells(dat_writer *writer, const cell_world_def *def);

/* A point well inside a room. */
acp_vector random_point_in(random_stream *random, const world_room *room);

#endif
