/* The middle landblock: where everything stands round the cottage. */
#include "examples/sample_world/brush.h"
#include "examples/sample_world/storage.h"
#include "examples/sample_world/world.h"

static void put(buffer *objects, uint32_t model_id, float east, float north, float z, float turn) {
    acp_placed object = place(model_id, east, north, z, turn);
    store(objects, &object, sizeof object);
}

/* None grows on the path or under the cottage. */
static void sow(buffer *objects, int seed, float east, float north) {
    bool on_path = north > 8 || (north > 0 && fabsf(east) < 1.4f);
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
    for (int i = 0; i < 5; i++)
        put(objects, MESH_STEPPING_STONE, 0.3f * chance(i, 41) - 0.1f, 4 + 0.9f * (float)i, 0,
            360 * chance(i, 42));
    put(objects, SETUP_DOOR, 0.7f, 2.9f, 0.12f, 180);
    put(objects, SETUP_SMOKE, 3.2f, 0.2f, 7.6f, 0);
    put(objects, SETUP_HOB, -1.6f, 9.2f, 0, 50);
    put(objects, SETUP_MILL, 52, 0, 0, 50);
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
    put(objects, SETUP_OAK, 30, 22, 0, 130);
    put(objects, SETUP_FIR, 11, -6, 0, 0);
    put(objects, SETUP_FIR, 16, -3, -0.8f, 40);
    put(objects, SETUP_FIR, -5, -19, 0, 80);
}

void add_village(dat_writer *writer) {
    buffer objects = {0};
    lay_out_garden(&objects);
    sow_flowers(&objects);
    doorways ways_in;
    add_cottage(writer, &ways_in);
    building_def cottage = {.placed = place(MESH_COTTAGE, 0, 0, 0, 0),
                            .leaf_count = 1,
                            .portals = {ways_in.items, ways_in.count}};
    dat_add_land_block_info(writer, SAMPLE_LANDBLOCK | 0xFFFE,
                            &(land_block_info_def){.cell_count = 2,
                                                   .placed = STORED_LIST(acp_placed, objects),
                                                   .buildings = {&cottage, 1}});
    buffer_free(&objects);
}
