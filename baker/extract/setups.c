#include "baker/dat/models.h"
#include "baker/extract/bounds.h"
#include "baker/extract/stages.h"
#include "format/bundle.h"
#include "format/transform.h"

enum { PLACEMENT_RESTING = 0x65, PLACEMENT_DEFAULT = 0 };

static record_range emitters_of(const bake *state, uint32_t script_id, acp_problem *problem) {
    const baked_script *script = table_find(&state->tables[SIDE_SCRIPTS], script_id);
    if (script)
        note_problem(problem, script->problem.cause, script->problem.detail);
    else if (script_id)
        note_problem(problem, ACP_CAUSE_MISSING_SCRIPT, script_id);
    return script ? script->emitters : (record_range){0};
}

static uint32_t rest_placement(const dat_setup *setup) {
    uint32_t preferred[] = {PLACEMENT_RESTING, PLACEMENT_DEFAULT, setup->first_stored_placement_key};
    for (size_t rank = 0; rank < sizeof preferred / sizeof *preferred; rank++)
        for (uint32_t i = 0; i < setup->placement_count; i++)
            if (setup->placements[i].key == preferred[rank]) return i;
    return ACP_NO_INDEX;
}

/* Clears the id of each part that has no mesh, and gives the bounds of the others. */
static acp_bounds resolve_parts(const bake *state, dat_setup *setup, uint32_t placement,
                                acp_problem *problem) {
    const acp_frame *frames = placement == ACP_NO_INDEX ? NULL : setup->placements[placement].frames;
    acp_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < setup->part_count; i++) {
        acp_part *part = &setup->parts[i];
        const pack_mesh *mesh = table_find(&state->pack.tables[ACP_KIND_MESH], part->mesh_id);
        if (mesh) {
            acp_transform transform = transform_from_part(frames ? &frames[i] : NULL, part->scale);
            bounds_add_box(&bounds, &mesh->shape.bounds, &transform);
        } else {
            part->mesh_id = 0;
            note_problem(problem, ACP_CAUSE_MISSING_PART, i);
        }
    }
    return bounds_close(bounds);
}

static bool has_physics_part(const bake *state, const dat_setup *setup) {
    for (uint32_t i = 0; i < setup->part_count; i++) {
        const pack_mesh *mesh = table_find(&state->pack.tables[ACP_KIND_MESH], setup->parts[i].mesh_id);
        if (mesh && mesh->shape.collision.size) return true;
    }
    return false;
}

/* The spheres that must lie within a landblock for the setup to grow there as scenery. */
static slice list_footprint(const bake *state, const dat_setup *setup, buffer *spheres) {
    if (has_physics_part(state, setup) || (setup->cylinder_count == 0 && setup->sphere_count))
        buffer_append(spheres, &setup->traits.sorting_sphere, sizeof(acp_sphere));
    else
        for (uint32_t i = 0; i < setup->cylinder_count; i++)
            buffer_append(spheres, &(acp_sphere){setup->cylinders[i].origin, setup->cylinders[i].radius},
                          sizeof(acp_sphere));
    return slice_of_buffer(spheres);
}

void extract_setup(void *context, worker *self, work_item item) {
    const bake *state = context;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_setup source = read_setup(&in);
    pack_setup setup = {.id = item.entries.first->id};
    if (worker_refuses(self, &in, item.role, setup.id)) return;

    acp_problem problem = {.id = setup.id};
    setup.rest_placement = rest_placement(&source);
    setup.bounds = resolve_parts(state, &source, setup.rest_placement, &problem);
    record_range emitters = emitters_of(state, source.traits.script_id, &problem);
    buffer *keys = worker_scratch(self, SCRATCH_KEYS), *frames = worker_scratch(self, SCRATCH_ARRAYS);
    for (uint32_t i = 0; i < source.placement_count; i++) {
        buffer_append(keys, &source.placements[i].key, sizeof(uint32_t));
        buffer_append(frames, source.placements[i].frames, source.part_count * sizeof(acp_frame));
    }

    bundle_part parts[SETUP_ARRAY_COUNT] = {
        [SETUP_TRAITS] = BUNDLE_PART(&source.traits, 1),
        [SETUP_PARTS] = BUNDLE_PART(source.parts, source.part_count),
        [SETUP_PLACEMENT_KEYS] = BUNDLE_BUFFER(*keys, uint32_t),
        [SETUP_PLACEMENT_FRAMES] = BUNDLE_BUFFER(*frames, acp_frame),
        [SETUP_HOLDING_LOCATIONS] = BUNDLE_PART(source.holding_locations, source.holding_location_count),
        [SETUP_CONNECTION_POINTS] = BUNDLE_PART(source.connection_points, source.connection_point_count),
        [SETUP_CYLINDERS] = BUNDLE_PART(source.cylinders, source.cylinder_count),
        [SETUP_SPHERES] = BUNDLE_PART(source.spheres, source.sphere_count),
        [SETUP_LIGHTS] = BUNDLE_PART(source.lights, source.light_count),
    };
    slice footprint = list_footprint(state, &source, worker_scratch(self, SCRATCH_ARRAYS + 1));
    SEND(self, SLICE_OF(setup), worker_bundle(self, parts, SETUP_ARRAY_COUNT), SLICE_OF(emitters), footprint);
    worker_report(self, problem);
}

void commit_setup(void *context, const slice *parts) {
    bake *state = context;
    pack_builder *pack = &state->pack;
    pack_setup *setup = parts[0].bytes;
    const record_range *range = parts[2].bytes;
    if (range->count) {
        acp_emitter *emitters = BUFFER_ITEMS(state->lists[SIDE_LIST_EMITTERS], acp_emitter) + range->first;
        setup->emitters = builder_store(pack, SECTION_SETUP_DATA, SLICE_OF_ITEMS(emitters, range->count));
    }
    setup->data = builder_store(pack, SECTION_SETUP_DATA, parts[1]);
    table_add(&pack->tables[ACP_KIND_SETUP], setup);

    const acp_sphere *spheres = parts[3].bytes;
    record_range footprint = {setup->id, .count = (uint32_t)(parts[3].size / sizeof *spheres)};
    footprint.first = BUFFER_APPEND(&state->lists[SIDE_LIST_FOOTPRINTS], spheres, footprint.count);
    table_add(&state->tables[SIDE_FOOTPRINTS], &footprint);
}
