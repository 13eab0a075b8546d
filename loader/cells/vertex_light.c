/* The twin of acpack/light.glsl, line for line. */
#include "acpack/light.h"
#include "loader/cells/space.h"

/* Far past white, yet finite, so that a channel of 0 stays 0. */
#define STRONGEST_LIGHT 1e6f

static float clamp(float value, float low, float high) {
    return least(high, most(low, value));
}

static acp_vector saturate(acp_vector color) {
    return (acp_vector){clamp(color.x, 0, 1), clamp(color.y, 0, 1), clamp(color.z, 0, 1)};
}

static acp_vector channels(acp_rgb color) {
    return (acp_vector){color.r, color.g, color.b};
}

static acp_vector burnt_share(const acp_point_light *light, acp_vector position, acp_vector normal) {
    acp_vector offset = minus(light->position, position);
    float d = sqrtf(vector_dot(offset, offset)), wrap = (vector_dot(normal, offset) + 0.5f * d) / 1.5f;
    if (!(d / 1.3f < light->falloff && wrap > 0 && d > 0)) return (acp_vector){0};
    float strength = (1 - d / 1.3f / light->falloff) * wrap / (d > 1 ? d * d * d : d) * light->intensity;
    return times(channels(light->color), clamp(strength, -STRONGEST_LIGHT, 1));
}

static acp_vector point_share(const acp_point_light *light, acp_vector position, acp_vector unit_normal) {
    acp_vector offset = minus(light->position, position);
    float d = sqrtf(vector_dot(offset, offset)), facing = vector_dot(unit_normal, offset);
    if (!(d / 1.5f <= light->falloff && facing > 0 && d > 0)) return (acp_vector){0};
    return times(channels(light->color),
                 clamp(light->intensity * (facing / d) / d, -STRONGEST_LIGHT, STRONGEST_LIGHT));
}

void acp_vertex_light(const acp_lighting *lighting, const acp_point_light *lights, uint32_t key,
                      const acp_vector *position, const acp_vector *normal, float luminosity,
                      acp_rgb *light) {
    uint32_t first = key & ACP_LIGHT_FIRST, end = first + (key >> ACP_LIGHT_COUNT_SHIFT & ACP_LIGHT_COUNT);
    acp_vector unit_normal = unit(*normal), sum = {0}, glow = {luminosity, luminosity, luminosity};
    if ((key & ACP_LIT_MASK) == ACP_LIT_ROOM) {
        for (uint32_t i = first; i < end; i++) sum = plus(sum, burnt_share(&lights[i], *position, *normal));
        sum = times(saturate(sum), 255);
        sum = (acp_vector){floorf(sum.x) / 255, floorf(sum.y) / 255, floorf(sum.z) / 255};
        sum = plus(sum, point_share(&lighting->viewer, *position, unit_normal));
    } else if ((key & ACP_LIT_MASK) == ACP_LIT_INDOORS) {
        for (uint32_t i = first; i < end; i++)
            sum = plus(sum, point_share(&lights[i], *position, unit_normal));
        sum = plus(sum, glow);
    } else {
        float facing = most(0, vector_dot(unit_normal, lighting->sun_direction));
        sum = plus(times(channels(lighting->sun_color), facing), glow);
    }
    sum = saturate(plus(channels(lighting->ambient), sum));
    *light = (acp_rgb){sum.x, sum.y, sum.z};
}
