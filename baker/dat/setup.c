#include "baker/dat/setup.h"

#include "baker/dat/effects.h"
#include "baker/dat/keyed.h"

enum { SETUP_HAS_PARENTS = 1, SETUP_HAS_SCALES = 2 };

static void read_parts(cursor *in, dat_setup *setup) {
    setup->part_count = read_count(in, sizeof(uint32_t));
    acp_part *parts = ALLOCATE(in, setup->parts, setup->part_count);
    uint32_t count = setup->part_count, flags = setup->traits.flags;
    for (uint32_t i = 0; i < count; i++) parts[i] = (acp_part){read_u32(in), ACP_NO_INDEX, {1, 1, 1}};
    for (uint32_t i = 0; flags & SETUP_HAS_PARENTS && i < count; i++) READ(in, parts[i].parent);
    for (uint32_t i = 0; flags & SETUP_HAS_SCALES && i < count; i++) READ(in, parts[i].scale);
}

static void read_placements(cursor *in, dat_setup *setup) {
    setup->placement_count = read_count(in, 2 * sizeof(uint32_t) + setup->part_count * sizeof(acp_frame));
    ALLOCATE(in, setup->placements, setup->placement_count);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        dat_placement *placement = &setup->placements[i];
        uint32_t frame_count = setup->part_count;
        placement->key = read_u32(in);
        READ_ITEMS(in, placement->frames, frame_count);
        acp_emitter unused;
        for (uint32_t hooks = read_count(in, LEAST_HOOK_SIZE); hooks; hooks--) read_hook(in, &unused);
    }
    if (setup->placement_count) setup->first_stored_placement_key = setup->placements[0].key;
    SORT_BY_KEY(in, setup->placements, setup->placement_count);
}

dat_setup read_setup(cursor *in) {
    dat_setup setup = {.traits.flags = read_u32(in)};
    acp_setup_traits *traits = &setup.traits;
    read_parts(in, &setup);
    READ_LIST(in, setup.holding_locations, setup.holding_location_count);
    SORT_BY_KEY(in, setup.holding_locations, setup.holding_location_count);
    READ_LIST(in, setup.connection_points, setup.connection_point_count);
    SORT_BY_KEY(in, setup.connection_points, setup.connection_point_count);
    read_placements(in, &setup);
    READ_LIST(in, setup.cylinders, setup.cylinder_count);
    READ_LIST(in, setup.spheres, setup.sphere_count);
    READ(in, traits->height);
    READ(in, traits->radius);
    READ(in, traits->step_up);
    READ(in, traits->step_down);
    READ(in, traits->sorting_sphere);
    READ(in, traits->selection_sphere);
    READ_LIST(in, setup.lights, setup.light_count);
    READ(in, traits->animation_id);
    READ(in, traits->script_id);
    READ(in, traits->motion_table_id);
    READ(in, traits->sound_table_id);
    READ(in, traits->script_table_id);
    return setup;
}
