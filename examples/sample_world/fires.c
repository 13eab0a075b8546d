/* A wood fire and a chimney's smoke: setups whose default scripts start emitters. */
#include "acpack/motion_records.h"
#include "examples/sample_world/world.h"

enum { EMITTER_FLAMES = 0x32000001, EMITTER_SPARKS, EMITTER_SMOKE };
enum { SCRIPT_FIRE = 0x33000001, SCRIPT_SMOKE };
enum { BORN_BY_TIME = 1, DRIFTS = 2, FACES_THE_CAMERA = 2 };

/* A square that its one level of detail turns to the camera. */
static void add_sprite(dat_writer *writer, uint32_t id, uint32_t lods_id, material which, float radius) {
    shape form = {.lods_id = lods_id};
    add_card(&form, which, at(0, 0, 0), at(radius, 0, 0), at(0, 0, radius), GLMS_ZUP);
    finish_mesh(writer, id, &form, at(0, 0, 0));
    dat_add_degrade_info(writer, lods_id,
                         &(degrade_info_def){LIST(acp_lod, {id, FACES_THE_CAMERA, 0, 100, 1000})});
}

/* Particles that rise from a disc, and fade as they go. */
static acp_particles rising(uint32_t mesh_id, double lifespan, int32_t count, float speed, float radius) {
    return (acp_particles){.emitter_type = BORN_BY_TIME,
                           .particle_type = DRIFTS,
                           .mesh_id = mesh_id,
                           .hardware_mesh_id = mesh_id,
                           .birth_rate = lifespan / count,
                           .lifespan = lifespan,
                           .lifespan_spread = lifespan / 4,
                           .max_particles = count,
                           .initial_particles = 1,
                           .offset = {{0, 0, 1}, 0, radius},
                           .a = {{0, 0, speed}, 0.7f, 1.3f},
                           .start_scale = 1,
                           .final_scale = 0.4f,
                           .scale_spread = 0.2f,
                           .final_translucency = 1};
}

static void add_emitters(dat_writer *writer) {
    acp_particles flames = rising(MESH_FLAME, 0.8, 12, 0.55f, 0.18f),
                  sparks = rising(MESH_SPARK, 1.2, 6, 0.8f, 0.25f),
                  smoke = rising(MESH_SMOKE, 7, 16, 0.7f, 0.1f);
    smoke.a.direction.x = 0.35f;
    smoke.final_scale = 5;
    smoke.start_translucency = 0.4f;
    dat_add_emitter(writer, EMITTER_FLAMES, &flames);
    dat_add_emitter(writer, EMITTER_SPARKS, &sparks);
    dat_add_emitter(writer, EMITTER_SMOKE, &smoke);
}

static hook_def start(uint32_t emitter_id, float height) {
    return (hook_def){
        .type = ACP_HOOK_START_EMITTER, .emitter_id = emitter_id, .part = -1, .frame.origin.z = height};
}

void add_fires(dat_writer *writer) {
    add_sprite(writer, MESH_FLAME, LODS_FLAME, FLAME, 0.24f);
    add_sprite(writer, MESH_SPARK, LODS_SPARK, GLOW, 0.05f);
    add_sprite(writer, MESH_SMOKE, LODS_SMOKE, SMOKE, 0.35f);
    add_emitters(writer);
    dat_add_script(writer, SCRIPT_FIRE,
                   &(script_def){LIST(hook_def, start(EMITTER_FLAMES, 0.28f), start(EMITTER_SPARKS, 0.3f))});
    dat_add_script(writer, SCRIPT_SMOKE, &(script_def){LIST(hook_def, start(EMITTER_SMOKE, 0))});

    shape form = {0};
    for (int i = 0; i < 5; i++)
        add_beam(&form, BARK, glms_vec3_scale(bearing(1.26f * (float)i, 0.12f), 0.36f), at(0, 0, 0.22f),
                 0.1f);
    add_glow(&form, at(0, 0, 0.35f), 0.55f);
    finish_mesh(writer, MESH_LOGS, &form, at(0, 0, 0.2f));
    dat_add_setup(writer, SETUP_FIRE,
                  &(setup_def){.part_ids = LIST(uint32_t, MESH_LOGS),
                               .lights = LIST(acp_light, {.frame.origin = {0, 0.3f, 0.7f},
                                                          .color = 0xFFFF9848,
                                                          .intensity = 3.5f,
                                                          .falloff = 7}),
                               .traits = {.sorting_sphere = {{0, 0, 0.5f}, 1.5f}, .script_id = SCRIPT_FIRE}});
    dat_add_setup(writer, SETUP_SMOKE,
                  &(setup_def){.traits = {.sorting_sphere = {{1, 0, 3}, 5}, .script_id = SCRIPT_SMOKE}});
}
