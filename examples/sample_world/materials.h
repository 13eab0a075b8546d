/* The sample world's Surfaces, with their textures. */
#ifndef SAMPLE_WORLD_MATERIALS_H
#define SAMPLE_WORLD_MATERIALS_H

#include "examples/sample_world/image.h"

typedef enum material {
    PLASTER,
    MASONRY,
    ROOF,
    TIMBER,
    SHUTTER,
    GLASS,
    PICKETS,
    IRON,
    GRAIN,
    LIMEWASH,
    BOARDS,
    RUG,
    QUILT,
    LINEN,
    DOORWAY,
    GRASS,
    COBBLES,
    FOREST_FLOOR,
    HEATH,
    ROCK,
    SAND,
    WATER,
    ROAD,
    CORNER_MASK,
    SIDE_MASK,
    ROAD_SIDE_MASK,
    ROAD_DIAGONAL_MASK,
    ROAD_CORNER_MASK,
    SKIN,
    FUR,
    WOOL,
    SMOKE,
    BARK,
    NEEDLES,
    LEAVES,
    FLOWERS,
    LAMPLIGHT,
    GLOW,
    FLAME,
    SKY,
    CLOUDS,
    MOUNTAINS,
    SUN,
    HALO,
    PALE_MOON,
    RED_MOON,
    MATERIAL_COUNT,
} material;

uint32_t surface_id(material which);
uint32_t texture_id(material which);

/* How many metres one repeat of the texture covers. */
float tile_size(material which);

void add_materials(dat_writer *writer);

#endif
