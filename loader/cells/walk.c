#include "loader/cells/walk.h"

#include "loader/cells/views.h"

/* The part of a walk that is under one permitted set: the eye's visible set, or a doorway's stab list. */
typedef struct route {
    cached_cell *first;
    const cached_doorway *doorway; /* NULL from the eye's cell */
    screen_view view;
    uint32_t way;

    stamp mark;
    cached_cell *last_routed, *queue, **queue_end;
    uint32_t cell_count;
} route;

static acp_vector eye_in(const walk *state, uint32_t landblock_id) {
    return plus(state->camera->eye, landblock_offset(state->camera->cell_id, landblock_id));
}

/* A portal's place on the screen does not depend on how its cell was reached, so it is found once. */
static void mark_seen(walk *state, cached_cell *cell) {
    if (cell->seen_in == state->self->sight_stamp) return;
    cell->seen_in = state->self->sight_stamp;
    cell->seen_view = no_view();
    cell->ways = 0;
    cell->next_seen = state->cells;
    state->cells = cell;
    state->cell_count++;

    acp_vector eye = eye_in(state, cell->view.id);
    float behind = cell == state->eye_cell ? PORTAL_GAP : PLANE_TOLERANCE;
    for (cached_portal *portal = cell->portals; portal < cell->portals + cell->view.portal_count; portal++) {
        float height = portal->corner_count ? height_over(portal, eye) : NAN;
        portal->open_ways = portal->closed_ways = 0;
        portal->is_edge_on = height >= -behind && height <= PLANE_TOLERANCE;
        if (height > PLANE_TOLERANCE)
            portal->on_screen = view_of_polygon(state->camera, eye, portal->corners, portal->corner_count);
        else
            portal->on_screen = portal->is_edge_on ? whole_view() : no_view();
    }
}

static void arrive(walk *state, route *path, cached_cell *cell, screen_view view) {
    if (cell->routed_in != path->mark) {
        mark_seen(state, cell);
        cell->routed_in = path->mark;
        cell->route_view = no_view();
        cell->is_queued = false;
        cell->next_routed = path->last_routed;
        path->last_routed = cell;
        path->cell_count++;
    }
    if (view_holds(cell->route_view, view)) return;
    /* Past the limit a cell gets all that the route can see, so that it never grows again. */
    cell->route_view =
        state->visits < state->self->work_limit ? view_union(cell->route_view, view) : path->view;
    if (cell->is_queued) return;
    cell->is_queued = true;
    cell->next_queued = NULL;
    *path->queue_end = cell;
    path->queue_end = &cell->next_queued;
}

static bool is_permitted(walk *state, const route *path, const cached_portal *portal) {
    uint16_t number = portal->stored.other_cell;
    if (portal->neighbour && portal->neighbour->routed_in == path->mark) return true;
    if (number == number_of(path->first->view.id)) return true;
    if (!path->doorway) return acp_cell_sees(&path->first->view, number);
    state->steps += path->doorway->stab_count;
    for (uint32_t i = 0; i < path->doorway->stab_count; i++)
        if (path->doorway->stab_list[i] == number) return true;
    return false;
}

static screen_view through_second_polygon(const walk *state, const cached_cell *cell,
                                          const cached_portal *portal, screen_view view) {
    const cached_portal *second = portal->is_edge_on ? NULL : second_polygon(cell, portal);
    if (!second) return view;
    acp_vector eye = eye_in(state, cell->view.id);
    if (!(height_over(second, eye) < -PLANE_TOLERANCE)) return view;
    return view_overlap(view, view_of_polygon(state->camera, eye, second->corners, second->corner_count));
}

static void leave_by(walk *state, route *path, cached_cell *cell, cached_portal *portal) {
    screen_view view = view_overlap(cell->route_view, portal->on_screen);
    if (view_is_empty(view)) return;
    if (portal->stored.other_cell == LEADS_OUTDOORS) {
        portal->open_ways |= (uint8_t)path->way;
        state->outside = view_union(state->outside, view);
    } else if (is_permitted(state, path, portal) && neighbour_of(state->self, cell, portal)) {
        portal->open_ways |= (uint8_t)path->way;
        view = through_second_polygon(state, cell, portal, view);
        if (!view_is_empty(view)) arrive(state, path, portal->neighbour, view);
    } else {
        portal->closed_ways |= (uint8_t)path->way;
    }
}

