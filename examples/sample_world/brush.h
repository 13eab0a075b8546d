/* What the painters mix their pictures from. */
#ifndef SAMPLE_WORLD_BRUSH_H
#define SAMPLE_WORLD_BRUSH_H

#include <stdint.h>

typedef struct paint {
    float r, g, b, a;
} paint;

/* The colour of a picture at u (rightwards) and v (downwards), both from 0 to 1. */
typedef paint painter(float u, float v);

/* Opaque, from 0xRRGGBB. */
paint rgb(uint32_t color);
paint mix(paint from, paint to, float amount);
paint brighten(paint color, float factor);
paint with_alpha(paint color, float alpha);

float saturate(float value);
float fraction(float value);

/* Rises smoothly from 0 at `from` to 1 at `to`. Either may be the larger. */
float ramp(float from, float to, float value);

/* A fixed, evenly spread number from 0 to 1 for each pair. */
float chance(int a, int b);

/* Four octaves of noise around 0.5 that tile, with this many features across and down. */
float noise(float u, float v, int across, int down);

/* Scattered points that tile, `count` a side. Distances are in units of their spacing. */
typedef struct patch {
    float distance; /* to the nearest point */
    float margin;   /* how much further the next one is */
    float tone;     /* from 0 to 1, the same all round a point */
} patch;

patch nearest_patch(float u, float v, int count);

#endif
