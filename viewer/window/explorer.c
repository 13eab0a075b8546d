#include "viewer/window/explorer.h"

#include "frontend/values.h"
#include "viewer/fail.h"
#include "viewer/vectors.h"

#include <stdarg.h>
#include <stdio.h>

enum { TIME_STEPS_A_DAY = 48, SHADOW_METRES = 90, PICKING_METRES = 2000 };

void announce(explorer *user, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(user->message, sizeof user->message, format, arguments);
    va_end(arguments);
    puts(user->message);
    fflush(stdout);
}

/* ---- Going places ---- */

static void leave_model(explorer *user) {
    destroy_model(user->shown);
    user->shown = NULL;
}

static void show_model(explorer *user, const subject *named, const model_request *request) {
    leave_model(user);
    user->named = *named;
    user->shown = create_model(user->pack, named->id, request, &user->state->textures);
    user->zoom = 1;
    user->motion = -1;
    bound_model(&user->named, user->shown);
    choose_orbit(&user->look.camera, named);
}

/* `id` is as it was given, since it may name a square of the landblock. */
static void arrive(explorer *user, const subject *named, uint32_t id) {
    leave_model(user);
    uint32_t square = (id & 0xFFFF) - 1;
    if (named->kind == ACP_KIND_LANDBLOCK && square < ACP_TERRAIN_SQUARES) {
        uint32_t east = square / 8, north = square % 8;
        land_at(&user->body, (position){named->id,
                                        {ACP_SQUARE_METRES * ((float)east + 0.5f),
                                         ACP_SQUARE_METRES * ((float)north + 0.5f), 0}});
    } else {
        visit(&user->body, named);
    }
}

void go_to(explorer *user, const char *text) {
    position place = {0};
    bool is_id = parse_id(text, &place.cell_id);
    subject named;
    acp_error error;
    if (!is_id && !parse_map_coordinates(text, &place)) {
        announce(user, "'%s' is neither an id, such as A9B4, nor a place on the map, such as 42.1N 33.6E",
                 text);
        return;
    }
    if (!find_subject(user->pack, is_id ? ANY_KIND : ACP_KIND_LANDBLOCK, place.cell_id, &named, &error)) {
        announce(user, "Not there: %s", error.message);
        return;
    }
    if (is_model(&named)) {
        show_model(user, &named, &(model_request){0});
    } else if (is_id) {
        arrive(user, &named, place.cell_id);
    } else {
        leave_model(user);
        land_at(&user->body, place);
    }
    announce(user, "Went to %s 0x%08X", acp_get_kind(named.kind)->name, named.id);
}

void toggle_model(explorer *user) {
    subject named;
    acp_error error;
    if (!user->shown) {
        if (user->picked_id && find_subject(user->pack, ANY_KIND, user->picked_id, &named, &error))
            show_model(user, &named, &(model_request){0});
        else
            announce(user, "Click a model first");
    } else if (user->body.eye.cell_id != 0) {
        leave_model(user);
    } else if (find_subject(user->pack, ACP_KIND_LANDBLOCK, starting_landblock(user->pack), &named, &error)) {
        arrive(user, &named, named.id);
    }
}

void start_explorer(explorer *user, renderer *state, const subject *named, const options *chosen) {
    *user = (explorer){.pack = state->pack,
                       .state = state,
                       .look = chosen->picture,
                       .seconds = chosen->picture.seconds,
                       .body = new_traveller(state->pack, state->world),
                       .view_projection = GLM_MAT4_IDENTITY_INIT};
    require(acp_get_region(user->pack, &user->region), "the Region");
    user->look.camera.has_eye = user->look.camera.has_target = false;
    if (is_model(named)) {
        show_model(user, named, &chosen->model);
        advance_model(user->shown, user->seconds);
        return;
    }
    arrive(user, named, chosen->has_id ? chosen->id : named->id);
    if (chosen->has_coordinates) land_at(&user->body, chosen->coordinates);
    const camera_request *camera = &chosen->picture.camera;
    if (camera->has_eye) user->body.eye = (position){named->id, camera->eye};
    if (camera->has_target) face(&user->body, camera->target);
    /* Last, since it may take the eye out of the landblock that the target is measured from. */
    move_eye(&user->body, user->body.eye);
}

/* ---- Each frame ---- */

void advance_explorer(explorer *user, steering wish, double seconds) {
    user->seconds += seconds;
    if (!user->shown) {
        travel(&user->body, wish, (float)seconds);
        return;
    }
    camera_request *orbit = &user->look.camera;
    orbit->heading = fmodf(orbit->heading + wish.turn - wish.right * 90 * (float)seconds, 360);
    orbit->pitch = glm_clamp(orbit->pitch - wish.tilt, -89, 89);
    user->zoom = glm_clamp(user->zoom * expf(-wish.forward * (float)seconds - wish.wheel / 8), 0.05f, 20);
    advance_model(user->shown, seconds);
}

