/* The cylinders and spheres with which a setup collides if none of its parts has collision polygons. */
#ifndef LOADER_CELLS_SOLIDS_H
#define LOADER_CELLS_SOLIDS_H

#include "loader/cells/space.h"

/* A cylinder rises from its origin along the setup's Z. Spheres count only where there is no cylinder. */
typedef struct solids {
    const acp_cylinder *cylinders;
    const acp_sphere *spheres;
    uint32_t cylinder_count, sphere_count;
} solids;

static inline solids solids_of(const acp_setup *setup) {
    return (solids){setup->cylinders, setup->spheres, setup->cylinder_count,
                    setup->cylinder_count ? 0 : setup->sphere_count};
}

void widen_box_to_solids(acp_bounds *box, const solids *shapes);

typedef struct solid_entry {
    float distance;    /* in lengths of the direction; infinite for none */
    acp_vector normal; /* of any length */
} solid_entry;

/* The first place, from `start` on, at which a ray in the setup's space goes into one of them. */
solid_entry enter_solids(const solids *shapes, acp_vector origin, acp_vector direction, float start);

#endif
