/* Meshes and setups. */
#include "cli/commands/dump/rows.h"
#include "cli/output/json.h"

#include <stdlib.h>

static void put_lod(const acp_lod *lod) {
    const float distances[] = {lod->min_distance, lod->ideal_distance, lod->max_distance};
    begin_object(NULL);
    put_id("mesh", lod->mesh_id);
    put_integer("mode", lod->mode);
    PUT_FLOATS("distances", distances);
    end_object();
}

acp_result dump_mesh(dumper *dump, uint32_t id) {
    acp_mesh mesh;
    acp_collision collision;
    shape *summary = NULL;
    acp_result result = acp_find_mesh(dump->pack, id, &mesh);
    if (result == ACP_OK) result = acp_find_mesh_collision(dump->pack, id, &collision);
    if (result == ACP_OK)
        result =
            summarise_shape(dump->pack, mesh.draws, mesh.draw_count, &mesh.geometry, &collision, &summary);
    if (result != ACP_OK) return result;

    begin_row(dump, id);
    PUT_FLOATS("bounds", mesh.bounds);
    PUT_FLOATS("sort_center", mesh.sort_center);
    PUT_FLOATS("sphere", mesh.sphere);
    put_shape(summary);
    begin_array("lods");
    for (uint32_t i = 0; i < mesh.lod_count; i++) put_lod(&mesh.lods[i]);
    end_array();
    end_line();
    free(summary);
    return ACP_OK;
}

static void put_part(const acp_part *part, const acp_transform *transform) {
    begin_object(NULL);
    put_id("mesh", part->mesh_id);
    PUT_FLOATS("transform", *transform);
    end_object();
}

static void put_emitter(const acp_emitter *emitter) {
    begin_object(NULL);
    put_id("emitter", emitter->emitter_id);
    put_integer("part", emitter->part);
    put_frame("transform", &emitter->frame);
    end_object();
}

static void put_light(const acp_light *light) {
    begin_object(NULL);
    PUT_FLOATS("position", light->frame.origin);
    put_hex("color", light->color);
    put_float("intensity", light->intensity);
    put_float("falloff", light->falloff);
    end_object();
}

static void put_setup_collision(const acp_setup *setup) {
    begin_object("collision");
    begin_array("cylinders");
    for (uint32_t i = 0; i < setup->cylinder_count; i++) PUT_FLOATS(NULL, setup->cylinders[i]);
    end_array();
    begin_array("spheres");
    for (uint32_t i = 0; i < setup->sphere_count; i++) PUT_FLOATS(NULL, setup->spheres[i]);
    end_array();
    put_float("height", setup->traits->height);
    put_float("radius", setup->traits->radius);
    put_float("step_up", setup->traits->step_up);
    put_float("step_down", setup->traits->step_down);
    end_object();
}

static void put_default_ids(const acp_setup_traits *traits) {
    begin_object("defaults");
    put_id("animation", traits->animation_id);
    put_id("script", traits->script_id);
    put_id("motion_table", traits->motion_table_id);
    put_id("sound_table", traits->sound_table_id);
    put_id("script_table", traits->script_table_id);
    end_object();
}

static void put_setup(const acp_setup *setup, const acp_transform *pose) {
    PUT_FLOATS("bounds", setup->bounds);
    PUT_FLOATS("selection_sphere", setup->traits->selection_sphere);
    begin_array("parts");
    for (uint32_t i = 0; i < setup->part_count; i++) put_part(&setup->parts[i], &pose[i]);
    end_array();
    begin_array("placements");
    for (uint32_t i = 0; i < setup->placement_count; i++) put_integer(NULL, setup->placement_keys[i]);
    end_array();
    put_integer("holding_locations", setup->holding_location_count);
    put_integer("connection_points", setup->connection_point_count);
    begin_array("emitters");
    for (uint32_t i = 0; i < setup->emitter_count; i++) put_emitter(&setup->emitters[i]);
    end_array();
    begin_array("lights");
    for (uint32_t i = 0; i < setup->light_count; i++) put_light(&setup->lights[i]);
    end_array();
    put_setup_collision(setup);
    put_default_ids(setup->traits);
}

acp_result dump_setup(dumper *dump, uint32_t id) {
    acp_setup setup;
    acp_result result = acp_find_setup(dump->pack, id, &setup);
    if (result != ACP_OK) return result;
    acp_transform *pose = calloc((size_t)setup.part_count + 1, sizeof *pose);
    if (!pose) return ACP_OUT_OF_MEMORY;
    acp_rest_pose(&setup, pose);

    begin_row(dump, id);
    put_setup(&setup, pose);
    end_line();
    free(pose);
    return ACP_OK;
}
