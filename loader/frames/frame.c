/* The order of a frame: the walk, the light, then shadows, outdoors, doorways and the eye's own rooms. */
#include "format/error.h"
#include "loader/frames/world.h"

#include <float.h>
#include <inttypes.h>

enum { KNOWN_FLAGS = 2 * ACP_VIEW_UNBATCHED - 1 };

/* For a Region that has no light. */
static const acp_sky_light plain_light = {.direction = {-0.36f, 0.48f, 0.8f},
                                          .color = {0.45f, 0.45f, 0.45f},
                                          .ambient = {0.55f, 0.55f, 0.55f},
                                          .fog = {{0.12f, 0.13f, 0.15f}, FLT_MAX, FLT_MAX}};

static const char *fault_of_request(acp_world *world, const acp_view *given, float *matrix) {
    acp_view *view = &world->view;
    if (!given || !options_adopt(view, sizeof *view, given) || view->flags & ~(uint32_t)KNOWN_FLAGS)
        return "the view's struct_size is not set, or it asks for what this release lacks";
    /* To the far corner of the ground, and as far again for heights. */
    float reach = 2.0f * ACP_LANDBLOCK_METRES * (float)(world->around.ground_radius + 2);
    if (!aim_camera(view, reach, &world->camera, matrix))
        return "the view needs a finite eye, a direction, a field of view below 180, an aspect, and a near "
               "distance below its far one";
    if (world->region.day_group_count && !(view->sky_time.day_group < world->region.day_group_count &&
                                           view->sky_time.time >= 0 && view->sky_time.time < 1))
        return "the view's day group or time of day is out of range";
    if (!isfinite(view->seconds)) return "the view's seconds are not finite";
    for (uint32_t i = 0; i < world->actor_count; i++)
        if (world->actors[i].instance.kind > ACP_INSTANCE_BUILDING)
            return "an actor must be a model or a building";
    return NULL;
}

/* ---- What is seen ---- */

static acp_result walk(acp_world *world) {
    const range *around = &world->around;
    uint32_t count = 0;
    for (const near_slot *each = around->near; each < around->near + around->near_count; each++)
        if (each->shows_objects && each->landblock->has_doorways)
            world->landblock_ids[count++] = each->landblock->id;
    return interiors_see(world->rooms, &world->camera.walker, world->landblock_ids, count, &world->seen);
}

static acp_result see_all(acp_world *world) {
    acp_result result = interiors_see_all(world->rooms, world->view.cell_id, world->view.eye, &world->seen);
    if (world->view.flags & ACP_VIEW_CUTAWAY) world->seen.eye_cell = NULL;
    if (!is_room_id(world->view.cell_id)) world->seen.outside = whole_view();
    return result;
}

/* A dungeon has no use for the landblocks around it, so they wait until the outdoors may be seen. */
static acp_result look_around(acp_world *world) {
    const acp_view *view = &world->view;
    range *around = &world->around;
    world->seen = (sight){.outside = whole_view()};
    acp_result result = range_move(around, view->cell_id);
    if (result != ACP_OK || !view->cell_id) return result;
    bool is_filled = around->has_outdoors || !is_room_id(view->cell_id);
    if (is_filled) result = range_fill(around, view->landblock_limit);
    if (result != ACP_OK) return result;
    if (view->flags & ACP_VIEW_CUTAWAY) return see_all(world);

    result = walk(world);
    if (result != ACP_OK) return result;
    const acp_cell *eye_cell = world->seen.eye_cell;
    bool is_sealed =
        eye_cell && !(eye_cell->flags & ACP_CELL_SEEN_OUTSIDE) && view_is_empty(world->seen.outside);
    if (is_sealed) return world->camera.culls ? ACP_OK : see_all(world);
    if (is_filled) return ACP_OK;
    result = range_fill(around, view->landblock_limit);
    return result == ACP_OK ? walk(world) : result;
}

/* ---- Light ---- */

