#include "viewer/picture.h"

#include "viewer/vectors.h"

/* The map covers the subject, or from close by only the part round the target, to keep its texels small. */
static acp_sphere shadow_sphere(subject *named, const acp_view *view, float target_distance) {
    acp_sphere whole = sphere_of(named),
               close = {moved(view->eye, view->forward, target_distance), 4 * target_distance};
    whole.radius /= 0.8f; /* shadows fade beyond that share of the map */
    return close.radius < whole.radius ? close : whole;
}

acp_view view_of(subject *named, const picture_request *request, float *target_distance) {
    acp_view view = {.flags = request->view_flags,
                     .cell_id = is_model(named) ? 0 : named->id,
                     .sky_time = request->when,
                     .seconds = request->seconds};
    *target_distance =
        place_camera(&request->camera, named, (float)request->width / (float)request->height, &view);
    if (!request->camera.has_eye)
        view.flags |= ACP_VIEW_NEAREST_LEVELS | (is_model(named) ? 0 : ACP_VIEW_CUTAWAY);
    if (named->is_indoors && (view.flags & ACP_VIEW_CUTAWAY))
        view.flags |= ACP_VIEW_WITHOUT_SKY | ACP_VIEW_WITHOUT_GROUND;
    if (request->shadows) view.shadow_sphere = shadow_sphere(named, &view, *target_distance);
    return view;
}

void light_cutaway(acp_frame_data *frame, float distance) {
    acp_frame_uniforms *uniforms = &frame->uniforms;
    uniforms->lighting.ambient = (acp_rgb){0.45f, 0.45f, 0.45f};
    uniforms->lighting.viewer = (acp_point_light){uniforms->eye, FLT_MAX, {1, 1, 1}, 0.45f * distance};
    uniforms->fog.start = uniforms->fog.end = FLT_MAX;
    frame->clear_color = (acp_rgb){0.12f, 0.13f, 0.15f};
}

acp_frame_data frame_picture(renderer *state, subject *named, const picture_request *request,
                             const acp_actor *actors, uint32_t actor_count) {
    float distance;
    acp_view view = view_of(named, request, &distance);
    size_target(&state->images, request->width, request->height);
    acp_frame_data frame = build_whole_frame(state, view, actors, actor_count);

    /* A camera that has stepped back to see everything takes the fog back with it. */
    frame.uniforms.fog.start += request->camera.has_eye ? 0 : distance;
    frame.uniforms.fog.end += request->camera.has_eye ? 0 : distance;
    if (named->is_indoors && (view.flags & ACP_VIEW_CUTAWAY)) light_cutaway(&frame, distance);
    return frame;
}

const uint8_t *draw_picture(renderer *state, const acp_frame_data *frame) {
    begin_commands(state->gpu);
    record_frame(state, frame);
    const uint8_t *pixels = read_target(&state->images);
    run_commands(state->gpu);
    return pixels;
}
