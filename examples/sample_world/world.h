/* The sample world's ids, and the parts that it is made of. */
#ifndef SAMPLE_WORLD_WORLD_H
#define SAMPLE_WORLD_WORLD_H

#include "examples/sample_world/interior.h"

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
    MESH_STEPPING_STONE,
    MESH_FLOWERS,
    MESH_TRUNK,
    MESH_CROWN,
    MESH_FAR_CROWN,
    MESH_FIR_TIER,
    MESH_SKY,
    MESH_STARS,
    MESH_CLOUDS,
    MESH_MOUNTAINS,
    MESH_BOULDER,
    MESH_STAIRS,
    MESH_PILLAR,
    MESH_TOMB,
    MESH_DOOR,
    MESH_LOGS,
    MESH_FLAME,
    MESH_SPARK,
    MESH_SMOKE,
    MESH_MILL_TOWER,
    MESH_MILL_SAILS,
    MESH_HOB_BODY,
    MESH_HOB_HEAD,
    MESH_HOB_ARM,
    MESH_HOB_LEG,
    MESH_COAT_BODY,
    MESH_COAT_SLEEVE,
    /* The bodies that cast shadows are known by the game's own ids. */
    MESH_SUN = 0x01001348,
    MESH_RED_MOON = 0x01001F67,
    MESH_PALE_MOON = 0x01001F6A,

    SETUP_LAMP = 0x02000001,
    SETUP_OAK,
    SETUP_FIR,
    SETUP_BUSH,
    SETUP_HOB,
    SETUP_DOOR,
    SETUP_FIRE,
    SETUP_MILL,
    SETUP_LANTERN,
    SETUP_SMOKE,

    ENVIRONMENT_COTTAGE = 0x0D000001,
    ENVIRONMENT_DUNGEON,

    LODS_CROWN = 0x11000001,
    LODS_FLAME,
    LODS_SPARK,
    LODS_SMOKE,
};

#define SAMPLE_LANDBLOCK 0xA9B40000u
#define SAMPLE_DUNGEON 0x01900000u

/* The middle of a terrain square, south of the road. */
enum { COTTAGE_X = 84, COTTAGE_Y = 108 };

#define CELLAR_DEPTH 2.7f

/* An object so many metres east and north of the cottage's middle. */
static inline acp_placed place(uint32_t model_id, float east, float north, float z, float turn) {
    return (acp_placed){model_id, frame_at(at(COTTAGE_X + east, COTTAGE_Y + north, z), turn)};
}

/* ---- Models ---- */

void add_furniture(dat_writer *writer);
void add_garden(dat_writer *writer);
void add_trees(dat_writer *writer);
void add_fires(dat_writer *writer);

/* The hob with its coat, the door and the mill. */
void add_moving_things(dat_writer *writer);

/* ---- Places ---- */

/* The shell, the room and the cellar. Gives the building's doorways to the landblock. */
void add_cottage(dat_writer *writer, doorways *found);
void add_village(dat_writer *writer);
void add_dungeon(dat_writer *writer);

enum { KEYFRAME_COUNT = 7 };

/* The kinds of weather, as the Region lists them. It points into itself. */
typedef struct weather {
    day_group_def day_groups[2];
    keyframe_def misty_keyframes[KEYFRAME_COUNT];
} weather;

/* The meshes of the sky. */
void add_sky(dat_writer *writer, weather *skies);

/* The terrain, the Scenes and the Region. */
void add_land(dat_writer *writer, const weather *skies);

#endif
