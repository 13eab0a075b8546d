// The light of a vertex, which a fragment gets as acp_fragment.light. acpack/light.h is the same in C.
// It binds nothing: a shader that includes it defines acp_light_at to read the frame's point lights.
#ifndef ACPACK_LIGHT_GLSL
#define ACPACK_LIGHT_GLSL

// Fields of a light key: see acpack/light.h.
const uint ACP_LIT_OUTDOORS = 0u;
const uint ACP_LIT_ROOM = 0x20000000u;
const uint ACP_LIT_INDOORS = 0x40000000u;
const uint ACP_LIT_MASK = 0x60000000u;
const uint ACP_LIGHT_FIRST = 0x7FFFFu;
const uint ACP_LIGHT_COUNT_SHIFT = 19u;
const uint ACP_LIGHT_COUNT = 0x3FFu;

// These two match their C namesakes under std430 and std140.
struct acp_point_light {
    vec3 position;
    float falloff;
    vec3 color;
    float intensity;
};

struct acp_lighting {
    vec3 ambient;
    float reserved_0;
    vec3 sun_direction;
    float reserved_1;
    vec3 sun_color;
    float reserved_2;
    acp_point_light viewer;
};

acp_point_light acp_light_at(uint index);

// Far past white, yet finite, so that a channel of 0 stays 0.
const float ACP_STRONGEST_LIGHT = 1e6;

// One light's part in a room's burnt light. The normal is as stored, not normalised.
vec3 acp_burnt_share(acp_point_light light, vec3 position, vec3 normal) {
    vec3 offset = light.position - position;
    float d = length(offset), wrap = (dot(normal, offset) + 0.5 * d) / 1.5;
    if (!(d / 1.3 < light.falloff && wrap > 0.0 && d > 0.0)) return vec3(0.0);
    float strength = (1.0 - d / 1.3 / light.falloff) * wrap / (d > 1.0 ? d * d * d : d) * light.intensity;
    return light.color * clamp(strength, -ACP_STRONGEST_LIGHT, 1.0);
}

vec3 acp_point_share(acp_point_light light, vec3 position, vec3 unit_normal) {
    vec3 offset = light.position - position;
    float d = length(offset), facing = dot(unit_normal, offset);
    if (!(d / 1.5 <= light.falloff && facing > 0.0 && d > 0.0)) return vec3(0.0);
    return light.color * clamp(light.intensity * (facing / d) / d, -ACP_STRONGEST_LIGHT, ACP_STRONGEST_LIGHT);
}

// The position and the normal have been through the instance's transform.
vec3 acp_vertex_light(acp_lighting lighting, uint key, vec3 position, vec3 normal, float luminosity) {
    uint first = key & ACP_LIGHT_FIRST, end = first + (key >> ACP_LIGHT_COUNT_SHIFT & ACP_LIGHT_COUNT);
    float size = length(normal);
    vec3 unit_normal = size > 0.0 ? normal / size : vec3(0.0);
    vec3 sum = vec3(0.0);
    if ((key & ACP_LIT_MASK) == ACP_LIT_ROOM) {
        for (uint i = first; i < end; i++) sum += acp_burnt_share(acp_light_at(i), position, normal);
        sum = floor(clamp(sum, 0.0, 1.0) * 255.0) / 255.0;
        sum += acp_point_share(lighting.viewer, position, unit_normal);
    } else if ((key & ACP_LIT_MASK) == ACP_LIT_INDOORS) {
        for (uint i = first; i < end; i++) sum += acp_point_share(acp_light_at(i), position, unit_normal);
        sum += luminosity;
    } else {
        sum = lighting.sun_color * max(0.0, dot(unit_normal, lighting.sun_direction)) + luminosity;
    }
    return clamp(lighting.ambient + sum, 0.0, 1.0);
}

#endif
