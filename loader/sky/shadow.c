#include "loader/sky/day_group.h"

#include <stdbool.h>

static uint32_t source_of(uint32_t model_id) {
    switch (model_id) {
    case 0x01001348: return ACP_SHADOW_SUN;
    case 0x01001F6A: return ACP_SHADOW_DOMINANT_MOON;
    case 0x01001F67: return ACP_SHADOW_SECONDARY_MOON;
    default: return ACP_SHADOW_NONE;
    }
}

static bool outranks(uint32_t source, uint32_t other) {
    return source != ACP_SHADOW_NONE && (other == ACP_SHADOW_NONE || source < other);
}

static bool casts_shadows(const acp_sky_body *body) {
    return body->visible && body->opacity > 1e-5f && body->direction.z > 0;
}

acp_result acp_get_shadow(const acp_region *region, const acp_sky_time *when, acp_shadow *shadow) {
    acp_sky_light light;
    acp_result result = acp_get_sky_light(region, when, &light);
    if (result != ACP_OK) return result;
    float brightest = fmaxf(light.color.r, fmaxf(light.color.g, light.color.b));
    *shadow = (acp_shadow){.direction = {0, 0, 1}, .energy = fminf(fmaxf(brightest, 0), 1)};

    const acp_day_group *group = &region->day_groups[when->day_group];
    for (uint32_t i = 0; i < group->object_count; i++) {
        uint32_t source = source_of(region->sky_objects[group->first_object + i].model_id);
        if (!outranks(source, shadow->source)) continue;
        acp_sky_body body;
        if (sky_body_at(region, when, i, 0, false, &body) != ACP_OK || !casts_shadows(&body)) continue;
        shadow->source = source;
        shadow->mesh_id = body.model_id;
        shadow->direction = body.direction;
    }
    return ACP_OK;
}
