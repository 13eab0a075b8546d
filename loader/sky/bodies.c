#include "format/transform.h"
#include "loader/sky/day_group.h"

#include <stdbool.h>

static bool is_visible(const acp_sky_object *object, float time) {
    bool has_begun = time >= object->begin_time, has_not_ended = time <= object->end_time;
    return object->begin_time < object->end_time ? has_begun && has_not_ended : has_begun || has_not_ended;
}

static double arc_of(const acp_sky_object *object, float time) {
    if (object->begin_time == object->end_time) return object->begin_angle;
    double progress = day_progress(object->begin_time, object->end_time, time);
    return interpolate(object->begin_angle, object->end_angle, progress);
}

/* The keyframe's last replacement for an object, or one that sets nothing. */
static acp_sky_replacement replacement_in(const acp_region *region, const acp_sky_keyframe *keyframe,
                                          uint32_t object_index) {
    acp_sky_replacement found = {.transparent = -1};
    for (uint32_t i = 0; i < keyframe->replacement_count; i++) {
        const acp_sky_replacement *replacement = &region->replacements[keyframe->first_replacement + i];
        if (replacement->object_index == object_index) found = *replacement;
    }
    return found;
}

/* The active keyframe's replacement, perhaps faded towards the next one's. Unlike the light, this goes by the
 * keyframes' stored order. */
static acp_sky_replacement replacement_of(const acp_region *region, const acp_day_group *group, float time,
                                          uint32_t object_index, bool fades) {
    uint32_t count = group->keyframe_count, begun = 0;
    if (count == 0) return (acp_sky_replacement){0};
    const acp_sky_keyframe *keyframes = region->keyframes + group->first_keyframe;
    while (begun < count && !(keyframes[begun].begin > time)) begun++;
    const acp_sky_keyframe *active = &keyframes[(begun ? begun : count) - 1];
    const acp_sky_keyframe *next = &keyframes[begun % count];

    acp_sky_replacement now = replacement_in(region, active, object_index);
    if (!fades) return now;
    acp_sky_replacement then = replacement_in(region, next, object_index);
    double progress = fmin(fmax(day_progress(active->begin, next->begin, time), 0), 1);
    if (now.transparent >= 0 && then.transparent >= 0)
        now.transparent = (float)interpolate(now.transparent, then.transparent, progress);
    if (now.luminosity > 0 && then.luminosity > 0)
        now.luminosity = (float)interpolate(now.luminosity, then.luminosity, progress);
    if (now.max_bright > 0 && then.max_bright > 0)
        now.max_bright = (float)interpolate(now.max_bright, then.max_bright, progress);
    return now;
}

/* Clockwise about Z by the heading, then up from the east by the arc. */
static acp_transform rotation_of(double heading, double arc) {
    float heading_cos = (float)cos(radians(heading)), heading_sin = (float)sin(radians(heading));
    float arc_cos = (float)cos(radians(arc)), arc_sin = (float)sin(radians(arc));
    return (acp_transform){{
        {heading_cos * arc_cos, heading_sin * arc_cos, -arc_sin, 0},
        {-heading_sin, heading_cos, 0, 0},
        {heading_cos * arc_sin, heading_sin * arc_sin, arc_cos, 0},
    }};
}

static acp_vector direction_to(acp_vector point) {
    double x = point.x, y = point.y, z = point.z, length = sqrt(x * x + y * y + z * z);
    if (!isfinite(length) || length == 0) return (acp_vector){0};
    return (acp_vector){(float)(x / length), (float)(y / length), (float)(z / length)};
}

static float scroll(double velocity, double seconds) {
    double turns = velocity * seconds;
    return isfinite(turns) ? (float)(turns - floor(turns)) : 0;
}

acp_result sky_body_at(const acp_region *region, const acp_sky_time *when, uint32_t index, double seconds,
                       bool fades, acp_sky_body *body) {
    const acp_day_group *group = day_group_at(region, when);
    if (!group) return ACP_BAD_ARGUMENT;
    if (index >= group->object_count) return ACP_NOT_FOUND;

    const acp_sky_object *object = &region->sky_objects[group->first_object + index];
    acp_sky_replacement replacement = replacement_of(region, group, when->time, index, fades);
    acp_transform rotation = rotation_of(replacement.rotate, arc_of(object, when->time));
    acp_vector sort_center = replacement.mesh_id ? replacement.sort_center : object->sort_center;
    *body = (acp_sky_body){
        .visible = is_visible(object, when->time),
        .model_id = replacement.mesh_id ? replacement.mesh_id : object->model_id,
        .properties = object->properties,
        .transform = rotation,
        .direction = direction_to(transform_point(&rotation, sort_center)),
        .opacity = fmaxf(fminf(1 - replacement.transparent / 100, 1), 0),
        .luminosity = replacement.luminosity / 100,
        .diffuse = replacement.max_bright / 100,
        .u_offset = scroll(object->u_velocity, seconds),
        .v_offset = scroll(object->v_velocity, seconds),
    };
    return ACP_OK;
}

acp_result acp_get_sky_body(const acp_region *region, const acp_sky_time *when, uint32_t index,
                            double seconds, acp_sky_body *body) {
    return sky_body_at(region, when, index, seconds, true, body);
}

void acp_place_sky_body(const acp_sky_body *body, const acp_vector *camera, acp_transform *transform) {
    const float weather_height = -120;
    bool is_fixed = (body->properties & (ACP_SKY_WEATHER | ACP_SKY_AT_CAMERA_HEIGHT)) == ACP_SKY_WEATHER;
    *transform = body->transform;
    transform->rows[0][3] = camera->x;
    transform->rows[1][3] = camera->y;
    transform->rows[2][3] = is_fixed ? weather_height : camera->z;
}

void acp_sky_material(const acp_sky_body *body, const acp_material *material, acp_material *changed) {
    *changed = *material;
    changed->opacity *= body->opacity;
    if (body->luminosity > 0) changed->luminosity = body->luminosity;
    if (body->diffuse > 0) changed->diffuse = body->diffuse;
    changed->blend =
        changed->type & ACP_SURFACE_ADDITIVE ? ACP_BLEND_ALPHA_ADDITIVE : ACP_BLEND_STRAIGHT_ALPHA;
    changed->alpha_reference = 0;
    changed->state &= ACP_STATE_CLIP_TEXELS;
}
