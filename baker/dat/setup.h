#ifndef BAKER_DAT_SETUP_H
#define BAKER_DAT_SETUP_H

#include "baker/dat/cursor.h"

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
