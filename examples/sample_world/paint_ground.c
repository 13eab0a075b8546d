/* What is walked on, and the masks that blend one kind of ground into another. */
#include "examples/sample_world/painters.h"

#include <math.h>

/* Broad patches between two colours, with a fine grain. */
static paint mottled(float u, float v, uint32_t dark, uint32_t light, float grain) {
    paint patches = mix(rgb(dark), rgb(light), ramp(0.2f, 0.8f, noise(u, v, 5, 5)));
    return brighten(patches, 1 + grain * (noise(u, v, 48, 48) - 0.5f));
}

paint paint_grass(float u, float v) {
    return mottled(u, v, 0x56843C, 0x7E9F46, 0.6f);
}

paint paint_forest_floor(float u, float v) {
    return mottled(u, v, 0x3A5A2C, 0x5C6634, 0.8f);
}

paint paint_heath(float u, float v) {
    return mix(mottled(u, v, 0x76904A, 0xA0A456, 0.6f), rgb(0x946C8C),
               0.6f * ramp(0.58f, 0.7f, noise(u, v, 20, 20)));
}

paint paint_rock(float u, float v) {
    return brighten(mottled(u, v, 0x7C7A76, 0xA6A196, 0.5f),
                    0.8f + 0.2f * ramp(0, 0.08f, nearest_patch(u, v, 5).margin));
}

paint paint_sand(float u, float v) {
    return mottled(u, v, 0xC2AE80, 0xDCCB9E, 0.25f);
}

paint paint_water(float u, float v) {
    return mix(mottled(u, v, 0x36729C, 0x4484AC, 0.1f), rgb(0xA4CCE0),
               0.5f * ramp(0.6f, 0.75f, noise(u, v, 12, 36)));
}

static paint paved(float u, float v, int count) {
    patch stone = nearest_patch(u, v, count);
    paint face = brighten(mix(rgb(0x9A958E), rgb(0xD3C2A4), stone.tone),
                          0.95f + 0.25f * noise(u, v, 24, 24) - 0.25f * stone.distance);
    return mix(rgb(0x6B5C42), face, ramp(0.04f, 0.16f, stone.margin));
}

paint paint_cobbles(float u, float v) {
    return paved(u, v, 7);
}

/* Half of its stones have sunk into the earth. */
paint paint_road(float u, float v) {
    return mix(mottled(u, v, 0x96825E, 0xB09C76, 0.4f), paved(u, v, 22),
               ramp(0.38f, 0.55f, noise(u, v, 6, 6)));
}

/* ---- Masks. North is up, and where alpha is 0 the overlay shows. ---- */

/* The edge wanders, but not at the sides of the square, where it must meet its neighbour's. */
static paint mask(float u, float v, float distance, float reach, float wander) {
    float freedom = ramp(0.5f, 0.4f, fmaxf(fabsf(u - 0.5f), fabsf(v - 0.5f)));
    float edge = distance + wander * freedom * (noise(u, v, 7, 7) - 0.5f);
    return with_alpha(rgb(0xFFFFFF), ramp(reach - wander / 5, reach + wander / 5, edge));
}

paint paint_corner_mask(float u, float v) {
    return mask(u, v, hypotf(u, v), 0.5f, 0.4f);
}

paint paint_side_mask(float u, float v) {
    return mask(u, v, u, 0.5f, 0.4f);
}

static const float road_reach = 0.13f, road_wander = 0.09f;

paint paint_road_side_mask(float u, float v) {
    return mask(u, v, u, road_reach, road_wander);
}

paint paint_road_diagonal_mask(float u, float v) {
    return mask(u, v, fabsf(u - v), road_reach, road_wander);
}

paint paint_road_corner_mask(float u, float v) {
    return mask(u, v, u + v, road_reach, road_wander);
}
