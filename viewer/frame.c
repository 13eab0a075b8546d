#include "viewer/frame.h"

#include "viewer/fail.h"
#include "viewer/shadow.h"
#include "viewer/sky.h"
#include "viewer/target.h"

#include <string.h>

typedef struct frame {
    draws objects;
    terrain ground;
    sky heavens;
    shadow_map shadows;
    gpu_buffer uniforms;
    target images;
} frame;

/* For indoors, where no sky reaches, and for a Region that has no light. */
static const acp_sky_light plain_light = {
    .direction = {-0.36f, 0.48f, 0.8f},
    .color = {0.45f, 0.45f, 0.45f},
    .ambient = {0.55f, 0.55f, 0.55f},
    .fog = {.color = {0.12f, 0.13f, 0.15f}, .start = FLT_MAX, .end = FLT_MAX}};

static frame_uniforms light_frame(const acp_region *region, const scene *subject,
                                  const frame_request *request, camera *view) {
    acp_sky_light light;
    if (!subject->outdoors || region->day_group_count == 0 ||
        !found(acp_get_sky_light(region, &request->when, &light), "the light"))
        light = plain_light;
    /* A camera that has stepped back to see everything takes the fog back with it. */
    float step_back = request->camera.has_eye ? 0 : glm_vec3_distance(view->eye, view->target);
    frame_uniforms uniforms = {.eye = {view->eye[0], view->eye[1], view->eye[2]},
                               .light_direction = light.direction,
                               .light_color = light.color,
                               .ambient = light.ambient,
                               .fog_color = light.fog.color,
                               .fog_start = light.fog.start + step_back,
                               .fog_end = light.fog.end + step_back};
    glm_mat4_copy(view->view_projection, uniforms.view_projection);
    return uniforms;
}

static draws build_objects(renderer *state, scene *subject, const frame_request *request,
                           const acp_vector *eye) {
    acp_draw_options options = {
        .flags = request->detail ? ACP_DRAW_DETAIL : 0,
        .target = (state->atmospheric ? ACP_TARGET_ATMOSPHERIC : 0) |
                  (state->sample_count > 1 ? ACP_TARGET_ALPHA_TO_COVERAGE : ACP_TARGET_ONE_SAMPLE),
        .camera = request->camera.has_eye ? eye : NULL};
    sort_scene(state->pack, subject, eye);
    return build_draws(state, subject->instances, subject->instance_count, &options);
}

static void record_frame(const renderer *state, frame *parts, acp_rgb background) {
    if (state->atmospheric) record_shadow_map(state, &parts->shadows, &parts->ground, &parts->objects);
    begin_target(state->gpu, &parts->images, background);
    bind_buffer(&state->slots, BINDING_FRAME, &parts->uniforms);
    record_sky(state, &parts->heavens, false);
    record_terrain(state, &parts->ground, state->pipelines.terrain);
    record_draws(state, &parts->objects);
    record_sky(state, &parts->heavens, true);
    end_target(state->gpu, &parts->images);
}

static void destroy_frame(const renderer *state, const frame *parts) {
    destroy_target(state->gpu, &parts->images);
    destroy_buffer(state->gpu, &parts->uniforms);
    if (state->atmospheric) destroy_shadow_map(state, &parts->shadows);
    destroy_sky(&parts->heavens);
    destroy_terrain(state, &parts->ground);
    destroy_draws(state, &parts->objects);
}

uint32_t draw_frame(renderer *state, scene *subject, const frame_request *request, uint8_t *pixels) {
    camera view = place_camera(&request->camera, subject, (float)request->width / (float)request->height);
    frame_uniforms uniforms = light_frame(&state->region, subject, request, &view);

    frame parts = {.objects = build_objects(state, subject, request, &uniforms.eye),
                   .ground = build_terrain(state, &subject->landblock),
                   .images = create_target(state->gpu, request->width, request->height, state->sample_count)};
    if (subject->outdoors) parts.heavens = build_sky(state, &request->when);
    if (state->atmospheric)
        parts.shadows = create_shadow_map(state, &request->when, subject, &view, &uniforms);
    parts.uniforms =
        create_buffer(state->gpu, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &uniforms, sizeof uniforms);

    begin_commands(state->gpu);
    record_frame(state, &parts, uniforms.fog_color);
    run_commands(state->gpu);

    memcpy(pixels, parts.images.pixels.bytes, (size_t)request->width * request->height * 4);
    destroy_frame(state, &parts);
    return parts.objects.list.draw_count;
}
