#include "baker/dat/polygons.h"

enum {
    KEY_COUNT = 1 << 16,
    LEAST_VERTEX_SIZE = 28,
    LEAST_POLYGON_SIZE = 12,
    STIPPLING_NO_FRONT_UVS = 4,
    STIPPLING_NO_BACK_UVS = 8,
};

static uint32_t distinct_at_most(uint32_t count) {
    return count < KEY_COUNT ? count : KEY_COUNT;
}

dat_vertices read_vertices(cursor *in) {
    if (read_u32(in) != 1) cursor_fail(in, ACP_CAUSE_BAD_VERTEX_TYPE);
    uint32_t stored_count = read_count(in, LEAST_VERTEX_SIZE), room = distinct_at_most(stored_count);
    dat_vertices vertices = {0};
    ALLOCATE(in, vertices.items, room);
    uint16_t *places = in->memory->vertex_places;
    for (uint32_t i = 0; i < stored_count && room; i++) {
        uint16_t key = read_u16(in);
        if (places[key] >= vertices.count || vertices.items[places[key]].key != key)
            places[key] = (uint16_t)vertices.count++;
        dat_vertex *vertex = &vertices.items[places[key]];
        vertex->key = key;
        vertex->uv_count = read_u16(in);
        READ(in, vertex->position);
        READ(in, vertex->normal);
        vertex->uvs = skip(in, vertex->uv_count * 2 * sizeof(float));
    }
    return vertices;
}

static void read_corners(cursor *in, dat_polygon *polygon, dat_vertices vertices) {
    uint32_t count = polygon->corner_count;
    uint16_t *corners = cursor_allocate(in, &count, sizeof *corners);
    bool lacks_vertex = false;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t key = read_u16(in), place = in->memory->vertex_places[key];
        corners[i] = place;
        lacks_vertex |= place >= vertices.count || vertices.items[place].key != key;
    }
    polygon->corners = corners;
    polygon->lacks_vertex = lacks_vertex;
}

static void read_polygon(cursor *in, dat_polygon *polygon, dat_vertices vertices) {
    polygon->corner_count = read_u8(in);
    polygon->stippling = read_u8(in);
    READ(in, polygon->sides);
    READ(in, polygon->front_slot);
    READ(in, polygon->back_slot);
    read_corners(in, polygon, vertices);
    bool has_front_uvs = !(polygon->stippling & STIPPLING_NO_FRONT_UVS);
    bool has_back_uvs = polygon->sides == 2 && !(polygon->stippling & STIPPLING_NO_BACK_UVS);
    polygon->front_uvs = has_front_uvs ? (const int8_t *)skip(in, polygon->corner_count) : NULL;
    polygon->back_uvs = has_back_uvs ? (const int8_t *)skip(in, polygon->corner_count) : NULL;
}

static dat_polygon *find_polygon(const cursor *in, dat_polygons polygons, uint16_t key) {
    uint16_t place = in->memory->polygon_places[key];
    return place < polygons.count && polygons.items[place].key == key ? &polygons.items[place] : NULL;
}

dat_polygons read_polygons(cursor *in, uint32_t count, dat_vertices vertices) {
    uint32_t stored_count = possible_count(in, count, LEAST_POLYGON_SIZE),
             room = distinct_at_most(stored_count);
    dat_polygons polygons = {0};
    ALLOCATE(in, polygons.items, room);
    for (uint32_t i = 0; i < stored_count && room; i++) {
        uint16_t key = read_u16(in);
        dat_polygon *polygon = find_polygon(in, polygons, key);
        if (!polygon) {
            in->memory->polygon_places[key] = (uint16_t)polygons.count;
            polygon = &polygons.items[polygons.count++];
            polygon->key = key;
        }
        read_polygon(in, polygon, vertices);
    }
    return polygons;
}

polygon_reference read_polygon_reference(cursor *in, dat_polygons polygons) {
    uint16_t key = read_u16(in);
    return (polygon_reference){find_polygon(in, polygons, key), key};
}
