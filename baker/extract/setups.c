/* Setups, and the scripts and emitters that they name. */
#include "baker/dat/effects.h"
#include "baker/dat/setup.h"
#include "baker/extract/bake.h"
#include "baker/extract/bounds.h"
#include "format/bundle.h"
#include "format/transform.h"

enum { PLACEMENT_RESTING = 0x65, PLACEMENT_DEFAULT = 0 };

static void extract_particles(void *context, worker *self, work_item item) {
    (void)context;
    cursor in = worker_open(self, item.role, item.entries.first);
    particle_record record = {item.entries.first->id, read_particle_emitter(&in)};
    if (!worker_refuses(self, &in, item.role, record.id)) SEND(self, SLICE_OF(record));
}

static void commit_particles(void *context, const slice *parts) {
    table_add(&((bake *)context)->tables[SIDE_PARTICLES], parts[0].bytes);
}

static void extract_script(void *context, worker *self, work_item item) {
    (void)context;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_script script = read_script(&in);
    record_range range = {.id = item.entries.first->id, .count = script.emitter_count};
    if (!worker_refuses(self, &in, item.role, range.id))
        SEND(self, SLICE_OF(range), SLICE_OF_ITEMS(script.emitters, script.emitter_count));
}

static void commit_script(void *context, const slice *parts) {
    bake *state = context;
    record_range *range = parts[0].bytes;
    range->first = BUFFER_COUNT(state->lists[SIDE_LIST_EMITTERS], acp_emitter);
    buffer_append(&state->lists[SIDE_LIST_EMITTERS], parts[1].bytes, parts[1].size);
    table_add(&state->tables[SIDE_SCRIPTS], range);
}

static void list_emitters(const bake *state, uint32_t script_id, buffer *out, acp_problem *problem) {
    const record_range *script = table_find(&state->tables[SIDE_SCRIPTS], script_id);
    if (script_id && !script) note_problem(problem, ACP_CAUSE_MISSING_SCRIPT, script_id);
    for (uint32_t i = 0; script && i < script->count; i++) {
        acp_emitter emitter = BUFFER_ITEMS(state->lists[SIDE_LIST_EMITTERS], acp_emitter)[script->first + i];
        const particle_record *record = table_find(&state->tables[SIDE_PARTICLES], emitter.emitter_id);
        if (record) {
            emitter.particles = record->particles;
            buffer_append(out, &emitter, sizeof emitter);
        } else {
            note_problem(problem, ACP_CAUSE_MISSING_EMITTER, emitter.emitter_id);
        }
    }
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

static void extract_setup(void *context, worker *self, work_item item) {
    const bake *state = context;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_setup source = read_setup(&in);
    pack_setup setup = {.id = item.entries.first->id};
    if (worker_refuses(self, &in, item.role, setup.id)) return;

    acp_problem problem = {.id = setup.id};
    setup.rest_placement = rest_placement(&source);
    setup.bounds = resolve_parts(state, &source, setup.rest_placement, &problem);
    buffer *keys = worker_scratch(self, 0), *frames = worker_scratch(self, 1),
           *emitters = worker_scratch(self, 2);
    for (uint32_t i = 0; i < source.placement_count; i++) {
        buffer_append(keys, &source.placements[i].key, sizeof(uint32_t));
        buffer_append(frames, source.placements[i].frames, source.part_count * sizeof(acp_frame));
    }
    list_emitters(state, source.traits.script_id, emitters, &problem);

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
        [SETUP_EMITTERS] = BUNDLE_BUFFER(*emitters, acp_emitter),
    };
    buffer *data = worker_scratch(self, 3);
    bundle_write(data, parts, SETUP_ARRAY_COUNT);
    SEND(self, SLICE_OF(setup), slice_of_buffer(data));
    worker_report(self, problem);
}

static void commit_setup(void *context, const slice *parts) {
    assembly *pack = &((bake *)context)->pack;
    pack_setup *setup = parts[0].bytes;
    setup->data = assembly_store(pack, SECTION_SETUP_DATA, parts[1].bytes, parts[1].size);
    table_add(&pack->tables[ACP_KIND_SETUP], setup);
}

acp_result bake_setups(bake *state, acp_error *error) {
    assembly_stream(&state->pack, SECTION_SETUP_DATA);
    acp_result result = bake_type(
        state, TYPE_EMITTER, (stage){"setups", 2, .extract = extract_particles, commit_particles}, error);
    if (result == ACP_OK)
        result = bake_type(state, TYPE_SCRIPT, (stage){"setups", 3, .extract = extract_script, commit_script},
                           error);
    if (result == ACP_OK)
        result =
            bake_type(state, TYPE_SETUP, (stage){"setups", 5, .extract = extract_setup, commit_setup}, error);
    return result;
}
