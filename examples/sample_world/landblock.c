/* A level clearing among wooded hills, and where everything stands in it. */
#include "acpack.h"
#include "examples/sample_world/brush.h"
#include "examples/sample_world/storage.h"
#include "examples/sample_world/world.h"

/* The middle of a terrain square, so that the lawn's edges lie on the terrain's own. */
enum { COTTAGE_X = 84, COTTAGE_Y = 108 };

acp_placed place(uint32_t model_id, float east, float north, float z, float turn) {
    float half = glm_rad(turn) / 2;
    return (acp_placed){model_id, {{COTTAGE_X + east, COTTAGE_Y + north, z}, {cosf(half), 0, 0, sinf(half)}}};
}

void fill_land_heights(float *heights) {
    for (int i = 0; i < ACP_HEIGHT_STEPS; i++) heights[i] = 0.25f * (float)i;
}

static acp_terrain shape_terrain(void) {
    acp_terrain terrain = {0};
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        int x = i / ACP_TERRAIN_SIDE * ACP_SQUARE_METRES, y = i % ACP_TERRAIN_SIDE * ACP_SQUARE_METRES;
        float beyond_lawn = fmaxf(fabsf((float)(x - COTTAGE_X)), fabsf((float)(y - COTTAGE_Y))) - LAWN_RADIUS;
        if (beyond_lawn <= 0) continue;
        terrain.heights[i] = (uint8_t)(beyond_lawn * (0.15f + 0.55f * chance(x, y)));
        terrain.words[i] = (uint16_t)((chance(y, x) < 0.55f ? TERRAIN_FOREST : TERRAIN_HEATH) << 2);
    }
    return terrain;
}

static void put(buffer *objects, uint32_t model_id, float east, float north, float z, float turn) {
    acp_placed object = place(model_id, east, north, z, turn);
    store(objects, &object, sizeof object);
}

/* The loader says where the ground will be, so that no tree floats. */
static void plant_woods(buffer *objects, const acp_terrain *terrain) {
    float heights[ACP_HEIGHT_STEPS];
    fill_land_heights(heights);
    acp_region region = {.land_heights = heights};
    acp_landblock landblock = {.id = SAMPLE_LANDBLOCK | 0xFFFF, .terrain = terrain};
    for (int i = 0; i < 700; i++) {
        float x = 4 + 184 * chance(i, 11), y = 4 + 184 * chance(i, 12), z;
        float east = x - COTTAGE_X, north = y - COTTAGE_Y;
        bool wooded = noise(x / ACP_LANDBLOCK_METRES, y / ACP_LANDBLOCK_METRES, 5, 5) > 0.5f;
        if (wooded && hypotf(east, north) > 42 && acp_ground_height(&region, &landblock, x, y, &z) == ACP_OK)
            put(objects, i % 4 ? SETUP_FIR : SETUP_OAK, east, north, z - chance(i, 13), 360 * chance(i, 14));
    }
}

/* None grows on the path or under the cottage. */
static void sow(buffer *objects, int seed, float east, float north) {
    bool on_path = north > 0 && east < 1.4f && east > (north > 9 ? -6.0f : -1.4f);
    if (!on_path && (fabsf(east) > 4.5f || fabsf(north) > 3.3f))
        put(objects, MESH_FLOWERS, east, north, -0.15f * chance(seed, 25), 360 * chance(seed, 26));
}

/* Beds along the north and west fences, then drifts of wild ones. */
static void sow_flowers(buffer *objects) {
    for (int i = 0; i < 36; i++) sow(objects, i, 14 * chance(i, 24) - 7, 6.4f + 1.4f * chance(i, 23));
    for (int i = 36; i < 60; i++) sow(objects, i, -7.7f + 1.4f * chance(i, 23), 12 * chance(i, 24) - 5);
    for (int i = 60; i < 420; i++) {
        float east = 36 * chance(i, 21) - 18, north = 30 * chance(i, 22) - 14;
        if (noise(east / 40, north / 40, 7, 7) > 0.5f) sow(objects, i, east, north);
    }
}

static void lay_out_garden(buffer *objects) {
    put(objects, MESH_LAWN, 0, 0, 0, 0);
    for (int i = 0; i < 4; i++) {
        float step = 3 * (float)i;
        put(objects, MESH_FENCE, (i < 2 ? -7.0f : -5.0f) + step, 7, 0, 0);
        put(objects, MESH_FENCE, -7, -5 + step, 0, 90);
        put(objects, MESH_FENCE, 7, -5 + step, 0, 90);
    }
    put(objects, SETUP_LAMP, 1.6f, 7.8f, 0, 150);
    put(objects, MESH_BARREL, -4.6f, 2.1f, 0, 0);
    put(objects, SETUP_BUSH, -4.9f, -2.9f, 0, 80);
    put(objects, SETUP_BUSH, 5, 3.6f, 0, 20);
    put(objects, SETUP_BUSH, -8.5f, -6, 0, 200);
    put(objects, SETUP_OAK, 1, -9.5f, 0, 0);
    put(objects, SETUP_OAK, 30, 13, 0, 130);
    put(objects, SETUP_FIR, 11, -6, 0, 0);
    put(objects, SETUP_FIR, 16, -3, -0.8f, 40);
    put(objects, SETUP_FIR, -5, -19, 0, 80);
}

void add_landblock(dat_writer *writer) {
    land_block_def block = {.terrain = shape_terrain(), .has_info = true};
    dat_add_land_block(writer, SAMPLE_LANDBLOCK | 0xFFFF, &block);

    buffer objects = {0};
    lay_out_garden(&objects);
    sow_flowers(&objects);
    plant_woods(&objects, &block.terrain);
    building_portal_def door = {.other_cell = ROOM_NUMBER, .cells = LIST(uint16_t, ROOM_NUMBER)};
    building_def cottage = {
        .placed = place(MESH_COTTAGE, 0, 0, 0, 0), .leaf_count = 1, .portals = {&door, 1}};
    dat_add_land_block_info(writer, SAMPLE_LANDBLOCK | 0xFFFE,
                            &(land_block_info_def){.cell_count = 1,
                                                   .placed = STORED_LIST(acp_placed, objects),
                                                   .buildings = {&cottage, 1}});
    buffer_free(&objects);
}