static void light_frame(acp_world *world, acp_frame_data *frame) {
    const acp_view *view = &world->view;
    acp_sky_light light, ground;
    if (acp_get_object_light(&world->region, &view->sky_time, &light) != ACP_OK ||
        acp_get_ground_light(&world->region, &view->sky_time, &ground) != ACP_OK)
        light = ground = plain_light;
    const acp_cell *eye_cell = world->seen.eye_cell;
    bool is_under_sky = frame->outside || (eye_cell && eye_cell->flags & ACP_CELL_SEEN_OUTSIDE);
    if (!is_under_sky) light = plain_light;
    world->lighting = lighting_at_eye(eye_cell, &light, plus(view->eye, view->viewer_light));

    acp_frame_uniforms *uniforms = &frame->uniforms;
    uniforms->lighting = world->lighting;
    uniforms->eye = view->eye;
    uniforms->ground_ambient = ground.ambient;
    uniforms->fog = light.fog;
    if (frame->outside || !eye_cell) frame->clear_color = light.fog.color;
}

/* ---- Stages ---- */

static void add_outdoors(acp_world *world, const volume *seen) {
    add_ground(world, seen);
    add_outdoor_objects(world, seen);
    add_outdoor_actors(world, seen);
}

static void draw_shadows(acp_world *world, acp_frame_uniforms *uniforms) {
    acp_sphere sphere = world->view.shadow_sphere;
    acp_shadow shadow;
    if (!(sphere.radius > 0) || acp_get_shadow(&world->region, &world->view.sky_time, &shadow) != ACP_OK ||
        shadow.source == ACP_SHADOW_NONE)
        return;
    volume lit = aim_shadow(sphere, shadow.direction, uniforms->shadow_projection);
    if (!world->camera.culls) lit = (volume){0};
    uniforms->shadow_energy = shadow.energy;
    uniforms->shadow_width = 2 * sphere.radius;
    begin_pass(&world->output, ACP_PASS_SHADOW_MAP | ACP_PASS_CLEAR_DEPTH, 0);
    begin_stage(&world->draws, true);
    add_outdoors(world, &lit);
    write_solids(&world->draws);
}

static void draw_outdoors(acp_world *world) {
    volume seen = camera_volume(&world->camera, world->seen.outside);
    begin_pass(&world->output, 0, 0);
    uint32_t mark = begin_stage(&world->draws, false);
    add_sky(world, false);
    add_outdoors(world, &seen);
    if (world->view.flags & ACP_VIEW_CUTAWAY) add_cutaway_rooms(world);
    write_solids(&world->draws);
    draw_through_doorways(world, mark);
    write_blended(&world->draws, mark);
    begin_stage(&world->draws, false);
    add_sky(world, true);
}

static void forget_kept(acp_world *world) {
    forget_groups(&world->draws.table);
    forget_outfits(&world->outfits);
}

static void begin_batching(acp_world *world) {
    const acp_view *view = &world->view;
    batch_settings wanted = batcher_begin_frame(&world->draws, view->target,
                                                view->flags & ACP_VIEW_DETAIL ? &world->region : NULL);
    batch_settings *kept = &world->draws.table.settings;
    if (wanted.target != kept->target || wanted.shells_have_detail != kept->shells_have_detail ||
        wanted.rooms_have_detail != kept->rooms_have_detail)
        forget_kept(world);
    *kept = wanted;
}

static void draw_stages(acp_world *world, acp_frame_data *frame) {
    frame_output *output = &world->output;
    output->pass_count = output->run_count = output->command_count = 0;
    output->instance_count = output->promised_count = world->light_count = world->doorway_actor_count = 0;
    output->overflowed = false;
    output->merges = !(world->view.flags & ACP_VIEW_UNBATCHED);
    begin_batching(world);
    survey_openings(&world->gaps, &world->seen, &world->camera);
    if (frame->outside) {
        draw_shadows(world, &frame->uniforms);
        draw_outdoors(world);
    }
    if (world->seen.eye_cell || !frame->outside) {
        begin_pass(output, frame->outside ? ACP_PASS_CLEAR_DEPTH : 0, 0);
        draw_from_inside(world);
    }
    end_passes(output);
}

