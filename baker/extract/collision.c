#include "baker/extract/shapes.h"

#include "baker/extract/bounds.h"
#include "format/bundle.h"
#include "format/transform.h"

typedef struct collision_builder {
    const dat_model *model;
    acp_problem *problem;
    acp_polygon *polygons, *portals;
    acp_vector *corners;
    uint16_t *references;
    uint16_t *kept_places; /* of each stored physics polygon, among those that are kept */
    acp_cell_node *cell_nodes;
    uint32_t polygon_count, portal_count, corner_count, reference_count;
} collision_builder;

static acp_vector subtract(acp_vector a, acp_vector b) {
    return (acp_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* Every operation here is in the order that gives OpenAC's planes bit for bit. */
static acp_plane plane_through(const acp_vector *corners, uint32_t count) {
    acp_vector normal = {0, 0, 0};
    for (uint32_t i = 1; i + 1 < count; i++) {
        acp_vector a = subtract(corners[i], corners[0]), b = subtract(corners[i + 1], corners[0]);
        normal.x += a.y * b.z - a.z * b.y;
        normal.y += a.z * b.x - a.x * b.z;
        normal.z += a.x * b.y - a.y * b.x;
    }
    float length = sqrtf(vector_dot(normal, normal));
    if (length == 0) return (acp_plane){0};
    normal = (acp_vector){canonical(normal.x / length), canonical(normal.y / length),
                          canonical(normal.z / length)};
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += vector_dot(normal, corners[i]);
    return (acp_plane){normal, canonical(-(sum / (float)count))};
}

static acp_polygon add_polygon(collision_builder *builder, const dat_polygon *source) {
    uint32_t first = builder->corner_count;
    for (uint32_t i = 0; i < source->corner_count; i++)
        builder->corners[builder->corner_count++] =
            builder->model->vertices.items[source->corners[i]].position;
    return (acp_polygon){plane_through(builder->corners + first, source->corner_count), first,
                         source->corner_count, source->key, source->sides};
}

static bool is_usable(polygon_reference reference, acp_problem *problem) {
    if (reference.polygon && !reference.polygon->lacks_vertex) return true;
    note_problem(problem, reference.polygon ? ACP_CAUSE_MISSING_VERTEX : ACP_CAUSE_MISSING_POLYGON,
                 reference.key);
    return false;
}

static void add_physics_polygons(collision_builder *builder) {
    dat_polygons physics = builder->model->physics;
    for (uint32_t i = 0; i < physics.count; i++) {
        if (!is_usable((polygon_reference){&physics.items[i], physics.items[i].key}, builder->problem))
            continue;
        builder->kept_places[i] = (uint16_t)builder->polygon_count;
        builder->polygons[builder->polygon_count++] = add_polygon(builder, &physics.items[i]);
    }
}

/* A portal that is listed twice is kept once, so the corners never outgrow the record. */
static void add_portal_polygons(collision_builder *builder, bool *added) {
    const dat_model *model = builder->model;
    for (uint32_t i = 0; i < model->portal_count; i++) {
        const dat_polygon *polygon = model->portals[i].polygon;
        if (!is_usable(model->portals[i], builder->problem) || added[polygon - model->drawn.items]) continue;
        added[polygon - model->drawn.items] = true;
        builder->portals[builder->portal_count++] = add_polygon(builder, polygon);
    }
}

/* Rewrites each leaf's range, which shrinks when it names a polygon that was dropped. */
static void add_references(collision_builder *builder) {
    const dat_model *model = builder->model;
    for (uint32_t i = 0; i < model->physics_tree.node_count; i++) {
        acp_physics_node *node = &model->physics_tree.nodes[i];
        const polygon_reference *stored = model->physics_tree.references + node->first_reference;
        node->first_reference = builder->reference_count;
        for (uint32_t j = 0; j < node->reference_count; j++)
            if (is_usable(stored[j], builder->problem))
                builder->references[builder->reference_count++] =
                    builder->kept_places[stored[j].polygon - model->physics.items];
        node->reference_count = builder->reference_count - node->first_reference;
    }
}

static void add_cell_nodes(collision_builder *builder) {
    dat_tree tree = builder->model->cell_tree;
    for (uint32_t i = 0; i < tree.node_count; i++) {
        const acp_physics_node *node = &tree.nodes[i];
        builder->cell_nodes[i] =
            (acp_cell_node){node->tag, node->positive, node->negative, node->leaf_index, node->plane};
    }
}

static size_t count_corners(dat_polygons polygons) {
    size_t count = 0;
    for (uint32_t i = 0; i < polygons.count; i++) count += polygons.items[i].corner_count;
    return count;
}

void write_collision(worker *self, const dat_model *model, buffer *out, acp_problem *problem) {
    if (model->physics_tree.node_count == 0) return;
    dat_polygons possible_portals = model->portal_count ? model->drawn : (dat_polygons){0};
    collision_builder builder = {
        .model = model,
        .problem = problem,
        .polygons = worker_allocate(self, model->physics.count, sizeof(acp_polygon)),
        .portals = worker_allocate(self, possible_portals.count, sizeof(acp_polygon)),
        .corners = worker_allocate(self, count_corners(model->physics) + count_corners(possible_portals),
                                   sizeof(acp_vector)),
        .references = worker_allocate(self, model->physics_tree.reference_count, sizeof(uint16_t)),
        .kept_places = worker_allocate(self, model->physics.count, sizeof(uint16_t)),
        .cell_nodes = worker_allocate(self, model->cell_tree.node_count, sizeof(acp_cell_node)),
    };
    bool *added_portals = worker_allocate(self, possible_portals.count, sizeof(bool));
    if (worker_check(self, NULL) != ACP_OK) return;
    add_physics_polygons(&builder);
    add_portal_polygons(&builder, added_portals);
    add_references(&builder);
    add_cell_nodes(&builder);

    bundle_part parts[COLLISION_ARRAY_COUNT] = {
        [COLLISION_NODES] = BUNDLE_PART(model->physics_tree.nodes, model->physics_tree.node_count),
        [COLLISION_REFERENCES] = BUNDLE_PART(builder.references, builder.reference_count),
        [COLLISION_POLYGONS] = BUNDLE_PART(builder.polygons, builder.polygon_count),
        [COLLISION_CELL_NODES] = BUNDLE_PART(builder.cell_nodes, model->cell_tree.node_count),
        [COLLISION_PORTAL_POLYGONS] = BUNDLE_PART(builder.portals, builder.portal_count),
        [COLLISION_CORNERS] = BUNDLE_PART(builder.corners, builder.corner_count),
    };
    bundle_write(out, parts, COLLISION_ARRAY_COUNT);
}
