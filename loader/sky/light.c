/* The time of day, and the light and fog at that time. */
#include "acpack/sky.h"
#include "loader/sky/day_group.h"

#include <math.h>

/* ---- Time ---- */

/* The remainder that has the divisor's sign, so that a clock may be negative. */
static double floored_remainder(double value, double divisor) {
    double rest = fmod(value, divisor);
    return rest < 0 ? rest + divisor : rest;
}

acp_result acp_get_sky_time(const acp_region *region, double server_seconds, acp_sky_time *when) {
    if (!isfinite(server_seconds)) return ACP_BAD_ARGUMENT;
    const acp_calendar *calendar = region->calendar;
    double seconds = server_seconds + calendar->zero_time_of_year, day_length = calendar->day_length;
    if (region->day_group_count == 0 || !(day_length > 0) || !isfinite(seconds / day_length))
        return ACP_NOT_FOUND;

    uint32_t days = (uint32_t)floored_remainder(floor(seconds / day_length), 0x1p32);
    uint32_t day = calendar->zero_year * calendar->days_per_year + days;
    uint32_t roll = day * 0x6A42FDB2u + 0x8ABE1652u;
    when->day_group = (uint32_t)((uint64_t)region->day_group_count * roll >> 32);
    /* The last instants of a day would round up to 1. */
    when->time = fminf((float)(floored_remainder(seconds, day_length) / day_length), nextafterf(1, 0));
    return ACP_OK;
}

/* ---- Light ---- */

typedef struct keyframe_span {
    const acp_sky_keyframe *from, *to;
    double progress;
} keyframe_span;

/* The neighbours of `time` that a stable sort by begin would give. */
static keyframe_span find_span(const acp_sky_keyframe *keyframes, uint32_t count, float time) {
    const acp_sky_keyframe *earliest = keyframes, *latest = keyframes, *before = NULL, *after = NULL;
    for (const acp_sky_keyframe *keyframe = keyframes; keyframe < keyframes + count; keyframe++) {
        if (keyframe->begin < earliest->begin) earliest = keyframe;
        if (keyframe->begin >= latest->begin) latest = keyframe;
        if (keyframe->begin <= time && (!before || keyframe->begin >= before->begin)) before = keyframe;
        if (keyframe->begin > time && (!after || keyframe->begin < after->begin)) after = keyframe;
    }
    keyframe_span span = {.from = before ? before : latest, .to = after ? after : earliest};
    span.progress = day_progress(span.from->begin, span.to->begin, time);
    return span;
}

static double interpolate_heading(double from, double to, double progress) {
    double turn = fmod(to - from, 360);
    if (fabs(turn) > 180) turn -= copysign(360, turn);
    return from + turn * progress;
}

static acp_rgb interpolate_color(uint32_t from, uint32_t to, double progress, double brightness) {
    float channels[3];
    for (int i = 0; i < 3; i++) {
        double byte = interpolate(from >> 8 * i & 0xFF, to >> 8 * i & 0xFF, progress);
        channels[i] = (float)(byte / 255 * brightness);
    }
    return (acp_rgb){channels[2], channels[1], channels[0]};
}

/* The ambient brightness is at least `least_ambient`, and then gains a share of the light's. */
static acp_result light_at(const acp_region *region, const acp_sky_time *when, double least_ambient,
                           double share, acp_sky_light *light) {
    const acp_day_group *group = day_group_at(region, when);
    if (!group) return ACP_BAD_ARGUMENT;
    if (group->keyframe_count == 0) return ACP_NOT_FOUND;

    keyframe_span span =
        find_span(region->keyframes + group->first_keyframe, group->keyframe_count, when->time);
    const acp_sky_keyframe *from = span.from, *to = span.to;
    double progress = span.progress;
    double heading = radians(interpolate_heading(from->light_heading, to->light_heading, progress));
    double pitch = radians(interpolate(from->light_pitch, to->light_pitch, progress));
    double brightness = interpolate(from->light_brightness, to->light_brightness, progress);
    double ambient = interpolate(from->ambient_brightness, to->ambient_brightness, progress);
    ambient = (ambient < least_ambient ? least_ambient : ambient) + share * brightness;

    light->direction = (acp_vector){(float)(cos(pitch) * sin(heading)), (float)(cos(pitch) * cos(heading)),
                                    (float)sin(pitch)};
    light->color = interpolate_color(from->light_color, to->light_color, progress, brightness);
    light->ambient = interpolate_color(from->ambient_color, to->ambient_color, progress, ambient);
    light->fog.color = interpolate_color(from->fog_color, to->fog_color, progress, 1);
    light->fog.start = (float)interpolate(from->fog_start, to->fog_start, progress);
    light->fog.end = (float)interpolate(from->fog_end, to->fog_end, progress);
    return ACP_OK;
}

acp_result acp_get_sky_light(const acp_region *region, const acp_sky_time *when, acp_sky_light *light) {
    return light_at(region, when, -HUGE_VAL, 0.2, light);
}

acp_result acp_get_object_light(const acp_region *region, const acp_sky_time *when, acp_sky_light *light) {
    return light_at(region, when, 0.2, 0.2, light);
}

acp_result acp_get_ground_light(const acp_region *region, const acp_sky_time *when, acp_sky_light *light) {
    return light_at(region, when, 0.2, 0, light);
}
