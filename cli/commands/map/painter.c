#include "cli/commands/map/painter.h"

#include "format/ids.h"

#include <cglm/cglm.h>
#include <stdbool.h>

enum { SQUARES = ACP_TERRAIN_SIDE - 1, FIRST_WATER_TYPE = 16, DEEP_SEA_TYPE = 20 };

static const uint32_t unknown_color = 0x808080, road_color = 0xF0E2B6, building_color = 0xB5281E;
static const uint32_t water_color = 0x4A86C5, deep_sea_color = 0x2B5A9B;

/* In squares. It is as wide as the strip that scenery keeps off. */
static const float road_half_width = 5.0f / ACP_SQUARE_METRES;

static void unpack_color(uint32_t color, vec3 channels) {
    for (int i = 0; i < 3; i++) channels[i] = (float)(color >> (16 - 8 * i) & 0xFF);
}

/* x and y are counted from the map's south-west corner. */
static void set_pixel(const world_map *map, size_t x, size_t y, const vec3 color) {
    size_t top = (size_t)map->rows * map->scale - 1;
    uint8_t *pixel = map->pixels + ((top - y) * map->columns * map->scale + x) * MAP_CHANNELS;
    for (int i = 0; i < MAP_CHANNELS; i++)
        pixel[i] = color[i] < UINT8_MAX ? (uint8_t)rintf(color[i]) : UINT8_MAX;
}

static acp_result find_landblock(const world_map *map, uint32_t column, uint32_t row,
                                 acp_landblock *landblock) {
    acp_result result =
        acp_find_landblock(map->pack, (map->west + column) << 24 | (map->south + row) << 16, landblock);
    if (result != ACP_NOT_FOUND && result != ACP_LEFT_OUT) return result;
    *landblock = (acp_landblock){0};
    return ACP_OK;
}

/* ---- Terrain ---- */

typedef struct corner {
    vec3 color; /* shaded, unless it is water */
    bool is_water, is_road;
} corner;

/* 1 on level ground. The light comes from the north-west, as on most maps, and slopes are drawn steeper than
 * they are. */
static float relief(acp_vector normal) {
    const float steepening = 2, ambient = 0.35f;
    vec3 steep = {normal.x * steepening, normal.y * steepening, normal.z};
    glm_vec3_normalize(steep);
    float lit = steep[2] + (steep[1] - steep[0]) * GLM_SQRT1_2f;
    return ambient + (1 - ambient) * (lit > 0 ? lit : 0);
}

static corner corner_of(const acp_region *region, uint16_t word, acp_vector normal) {
    uint32_t type = word >> 2 & 0x1F;
    corner made = {.is_water = type >= FIRST_WATER_TYPE && type <= DEEP_SEA_TYPE, .is_road = word & 3};
    if (made.is_water) {
        unpack_color(type == DEEP_SEA_TYPE ? deep_sea_color : water_color, made.color);
    } else {
        unpack_color(type < region->terrain_color_count ? region->terrain_colors[type] : unknown_color,
                     made.color);
        glm_vec3_scale(made.color, relief(normal), made.color);
    }
    return made;
}

/* Corner i of a square is at (i / 2, i % 2). A road runs along the sides between its corners, or across the
 * square if it has only two. */
static bool is_on_road(const corner *const corners[4], float u, float v, float half_width) {
    int count = corners[0]->is_road + corners[1]->is_road + corners[2]->is_road + corners[3]->is_road;
    if (count == 0 || count == 4) return count;
    for (int from = 0; from < 4; from++) {
        for (int to = from; to < 4; to++) {
            if (!corners[from]->is_road || !corners[to]->is_road || (from + to == 3 && count > 2)) continue;
            vec2 point = {u - (float)(from >> 1), v - (float)(from & 1)};
            vec2 along = {(float)((to >> 1) - (from >> 1)), (float)((to & 1) - (from & 1))};
            float share = from == to ? 0 : glm_clamp_zo(glm_vec2_dot(point, along) / glm_vec2_norm2(along));
            glm_vec2_muladds(along, -share, point);
            if (glm_vec2_norm2(point) < half_width * half_width) return true;
        }
    }
    return false;
}

/* x and y are in squares. Land is blended with land and water with water, so that a shore is sharp. */
static void sample_terrain(const corner *vertices, float x, float y, float road_width, vec3 color) {
    const corner *first = &vertices[(int)x * ACP_TERRAIN_SIDE + (int)y];
    const corner *const corners[] = {first, first + 1, first + ACP_TERRAIN_SIDE,
                                     first + ACP_TERRAIN_SIDE + 1};
    float u = x - (float)(int)x, v = y - (float)(int)y;
    if (is_on_road(corners, u, v, road_width)) {
        unpack_color(road_color, color);
        return;
    }
    const float weights[] = {(1 - u) * (1 - v), (1 - u) * v, u * (1 - v), u * v};
    float water = 0;
    for (int i = 0; i < 4; i++) water += corners[i]->is_water ? weights[i] : 0;
    bool is_water = water >= 0.5f;
    glm_vec3_zero(color);
    for (int i = 0; i < 4; i++)
        if (corners[i]->is_water == is_water) glm_vec3_muladds((float *)corners[i]->color, weights[i], color);
    glm_vec3_scale(color, 1 / (is_water ? water : 1 - water), color);
}

