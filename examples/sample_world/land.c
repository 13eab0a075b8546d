/* Seven by seven landblocks of wooded hills, round a level clearing with a road and a lake. */
#include "acpack.h"
#include "examples/sample_world/brush.h"
#include "examples/sample_world/world.h"

enum { BLOCKS_EACH_WAY = 3, SQUARES = ACP_TERRAIN_SIDE - 1 };

/* The game takes types 16 to 20 for water, and 32 for the road. */
enum {
    TYPE_MEADOW,
    TYPE_FOREST,
    TYPE_HEATH,
    TYPE_ROCK,
    TYPE_SAND,
    TYPE_WATER = 16,
    TYPE_COUNT,
    TYPE_ROAD = 32
};
enum { SCENE_FIRS = 0x12000001, SCENE_OAKS, SCENE_MEADOW, SCENE_BOULDERS };

static const float lowest_height = -8, height_step = 0.5f, lake_level = -3;

/* ---- Terrain. A vertex is counted from the south-west corner of the middle landblock. ---- */

static float land_noise(int x, int y, int features) {
    return noise((float)x / 64 + 0.5f, (float)y / 64 + 0.5f, features, features);
}

static bool is_road(int x, int y) {
    enum { PAST_THE_COTTAGE = 5, EASTERN_BEND = 9 };
    return y == (x <= EASTERN_BEND ? PAST_THE_COTTAGE : PAST_THE_COTTAGE + x - EASTERN_BEND);
}

/* In squares; below 0 in the water. */
static float from_shore(int x, int y) {
    return hypotf((float)(x - 4) / 1.5f, (float)y - 10.5f) - 1.2f - 3 * land_noise(x, y, 12);
}

static float from_clearing(int x, int y) {
    return fmaxf(fabsf((float)x - 4) - 2, fabsf((float)y - 4.5f) - 1.5f);
}

static float height_at(int x, int y) {
    float hills = 110 * powf(land_noise(x, y, 7), 2.2f) * ramp(0, 7, from_clearing(x, y));
    float shore = from_shore(x, y);
    return glm_lerp(lake_level, hills, ramp(0.9f, from_clearing(x, y) > 0 ? 3.5f : 1, shore));
}

static uint32_t type_at(int x, int y) {
    if (from_clearing(x, y) <= 0) return TYPE_MEADOW;
    if (from_shore(x, y) < 1.2f) return from_shore(x, y) < 0 ? TYPE_WATER : TYPE_SAND;
    if (height_at(x, y) > 44) return TYPE_ROCK;
    float damp = land_noise(y, x, 13);
    return damp > 0.46f ? TYPE_FOREST : damp > 0.36f ? TYPE_MEADOW : TYPE_HEATH;
}

static void add_terrain(dat_writer *writer, int east, int north) {
    land_block_def block = {.has_info = east == 0 && north == 0};
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        int x = east * SQUARES + i / ACP_TERRAIN_SIDE, y = north * SQUARES + i % ACP_TERRAIN_SIDE;
        uint32_t slot = from_clearing(x, y) > 0; /* nothing grows in slot 0 */
        block.terrain.words[i] = (uint16_t)(slot << 11 | type_at(x, y) << 2 | is_road(x, y));
        block.terrain.heights[i] = (uint8_t)lroundf((height_at(x, y) - lowest_height) / height_step);
    }
    uint32_t id = SAMPLE_LANDBLOCK + (uint32_t)(east * 0x100 + north) * 0x10000;
    dat_add_land_block(writer, id | 0xFFFF, &block);
}

/* ---- Scenery ---- */

typedef struct planting {
    uint32_t model_id, count;
    float frequency, min_scale, max_scale;
} planting;

/* Each object may stand anywhere in the square round a vertex. */
static void add_scene(dat_writer *writer, uint32_t id, const planting plants[3]) {
    scene_object_def objects[32];
    uint32_t count = 0;
    for (const planting *plant = plants; plant < plants + 3; plant++)
        for (uint32_t i = 0; i < plant->count; i++, count++)
            objects[count] = (scene_object_def){
                plant->model_id,
                frame_at(at(18 * chance((int)count, 51) - 12, 18 * chance((int)count, 52) - 12, 0), 0),
                plant->frequency,
                .spread_x = 6,
                .spread_y = 6,
                plant->min_scale,
                plant->max_scale,
                .max_heading = 360,
                .min_slope = 0.75f,
                .max_slope = 1.1f};
    dat_add_scene(writer, id, &(scene_def){{objects, count}});
}