static void follow(walk *state, route *path) {
    path->mark = ++state->self->last_stamp;
    path->queue_end = &path->queue;
    arrive(state, path, path->first, path->view);
    while (path->queue && state->self->result == ACP_OK) {
        cached_cell *cell = path->queue;
        path->queue = cell->next_queued;
        if (!path->queue) path->queue_end = &path->queue;
        cell->is_queued = false;
        cell->seen_view = view_union(cell->seen_view, cell->route_view);
        cell->ways |= path->way;
        state->visits++;
        for (uint32_t i = 0; i < cell->view.portal_count; i++) leave_by(state, path, cell, &cell->portals[i]);
        state->steps += (uint64_t)STEPS_IN_A_PORTAL * cell->view.portal_count;
        if (state->steps > MOST_WALK_STEPS) cache_check(state->self, ACP_BAD_DATS);
    }
}

/* ---- Doorways ---- */

static void list_doorway(walk *state, const route *path) {
    doorway_link *link = CACHE_SCRATCH(state->self, doorway_link, 1);
    uint32_t *ids = CACHE_SCRATCH(state->self, uint32_t, path->cell_count), place = path->cell_count;
    if (!link || !ids) return;
    for (const cached_cell *cell = path->last_routed; cell; cell = cell->next_routed)
        ids[--place] = cell->view.id;
    const cached_portal *portal = path->doorway->portal;
    seen_polygon polygon = {portal->corners,
                            portal->corner_count,
                            path->first->view.id,
                            SEEN_BY_DOORWAY,
                            landblock_offset(path->first->view.id, state->camera->cell_id),
                            portal->normal,
                            path->view};
    *link = (doorway_link){{polygon, ids, path->cell_count}, state->doorways};
    state->doorways = link;
    state->doorway_count++;
}

static bool stands_in(const cached_doorway *doorway, acp_vector eye) {
    float height = height_over(doorway->portal, eye);
    return height >= -PLANE_TOLERANCE && height <= PORTAL_GAP &&
           portal_surrounds(doorway->portal, eye, PLANE_TOLERANCE);
}

static void try_doorway(walk *state, const cached_doorway *doorway, acp_vector eye) {
    const cached_portal *portal = doorway->portal;
    route path = {doorway->entry, doorway, state->outside, .way = SEEN_BY_DOORWAY};
    if (height_over(portal, eye) < -PLANE_TOLERANCE) {
        path.view = view_overlap(path.view,
                                 view_of_polygon(state->camera, eye, portal->corners, portal->corner_count));
        if (view_is_empty(path.view)) return;
        follow(state, &path);
        list_doorway(state, &path);
    } else if (doorway->entry != state->eye_cell && stands_in(doorway, eye)) {
        /* Between two adjoining buildings there is no outdoors to pass through. */
        path.way = SEEN_FROM_INSIDE;
        follow(state, &path);
    }
}

static void take_eye_inside(walk *state, const cached_doorway *doorway, acp_vector eye) {
    if (!state->eye_cell && stands_in(doorway, eye)) state->eye_cell = doorway->entry;
}

static void visit_doorways(walk *state, void (*visit)(walk *, const cached_doorway *, acp_vector eye)) {
    for (uint32_t i = 0; i < state->landblock_count; i++) {
        cached_landblock *landblock = load_landblock(state->self, state->landblock_ids[i]);
        if (!landblock || landblock->view.building_portal_count == 0) continue;
        load_doorways(state->self, landblock);
        acp_vector eye = eye_in(state, landblock->view.id);
        for (uint32_t j = 0; j < landblock->doorway_count && state->self->result == ACP_OK; j++)
            visit(state, &landblock->doorways[j], eye);
    }
}

/* Views only narrow, so what leaves a building that it entered from outdoors adds nothing to the outside
 * view, and one round of the doorways is enough. */
void walk_portals(walk *state) {
    if (!state->eye_cell) visit_doorways(state, take_eye_inside);
    state->outside = state->eye_cell ? no_view() : whole_view();
    if (state->eye_cell)
        follow(state, &(route){state->eye_cell, .view = whole_view(), .way = SEEN_FROM_INSIDE});
    if (!view_is_empty(state->outside)) visit_doorways(state, try_doorway);
}

void walk_everywhere(walk *state) {
    cached_landblock *landblock = load_landblock(state->self, state->camera->cell_id);
    state->outside = no_view();
    for (uint32_t i = 0; landblock && i < landblock->view.cell_count; i++) {
        const pack_cell *record = pack_cell_at(state->self->pack, landblock->record, i);
        const cached_cell *eye = state->eye_cell;
        if (record && eye && i != eye->index && !acp_cell_sees(&eye->view, record->number)) continue;
        cached_cell *cell = load_cell_at(state->self, landblock, i);
        if (!cell) return;
        mark_seen(state, cell);
        cell->seen_view = whole_view();
        cell->ways = SEEN_FROM_INSIDE;
    }
}
