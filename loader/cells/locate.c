/* The cell that holds a point, through an index of boxes. A cell's tree may reach past its walls, so the
 * boxes are made from the trees, and not from the rooms' bounds. */
#include "loader/cells/cache.h"
#include "loader/cells/queries.h"

#include <float.h>

/* A tree may be open, so it is cut off at REACH. That is exact for cells and points within RANGE. */
#define REACH 1e5f
#define RANGE 1e4f

/* Far above the tolerance of containment, and the rounding of any box. */
#define SLACK 0.05f

/* Leaving out any further planes only makes a box larger. */
enum { BOX_SIDES = 6, MOST_PLANES = BOX_SIDES + 18 };

static const acp_bounds everywhere = {{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};

typedef struct half_space {
    double normal[3], offset;
} half_space;

static double along(const double normal[3], const double point[3]) {
    return normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2];
}

/* Widens the box by the two ends of the edge in which two of the planes meet, if they do. */
static void add_edge(acp_bounds *box, const half_space *spaces, uint32_t count, const half_space *a,
                     const half_space *b) {
    const double parallel = 1e-9, rounding = 1e-5;
    double direction[3], start[3], cosine = along(a->normal, b->normal), ends[2] = {-INFINITY, INFINITY};
    for (int i = 0; i < 3; i++)
        direction[i] =
            a->normal[(i + 1) % 3] * b->normal[(i + 2) % 3] - a->normal[(i + 2) % 3] * b->normal[(i + 1) % 3];
    double squared_sine = along(direction, direction);
    if (!(squared_sine > parallel * parallel)) return;
    for (int i = 0; i < 3; i++)
        start[i] = ((b->offset * cosine - a->offset) * a->normal[i] +
                    (a->offset * cosine - b->offset) * b->normal[i]) /
                   squared_sine;
    /* The tree's own planes come last, and soonest show that there is no edge. */
    for (const half_space *other = spaces + count; other > spaces;) {
        if (--other == a || other == b) continue;
        double height = along(other->normal, start) + other->offset + rounding,
               rise = along(other->normal, direction);
        if (rise == 0 && height < 0) return;
        if (rise > 0 && -height / rise > ends[0]) ends[0] = -height / rise;
        if (rise < 0 && -height / rise < ends[1]) ends[1] = -height / rise;
        if (ends[0] > ends[1]) return;
    }
    for (int i = 0; i < 2; i++) {
        acp_vector end = {(float)(start[0] + direction[0] * ends[i]),
                          (float)(start[1] + direction[1] * ends[i]),
                          (float)(start[2] + direction[2] * ends[i])};
        widen_box(box, (acp_bounds){end, end});
    }
}

static bool is_in_range(acp_vector point) {
    return vector_dot(point, point) < RANGE * RANGE;
}

static acp_bounds bound_tree(const acp_collision *collision) {
    half_space spaces[MOST_PLANES] = {0};
    uint32_t count = 0;
    for (; count < BOX_SIDES; count++) {
        spaces[count].normal[count / 2] = count % 2 ? 1 : -1;
        spaces[count].offset = REACH;
    }
    for (uint32_t i = 0; i < collision->cell_node_count && count < MOST_PLANES;
         i = collision->cell_nodes[i].positive) {
        acp_plane plane = collision->cell_nodes[i].plane;
        double normal[3] = {plane.normal.x, plane.normal.y, plane.normal.z},
               length = sqrt(along(normal, normal));
        if (length > 0 && isfinite(length + plane.offset))
            spaces[count++] = (half_space){{normal[0] / length, normal[1] / length, normal[2] / length},
                                           ((double)plane.offset + PLANE_TOLERANCE) / length + SLACK};
    }
    acp_bounds box = no_box();
    for (uint32_t a = BOX_SIDES; a < count; a++)
        for (uint32_t b = BOX_SIDES; b < a; b++) add_edge(&box, spaces, count, &spaces[a], &spaces[b]);
    /* A tree that has edges, all of them short, is closed. */
    if (is_in_range(box.min) && is_in_range(box.max)) return box;
    for (uint32_t a = 0; a < BOX_SIDES; a++)
        for (uint32_t b = a + 1; b < count; b++) add_edge(&box, spaces, count, &spaces[a], &spaces[b]);
    return box;
}

/* A landblock is built from few rooms, so the last of each slot is remembered. */
enum { REMEMBERED_TREES = 256 };

typedef struct bounded_tree {
    const acp_cell_node *nodes;
    uint32_t node_count;
    acp_bounds box;
} bounded_tree;

static acp_bounds bound_cell(interiors *self, const pack_cell *cell, bounded_tree *trees) {
    acp_collision collision;
    if (!cache_check(self, cell ? cell_collision(self->pack, cell, &collision) : ACP_DAMAGED) || !cell ||
        collision.cell_node_count == 0)
        return no_box();
    acp_quaternion turn = cell->frame.rotation;
    float squared_length = turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
    if (!is_in_range(cell->frame.origin) || !(fabsf(squared_length - 1) < 0.1f)) return everywhere;

    uint32_t place = (uint32_t)((const uint8_t *)collision.cell_nodes - self->pack->reader.bytes);
    bounded_tree *tree = &trees[place * 0x9E3779B1u >> 24];
    if (tree->nodes != collision.cell_nodes || tree->node_count != collision.cell_node_count)
        *tree = (bounded_tree){collision.cell_nodes, collision.cell_node_count, bound_tree(&collision)};
    acp_transform transform = transform_from_frame(&cell->frame);
    return box_around(&tree->box, &transform);
}

static void index_spaces(interiors *self, cached_landblock *landblock) {
    if (landblock->spaces.boxes) return;
    uint32_t count = landblock->view.cell_count;
    landblock->spaces = (box_index){CACHE_TAKE(self, acp_bounds, box_index_length(count)), count};
    bounded_tree trees[REMEMBERED_TREES] = {0};
    for (uint32_t i = 0; i < count && self->result == ACP_OK; i++)
        box_index_set(&landblock->spaces, i,
                      bound_cell(self, pack_cell_at(self->pack, landblock->record, i), trees));
}

typedef struct search {
    uint32_t landblock_id;
    const acp_vector *point;
    uint32_t cell_id;
} search;

static acp_result locate(interiors *self, void *context) {
    search *asked = context;
    cached_landblock *landblock = load_landblock(self, asked->landblock_id);
    if (landblock) index_spaces(self, landblock);
    if (!landblock || self->result != ACP_OK) return self->result;
    acp_bounds place = is_in_range(*asked->point) ? (acp_bounds){*asked->point, *asked->point} : everywhere;
    for (uint32_t i = 0; (i = box_index_find(&landblock->spaces, i, &place)) < landblock->spaces.count; i++) {
        const pack_cell *cell = pack_cell_at(self->pack, landblock->record, i);
        uint32_t inside;
        acp_result result = cell_record_contains(self->pack, cell, asked->point, &inside);
        if (inside) asked->cell_id = with_number(asked->landblock_id, cell->number);
        if (inside || result != ACP_OK) return result;
    }
    return ACP_NOT_FOUND;
}

acp_result interiors_locate_point(interiors *self, uint32_t landblock_id, const acp_vector *point,
                                  uint32_t *cell_id) {
    search asked = {landblock_id, .point = point};
    acp_result result = cache_run(self, locate, &asked);
    *cell_id = asked.cell_id;
    return result;
}