static void paint_terrain(const world_map *map, size_t column, size_t row, const corner *vertices) {
    /* At least one sample falls in each square, and a road is at least one sample wide. */
    uint32_t samples = (SQUARES + map->scale - 1) / map->scale;
    float step = (float)SQUARES / (float)(map->scale * samples);
    float road_width = glm_max(road_half_width, step / 2);
    /* Off centre, or both sides of a road would be equally near to it. */
    const float offset = 0.49f;
    for (uint32_t y = 0; y < map->scale; y++) {
        for (uint32_t x = 0; x < map->scale; x++) {
            vec3 mean = {0}, color;
            for (uint32_t i = 0; i < samples * samples; i++) {
                uint32_t east = x * samples + i % samples, north = y * samples + i / samples;
                sample_terrain(vertices, ((float)east + offset) * step, ((float)north + offset) * step,
                               road_width, color);
                glm_vec3_muladds(color, 1 / (float)(samples * samples), mean);
            }
            set_pixel(map, column * map->scale + x, row * map->scale + y, mean);
        }
    }
}

acp_result paint_terrain_row(const world_map *map, uint32_t row) {
    for (uint32_t column = 0; column < map->columns; column++) {
        acp_landblock landblock;
        acp_vector normals[ACP_TERRAIN_VERTICES];
        acp_result result = find_landblock(map, column, row, &landblock);
        if (result == ACP_OK && !landblock.terrain) continue;
        if (result == ACP_OK) result = acp_terrain_normals(map->pack, &map->region, &landblock, 0, normals);
        if (result != ACP_OK) return result;
        corner vertices[ACP_TERRAIN_VERTICES];
        for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
            vertices[i] = corner_of(&map->region, landblock.terrain->words[i], normals[i]);
        paint_terrain(map, column, row, vertices);
    }
    return ACP_OK;
}

/* ---- Buildings ---- */

/* A model that the pack lacks is a point. */
static acp_result find_bounds(const acp_pack *pack, uint32_t id, acp_bounds *bounds) {
    acp_mesh mesh = {0};
    acp_setup setup = {0};
    acp_result result =
        type_of(id) == TYPE_SETUP ? acp_find_setup(pack, id, &setup) : acp_find_mesh(pack, id, &mesh);
    *bounds = type_of(id) == TYPE_SETUP ? setup.bounds : mesh.bounds;
    return result == ACP_DAMAGED ? result : ACP_OK;
}

/* Fills the rectangle of its bounds, and always the pixel of its origin. `origin` is in pixels. */
static void paint_building(const world_map *map, const vec2 origin, const acp_transform *transform,
                           acp_bounds bounds) {
    float metres = (float)ACP_LANDBLOCK_METRES / (float)map->scale;
    float farthest = hypotf(fmaxf(-bounds.min.x, bounds.max.x), fmaxf(-bounds.min.y, bounds.max.y));
    int reach = (int)(fmaxf(fminf(farthest, ACP_LANDBLOCK_METRES), 0) / metres) + 1;
    vec3 color;
    unpack_color(building_color, color);
    for (int north = -reach; north <= reach; north++) {
        for (int east = -reach; east <= reach; east++) {
            float x = floorf(origin[0]) + (float)east, y = floorf(origin[1]) + (float)north;
            if (!(x >= 0 && x < (float)(map->columns * map->scale) && y >= 0 &&
                  y < (float)(map->rows * map->scale)))
                continue;
            vec2 away = {(x + 0.5f - origin[0]) * metres, (y + 0.5f - origin[1]) * metres};
            float u = transform->rows[0][0] * away[0] + transform->rows[1][0] * away[1];
            float v = transform->rows[0][1] * away[0] + transform->rows[1][1] * away[1];
            bool is_inside = u >= bounds.min.x && u <= bounds.max.x && v >= bounds.min.y && v <= bounds.max.y;
            if (is_inside || (!east && !north)) set_pixel(map, (size_t)x, (size_t)y, color);
        }
    }
}

acp_result paint_buildings(const world_map *map) {
    acp_result result = ACP_OK;
    for (uint32_t index = 0; index < map->columns * map->rows && result == ACP_OK; index++) {
        uint32_t column = index / map->rows, row = index % map->rows;
        acp_landblock landblock;
        result = find_landblock(map, column, row, &landblock);
        for (uint32_t i = 0; result == ACP_OK && i < landblock.building_count; i++) {
            const acp_placed *placed = &landblock.buildings[i].placed;
            acp_transform transform;
            acp_frame_transform(&placed->frame, &transform);
            const vec2 origin = {
                ((float)column + placed->frame.origin.x / ACP_LANDBLOCK_METRES) * (float)map->scale,
                ((float)row + placed->frame.origin.y / ACP_LANDBLOCK_METRES) * (float)map->scale};
            acp_bounds bounds;
            result = find_bounds(map->pack, placed->model_id, &bounds);
            if (result == ACP_OK) paint_building(map, origin, &transform, bounds);
        }
    }
    return result;
}
