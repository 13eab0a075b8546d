/* The parts of a cell's objects, and the cells that they reach through portals. */
#include "loader/assets/models.h"
#include "loader/cells/contents.h"
#include "loader/cells/views.h"

#include <limits.h>

/* ---- Parts ---- */

static float largest_scale(const acp_transform *transform) {
    float squared = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        squared = most(squared, vector_dot(column_of(transform, axis), column_of(transform, axis)));
    return sqrtf(squared);
}

void visit_parts(interiors *self, uint32_t id, const acp_transform *whole, part_visitor *visit,
                 void *context) {
    acp_setup setup;
    const pack_mesh *mesh;
    if (type_of(id) != TYPE_SETUP) {
        if (cache_check(self, find_mesh_record(self->pack, id, &mesh))) visit(context, mesh, whole);
    } else if (cache_check(self, acp_find_setup(self->pack, id, &setup))) {
        for (uint32_t i = 0; i < setup.part_count; i++) {
            if (!cache_check(self, find_mesh_record(self->pack, setup.parts[i].mesh_id, &mesh))) continue;
            acp_transform pose = pose_part(&setup, setup.rest_placement, i);
            acp_transform transform = transform_multiply(whole, &pose);
            visit(context, mesh, &transform);
        }
    }
}

typedef struct posing {
    interiors *self;
    cached_object object;
} posing;

static void add_part(void *context, const pack_mesh *mesh, const acp_transform *transform) {
    posing *state = context;
    if (!CACHE_TAKE(state->self, cell_part, 1)) return;
    acp_sphere sphere = {transform_point(transform, mesh->sphere.center),
                         mesh->sphere.radius * largest_scale(transform)};
    state->object.parts[state->object.part_count++] =
        (cell_part){*transform, mesh->shape.bounds, sphere, .mesh_id = mesh->id};
    widen_box(&state->object.box, box_around(&mesh->shape.bounds, transform));
}

static cached_object pose_object(interiors *self, cached_cell *home, const acp_placed *placed) {
    posing state = {self, {placed, home, CACHE_TAKE(self, cell_part, 0), .box = no_box()}};
    acp_transform whole = transform_from_frame(&placed->frame);
    visit_parts(self, placed->model_id, &whole, add_part, &state);
    return state.object;
}

static bool load_objects(interiors *self, cached_cell *cell) {
    if (cell->objects) return true;
    cell->objects = CACHE_TAKE(self, cached_object, cell->view.placed_count);
    for (uint32_t i = 0; cell->objects && i < cell->view.placed_count; i++)
        cell->objects[i] = pose_object(self, cell, &cell->view.placed[i]);
    return cell->objects != NULL;
}

/* ---- Reach ---- */

static bool part_meets_cell(const cell_part *part, const cached_cell *cell) {
    acp_bounds box = box_around(&part->bounds, &part->transform);
    if (!boxes_overlap(&box, &cell->box)) return false;
    const acp_collision *collision = &cell->collision;
    for (uint32_t i = 0; i < collision->cell_node_count; i = collision->cell_nodes[i].positive) {
        acp_plane plane = collision->cell_nodes[i].plane;
        acp_vector normal = normal_out_of(&cell->inverse, plane.normal);
        if (extent_along(&part->bounds, &part->transform, normal, column_of(&cell->transform, 3)) +
                plane.offset <
            -PLANE_TOLERANCE)
            return false;
    }
    return true;
}

/* The neighbour, if some part goes past the portal's plane and into it. */
static cached_cell *reach_through(interiors *self, const cached_cell *cell, cached_portal *portal,
                                  const cell_part *parts, uint32_t part_count) {
    for (uint32_t i = 0; i < part_count; i++) {
        if (!(extent_along(&parts[i].bounds, &parts[i].transform, times(portal->normal, -1), portal->anchor) >
              PLANE_TOLERANCE))
            continue;
        cached_cell *neighbour = neighbour_of(self, cell, portal);
        if (!neighbour || part_meets_cell(&parts[i], neighbour)) return neighbour;
    }
    return NULL;
}

