/* BSP trees, read without recursion into flat arrays in pre-order. */
#ifndef BAKER_DAT_TREES_H
#define BAKER_DAT_TREES_H

#include "baker/dat/polygons.h"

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
