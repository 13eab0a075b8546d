/* What the sky's files share. */
#ifndef LOADER_SKY_DAY_GROUP_H
#define LOADER_SKY_DAY_GROUP_H

#include "acpack/sky.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* NULL if the day group or the time is out of range. */
static inline const acp_day_group *day_group_at(const acp_region *region, const acp_sky_time *when) {
    if (when->day_group >= region->day_group_count || !(when->time >= 0 && when->time < 1)) return NULL;
    return &region->day_groups[when->day_group];
}

/* acp_get_sky_body, or without `fades` the body as the active keyframe alone has it. */
acp_result sky_body_at(const acp_region *region, const acp_sky_time *when, uint32_t index, double seconds,
                       bool fades, acp_sky_body *body);

/* How far `time` is on the way from `begin` to `end`, which may lead across midnight. */
static inline double day_progress(double begin, double end, double time) {
    double span = end > begin ? end - begin : end - begin + 1;
    double elapsed = time >= begin ? time - begin : time - begin + 1;
    return span > 0 ? elapsed / span : 0;
}

static inline double interpolate(double from, double to, double progress) {
    return from + (to - from) * progress;
}

static inline double radians(double degrees) {
    return degrees * (M_PI / 180);
}

#endif
