/* The state of one bake, and its stages. A stage's extract runs on many threads and its commit on one;
 * what a commit adds, only later stages read. */
#ifndef BAKER_EXTRACT_BAKE_H
#define BAKER_EXTRACT_BAKE_H

#include "baker/assembly.h"
#include "baker/crew.h"
#include "baker/dat/region.h"

/* Records that are not assets themselves, kept for the assets that name them. */
typedef enum side_table {
    SIDE_LODS,         /* lod_list */
    SIDE_PARTICLES,    /* particle_record */
    SIDE_SCRIPTS,      /* baked_script */
    SIDE_ENVIRONMENTS, /* record_range, in SIDE_LIST_ROOMS */
    SIDE_TABLE_COUNT
} side_table;

typedef enum side_list {
    SIDE_LIST_EMITTERS,      /* acp_emitter */
    SIDE_LIST_ROOMS,         /* baked_room */
    SIDE_LIST_ROOM_DRAWS,    /* acp_draw, without materials */
    SIDE_LIST_IMAGE_CHOICES, /* image_choice */
    SIDE_LIST_IMAGES,        /* baked_image, ascending by id */
    SIDE_LIST_COUNT
} side_list;

typedef struct record_range {
    uint32_t id, first, count;
} record_range;

typedef struct lod_list {
    uint32_t id;
    pack_blob lods;
} lod_list;

typedef struct particle_record {
    uint32_t id;
    acp_particles particles;
} particle_record;

typedef struct baked_script {
    record_range emitters; /* in SIDE_LIST_EMITTERS, until a setup names the script */
    acp_problem problem;   /* which every setup with the script then has */
} baked_script;

typedef struct baked_room {
    uint32_t key;
    pack_shape shape;    /* its draws are in SIDE_LIST_ROOM_DRAWS */
    acp_problem problem; /* which every cell of the room then has */
} baked_room;

typedef struct bake {
    crew team;
    assembly pack;
    table tables[SIDE_TABLE_COUNT];
    buffer lists[SIDE_LIST_COUNT];
    record_reader region_reader; /* holds the Region from first to last */
    dat_region region;
    const pack_reader *previous;
    hash_map reusable;    /* places among the previous pack's textures, by source hash */
    uint64_t shape_bytes; /* see MAX_SHAPE_BYTES */
    acb_report report;
} bake;

/* Runs a stage over the items that have been listed. */
acp_result bake_stage(bake *state, stage work, acp_error *error);

/* The same over all portal records of one type. */
acp_result bake_type(bake *state, uint32_t type, stage work, acp_error *error);

/* In the order that they run. Each needs only those above it. */
acp_result read_the_region(bake *state, acp_error *error);
acp_result bake_palettes(bake *state, acp_error *error);
acp_result bake_textures(bake *state, acp_error *error);
acp_result bake_materials(bake *state, acp_error *error);
acp_result bake_meshes(bake *state, acp_error *error);
acp_result bake_rooms(bake *state, acp_error *error);
acp_result bake_setups(bake *state, acp_error *error);
acp_result bake_region(bake *state, acp_error *error);
acp_result bake_landblocks(bake *state, acp_error *error);

#endif
