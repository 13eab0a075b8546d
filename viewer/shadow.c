#include "viewer/shadow.h"

#include "viewer/fail.h"
#include "viewer/target.h"

enum { MAP_SIDE = 4096 };

/* The map covers the scene, or from close by only the part round the target, to keep its texels small. */
static void aim_map(const acp_shadow *source, scene *subject, camera *view, frame_uniforms *uniforms) {
    vec3 center, away = {-source->direction.x, -source->direction.y, -source->direction.z};
    glm_aabb_center(subject->bounds, center);
    float radius = glm_aabb_radius(subject->bounds), depth = radius + glm_vec3_distance(center, view->target);
    float close_radius = 4 * glm_vec3_distance(view->eye, view->target);
    if (close_radius < radius) {
        radius = close_radius;
        glm_vec3_copy(view->target, center);
    }
    mat4 light_view, projection;
    look_along(center, away, light_view);
    glm_ortho(-radius, radius, -radius, radius, -depth, depth, projection);
    glm_mat4_mul(projection, light_view, uniforms->shadow_projection);
    uniforms->shadow_texel = 2 * radius / MAP_SIDE;
    uniforms->shadow_energy = source->energy;
}

shadow_map create_shadow_map(const renderer *state, const acp_sky_time *when, scene *subject, camera *view,
                             frame_uniforms *uniforms) {
    acp_shadow source;
    bool has_source = subject->outdoors && state->region.day_group_count > 0 &&
                      found(acp_get_shadow(&state->region, when, &source), "the sky") &&
                      source.source != ACP_SHADOW_NONE;
    if (has_source) aim_map(&source, subject, view, uniforms);
    frame_uniforms from_light = *uniforms;
    glm_mat4_copy(uniforms->shadow_projection, from_light.view_projection);

    /* With no source the energy stays 0, but the shaders still need something to sample. */
    uint32_t side = has_source ? MAP_SIDE : 1;
    return (shadow_map){
        .has_source = has_source,
        .depth =
            create_image(state->gpu, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                         (image_shape){DEPTH_FORMAT, side, side, 1, 1}),
        .uniforms =
            create_buffer(state->gpu, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &from_light, sizeof from_light),
        .sampler = create_sampler(state->gpu, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER)};
}

void destroy_shadow_map(const renderer *state, const shadow_map *map) {
    vkDestroySampler(state->gpu->handle, map->sampler, NULL);
    destroy_buffer(state->gpu, &map->uniforms);
    destroy_image(state->gpu, &map->depth);
}

void record_shadow_map(const renderer *state, shadow_map *map, const terrain *ground, const draws *objects) {
    begin_pass(state->gpu, NULL, &map->depth);
    if (map->has_source) {
        bind_buffer(&state->slots, BINDING_FRAME, &map->uniforms);
        record_terrain(state, ground, state->pipelines.terrain_caster);
        record_shadow_casters(state, objects);
    }
    vkCmdEndRendering(state->gpu->commands);
    change_layout(state->gpu, &map->depth, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    bind_image(&state->slots, BINDING_SHADOW_MAP, &map->depth, map->sampler);
}