/* What is kept for speed must not make a frame fail. So one that fills the table is drawn again without it.
 */
static void draw_with_room(acp_world *world, acp_frame_data *frame) {
    const group_table *groups = &world->draws.table;
    world->gathers_outfits = !(world->view.flags & ACP_VIEW_UNBATCHED);
    draw_stages(world, frame);
    if (groups->is_full) {
        forget_kept(world);
        resources_begin_frame(&world->held);
        world->gathers_outfits = false;
        draw_stages(world, frame);
    }
    world->output.overflowed |= groups->is_full;
    if (groups->has_bad_handle)
        world->bad_actor = "a texture swap's handle is not below the world's handle_capacity";
    if (groups->is_full || groups->has_bad_handle) forget_kept(world);
}

static void hand_over(acp_world *world, acp_frame_data *frame) {
    const frame_output *output = &world->output;
    frame->passes = output->passes;
    frame->runs = output->runs;
    frame->commands = output->commands;
    frame->instances = output->instances;
    frame->lights = world->lights;
    frame->cell_ids = world->cell_ids;
    frame->pass_count = output->pass_count;
    frame->run_count = output->run_count;
    frame->command_count = output->command_count;
    frame->instance_count = output->instance_count;
    frame->light_count = world->light_count;
    frame->cell_count = world->seen.cell_count;
    for (uint32_t i = 0; i < frame->cell_count; i++) world->cell_ids[i] = world->seen.cells[i].cell->id;
    frame->texture_count = world->draws.texture_count;
    frame->missing_count = world->draws.missing_count;
    frame->pending_landblock_count = world->around.pending_count;
}

static acp_result explain(const acp_world *world, acp_result result, acp_error *error) {
    uint32_t id = world->view.cell_id;
    if (result == ACP_TOO_SMALL)
        return FAIL(error, result,
                    "there are more objects or rooms around 0x%08" PRIX32 " than the world has room for", id);
    if (result == ACP_BAD_DATS)
        return FAIL(error, result, "there are too many doorways and portals in sight of 0x%08" PRIX32, id);
    if (result == ACP_NOT_FOUND) return FAIL(error, result, "the pack has no cell 0x%08" PRIX32, id);
    if (result == ACP_LEFT_OUT)
        return FAIL(error, result, "cell 0x%08" PRIX32 " was left out of the pack", id);
    return FAIL(error, result, "the pack is damaged in what is seen from 0x%08" PRIX32, id);
}

static acp_result build(acp_world *world, const acp_view *view, acp_frame_data *frame, acp_error *error) {
    const char *fault = fault_of_request(world, view, frame->uniforms.view_projection);
    if (fault) return FAIL(error, ACP_BAD_ARGUMENT, "%s", fault);
    resources_begin_frame(&world->held);
    acp_result result = world->held.failure != ACP_OK ? world->held.failure : look_around(world);
    if (result == ACP_DAMAGED) world->held.failure = result;
    if (result != ACP_OK) return explain(world, result, error);

    frame->outside = !view_is_empty(world->seen.outside);
    light_frame(world, frame);
    draw_with_room(world, frame);
    note_result(world, world->held.failure);
    if (world->failure != ACP_OK) return explain(world, world->failure, error);
    if (world->bad_actor) return FAIL(error, ACP_BAD_ARGUMENT, "%s", world->bad_actor);
    if (world->output.overflowed || world->seen.cell_count > world->output.capacity)
        return FAIL(error, ACP_TOO_SMALL,
                    "the frame has more draws or lights than the world's capacity of %" PRIu32,
                    world->output.capacity);
    hand_over(world, frame);
    return ACP_OK;
}

acp_result acp_build_frame(acp_world *world, const acp_view *view, const acp_actor *actors,
                           uint32_t actor_count, acp_frame_data *frame, acp_error *error) {
    *frame = (acp_frame_data){0};
    world->actors = actors;
    world->actor_count = actor_count;
    world->failure = ACP_OK;
    world->bad_actor = NULL;
    return build(world, view, frame, error);
}
