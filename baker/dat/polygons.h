/* Vertex and polygon lists. Keys become places as they are read; a repeated key keeps its first place
 * and takes its last value. */
#ifndef BAKER_DAT_POLYGONS_H
#define BAKER_DAT_POLYGONS_H

#include "baker/dat/cursor.h"

typedef struct dat_vertex {
    acp_vector position, normal;
    const uint8_t *uvs; /* pairs of floats, not aligned */
    uint16_t key, uv_count;
} dat_vertex;

typedef struct dat_vertices {
    dat_vertex *items;
    uint32_t count;
} dat_vertices;

typedef struct dat_polygon {
    const uint16_t *corners;            /* places among the vertices */
    const int8_t *front_uvs, *back_uvs; /* NULL when the record has no such list */
    int32_t sides;
    int16_t front_slot, back_slot;
    uint16_t key;
    uint8_t corner_count, stippling;
    bool lacks_vertex; /* then `corners` means nothing */
} dat_polygon;

typedef struct dat_polygons {
    dat_polygon *items;
    uint32_t count;
} dat_polygons;

/* A mention of a polygon by a tree or by a room's portal list. */
typedef struct polygon_reference {
    const dat_polygon *polygon; /* NULL if there is none with the key */
    uint16_t key;
} polygon_reference;

dat_vertices read_vertices(cursor *in);

/* `vertices` must be the list that was read last. */
dat_polygons read_polygons(cursor *in, uint32_t count, dat_vertices vertices);

/* `polygons` must be the list that was read last. */
polygon_reference read_polygon_reference(cursor *in, dat_polygons polygons);

#endif
