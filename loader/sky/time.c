#include "acpack/sky.h"

#include <math.h>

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
