/* The records that give a polygon its look. */
#ifndef BAKER_DAT_SURFACES_H
#define BAKER_DAT_SURFACES_H

#include "baker/dat/cursor.h"
#include "baker/images/image.h"

typedef struct dat_palette {
    uint32_t *colors;
    uint32_t color_count;
} dat_palette;

dat_palette read_palette(cursor *in);

typedef struct dat_surface_texture {
    uint32_t *image_ids; /* the most detailed first */
    uint32_t image_count;
} dat_surface_texture;

dat_surface_texture read_surface_texture(cursor *in);

typedef struct dat_render_surface {
    source_image image;
    uint32_t palette_id; /* 0 unless the format is paletted */
} dat_render_surface;

dat_render_surface read_render_surface(cursor *in);

typedef struct dat_surface {
    uint32_t type;
    uint32_t texture_id, color; /* one or the other */
    float translucency, luminosity, diffuse;
} dat_surface;

dat_surface read_surface(cursor *in);

#endif
