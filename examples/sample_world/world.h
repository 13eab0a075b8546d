/* The sample world's ids, and the parts that it is made of. */
#ifndef SAMPLE_WORLD_WORLD_H
#define SAMPLE_WORLD_WORLD_H

#include "examples/sample_world/shape.h"

enum {
    MESH_COTTAGE = 0x01000001,
    MESH_TABLE,
    MESH_STOOL,
    MESH_BED,
    MESH_HEARTH,
    MESH_RUG,
    MESH_BARREL,
    MESH_LAMP_POST,
    MESH_LANTERN,
    MESH_FENCE,
    MESH_LAWN,
    MESH_FLOWERS,
    MESH_TRUNK,
    MESH_CROWN,
    MESH_FAR_CROWN,
    MESH_FIR_TIER,
    MESH_SKY,
    MESH_STARS,
    MESH_CLOUDS,
    MESH_MOUNTAINS,
    /* The bodies that cast shadows are known by the game's own ids. */
    MESH_SUN = 0x01001348,
    MESH_RED_MOON = 0x01001F67,
    MESH_PALE_MOON = 0x01001F6A,

    SETUP_LAMP = 0x02000001,
    SETUP_OAK,
    SETUP_FIR,
    SETUP_BUSH,

    ENVIRONMENT_COTTAGE = 0x0D000001,
    LODS_CROWN = 0x11000001,
};

#define SAMPLE_LANDBLOCK 0xA9B40000u
enum { ROOM_NUMBER = 0x0100, LAWN_RADIUS = 36 };

/* An object so many metres east and north of the cottage's middle, turned anticlockwise by degrees. */
acp_placed place(uint32_t model_id, float east, float north, float z, float turn);

/* The cottage's shell, and its room as a furnished cell. */
void add_cottage(dat_writer *writer);
void add_furniture(dat_writer *writer);
void add_garden(dat_writer *writer);
void add_trees(dat_writer *writer);
void add_landblock(dat_writer *writer);

/* The Region, and the meshes of its sky. */
void add_region(dat_writer *writer);

enum { TERRAIN_MEADOW, TERRAIN_FOREST, TERRAIN_HEATH };
void fill_land_heights(float *heights);

#endif
