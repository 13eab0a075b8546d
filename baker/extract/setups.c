/* Setups, and the scripts and emitters that they name. */
#include "baker/dat/effects.h"
#include "baker/dat/models.h"
#include "baker/extract/bounds.h"
#include "baker/extract/stages.h"
#include "format/bundle.h"
#include "format/transform.h"

enum { PLACEMENT_RESTING = 0x65, PLACEMENT_DEFAULT = 0 };

void extract_emitter(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    acp_particles particles = read_particle_emitter(&in);
    if (!worker_refuses(self, &in, item.role, id)) SEND(self, SLICE_OF(id), SLICE_OF(particles));
}

void extract_script(void *context, worker *self, work_item item) {
    const pack_builder *pack = &((const bake *)context)->pack;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_script source = read_script(&in);
    baked_script script = {.emitters.id = item.entries.first->id};
    if (worker_refuses(self, &in, item.role, script.emitters.id)) return;
    for (uint32_t i = 0; i < source.emitter_count; i++) {
        acp_emitter emitter = source.emitters[i];
        const acp_particles *particles = builder_find_entry(pack, ACP_KIND_EMITTER, emitter.emitter_id);
        if (particles) {
            emitter.particles = *particles;
            source.emitters[script.emitters.count++] = emitter;
        } else {
            note_problem(&script.problem, ACP_CAUSE_MISSING_EMITTER, emitter.emitter_id);
        }
    }
    SEND(self, SLICE_OF(script), SLICE_OF_ITEMS(source.emitters, script.emitters.count));
}

void commit_script(void *context, const slice *parts) {
    bake *state = context;
    baked_script *script = parts[0].bytes;
    script->emitters.first = BUFFER_COUNT(state->lists[SIDE_LIST_EMITTERS], acp_emitter);
    buffer_append(&state->lists[SIDE_LIST_EMITTERS], parts[1].bytes, parts[1].size);
    table_add(&state->tables[SIDE_SCRIPTS], script);
}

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
    buffer *keys = worker_scratch(self, SCRATCH_KEYS), *frames = worker_scratch(self, SCRATCH_FRAMES);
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
    buffer *data = worker_scratch(self, SCRATCH_BUNDLE);
    bundle_write(data, parts, SETUP_ARRAY_COUNT);
    SEND(self, SLICE_OF(setup), slice_of_buffer(data), SLICE_OF(emitters));
    worker_report(self, problem);
}

void commit_setup(void *context, const slice *parts) {
    bake *state = context;
    pack_builder *pack = &state->pack;
    pack_setup *setup = parts[0].bytes;
    const record_range *range = parts[2].bytes;
    if (range->count) {
        const acp_emitter *emitters =
            BUFFER_ITEMS(state->lists[SIDE_LIST_EMITTERS], acp_emitter) + range->first;
        setup->emitters = builder_store(pack, SECTION_SETUP_DATA, emitters, range->count * sizeof *emitters);
    }
    setup->data = builder_store(pack, SECTION_SETUP_DATA, parts[1].bytes, parts[1].size);
    table_add(&pack->tables[ACP_KIND_SETUP], setup);
}
