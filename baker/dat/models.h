/* GfxObjs, Environments, DegradeInfos and Setups. As with every parser, the result means nothing if the
 * cursor has a fault afterwards. */
#ifndef BAKER_DAT_MODELS_H
#define BAKER_DAT_MODELS_H

#include "baker/dat/cursor.h"
#include "baker/dat/polygons.h"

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

typedef struct dat_placement {
    uint32_t key;
    acp_frame *frames; /* one for each part */
} dat_placement;

/* Placements, holding locations and connection points ascend by key. */
typedef struct dat_setup {
    acp_setup_traits traits;
    acp_part *parts;
    acp_location *holding_locations, *connection_points;
    dat_placement *placements;
    acp_cylinder *cylinders;
    acp_sphere *spheres;
    acp_light *lights;
    uint32_t part_count, holding_location_count, connection_point_count, placement_count;
    uint32_t cylinder_count, sphere_count, light_count;
    uint32_t first_stored_placement_key;
} dat_setup;

dat_setup read_setup(cursor *in);

#endif
