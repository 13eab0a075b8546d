#include "baker/dat/polygons.h"

#include "baker/dat/limits.h"

#define TAG(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))
#define TAG_PORTAL TAG('P', 'O', 'R', 'T')

enum { HAS_POSITIVE = 1, HAS_NEGATIVE = 2 };

static uint32_t children_of(uint32_t tag) {
    switch (tag) {
    case TAG('B', 'P', 'n', 'n'):
    case TAG('B', 'P', 'I', 'n'): return HAS_POSITIVE;
    case TAG('B', 'p', 'I', 'N'):
    case TAG('B', 'p', 'n', 'N'): return HAS_NEGATIVE;
    case TAG('B', 'P', 'I', 'N'):
    case TAG('B', 'P', 'n', 'N'):
    case TAG_PORTAL: return HAS_POSITIVE | HAS_NEGATIVE;
    default: return 0;
    }
}

/* The link that the node's next child goes in, or NULL when it has them all. */
static uint32_t *open_link(acp_physics_node *node) {
    uint32_t children = children_of(node->tag);
    if (children & HAS_POSITIVE && node->positive == ACP_NO_INDEX) return &node->positive;
    return children & HAS_NEGATIVE && node->negative == ACP_NO_INDEX ? &node->negative : NULL;
}

static void read_leaf(cursor *in, tree_kind kind, dat_polygons polygons, acp_physics_node *node) {
    READ(in, node->leaf_index);
    if (kind != TREE_PHYSICS) return;
    READ(in, node->solid);
    READ(in, node->sphere);
    buffer *references = &in->memory->references;
    node->first_reference = BUFFER_COUNT(*references, polygon_reference);
    node->reference_count = read_count(in, sizeof(uint16_t));
    polygon_reference *added = buffer_extend(references, node->reference_count * sizeof *added);
    if (!added) cursor_fail_for_memory(in);
    for (uint32_t i = 0; added && i < node->reference_count; i++)
        added[i] = read_polygon_reference(in, polygons);
}

/* What an inner node stores after its children. */
static void read_tail(cursor *in, tree_kind kind, acp_physics_node *node) {
    if (kind != TREE_CELL) READ(in, node->sphere);
    if (kind != TREE_DRAWING) return;
    uint64_t polygon_count = read_u32(in), portal_count = node->tag == TAG_PORTAL ? read_u32(in) : 0;
    skip(in, (polygon_count + 2 * portal_count) * sizeof(uint16_t));
}

/* While a node is open its subtree_end holds its parent, so the nodes are their own stack. */
static void read_nodes(cursor *in, tree_kind kind, dat_polygons polygons) {
    buffer *list = &in->memory->nodes;
    uint32_t count = 0, depth = 0, current = ACP_NO_INDEX;
    do {
        if (count == MAX_TREE_NODES || depth == MAX_TREE_DEPTH) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
        if (!buffer_extend(list, sizeof(acp_physics_node))) cursor_fail_for_memory(in);
        if (in->fault) return;
        acp_physics_node *nodes = BUFFER_ITEMS(*list, acp_physics_node), *node = &nodes[count];
        *node = (acp_physics_node){
            .tag = read_u32(in), .positive = ACP_NO_INDEX, .negative = ACP_NO_INDEX, .subtree_end = current};
        if (node->tag == ACP_TAG_LEAF)
            read_leaf(in, kind, polygons, node);
        else
            READ(in, node->plane);

        for (current = count++, depth++; depth; depth--) {
            node = &nodes[current];
            uint32_t *link = open_link(node);
            if (link) {
                *link = count;
                break;
            }
            if (node->tag != ACP_TAG_LEAF) read_tail(in, kind, node);
            current = node->subtree_end;
            node->subtree_end = count;
        }
    } while (depth);
}

static void *keep(cursor *in, const buffer *list, uint32_t *count, size_t item_size) {
    void *items = cursor_allocate(in, count, item_size);
    if (*count) memcpy(items, list->bytes, *count * item_size);
    return items;
}

dat_tree read_tree(cursor *in, tree_kind kind, dat_polygons polygons) {
    buffer *nodes = &in->memory->nodes, *references = &in->memory->references;
    nodes->size = references->size = 0;
    read_nodes(in, kind, polygons);
    if (in->fault) return (dat_tree){0};
    dat_tree tree = {.node_count = kind == TREE_DRAWING ? 1 : BUFFER_COUNT(*nodes, acp_physics_node),
                     .reference_count = BUFFER_COUNT(*references, polygon_reference)};
    tree.nodes = keep(in, nodes, &tree.node_count, sizeof *tree.nodes);
    tree.references = keep(in, references, &tree.reference_count, sizeof *tree.references);
    return tree;
}