/* Links the cells reached from `home` by next_queued. */
static void mark_reach(interiors *self, cached_cell *home, const cell_part *parts, uint32_t part_count) {
    cached_cell *last = home;
    home->reached_in = ++self->last_stamp;
    home->next_queued = NULL;
    for (cached_cell *cell = home; cell; cell = cell->next_queued)
        for (uint32_t i = 0; i < cell->view.portal_count; i++) {
            cached_cell *reached = reach_through(self, cell, &cell->portals[i], parts, part_count);
            if (!reached || reached->reached_in == self->last_stamp) continue;
            reached->reached_in = self->last_stamp;
            reached->next_queued = NULL;
            last = last->next_queued = reached;
        }
}

/* Kept, since every cell near the object asks. */
static bool find_reach(interiors *self, cached_object *object) {
    if (object->reach) return true;
    mark_reach(self, object->home, object->parts, object->part_count);
    uint32_t first = UINT32_MAX, last = 0;
    for (const cached_cell *cell = object->home; cell; cell = cell->next_queued) {
        if (cell->index < first) first = cell->index;
        if (cell->index > last) last = cell->index;
    }
    uint32_t size = (last - first) / CHAR_BIT + 1;
    object->reach = CACHE_TAKE(self, uint8_t, size);
    if (!object->reach) return false;
    object->reach_first = first;
    object->reach_count = last - first + 1;
    memset(object->reach, 0, size);
    for (const cached_cell *cell = object->home; cell; cell = cell->next_queued)
        object->reach[(cell->index - first) / CHAR_BIT] |= (uint8_t)(1u << (cell->index - first) % CHAR_BIT);
    return true;
}

static bool is_present(interiors *self, cached_object *object, const cached_cell *cell) {
    if (object->home == cell) return object->part_count > 0;
    if (!boxes_overlap(&object->box, &cell->box) || !find_reach(self, object)) return false;
    uint32_t place = cell->index - object->reach_first;
    return place < object->reach_count && object->reach[place / CHAR_BIT] >> place % CHAR_BIT & 1;
}

static void add_present(interiors *self, cached_cell *cell, cached_cell *home) {
    if (!home || !load_objects(self, home)) return;
    for (uint32_t i = home->view.placed_count; i-- > 0 && self->result == ACP_OK;) {
        object_link *link =
            is_present(self, &home->objects[i], cell) ? CACHE_TAKE(self, object_link, 1) : NULL;
        if (!link) continue;
        *link = (object_link){&home->objects[i], cell->present};
        cell->present = link;
    }
}

/* Portals may be one-way, so those of the cell itself cannot say whose objects reach it. */
const object_link *objects_present(interiors *self, cached_cell *cell) {
    if (cell->has_present) return cell->present;
    cell->has_present = true;
    cached_landblock *landblock = cell->landblock;
    for (uint32_t i = 0; (i = find_furnished(self, landblock, i, &cell->box)) < landblock->view.cell_count;
         i++)
        if (i != cell->index && self->result == ACP_OK)
            add_present(self, cell, load_cell_at(self, landblock, i));
    add_present(self, cell, cell);
    return cell->present;
}

acp_result interiors_see_object(interiors *self, uint32_t cell_id, const cell_part *parts,
                                uint32_t part_count, uint32_t *ways, screen_view *view) {
    *ways = 0;
    *view = no_view();
    cached_cell *home = load_cell(self, cell_id);
    if (home) mark_reach(self, home, parts, part_count);
    for (const cached_cell *cell = home; cell; cell = cell->next_queued) {
        if (cell->seen_in != self->sight_stamp) continue;
        *ways |= cell->ways;
        *view = view_union(*view, cell->seen_view);
    }
    return self->result;
}
