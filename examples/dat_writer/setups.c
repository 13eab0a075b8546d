/* Setup, PhysicsScript and ParticleEmitter. */
#include "examples/dat_writer/pieces.h"

/* By hook type. Types 5, 13 and 26 are written field by field. */
static const uint8_t payload_words[] = {0, 1, 1, 7, 0, 0, 1, 4, 3, 4, 3, 4, 2,
                                        0, 1, 1, 1, 0, 1, 2, 3, 4, 3, 2, 3, 1};

void emit_hook(buffer *out, const hook_def *hook) {
    emit_u32(out, hook->type);
    EMIT(out, hook->direction);
    if (hook->type == 13 || hook->type == 26) {
        emit_u32(out, hook->emitter_id);
        EMIT(out, hook->part);
        emit_frame(out, hook->frame);
        emit_u32(out, hook->instance);
    } else if (hook->type == 5) {
        emit_u8(out, (uint32_t)hook->part);
        uint32_t number = hook->emitter_id & 0xFFFFFF;
        if (number >= 0x8000) emit_u16(out, 0x8000 | number >> 16);
        emit_u16(out, number);
    } else if (hook->type < sizeof payload_words) {
        buffer_append(out, hook->payload, payload_words[hook->type] * sizeof *hook->payload);
    }
    buffer_align(out, 4);
}

void dat_add_script(dat_writer *writer, uint32_t id, const script_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->hooks.count);
    for (uint32_t i = 0; i < def->hooks.count; i++) {
        EMIT(&out, def->hooks.items[i].start_time);
        emit_hook(&out, &def->hooks.items[i]);
    }
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

static void emit_locations(buffer *out, const acp_location *locations, uint32_t count) {
    emit_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        EMIT(out, locations[i].key);
        EMIT(out, locations[i].part);
        emit_frame(out, locations[i].frame);
    }
}

static void emit_placement(buffer *out, const placement_def *placement, uint32_t part_count) {
    emit_u32(out, placement->key);
    for (uint32_t i = 0; i < part_count; i++)
        emit_frame(out, i < placement->frames.count ? placement->frames.items[i] : (acp_frame){0});
    emit_u32(out, placement->hooks.count);
    for (uint32_t i = 0; i < placement->hooks.count; i++) emit_hook(out, &placement->hooks.items[i]);
}

static void emit_light(buffer *out, const acp_light *light) {
    EMIT(out, light->type);
    emit_frame(out, light->frame);
    emit_u32(out, light->color);
    EMIT(out, light->intensity);
    EMIT(out, light->falloff);
    EMIT(out, light->cone);
}

void dat_add_setup(dat_writer *writer, uint32_t id, const setup_def *def) {
    const acp_setup_traits *traits = &def->traits;
    buffer out = begin_record(id);
    emit_u32(&out, (traits->flags & ~3u) | (def->parents.count ? 1u : 0) | (def->scales.count ? 2u : 0));
    EMIT_LIST(&out, def->part_ids);
    EMIT_ITEMS(&out, def->parents);
    EMIT_ITEMS(&out, def->scales);
    emit_locations(&out, def->holding_locations.items, def->holding_locations.count);
    emit_locations(&out, def->connection_points.items, def->connection_points.count);
    emit_u32(&out, def->placements.count);
    for (uint32_t i = 0; i < def->placements.count; i++)
        emit_placement(&out, &def->placements.items[i], def->part_ids.count);
    EMIT_LIST(&out, def->cylinders);
    EMIT_LIST(&out, def->spheres);
    float sizes[] = {traits->height, traits->radius, traits->step_up, traits->step_down};
    EMIT(&out, sizes);
    EMIT(&out, traits->sorting_sphere);
    EMIT(&out, traits->selection_sphere);
    emit_u32(&out, def->lights.count);
    for (uint32_t i = 0; i < def->lights.count; i++) emit_light(&out, &def->lights.items[i]);
    uint32_t defaults[] = {traits->animation_id, traits->script_id, traits->motion_table_id,
                           traits->sound_table_id, traits->script_table_id};
    EMIT(&out, defaults);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

void dat_add_emitter(dat_writer *writer, uint32_t id, const acp_particles *def) {
    int32_t types[] = {0, def->emitter_type, def->particle_type};
    uint32_t meshes[] = {def->mesh_id, def->hardware_mesh_id};
    int32_t counts[] = {def->max_particles, def->initial_particles, def->total_particles};
    double times[] = {def->total_seconds, def->lifespan, def->lifespan_spread};
    acp_particle_range ranges[] = {def->offset, def->a, def->b, def->c};
    float fades[] = {def->start_scale,        def->final_scale,        def->scale_spread,
                     def->start_translucency, def->final_translucency, def->translucency_spread};
    buffer out = begin_record(id);
    EMIT(&out, types);
    EMIT(&out, meshes);
    EMIT(&out, def->birth_rate);
    EMIT(&out, counts);
    EMIT(&out, times);
    EMIT(&out, ranges);
    EMIT(&out, fades);
    emit_u32(&out, def->parent_local);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}
