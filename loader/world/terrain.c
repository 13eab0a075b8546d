/* The terrain's shape: heights, triangles, normals, and the ground at a point. */
#include "acpack/outdoors.h"
#include "format/transform.h"
#include "loader/pack/pack.h"
#include "loader/world/squares.h"

#include <cglm/struct/vec3.h>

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

/* ---- Normals ---- */

static void add_normal(acp_vector *sum, acp_vector normal) {
    *sum = (acp_vector){sum->x + normal.x, sum->y + normal.y, sum->z + normal.z};
}

/* The squares of a landblock and the ring around it, and so one vertex more each way. */
enum { WIDE_SQUARES = SQUARES + 2, WIDE_SIDE = WIDE_SQUARES + 1 };

/* Adds each triangle's normal to the sums of its three corners. `sums` points at the south-west one's. */
static void add_triangles(const terrain_square *square, acp_vector *sums) {
    acp_vector southern = slope_normal(triangle_slope(square, false));
    acp_vector northern = slope_normal(triangle_slope(square, true));
    uint32_t cut = square->is_cut_to_north_east;
    add_normal(&sums[0], southern);
    add_normal(&sums[WIDE_SIDE], southern);
    add_normal(&sums[cut * WIDE_SIDE + 1], southern);
    add_normal(&sums[1], northern);
    add_normal(&sums[WIDE_SIDE + 1], northern);
    add_normal(&sums[(size_t)(1 - cut) * WIDE_SIDE], northern);
}

/* Leaves `terrain` NULL where there is none. */
static acp_result find_neighbors(const acp_pack *pack, uint32_t id, acp_landblock blocks[3][3]) {
    for (uint32_t place = 0; place < 9; place++) {
        uint32_t x = (id >> 24) + place / 3 - 1, y = (id >> 16 & 0xFF) + place % 3 - 1;
        if (place == 4 || x > 0xFF || y > 0xFF) continue;
        acp_result result = acp_find_landblock(pack, x << 24 | y << 16, &blocks[place / 3][place % 3]);
        if (ignore_absence(result) != ACP_OK) return result;
    }
    return ACP_OK;
}

/* Squares are added in the same order whichever landblock asks, so shared vertices match to the bit. */
acp_result acp_terrain_normals(const acp_pack *pack, const acp_region *region, const acp_landblock *landblock,
                               uint32_t flags, acp_vector *normals) {
    if (flags & ~(uint32_t)ACP_ORIGINAL_NORMALS) return ACP_BAD_ARGUMENT;
    if (!landblock->terrain) return ACP_NOT_FOUND;
    acp_landblock blocks[3][3] = {[1][1] = *landblock};
    acp_result result = flags ? ACP_OK : find_neighbors(pack, landblock->id, blocks);
    if (result != ACP_OK) return result;

    acp_vector sums[WIDE_SIDE * WIDE_SIDE] = {{0}};
    for (uint32_t wide_x = 0; wide_x < WIDE_SQUARES; wide_x++)
        for (uint32_t wide_y = 0; wide_y < WIDE_SQUARES; wide_y++) {
            uint32_t x = wide_x + SQUARES - 1, y = wide_y + SQUARES - 1;
            const acp_landblock *block = &blocks[x / SQUARES][y / SQUARES];
            if (!block->terrain) continue;
            terrain_square square = square_at(region->land_heights, block, x % SQUARES, y % SQUARES);
            add_triangles(&square, &sums[wide_x * WIDE_SIDE + wide_y]);
        }
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        acp_vector sum = sums[(i / EAST + 1) * WIDE_SIDE + i % EAST + 1];
        float squared = vector_dot(sum, sum), scale = 1 / sqrtf(squared);
        normals[i] =
            squared > 0 ? (acp_vector){sum.x * scale, sum.y * scale, sum.z * scale} : (acp_vector){0, 0, 1};
    }
    return ACP_OK;
}

void acp_light_ground(const acp_sky_light *light, const acp_vector *normal, acp_rgb *color) {
    float facing = fmaxf(vector_dot(*normal, light->direction), 0);
    *color = (acp_rgb){fminf(light->color.r * facing + light->ambient.r, 1),
                       fminf(light->color.g * facing + light->ambient.g, 1),
                       fminf(light->color.b * facing + light->ambient.b, 1)};
}

/* ---- Points ---- */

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

    /* Each triangle is walked in floats from its right-angled corner. slope_under, which rounds as scenery
     * must, would change the last bits of what this has always given. */
    if (is_cut_to_north_east(landblock->id, square_x, square_y))
        *height = u > v ? south_east + (1 - u) * (south_west - south_east) + v * (north_east - south_east)
                        : north_west + u * (north_east - north_west) + (1 - v) * (south_west - north_west);
    else
        *height = u + v < 1 ? south_west + u * (south_east - south_west) + v * (north_west - south_west)
                            : north_east + (1 - u) * (north_west - north_east) +
                                  (1 - v) * (south_east - north_east);
    return ACP_OK;
}

/* ---- Water and walking ---- */

static bool is_water(const acp_terrain *terrain, uint32_t vertex) {
    uint32_t type = terrain_type_of(terrain->words[vertex]);
    return type >= 16 && type <= 20;
}

static uint8_t wetness_of(const acp_terrain *terrain, uint32_t x, uint32_t y) {
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < CORNERS; corner++)
        count += is_water(terrain, corner_vertex(x, y, corner));
    return count == 0 ? ACP_DRY : count == CORNERS ? ACP_ALL_WATER : ACP_PARTLY_WATER;
}

acp_result acp_get_water(const acp_landblock *landblock, acp_water *water) {
    if (!landblock->terrain) return ACP_NOT_FOUND;
    water->blocked = 1;
    for (uint32_t square = 0; square < ACP_TERRAIN_SQUARES; square++) {
        water->squares[square] = wetness_of(landblock->terrain, square / SQUARES, square % SQUARES);
        water->blocked &= water->squares[square] == ACP_ALL_WATER;
    }
    return ACP_OK;
}

static float water_depth(const acp_terrain *terrain, uint32_t x, uint32_t y, double u, double v) {
    const double half = ACP_SQUARE_METRES / 2.0;
    switch (wetness_of(terrain, x, y)) {
    case ACP_DRY: return 0;
    case ACP_ALL_WATER: return 0.9f;
    default: return is_water(terrain, (x + (u >= half)) * EAST + y + (v >= half)) ? 0.45f : 0.1f;
    }
}

acp_result acp_get_footing(const acp_region *region, const acp_landblock *landblock, float x, float y,
                           acp_footing *footing) {
    const float steepest_walkable = 0.66417414f;
    acp_result result = acp_ground_height(region, landblock, x, y, &footing->height);
    if (result != ACP_OK) return result;
    /* In whole metres, so that no rounding takes a point just short of an edge into the next square. */
    float unused;
    uint32_t square_x = square_of(floorf(x), &unused), square_y = square_of(floorf(y), &unused);
    double u = (double)x - square_x * ACP_SQUARE_METRES, v = (double)y - square_y * ACP_SQUARE_METRES;
    terrain_square square = square_at(region->land_heights, landblock, square_x, square_y);
    footing->water_depth = water_depth(landblock->terrain, square_x, square_y, u, v);
    footing->normal = slope_normal(slope_under(&square, u, v));
    footing->walkable = footing->normal.z >= steepest_walkable;
    return ACP_OK;
}
