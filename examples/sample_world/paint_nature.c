#include "examples/sample_world/painters.h"

#include <math.h>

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

paint paint_fur(float u, float v) {
    return mix(rgb(0x4E6A34), rgb(0x9CB464), noise(u, v, 16, 4));
}

/* Undyed, with a darker hem. */
paint paint_wool(float u, float v) {
    return brighten(rgb(0xF0E8D8), (0.8f + 0.2f * noise(u, v, 16, 16)) * (v > 0.66f ? 0.65f : 1));
}
