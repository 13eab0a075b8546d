#include "examples/sample_world/brush.h"

#include <math.h>

paint rgb(uint32_t color) {
    return (paint){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                   (float)(color & 255) / 255, 1};
}

static float between(float from, float to, float amount) {
    return from + (to - from) * amount;
}

paint mix(paint from, paint to, float amount) {
    float t = saturate(amount);
    return (paint){between(from.r, to.r, t), between(from.g, to.g, t), between(from.b, to.b, t),
                   between(from.a, to.a, t)};
}

paint brighten(paint color, float factor) {
    return (paint){color.r * factor, color.g * factor, color.b * factor, color.a};
}

paint with_alpha(paint color, float alpha) {
    color.a = saturate(alpha);
    return color;
}

float saturate(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

float fraction(float value) {
    return value - floorf(value);
}

float ramp(float from, float to, float value) {
    float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

float chance(int a, int b) {
    uint32_t bits = (uint32_t)a * 0x9E3779B1u + (uint32_t)b * 0x7FEB352Du + 0x2545F491u;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return (float)(bits >> 8) / 0x1p24f;
}

static int wrap(int value, int period) {
    return (value % period + period) % period;
}

static float octave(float u, float v, int across, int down) {
    float x = fraction(u) * (float)across, y = fraction(v) * (float)down;
    int left = (int)x % across, top = (int)y % down;
    int right = (left + 1) % across, bottom = (top + 1) % down;
    float s = ramp(0, 1, fraction(x)), t = ramp(0, 1, fraction(y));
    return between(between(chance(left, top + across), chance(right, top + across), s),
                   between(chance(left, bottom + across), chance(right, bottom + across), s), t);
}

float noise(float u, float v, int across, int down) {
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += octave(u, v, across << i, down << i) * (float)(8 >> i);
    return sum / 15;
}

patch nearest_patch(float u, float v, int count) {
    float x = u * (float)count, y = v * (float)count, next = 9;
    patch nearest = {.distance = 9};
    for (int row = (int)y - 1; row <= (int)y + 1; row++)
        for (int column = (int)x - 1; column <= (int)x + 1; column++) {
            int key = wrap(row, count) * count + wrap(column, count);
            float distance = hypotf((float)column + 0.15f + 0.7f * chance(key, 1) - x,
                                    (float)row + 0.15f + 0.7f * chance(key, 2) - y);
            next = fminf(next, fmaxf(distance, nearest.distance));
            if (distance < nearest.distance) nearest = (patch){.distance = distance, .tone = chance(key, 3)};
        }
    nearest.margin = next - nearest.distance;
    return nearest;
}
