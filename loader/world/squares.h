/* One square of terrain: its corners, its two triangles and its road. */
#ifndef LOADER_WORLD_SQUARES_H
#define LOADER_WORLD_SQUARES_H

#include "acpack/queries.h"

#include <math.h>
#include <stdbool.h>

enum { SQUARES = ACP_TERRAIN_SIDE - 1 };

/* From a square's south-west vertex to its others. */
enum { NORTH = 1, EAST = ACP_TERRAIN_SIDE, NORTH_EAST = EAST + NORTH };

/* A corner set has bit 1 << corner for each of its corners. */
enum { CORNER_SW, CORNER_SE, CORNER_NE, CORNER_NW, CORNERS, ALL_CORNERS = 15 };

static inline uint32_t corner_vertex(uint32_t x, uint32_t y, uint32_t corner) {
    static const uint8_t steps[CORNERS] = {0, EAST, NORTH_EAST, NORTH};
    return x * EAST + y + steps[corner];
}

/* The place of a vertex or a square in the whole world. */
static inline uint32_t world_x(uint32_t landblock_id, uint32_t x) {
    return (landblock_id >> 24) * SQUARES + x;
}

static inline uint32_t world_y(uint32_t landblock_id, uint32_t y) {
    return (landblock_id >> 16 & 0xFF) * SQUARES + y;
}

/* One of `count` things, chosen by a hash's high bits. */
static inline uint32_t pick(uint32_t hash, uint32_t count) {
    return (uint32_t)((uint64_t)hash * count >> 32);
}

/* ---- The fields of a terrain word ---- */

static inline uint32_t road_of(uint16_t word) {
    return word & 3u;
}

static inline uint32_t terrain_type_of(uint16_t word) {
    return word >> 2 & 31u;
}

static inline uint32_t scenery_slot_of(uint16_t word) {
    return word >> 11;
}

/* ---- Roads ---- */

static inline uint32_t road_set(const acp_terrain *terrain, uint32_t x, uint32_t y) {
    uint32_t set = 0;
    for (uint32_t corner = 0; corner < CORNERS; corner++)
        set |= (uint32_t)(road_of(terrain->words[corner_vertex(x, y, corner)]) != 0) << corner;
    return set;
}

/* A road through three corners is made of the two sides that join them. Any other is its own first half. */
static inline uint32_t road_half(uint32_t set, uint32_t half) {
    static const uint8_t sides[ALL_CORNERS + 1][2] = {
        [7] = {3, 6}, [11] = {9, 3}, [13] = {9, 12}, [14] = {6, 12}};
    return sides[set][0] || half ? sides[set][half] : set;
}

/* The types and road bits of the four corners, which alone decide how the square looks. */
static inline uint32_t palette_code(const acp_terrain *terrain, uint32_t x, uint32_t y) {
    uint32_t code = 1u << 28;
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        uint16_t word = terrain->words[corner_vertex(x, y, corner)];
        code |= road_of(word) << (26 - 2 * corner) | terrain_type_of(word) << (15 - 5 * corner);
    }
    return code;
}

/* ---- Triangles ---- */

static inline bool is_cut_to_north_east(uint32_t landblock_id, uint32_t x, uint32_t y) {
    uint32_t east = world_x(landblock_id, x), north = world_y(landblock_id, y);
    return (north * (214614067u * east + 1813693831u) - 1109124029u * east - 1369149221u) >> 31;
}

typedef struct terrain_square {
    double heights[CORNERS];
    bool is_cut_to_north_east;
} terrain_square;

static inline terrain_square square_at(const float *land_heights, const acp_landblock *landblock, uint32_t x,
                                       uint32_t y) {
    terrain_square square = {.is_cut_to_north_east = is_cut_to_north_east(landblock->id, x, y)};
    for (uint32_t corner = 0; corner < CORNERS; corner++)
        square.heights[corner] = land_heights[landblock->terrain->heights[corner_vertex(x, y, corner)]];
    return square;
}

/* A triangle's plane: its height at the square's south-west corner, and its rise over the square's side. */
typedef struct terrain_slope {
    double height, east, north;
} terrain_slope;

/* The northern triangle is the one with the square's north edge. Indices stand in for branches, which a
 * processor cannot predict here. */
static inline terrain_slope triangle_slope(const terrain_square *square, bool is_northern) {
    const double *heights = square->heights;
    bool is_eastern = is_northern != square->is_cut_to_north_east;
    uint32_t south_end = is_eastern, west_end = CORNER_NW * (uint32_t)is_northern;
    double east = heights[west_end ^ 1] - heights[west_end];
    double north = heights[CORNER_NW - south_end] - heights[south_end];
    return (terrain_slope){heights[west_end] - north * is_northern, east, north};
}

/* The triangle under a point (u, v) metres into the square. The cut itself is the southern one's. */
static inline terrain_slope slope_under(const terrain_square *square, double u, double v) {
    bool is_northern[2] = {u + v > ACP_SQUARE_METRES, v > u};
    return triangle_slope(square, is_northern[square->is_cut_to_north_east]);
}

/* Rounded step by step as the game rounds it, since scenery is kept or dropped by the result. */
static inline float normal_z(terrain_slope slope) {
    const double area = ACP_SQUARE_METRES * ACP_SQUARE_METRES;
    float inverse = (float)(1 / sqrt(area * (area + slope.east * slope.east + slope.north * slope.north)));
    return (float)(area * inverse);
}

static inline acp_vector slope_normal(terrain_slope slope) {
    float z = normal_z(slope), scale = -z * (1.0f / ACP_SQUARE_METRES);
    return (acp_vector){(float)slope.east * scale, (float)slope.north * scale, z};
}

#endif
