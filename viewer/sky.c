#include "viewer/sky.h"

#include "viewer/fail.h"

#include <stdlib.h>

static sky_draw *append_draw(sky *built) {
    if (built->draw_count == built->capacity) {
        built->capacity = 2 * built->capacity + 8;
        built->draws = realloc(built->draws, built->capacity * sizeof *built->draws);
        if (!built->draws) fail("out of memory");
    }
    return &built->draws[built->draw_count++];
}

static uint32_t texture_key(const acp_material *material, const acp_draw *draw, bool scrolls) {
    if (material->texture_id == 0) return 0;
    return material->texture_index | ACP_TEXTURE_PRESENT |
           (material->state & ACP_STATE_CLIP_TEXELS ? ACP_TEXTURE_CLIP_MAP : 0) |
           (scrolls || (draw->mask & ACP_MASK_REPEAT) ? ACP_TEXTURE_REPEAT : 0);
}

static void add_mesh(renderer *state, sky *built, const acp_sky_body *body, uint32_t id,
                     const acp_transform *transform) {
    acp_mesh mesh;
    if (!found(acp_find_mesh(state->pack, id, &mesh), "a mesh of the sky")) return;
    const acp_material *materials;
    uint32_t material_count;
    require(acp_get_materials(state->pack, &materials, &material_count), "the material table");

    for (uint32_t i = 0; i < mesh.draw_count; i++) {
        acp_material material;
        acp_sky_material(body, &materials[mesh.draws[i].material_index], &material);
        sky_draw *draw = append_draw(built);
        *draw = (sky_draw){
            .command = mesh.draws[i].command,
            .constants = {.constants = {.detail_texture = ACP_NO_INDEX, .no_fog = 1},
                          .transform = *transform,
                          .material = material,
                          .u_offset = body->u_offset,
                          .v_offset = body->v_offset},
            .texture_key = texture_key(&material, &mesh.draws[i], body->u_offset != 0 || body->v_offset != 0),
            .after_scene = body->properties & ACP_SKY_AFTER_SCENE};
        load_texture(&state->textures, draw->texture_key);
    }
}

static void add_body(renderer *state, sky *built, const acp_sky_body *body) {
    acp_setup setup;
    if (!found(acp_find_setup(state->pack, body->model_id, &setup), "a setup of the sky")) {
        add_mesh(state, built, body, body->model_id, &body->transform);
        return;
    }
    acp_transform *pose = allocate(setup.part_count, sizeof *pose);
    acp_rest_pose(&setup, pose);
    for (uint32_t i = 0; i < setup.part_count; i++) {
        acp_multiply_transforms(&body->transform, &pose[i], &pose[i]);
        add_mesh(state, built, body, setup.parts[i].mesh_id, &pose[i]);
    }
    free(pose);
}

sky build_sky(renderer *state, const acp_sky_time *when) {
    sky built = {0};
    if (state->region.day_group_count == 0) return built;
    double seconds = (double)when->time * state->region.calendar->day_length;
    acp_sky_body body;
    for (uint32_t i = 0; found(acp_get_sky_body(&state->region, when, i, seconds, &body), "the sky"); i++)
        if (body.visible) add_body(state, &built, &body);
    return built;
}

void destroy_sky(const sky *built) {
    free(built->draws);
}

void record_sky(const renderer *state, const sky *built, bool after_scene) {
    bind_geometry(state->gpu, &state->vertices, &state->indices);
    for (uint32_t i = 0; i < built->draw_count; i++) {
        const sky_draw *draw = &built->draws[i];
        if (draw->after_scene != after_scene) continue;
        bool additive = draw->constants.material.blend == ACP_BLEND_ALPHA_ADDITIVE;
        bind_run(state, additive ? state->pipelines.additive_sky : state->pipelines.sky,
                 &(acp_run){.texture_key = draw->texture_key, .constants = draw->constants.constants});
        push_constants(&state->slots, &draw->constants, sizeof draw->constants);
        vkCmdDrawIndexed(state->gpu->commands, draw->command.index_count, 1, draw->command.first_index,
                         draw->command.vertex_offset, 0);
    }
}
