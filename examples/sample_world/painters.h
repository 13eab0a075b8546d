/* The sample world's pictures. */
#ifndef SAMPLE_WORLD_PAINTERS_H
#define SAMPLE_WORLD_PAINTERS_H

#include "examples/sample_world/brush.h"

/* paint_buildings.c */
painter paint_plaster, paint_limewash, paint_masonry, paint_roof, paint_timber, paint_boards, paint_shutter;
painter paint_glass, paint_pickets, paint_rug, paint_quilt, paint_grain;

/* paint_ground.c */
painter paint_grass, paint_forest_floor, paint_heath, paint_rock, paint_sand, paint_water, paint_road,
    paint_cobbles;
painter paint_corner_mask, paint_side_mask, paint_road_side_mask, paint_road_diagonal_mask,
    paint_road_corner_mask;

/* paint_nature.c */
painter paint_bark, paint_needles, paint_leaves, paint_flowers, paint_fur, paint_wool;

/* paint_lights.c */
painter paint_glow, paint_flame, paint_sky, paint_clouds, paint_mountains, paint_sun, paint_halo;
painter paint_pale_moon, paint_red_moon, paint_smoke;

#endif
