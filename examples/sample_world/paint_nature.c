#include "examples/sample_world/painters.h"

#include <math.h>

paint paint_grass(float u, float v) {
    paint turf =
        mix(rgb(MEADOW_COLOR - 0x1C1406), rgb(MEADOW_COLOR + 0x1C1406), ramp(0.2f, 0.8f, noise(u, v, 4, 4)));
    return brighten(turf, 0.7f + 0.6f * noise(u, v, 48, 48));
}

/* A path that runs down the picture and frays into bare earth at its sides. */
paint paint_cobbles(float u, float v) {
    patch stone = nearest_patch(u, v, 9);
    paint face = brighten(mix(rgb(0x9A958E), rgb(0xD3C2A4), stone.tone),
                          0.95f + 0.25f * noise(u, v, 24, 24) - 0.25f * stone.distance);
    float side = fabsf(u - 0.5f) + 0.16f * noise(u, v, 6, 6);
    paint path = mix(rgb(0x6B5C42), face, ramp(0.04f, 0.16f, stone.margin) * ramp(0.47f, 0.42f, side));
    return with_alpha(path, ramp(0.54f, 0.44f, side));
}

paint paint_bark(float u, float v) {
    return mix(rgb(0x33261C), rgb(0x86694A), ramp(0.25f, 0.8f, noise(u, v, 12, 2)));
}

/* One tier of a fir, from its tip down to a ragged hem. */
paint paint_needles(float u, float v) {
    float spray = noise(u, v, 24, 4),
          hem = 0.62f + 0.5f * fabsf(fraction(4 * u) - 0.5f) + 0.25f * noise(u, 0, 32, 1);
    return with_alpha(mix(rgb(0x16382A), rgb(0x56884A), 0.75f * spray + 0.6f * v - 0.25f), v < hem ? 1 : 0);
}

/* A round spray of leaves, thinning towards its edge. */
paint paint_leaves(float u, float v) {
    patch leaf = nearest_patch(u, v, 11);
    float reach = hypotf(u - 0.5f, v - 0.5f) + 0.2f * noise(u, v, 4, 4);
    paint green = mix(rgb(0x3F7430), rgb(0xA9C653), 0.8f * leaf.tone + 0.25f - 0.5f * leaf.distance);
    return with_alpha(green, leaf.distance < 0.85f * ramp(0.62f, 0.25f, reach) ? 1 : 0);
}

/* A clump of stems that fan out from the ground, some of them in bloom. */
paint paint_flowers(float u, float v) {
    static const uint32_t petals[] = {0xF2545B, 0xFFF6E0, 0xF9C846, 0xC58BE8};
    paint result = {0};
    for (int i = 0; i < 26; i++) {
        float top = 0.08f + 0.45f * chance(i, 1), lean = chance(i, 2) - 0.5f, rise = (1 - v) / (1 - top);
        float stem = 0.5f + lean * (0.4f + 0.45f * rise * rise);
        if (rise < 1 && fabsf(u - stem) < 0.03f - 0.02f * rise)
            result = mix(rgb(0x477A30), rgb(0x9CC456), rise * chance(i, 3) + 0.2f);
        float bloom = hypotf(u - 0.5f - 0.85f * lean, v - top);
        if (i >= 17 && bloom < 0.06f) result = rgb(bloom < 0.018f ? 0xE8A020 : petals[i % 4]);
    }
    return result;
}
