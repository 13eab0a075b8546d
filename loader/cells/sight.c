/* From the marks of a walk to the lists that a frame draws. */
#include "loader/cells/contents.h"
#include "loader/cells/views.h"
#include "loader/cells/walk.h"

typedef struct ranked {
    void *item;
    float squared_distance;
} ranked;

/* Shell's sort: the lists are short, and qsort may allocate. */
static void sort_far_to_near(ranked *items, uint32_t count) {
    uint32_t gap = 1;
    while (gap < count / 9) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3)
        for (uint32_t i = gap; i < count; i++) {
            ranked moved = items[i];
            uint32_t place = i;
            for (; place >= gap && items[place - gap].squared_distance < moved.squared_distance; place -= gap)
                items[place] = items[place - gap];
            items[place] = moved;
        }
}

static acp_vector offset_of(const walk *state, const cached_cell *cell) {
    return landblock_offset(cell->view.id, state->camera->cell_id);
}

/* Also links the walk's cells in that order. */
static void list_cells(walk *state, sight *seen) {
    ranked *order = CACHE_SCRATCH(state->self, ranked, state->cell_count);
    seen_cell *cells = CACHE_SCRATCH(state->self, seen_cell, state->cell_count);
    if (!order || !cells) return;
    uint32_t count = 0;
    for (cached_cell *cell = state->cells; cell; cell = cell->next_seen) {
        acp_vector center = plus(box_center(&cell->box), offset_of(state, cell));
        order[count++] =
            (ranked){cell, cell == state->eye_cell ? -1 : squared_distance(center, state->camera->eye)};
    }
    sort_far_to_near(order, count);
    state->cells = NULL;
    for (uint32_t i = count; i-- > 0;) {
        cached_cell *cell = order[i].item;
        light_cell(state->self, cell);
        cells[i] = (seen_cell){&cell->view, &cell->transform,       cell->burnt,    cell->burnt_count,
                               cell->ways,  offset_of(state, cell), cell->seen_view};
        cell->next_seen = state->cells;
        state->cells = cell;
    }
    seen->cells = cells;
    seen->cell_count = count;
}

static void list_doorways(const walk *state, sight *seen) {
    ranked *order = CACHE_SCRATCH(state->self, ranked, state->doorway_count);
    seen_doorway *doorways = CACHE_SCRATCH(state->self, seen_doorway, state->doorway_count);
    if (!order || !doorways) return;
    uint32_t count = 0;
    for (doorway_link *link = state->doorways; link; link = link->next) {
        const seen_polygon *polygon = &link->doorway.polygon;
        acp_vector middle =
            times(plus(polygon->corners[0], polygon->corners[polygon->corner_count / 2]), 0.5f);
        order[count++] =
            (ranked){&link->doorway, squared_distance(plus(middle, polygon->offset), state->camera->eye)};
    }
    sort_far_to_near(order, count);
    for (uint32_t i = 0; i < count; i++) doorways[i] = *(const seen_doorway *)order[i].item;
    seen->doorways = doorways;
    seen->doorway_count = count;
}

static void list_objects(const walk *state, sight *seen) {
    interiors *self = state->self;
    uint64_t capacity = 0;
    stamp counted = ++self->last_stamp;
    for (cached_cell *cell = state->cells; cell; cell = cell->next_seen)
        for (const object_link *link = objects_present(self, cell); link; link = link->next) {
            capacity += link->object->seen_in != counted;
            link->object->seen_in = counted;
        }
    seen_object *objects = CACHE_SCRATCH(self, seen_object, capacity);
    seen->objects = objects;
    for (const cached_cell *cell = state->cells; objects && cell; cell = cell->next_seen)
        for (const object_link *link = cell->present; link; link = link->next) {
            cached_object *object = link->object;
            if (object->seen_in != self->sight_stamp) {
                object->seen_in = self->sight_stamp;
                object->seen_place = seen->object_count++;
                light_object(self, object);
                objects[object->seen_place] = (seen_object){object->placed,
                                                            object->parts,
                                                            object->part_count,
                                                            object->home->view.id,
                                                            .offset = offset_of(state, cell),
                                                            .view = no_view()};
            }
            seen_object *listed = &objects[object->seen_place];
            listed->ways |= cell->ways;
            listed->view = view_union(listed->view, cell->seen_view);
        }
}

/* An exit whose plane holds the eye is left out: with its depth clamped it could hide the whole room. */
static void list_polygons(const walk *state, sight *seen) {
    uint64_t capacity = 0;
    for (const cached_cell *cell = state->cells; cell; cell = cell->next_seen)
        capacity += cell->view.portal_count;
    seen_polygon *exits = CACHE_SCRATCH(state->self, seen_polygon, capacity);
    seen_polygon *closed = CACHE_SCRATCH(state->self, seen_polygon, capacity);
    if (!exits || !closed) return;
    for (const cached_cell *cell = state->cells; cell; cell = cell->next_seen)
        for (const cached_portal *portal = cell->portals; portal < cell->portals + cell->view.portal_count;
             portal++) {
            bool is_exit = portal->stored.other_cell == LEADS_OUTDOORS;
            uint32_t ways =
                is_exit ? portal->open_ways : (uint32_t)(portal->closed_ways & ~portal->open_ways);
            if (!ways) continue;
            acp_vector eye = minus(state->camera->eye, offset_of(state, cell));
            if (is_exit ? portal->is_edge_on : !(height_over(portal, eye) > 0)) continue;
            *(is_exit ? &exits[seen->exit_count++] : &closed[seen->closed_count++]) =
                (seen_polygon){portal->corners,
                               portal->corner_count,
                               cell->view.id,
                               ways,
                               offset_of(state, cell),
                               portal->normal,
                               view_overlap(portal->on_screen, cell->seen_view)};
        }
    seen->exits = exits;
    seen->closed = closed;
}

typedef struct request {
    walk start;
    void (*mark)(walk *state);
    sight *seen;
} request;

static acp_result try_to_see(interiors *self, void *context) {
    const request *asked = context;
    walk state = asked->start;
    acp_result result = load_start(self, state.camera->cell_id, &state.eye_cell);
    if (result != ACP_OK) return result;
    self->sight_stamp = ++self->last_stamp;
    asked->mark(&state);
    *asked->seen = (sight){state.eye_cell ? &state.eye_cell->view : NULL, .outside = state.outside};
    list_cells(&state, asked->seen);
    list_doorways(&state, asked->seen);
    list_objects(&state, asked->seen);
    list_polygons(&state, asked->seen);
    return self->result;
}

static acp_result see(request asked) {
    acp_result result = cache_run(asked.start.self, try_to_see, &asked);
    if (result != ACP_OK) *asked.seen = (sight){.outside = no_view()};
    return result;
}

acp_result interiors_see(interiors *self, const portal_camera *camera, const uint32_t *landblock_ids,
                         uint32_t landblock_count, sight *seen) {
    return see(
        (request){{self, camera, landblock_ids, .landblock_count = landblock_count}, walk_portals, seen});
}

acp_result interiors_see_all(interiors *self, uint32_t cell_id, acp_vector eye, sight *seen) {
    return see((request){{self, .camera = &(portal_camera){cell_id, .eye = eye}}, walk_everywhere, seen});
}
