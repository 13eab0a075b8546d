/* The sample world's pictures. */
#ifndef SAMPLE_WORLD_PAINTERS_H
#define SAMPLE_WORLD_PAINTERS_H

#include "examples/sample_world/brush.h"

/* paint_buildings.c */
painter paint_plaster, paint_limewash, paint_masonry, paint_roof, paint_timber, paint_boards, paint_shutter;
painter paint_glass, paint_pickets, paint_rug, paint_quilt, paint_grain;

/* paint_nature.c */
painter paint_grass, paint_cobbles, paint_bark, paint_needles, paint_leaves, paint_flowers;

/* paint_lights.c */
painter paint_glow, paint_flame, paint_sky, paint_clouds, paint_mountains, paint_sun, paint_halo;
painter paint_pale_moon, paint_red_moon;

/* The lawn has this mean colour too, so that it fades into the terrain. */
enum { MEADOW_COLOR = 0x6A9140 };

#endif
