#include "examples/sample_world/painters.h"

#include <math.h>

/* 0 in the middle of the picture and 1 at the middle of its sides. */
static float from_center(float u, float v) {
    return 2 * hypotf(u - 0.5f, v - 0.5f);
}

static float falloff(float u, float v) {
    return powf(saturate(1 - from_center(u, v)), 2.4f);
}

paint paint_glow(float u, float v) {
    return brighten(rgb(0xFFA040), 0.6f * falloff(u, v));
}

paint paint_flame(float u, float v) {
    float heat = v * (1.5f - 3 * fabsf(u - 0.5f)) + 0.9f * (noise(u, v, 7, 2) - 0.75f);
    return with_alpha(mix(rgb(0xF0480C), rgb(0xFFE890), heat), ramp(0.05f, 0.4f, heat));
}

paint paint_smoke(float u, float v) {
    return with_alpha(rgb(0xD8D8DC), 1.6f * falloff(u, v) * noise(u, v, 4, 4));
}

/* From the zenith down to the horizon, where it clears to let the fog's colour through. */
paint paint_sky(float u, float v) {
    (void)u;
    return with_alpha(mix(rgb(0x2456B4), rgb(0x5C9CE4), ramp(0.4f, 0.95f, v)), ramp(1.02f, 0.66f, v));
}

/* Lit from above: a cloud is bright where there is less of it higher up. */
paint paint_clouds(float u, float v) {
    float density = noise(u, v * v, 5, 7), above = noise(u, v * v - 0.02f, 5, 7);
    paint cloud = mix(rgb(0xC4CFE4), rgb(0xFFFAF0), 0.7f + 5 * (density - above));
    return with_alpha(cloud, 0.85f * ramp(0.55f, 0.72f, density) * ramp(0.1f, 0.45f, v) * ramp(1, 0.85f, v));
}

/* From the highest peak down into haze. */
paint paint_mountains(float u, float v) {
    float crags = noise(u + 0.05f * v, v, 24, 4);
    paint rock = mix(rgb(0x5F7CA6), rgb(0x86A0C2), crags);
    return with_alpha(mix(rock, rgb(0xF2F5FA), ramp(0.6f, 0.53f, v + 0.5f * crags)), ramp(1.25f, 0.35f, v));
}

paint paint_sun(float u, float v) {
    float disc = ramp(0.14f, 0.115f, from_center(u, v));
    return with_alpha(mix(rgb(0xFFB860), rgb(0xFFF8E0), disc), disc + 0.7f * falloff(u, v));
}

paint paint_halo(float u, float v) {
    return with_alpha(rgb(0xB4C8FF), 0.6f * falloff(u, v));
}

static paint moon(float u, float v, uint32_t sea, uint32_t highland) {
    float radius = from_center(u, v);
    patch crater = nearest_patch(u, v, 6);
    paint ground = mix(rgb(sea), rgb(highland), ramp(0.35f, 0.6f, noise(u, v, 4, 4)));
    float relief = 1 - 0.12f * ramp(0.05f, -0.05f, crater.distance - 0.35f * crater.tone);
    float daylight = 1 - 0.5f * ramp(0.7f, 1.4f, from_center(u + 0.13f, v - 0.1f));
    return with_alpha(brighten(ground, relief * daylight), ramp(0.98f, 0.94f, radius));
}

paint paint_pale_moon(float u, float v) {
    return moon(u, v, 0xBCC6DA, 0xFBFAF0);
}

paint paint_red_moon(float u, float v) {
    return moon(v, u, 0xC8705C, 0xF7B48C);
}
