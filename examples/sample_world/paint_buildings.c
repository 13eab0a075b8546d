#include "examples/sample_world/painters.h"

#include <math.h>

paint paint_plaster(float u, float v) {
    paint wall = mix(rgb(0xF6EBD2), rgb(0xDDCBA6), ramp(0.4f, 0.8f, noise(u, v, 4, 4)));
    return brighten(wall, 0.95f + 0.08f * noise(u, v, 32, 32));
}

paint paint_limewash(float u, float v) {
    return mix(rgb(0xFFD98E), rgb(0xEDB463), noise(u, v, 4, 4));
}

/* Bricks, tiles and boards: rows of blocks, each row half a block along from the last. */
typedef struct block {
    float x, y; /* from 0 to 1 within the block */
    float tone;
} block;

static block find_block(float u, float v, int across, int down) {
    int row = (int)(v * (float)down);
    float x = u * (float)across + 0.5f * (float)(row % 2);
    return (block){fraction(x), fraction(v * (float)down), chance((int)x % across, row)};
}

static float from_edge(float position) {
    return fminf(position, 1 - position);
}

paint paint_masonry(float u, float v) {
    block stone = find_block(u, v, 4, 8);
    float inside = fminf(2 * from_edge(stone.x), from_edge(stone.y)) - 0.12f * noise(u, v, 16, 16);
    paint face = brighten(mix(rgb(0x8B8B8C), rgb(0xB9AC97), stone.tone),
                          0.85f + 0.4f * noise(u, v, 16, 16) - 0.15f * stone.y);
    return mix(rgb(0x57524B), face, ramp(0, 0.06f, inside));
}

paint paint_roof(float u, float v) {
    block tile = find_block(u, v, 10, 8);
    paint clay = mix(rgb(0xA9452E), rgb(0xD97B48), 0.6f * tile.tone + 0.4f * noise(u, v, 3, 3));
    clay = mix(clay, rgb(0x76763E), 0.6f * ramp(0.58f, 0.8f, noise(u, v, 5, 4)));
    float round_end = 1 - 1.3f * (tile.x - 0.5f) * (tile.x - 0.5f) - tile.y;
    return brighten(clay, (0.55f + 0.55f * ramp(-0.2f, 0.6f, tile.y)) *
                              (0.55f + 0.45f * ramp(0, 0.1f, round_end)) *
                              (0.7f + 0.3f * ramp(0, 0.08f, from_edge(tile.x))));
}

paint paint_timber(float u, float v) {
    return mix(rgb(0x3A2618), rgb(0x74502F), noise(u, v, 8, 3));
}

static paint planks(float u, float v, uint32_t dark, uint32_t light) {
    block plank = find_block(v, u, 1, 8);
    paint wood = mix(rgb(dark), rgb(light), 0.35f * plank.tone + 0.65f * noise(u, v, 32, 2));
    return brighten(wood, 0.55f + 0.45f * ramp(0, 0.1f, from_edge(plank.y)));
}

paint paint_boards(float u, float v) {
    return planks(u, v, 0x7A4820, 0xD49A55);
}

paint paint_shutter(float u, float v) {
    return planks(u, v, 0x23565E, 0x4A969A);
}

/* Leaded diamond panes. */
paint paint_glass(float u, float v) {
    float lead = fminf(from_edge(fraction(3 * u + 2 * v)), from_edge(fraction(3 * u - 2 * v)));
    paint pane = with_alpha(rgb(0xCFE8F2), 0.08f + 0.25f * noise(u, v, 2, 2));
    return mix(rgb(0x34343A), pane, ramp(0.02f, 0.06f, lead));
}

paint paint_pickets(float u, float v) {
    float x = fabsf(fraction(4 * u) - 0.5f);
    paint wood = brighten(rgb(0xF4EFE2), 0.86f + 0.2f * noise(u, v, 32, 2) - 0.2f * ramp(0.7f, 1, v));
    if (x < 0.23f && v > 0.04f + 0.5f * x) return wood;
    int on_rail = fabsf(v - 0.34f) < 0.04f || fabsf(v - 0.76f) < 0.04f;
    return with_alpha(brighten(wood, 0.8f), (float)on_rail);
}

paint paint_rug(float u, float v) {
    static const uint32_t wools[] = {0x9C2A24, 0xE6B45A, 0x9C2A24, 0x27405E};
    float border = fminf(from_edge(u), from_edge(v));
    float band = border < 0.14f ? border * 28 : (fabsf(u - 0.5f) + fabsf(v - 0.5f)) * 14;
    return brighten(rgb(wools[(int)band % 4]), 0.85f + 0.3f * noise(u, v, 32, 32));
}

paint paint_quilt(float u, float v) {
    static const uint32_t cloths[] = {0x3E6C9A, 0xEBDDBE, 0xB5483A, 0x6C8F58};
    block square = find_block(u, v, 4, 4);
    float padding = ramp(0, 0.2f, fminf(from_edge(square.x), from_edge(square.y)));
    return brighten(rgb(cloths[(int)(square.tone * 4)]), 0.75f + 0.25f * padding);
}

/* The detail texture: dark specks, with an alpha as low as in the game's own. */
paint paint_grain(float u, float v) {
    return with_alpha(rgb(0x2A2622), 0.4f * ramp(0.35f, 0.8f, noise(u, v, 16, 16)));
}
