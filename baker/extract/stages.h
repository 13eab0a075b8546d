/* The state of one bake, which its stages share. A stage's extract runs on many threads and its commit on
 * one; what a commit adds, only later stages read. */
#ifndef BAKER_EXTRACT_STAGES_H
#define BAKER_EXTRACT_STAGES_H

#include "baker/dat/region.h"
#include "baker/pack/builder.h"
#include "baker/schedule/scheduler.h"

/* What is kept of records for the assets that name them. */
typedef enum side_table {
    SIDE_LODS,         /* lod_list */
    SIDE_SCRIPTS,      /* baked_script */
    SIDE_ENVIRONMENTS, /* record_range, in SIDE_LIST_ROOMS */
    SIDE_ANIMATIONS,   /* record_range, of its frames */
    SIDE_FOOTPRINTS,   /* record_range for each setup, in SIDE_LIST_FOOTPRINTS */
    SIDE_TABLE_COUNT
} side_table;

typedef enum side_list {
    SIDE_LIST_EMITTERS,      /* acp_emitter */
    SIDE_LIST_ROOMS,         /* baked_room */
    SIDE_LIST_ROOM_DRAWS,    /* acp_draw, without materials */
    SIDE_LIST_CELL_DRAWS,    /* acp_draw, of the one shape that is being committed */
    SIDE_LIST_IMAGE_CHOICES, /* image_choice */
    SIDE_LIST_IMAGES,        /* baked_image, ascending by id */
    SIDE_LIST_FOOTPRINTS,    /* acp_sphere */
    SIDE_LIST_COUNT
} side_list;

typedef struct record_range {
    uint32_t id, first, count;
} record_range;

typedef struct lod_list {
    uint32_t id;
    pack_blob lods;
} lod_list;

typedef struct baked_script {
    record_range emitters; /* in SIDE_LIST_EMITTERS, until a setup names the script */
    acp_problem problem;   /* which every setup with the script then has */
} baked_script;

typedef struct baked_room {
    uint32_t key;
    uint32_t slot_count; /* that its draws reach */
    pack_shape shape;    /* its draws are in SIDE_LIST_ROOM_DRAWS */
    acp_problem problem; /* which every cell of the room then has */
} baked_room;

typedef struct bake {
    job_scheduler scheduler;
    pack_builder pack;
    table tables[SIDE_TABLE_COUNT];
    buffer lists[SIDE_LIST_COUNT];
    record_reader region_reader; /* holds the Region from first to last */
    dat_region region;
    const pack_reader *previous;
    hash_map reusable;    /* places among the previous pack's textures, by source hash */
    hash_map cell_shapes; /* places in the pack, by the hash of a room's key and surface list */
    uint64_t shape_bytes; /* rooms' indices and collision, once for each surface list */
    acp_kind kind;        /* of the running stage, for commit_entry */
    pack_notes notes;
    acb_report report;
} bake;

/* Runs all stages. On success `sources` holds what the pack recorded of each file. */
acp_result content_bake(const content_request *request, pack_sink *sink, acp_source sources[ACP_DAT_COUNT],
                        acb_report *report, acp_error *error);

/* The pieces of the stages, in the order of the table in stages.c. */

typedef acp_result stage_step(bake *state, acp_error *error);
typedef void stage_extract(void *state, worker *self, work_item item);
typedef void stage_commit(void *state, const slice *parts);
typedef void stage_amend(const slice *parts);

/* Commits a message of an id and a blob, as an asset of the stage's kind. */
stage_commit commit_entry;

stage_step read_the_region, list_images, list_jpegs, join_textures, expect_shapes, store_region,
    store_scene_tables, list_landblocks;
stage_extract extract_palette, extract_texture, extract_image, extract_jpeg, extract_material, extract_lods,
    extract_mesh, extract_environment, extract_emitter, extract_script, extract_script_table, extract_setup,
    extract_animation, extract_motion_table, extract_palette_set, extract_clothing, extract_scene,
    extract_landblock;
stage_commit commit_choice, commit_image, commit_jpeg, commit_material, commit_lods, commit_mesh, commit_room,
    commit_script, commit_setup, commit_animation, commit_landblock;
stage_amend amend_landblock;

#endif
