/* The records that hold geometry. As with every parser, the result means nothing if the cursor has a
 * fault afterwards. */
#ifndef BAKER_DAT_MODELS_H
#define BAKER_DAT_MODELS_H

#include "baker/dat/trees.h"

/* What a GfxObj and a room have in common. */
typedef struct dat_model {
    dat_vertices vertices;
    dat_polygons drawn, physics;
    dat_tree physics_tree;
    dat_tree cell_tree;         /* rooms only */
    polygon_reference *portals; /* rooms only */
    uint32_t portal_count;
} dat_model;

typedef struct dat_gfxobj {
    dat_model model;
    uint32_t *surface_ids;
    uint32_t surface_count;
    acp_vector sort_center;
    const acp_sphere *drawing_sphere; /* NULL without a drawing tree, or when its root is a leaf */
    uint32_t degrade_id;              /* 0 for none */
} dat_gfxobj;

dat_gfxobj read_gfxobj(cursor *in);

typedef struct dat_room {
    uint32_t key;
    dat_model model;
} dat_room;

typedef struct dat_environment {
    dat_room *rooms; /* ascending by key */
    uint32_t room_count;
} dat_environment;

dat_environment read_environment(cursor *in);

typedef struct dat_degrade_info {
    acp_lod *lods;
    uint32_t lod_count;
} dat_degrade_info;

dat_degrade_info read_degrade_info(cursor *in);

#endif
