/* Vertex and polygon lists, and the BSP trees over them. Keys become places as they are read; a repeated
 * key keeps its first place and takes its last value. */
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

/* ---- Trees, read without recursion into flat arrays in pre-order ---- */

typedef enum tree_kind { TREE_CELL, TREE_PHYSICS, TREE_DRAWING } tree_kind;

/* A physics node has room for the fields of every kind. Only physics trees keep their references. */
typedef struct dat_tree {
    acp_physics_node *nodes;
    polygon_reference *references;
    uint32_t node_count, reference_count;
} dat_tree;

/* A physics tree names `polygons`, which must be the list that was read last. Of a drawing tree, only the
 * root is returned. */
dat_tree read_tree(cursor *in, tree_kind kind, dat_polygons polygons);

#endif
