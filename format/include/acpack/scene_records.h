/* The records from which scenery grows, as they lie in the pack. */
#ifndef ACPACK_SCENE_RECORDS_H
#define ACPACK_SCENE_RECORDS_H

#include "acpack/records.h"

enum {
    ACP_MAX_SCENE_OBJECTS = 1024,    /* in one Scene */
    ACP_MAX_FOOTPRINT_SPHERES = 256, /* of one object */
};

/* One object of a Scene, as stored. */
typedef struct acp_scene_object {
    uint32_t model_id; /* a mesh or a setup, which the pack may lack */
    acp_frame frame;
    float frequency, spread_x, spread_y, min_scale, max_scale, max_heading, min_slope, max_slope;
    uint32_t align, server; /* 0 or 1 */
} acp_scene_object;

/* ---- The Region's scene tables. Ranges lie in the arrays of acp_scene_tables. ---- */

/* The scene types of one terrain type, chosen by a terrain word's scenery bits. */
typedef struct acp_terrain_slots {
    uint32_t first_slot, slot_count;
} acp_terrain_slots;

typedef struct acp_scene_type {
    uint32_t first_choice, choice_count;
} acp_scene_type;

typedef struct acp_scene_choice {
    uint32_t scene_id;
    uint32_t first_object, object_count; /* none if the pack lacks the Scene */
} acp_scene_choice;

/* A Scene's object, with what placing it needs to know of its model. */
typedef struct acp_scenery_source {
    acp_scene_object object;
    uint32_t has_model;                  /* 0 or 1 */
    uint32_t first_sphere, sphere_count; /* its footprint, in the model's space */
} acp_scenery_source;

#endif
