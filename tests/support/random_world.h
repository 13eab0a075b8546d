/* A seeded world with no problems, in which every field of every kind of record is random. */
#ifndef TESTS_SUPPORT_RANDOM_WORLD_H
#define TESTS_SUPPORT_RANDOM_WORLD_H

#include "format/ids.h"
#include "tests/support/random.h"
#include "tests/support/test_world.h"

typedef struct random_world_def {
    uint64_t seed;
    uint32_t size;    /* how many records of each kind, at least 2; each landblock has this many cells */
    bool wild_floats; /* some are NaNs, infinities, denormals or 0xCDCDCDCD */
} random_world_def;

/* Each array has `size` entries, and `cells` has that many for each landblock. */
typedef struct random_world {
    dat_writer *writer;
    uint32_t size;
    const palette_def *palettes;
    const render_surface_def *images; /* of the texture with the same index */
    const surface_def *surfaces;
    const degrade_info_def *degrades;
    const gfx_obj_def *meshes;
    const acp_particles *emitters;
    const script_def *scripts;
    const setup_def *setups;
    /* In these, keyed lists descend. */
    const script_table_def *script_tables;
    const animation_def *animations;
    const motion_table_def *motion_tables;
    const palette_set_def *palette_sets;
    const clothing_def *clothing;
    const scene_def *scenes;
    const environment_def *environments;
    const land_block_def *terrains;
    const land_block_info_def *outdoors;
    const env_cell_def *cells;
    region_def region;

    random_stream random;
    bool wild_floats;
    buffer blocks; /* the memory of all the above */
} random_world;

random_world random_world_create(random_world_def def);
void random_world_destroy(random_world *world);

/* The DATs of such a world. `container` may be NULL. */
test_dats random_dats(random_world_def def, const container_def *container);
test_pack random_pack(random_world_def def);

/* Ids leave ever wider gaps. */
static inline uint32_t random_world_id(portal_type type, uint32_t index) {
    return (uint32_t)type << 24 | (1 + index * index);
}

/* The key of a list's vertex, polygon or room. Keys are distinct, and in no order. */
static inline uint16_t random_world_key(uint32_t index) {
    return (uint16_t)(1 + index * 40503);
}

static inline uint32_t random_world_landblock(uint32_t index) {
    return (0x0102 + index * 0x0301) << 16 | NUMBER_LANDBLOCK;
}

static inline uint32_t random_world_cell(uint32_t landblock, uint32_t index) {
    return with_number(random_world_landblock(landblock), NUMBER_FIRST_CELL + index + index / 3 * landblock);
}

static inline uint32_t random_world_index(uint32_t id) {
    uint32_t index = 0;
    while (1 + index * index < portal_key(id)) index++;
    return index;
}

#endif
