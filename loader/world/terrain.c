#include "acpack/queries.h"

#include <cglm/struct/vec3.h>
#include <stdbool.h>

enum { SQUARES = ACP_TERRAIN_SIDE - 1 };

/* From a square's south-west vertex to its others. */
enum { NORTH = 1, EAST = ACP_TERRAIN_SIDE, NORTH_EAST = EAST + NORTH };

static bool is_cut_to_north_east(uint32_t landblock_id, uint32_t x, uint32_t y) {
    uint32_t world_x = (landblock_id >> 24) * SQUARES + x;
    uint32_t world_y = (landblock_id >> 16 & 0xFF) * SQUARES + y;
    return (world_y * (214614067u * world_x + 1813693831u) - 1109124029u * world_x - 1369149221u) >> 31;
}

static float height_at(const acp_region *region, const acp_landblock *landblock, uint32_t vertex) {
    return region->land_heights[landblock->terrain->heights[vertex]];
}

acp_result acp_terrain_heights(const acp_region *region, const acp_landblock *landblock, float *heights) {
    if (!landblock->terrain) return ACP_NOT_FOUND;
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++) heights[i] = height_at(region, landblock, i);
    return ACP_OK;
}

uint64_t acp_terrain_diagonals(uint32_t landblock_id) {
    uint64_t diagonals = 0;
    for (uint32_t square = 0; square < SQUARES * SQUARES; square++)
        diagonals |= (uint64_t)is_cut_to_north_east(landblock_id, square / SQUARES, square % SQUARES)
                     << square;
    return diagonals;
}

/* The slope between a vertex's neighbours along one axis, on which it is number `place`. */
static float slope_at(const float *height, uint32_t place, int step) {
    int behind = place > 0, ahead = place < SQUARES;
    return (*(height + ahead * step) - *(height - behind * step)) /
           (float)((behind + ahead) * ACP_SQUARE_METRES);
}

static acp_vertex vertex_at(const float *heights, uint32_t x, uint32_t y) {
    const float *height = &heights[x * EAST + y];
    vec3s normal = glms_vec3_normalize((vec3s){{-slope_at(height, x, EAST), -slope_at(height, y, NORTH), 1}});
    return (acp_vertex){
        .position = {(float)(x * ACP_SQUARE_METRES), (float)(y * ACP_SQUARE_METRES), *height},
        .normal = {normal.raw[0], normal.raw[1], normal.raw[2]},
        .u = (float)x,
        .v = (float)y,
    };
}

acp_result acp_terrain_triangles(const acp_region *region, const acp_landblock *landblock,
                                 acp_terrain_mesh *mesh) {
    static const uint8_t corners[2][6] = {
        {0, EAST, NORTH, NORTH_EAST, NORTH, EAST},
        {0, EAST, NORTH_EAST, 0, NORTH_EAST, NORTH},
    };
    float heights[ACP_TERRAIN_VERTICES];
    acp_result result = acp_terrain_heights(region, landblock, heights);
    if (result != ACP_OK) return result;
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++)
        mesh->vertices[i] = vertex_at(heights, i / EAST, i % EAST);

    uint16_t *index = mesh->indices;
    for (uint32_t x = 0; x < SQUARES; x++)
        for (uint32_t y = 0; y < SQUARES; y++) {
            const uint8_t *cut = corners[is_cut_to_north_east(landblock->id, x, y)];
            for (int i = 0; i < 6; i++) *index++ = (uint16_t)(x * EAST + y + cut[i]);
        }
    return ACP_OK;
}

/* The square that holds a coordinate, and how far into it the coordinate is, from 0 to 1. */
static uint32_t square_of(float metres, float *within) {
    float squares = metres / ACP_SQUARE_METRES;
    uint32_t square = squares < SQUARES ? (uint32_t)squares : SQUARES - 1;
    *within = squares - (float)square;
    return square;
}

acp_result acp_ground_height(const acp_region *region, const acp_landblock *landblock, float x, float y,
                             float *height) {
    if (!landblock->terrain) return ACP_NOT_FOUND;
    if (!(x >= 0 && x <= ACP_LANDBLOCK_METRES && y >= 0 && y <= ACP_LANDBLOCK_METRES))
        return ACP_BAD_ARGUMENT;
    float u, v;
    uint32_t square_x = square_of(x, &u), square_y = square_of(y, &v), vertex = square_x * EAST + square_y;
    float south_west = height_at(region, landblock, vertex);
    float south_east = height_at(region, landblock, vertex + EAST);
    float north_west = height_at(region, landblock, vertex + NORTH);
    float north_east = height_at(region, landblock, vertex + NORTH_EAST);

    /* Each triangle is walked from its right-angled corner. */
    if (is_cut_to_north_east(landblock->id, square_x, square_y))
        *height = u > v ? south_east + (1 - u) * (south_west - south_east) + v * (north_east - south_east)
                        : north_west + u * (north_east - north_west) + (1 - v) * (south_west - north_west);
    else
        *height = u + v < 1 ? south_west + u * (south_east - south_west) + v * (north_west - south_west)
                            : north_east + (1 - u) * (north_west - north_east) +
                                  (1 - v) * (south_east - north_east);
    return ACP_OK;
}