static void add_scenes(dat_writer *writer) {
    add_scene(writer, SCENE_FIRS,
              (planting[3]){{SETUP_FIR, 7, 0.75f, 0.8f, 1.7f}, {MESH_BOULDER, 1, 0.3f, 0.6f, 1.4f}});
    add_scene(writer, SCENE_OAKS,
              (planting[3]){{SETUP_OAK, 2, 0.7f, 0.9f, 1.5f},
                            {SETUP_FIR, 2, 0.5f, 0.7f, 1.3f},
                            {SETUP_BUSH, 2, 0.5f, 1, 2}});
    add_scene(writer, SCENE_MEADOW,
              (planting[3]){{SETUP_OAK, 1, 0.15f, 0.8f, 1.3f},
                            {SETUP_BUSH, 2, 0.3f, 0.8f, 1.6f},
                            {MESH_FLOWERS, 8, 0.6f, 1, 1.6f}});
    add_scene(writer, SCENE_BOULDERS, (planting[3]){{MESH_BOULDER, 3, 0.35f, 0.5f, 2.2f}});
}

/* ---- The Region ---- */

static acp_terrain_texture ground(uint32_t type, material which) {
    return (acp_terrain_texture){type, texture_id(which),
                                 .tiling = (uint32_t)(ACP_SQUARE_METRES / tile_size(which))};
}

void add_land(dat_writer *writer, const weather *skies) {
    for (int east = -BLOCKS_EACH_WAY; east <= BLOCKS_EACH_WAY; east++)
        for (int north = -BLOCKS_EACH_WAY; north <= BLOCKS_EACH_WAY; north++)
            add_terrain(writer, east, north);
    add_scenes(writer);

    enum { WOODS, GLADES, STONES };
    const word_list scene_types[] = {[WOODS] = LIST(uint32_t, SCENE_FIRS, SCENE_FIRS, SCENE_OAKS),
                                     [GLADES] = LIST(uint32_t, SCENE_MEADOW),
                                     [STONES] = LIST(uint32_t, SCENE_BOULDERS)};
    const word_list slots[] = {
        [TYPE_MEADOW] = LIST(uint32_t, ACP_NO_INDEX, GLADES),
        [TYPE_FOREST] = LIST(uint32_t, ACP_NO_INDEX, WOODS),
        [TYPE_HEATH] = LIST(uint32_t, ACP_NO_INDEX, STONES),
        [TYPE_ROCK] = LIST(uint32_t, ACP_NO_INDEX, STONES),
    };
    const uint32_t colors[TYPE_COUNT] = {
        [TYPE_MEADOW] = 0xFF6A9140, [TYPE_FOREST] = 0xFF44602C, [TYPE_HEATH] = 0xFF8C9C4C,
        [TYPE_ROCK] = 0xFF8A8780,   [TYPE_SAND] = 0xFFCDBA8C,   [TYPE_WATER] = 0xFF3C78A0};
    const acp_terrain_texture textures[] = {ground(TYPE_MEADOW, GRASS), ground(TYPE_FOREST, FOREST_FLOOR),
                                            ground(TYPE_HEATH, HEATH),  ground(TYPE_ROCK, ROCK),
                                            ground(TYPE_SAND, SAND),    ground(TYPE_WATER, WATER),
                                            ground(TYPE_ROAD, ROAD)};
    /* A mask's code has its corners: 1 is south-west, 2 south-east, 4 north-east and 8 north-west. */
    const acp_blend_mask corner = {8, texture_id(CORNER_MASK)}, side = {9, texture_id(SIDE_MASK)};
    const acp_blend_mask roads[] = {{9, texture_id(ROAD_SIDE_MASK)},
                                    {10, texture_id(ROAD_DIAGONAL_MASK)},
                                    {8, texture_id(ROAD_CORNER_MASK)}};
    float heights[ACP_HEIGHT_STEPS];
    for (int i = 0; i < ACP_HEIGHT_STEPS; i++) heights[i] = lowest_height + height_step * (float)i;

    dat_add_region(writer, &(region_def){.land_heights = heights,
                                         .day_groups = ALL_OF(skies->day_groups),
                                         .scene_types = ALL_OF(scene_types),
                                         .terrain_colors = ALL_OF(colors),
                                         .terrain_slots = ALL_OF(slots),
                                         .corner_masks = {&corner, 1},
                                         .side_masks = {&side, 1},
                                         .road_masks = ALL_OF(roads),
                                         .terrain_textures = ALL_OF(textures),
                                         .building_detail = {.texture_id = texture_id(GRAIN), .tiling = 3},
                                         .cell_detail = {.texture_id = texture_id(GRAIN), .tiling = 3}});
}