/* At a steady distance, which a camera that was fitted to the bounds anew in each frame would not keep. */
static acp_view orbit_view(explorer *user) {
    picture_request request = user->look;
    camera_request *camera = &request.camera;
    acp_sphere around = sphere_of(&user->named);
    float distance = user->zoom * 1.1f * around.radius / sinf(glm_rad(camera->field_of_view) / 2);
    camera->has_eye = true;
    camera->eye = moved(around.center, direction_of(camera->heading, camera->pitch), distance);
    request.view_flags |= ACP_VIEW_NEAREST_LEVELS;
    acp_view view = view_of(&user->named, &request, &distance);
    view.far_distance += 100; /* particles stray past the bounds */
    view.near_distance = fminf(view.near_distance, 0.1f);
    return view;
}

static acp_view world_view(const explorer *user) {
    const traveller *body = &user->body;
    acp_view view = {.flags = user->look.view_flags & ACP_VIEW_DETAIL,
                     .cell_id = body->eye.cell_id,
                     .eye = body->eye.point,
                     .forward = direction_of(body->heading, body->pitch),
                     .field_of_view = user->look.camera.field_of_view,
                     .viewer_light = {0, 0, body->walks ? 2 - EYE_METRES : 0},
                     .sky_time = user->look.when};
    if (body->is_in_rock) {
        view.cell_id = landblock_of(view.cell_id);
        view.flags |= ACP_VIEW_CUTAWAY | ACP_VIEW_WITHOUT_GROUND | ACP_VIEW_WITHOUT_SKY;
    }
    if (user->look.shadows)
        view.shadow_sphere = (acp_sphere){moved(view.eye, view.forward, 0.7f * SHADOW_METRES), SHADOW_METRES};
    return view;
}

acp_view explorer_view(explorer *user, uint32_t width, uint32_t height) {
    user->look.width = width;
    user->look.height = height;
    acp_view view = user->shown ? orbit_view(user) : world_view(user);
    view.seconds = user->seconds;
    return view;
}

/* ---- Other commands ---- */

/* The id of the outdoor square that holds a point, which is measured from the eye's landblock. */
static uint32_t square_at(const explorer *user, acp_vector point) {
    position place = settle_outdoors((position){user->body.eye.cell_id, point});
    uint32_t east = (uint32_t)place.point.x / ACP_SQUARE_METRES % 8,
             north = (uint32_t)place.point.y / ACP_SQUARE_METRES % 8;
    return (place.cell_id & 0xFFFF0000) | (1 + 8 * east + north);
}

static void announce_hit(explorer *user, acp_hit hit) {
    bool is_a_model = hit.kind & (ACP_HIT_BUILDING | ACP_HIT_SCENERY | ACP_HIT_OBJECT);
    user->picked_id = is_a_model ? hit.id : 0;
    if (is_a_model)
        announce(user, "%s 0x%08X in 0x%08X, %.1f m away",
                 hit.kind == ACP_HIT_BUILDING  ? "building"
                 : hit.kind == ACP_HIT_SCENERY ? "scenery"
                                               : "object",
                 hit.id, hit.cell_id, hit.distance);
    else if (hit.kind == ACP_HIT_ROOM)
        announce(user, "cell 0x%08X, %.1f m away", hit.id, hit.distance);
    else if (hit.kind == ACP_HIT_GROUND)
        announce(user, "ground 0x%08X, %.1f m away", square_at(user, hit.point), hit.distance);
    else
        announce(user, "Nothing is there");
}

void pick(explorer *user, float x, float y) {
    if (user->shown) {
        announce(user, "%s 0x%08X", acp_get_kind(user->named.kind)->name, user->named.id);
        return;
    }
    /* Rows 0 and 1 of the matrix are the camera's right and up, each divided by the slope of the picture's
     * edge. */
    acp_vector direction = direction_of(user->body.heading, user->body.pitch);
    for (int row = 0; row < 2; row++) {
        acp_vector axis = {user->view_projection[0][row], user->view_projection[1][row],
                           user->view_projection[2][row]};
        direction = moved(direction, axis, (row ? y : x) / dot_of(axis, axis));
    }
    announce_hit(user, cast_ray(&user->body, user->body.eye, direction,
                                PICKING_METRES / sqrtf(dot_of(direction, direction)), ACP_HIT_ANYTHING));
}

void change_motion(explorer *user, int steps) {
    uint32_t style, command;
    int32_t count = 0;
    while (user->shown && motion_at(user->shown, (uint32_t)count, &style, &command)) count++;
    if (count == 0) {
        announce(user, "%s",
                 user->shown ? "It has no motions" : "Motions are for a model: click one, and press M");
        return;
    }
    user->motion = user->motion < 0 && steps < 0 ? count - 1 : (user->motion + steps + count) % count;
    motion_at(user->shown, (uint32_t)user->motion, &style, &command);
    announce(user, "Motion %d of %d: 0x%08X in stance 0x%08X%s", user->motion + 1, count, command, style,
             restart_motion(user->shown, style, command) ? "" : ", which its table has no way to");
}

void change_time(explorer *user, int steps) {
    long step = lroundf(user->look.when.time * TIME_STEPS_A_DAY) + steps + TIME_STEPS_A_DAY;
    user->look.when.time = (float)(step % TIME_STEPS_A_DAY) / TIME_STEPS_A_DAY;
}

void change_weather(explorer *user, int steps) {
    uint32_t count = user->region.day_group_count;
    if (count > 0) user->look.when.day_group = (user->look.when.day_group + count + (uint32_t)steps) % count;
}
