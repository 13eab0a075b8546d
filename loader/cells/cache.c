#include "loader/cells/cache.h"

enum { ALIGNMENT = 16 };

/* ---- Memory ---- */

static void forget(interiors *self) {
    self->low = self->start;
    self->nearby.cell = NULL;
    memset(self->buckets, 0, sizeof self->buckets);
}

interiors *interiors_create(const acp_pack *pack, void *memory, size_t size) {
    const uint32_t usual_work_limit = 20000;
    interiors *self = memory;
    *self = (interiors){.pack = pack, .work_limit = usual_work_limit};
    self->low = self->start = (uint8_t *)memory + align_up(sizeof *self, ALIGNMENT);
    self->high = self->end = (uint8_t *)memory + size / ALIGNMENT * ALIGNMENT;
    return self;
}

void interiors_limit_work(interiors *self, uint32_t visits) {
    self->work_limit = visits;
}

/* A quarter is kept free for the calls that follow a walk, which cannot start again. */
acp_result cache_run(interiors *self, acp_result (*attempt)(interiors *self, void *context), void *context) {
    for (;;) {
        if (self->result != ACP_OK || self->end - self->low < (self->end - self->start) / 4) forget(self);
        bool was_empty = self->low == self->start;
        self->result = ACP_OK;
        self->high = self->end;
        acp_result result = attempt(self, context);
        if (self->result != ACP_TOO_SMALL || was_empty) return result;
    }
}

static bool has_room(interiors *self, uint64_t size) {
    cache_check(self, size <= (size_t)(self->high - self->low) ? ACP_OK : ACP_TOO_SMALL);
    return self->result == ACP_OK;
}

void *cache_take(interiors *self, uint64_t size) {
    if (!has_room(self, size)) return NULL;
    uint8_t *taken = self->low;
    self->low += align_up(size, ALIGNMENT);
    return taken;
}

void *cache_scratch(interiors *self, uint64_t size) {
    if (!has_room(self, size)) return NULL;
    self->high -= align_up(size, ALIGNMENT);
    return self->high;
}

/* ---- Landblocks ---- */

cached_landblock *load_landblock(interiors *self, uint32_t id) {
    id = with_number(id, NUMBER_LANDBLOCK);
    cached_landblock **bucket =
        &self->buckets[(id >> 24) % BUCKET_SIDE * BUCKET_SIDE + (id >> 16) % BUCKET_SIDE];
    for (cached_landblock *known = *bucket; known; known = known->next)
        if (known->view.id == id) return known;

    cached_landblock *landblock = CACHE_TAKE(self, cached_landblock, 1);
    if (!landblock) return NULL;
    *landblock = (cached_landblock){.next = *bucket};
    *bucket = landblock;
    if (!cache_check(self, acp_find_landblock(self->pack, id, &landblock->view)) ||
        !cache_check(self, find_landblock_record(self->pack, id, &landblock->record)))
        landblock->view = (acp_landblock){.id = id};
    return landblock;
}

/* Gives it an empty table of cells. Most landblocks in range never need one. */
static bool open_cells(interiors *self, cached_landblock *landblock) {
    uint32_t count = landblock->view.cell_count;
    if (landblock->cells || count == 0) return landblock->cells != NULL;
    const pack_cell *last = pack_cell_at(self->pack, landblock->record, count - 1);
    if (!last) return cache_check(self, ACP_DAMAGED);
    landblock->has_gaps = last->number != NUMBER_FIRST_CELL + count - 1;
    landblock->cells = CACHE_TAKE(self, cached_cell *, count);
    if (!landblock->cells) return false;
    for (uint32_t i = 0; i < count; i++) landblock->cells[i] = NULL;
    return true;
}

uint32_t cell_index_of(interiors *self, const cached_landblock *landblock, uint16_t number) {
    uint32_t index = (uint32_t)number - NUMBER_FIRST_CELL;
    if (!landblock->has_gaps) return index < landblock->view.cell_count ? index : ACP_NO_INDEX;
    const pack_cell *record;
    acp_result result = search_cells(self->pack, landblock->record, number, &record, &index);
    return cache_check(self, result) ? index : ACP_NO_INDEX;
}

void load_doorways(interiors *self, cached_landblock *landblock) {
    const acp_landblock *view = &landblock->view;
    if (landblock->doorways) return;
    landblock->doorways = CACHE_TAKE(self, cached_doorway, view->building_portal_count);
    for (uint32_t i = 0; landblock->doorways && i < view->building_portal_count; i++) {
        const acp_building_portal *stored = &view->building_portals[i];
        cached_cell *entry = load_cell(self, with_number(view->id, stored->other_cell));
        if (!entry || stored->other_portal >= entry->view.portal_count) continue;
        cached_portal *portal = &entry->portals[stored->other_portal];
        if (portal->stored.other_cell == LEADS_OUTDOORS && portal->corner_count)
            landblock->doorways[landblock->doorway_count++] = (cached_doorway){
                entry, portal, view->building_cells + stored->first_cell, stored->cell_count};
    }
}

/* ---- Cells ---- */

static const acp_polygon *find_portal_polygon(const acp_collision *collision, uint16_t key) {
    for (uint32_t i = 0; i < collision->portal_polygon_count; i++)
        if (collision->portal_polygons[i].key == key) return &collision->portal_polygons[i];
    return NULL;
}

static cached_portal place_portal(interiors *self, const cached_cell *cell, acp_cell_portal stored) {
    const uint16_t room_is_in_front = 0x2;
    cached_portal portal = {.stored = stored};
    const acp_polygon *polygon = find_portal_polygon(&cell->collision, stored.polygon_key);
    if (!polygon || polygon->corner_count < 3) return portal;
    acp_plane plane = polygon->plane;
    portal.normal =
        times(normal_out_of(&cell->inverse, plane.normal), stored.flags & room_is_in_front ? 1 : -1);
    acp_vector *corners = CACHE_TAKE(self, acp_vector, polygon->corner_count);
    if (!corners || !(vector_dot(portal.normal, portal.normal) > 0)) return portal;

    const acp_vector *local = cell->collision.corners + polygon->first_corner;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        corners[i] = transform_point(&cell->transform, local[i]);
    float stray = vector_dot(plane.normal, local[0]) + plane.offset;
    portal.anchor = transform_point(&cell->transform, minus(local[0], times(plane.normal, stray)));
    portal.corners = corners;
    portal.corner_count = polygon->corner_count;
    return portal;
}

cached_cell *load_cell_at(interiors *self, cached_landblock *landblock, uint32_t index) {
    if (!open_cells(self, landblock) || index >= landblock->view.cell_count) return NULL;
    if (landblock->cells[index]) return landblock->cells[index];
    cached_cell *cell = CACHE_TAKE(self, cached_cell, 1);
    if (!cell) return NULL;
    *cell = (cached_cell){.landblock = landblock, .index = index};
    if (!cache_check(self, acp_cell_at(self->pack, &landblock->view, index, &cell->view))) return NULL;
    const pack_cell *record = pack_cell_at(self->pack, landblock->record, index);
    if (!cache_check(self, cell_collision(self->pack, record, &cell->collision))) return NULL;

    cell->transform = transform_from_frame(cell->view.frame);
    cell->inverse = invert(&cell->transform);
    cell->box = box_around(cell->view.bounds, &cell->transform);
    cell->portals = CACHE_TAKE(self, cached_portal, cell->view.portal_count);
    if (!cell->portals) return NULL;
    for (uint32_t i = 0; i < cell->view.portal_count; i++)
        cell->portals[i] = place_portal(self, cell, cell->view.portals[i]);
    return landblock->cells[index] = cell;
}

cached_cell *load_cell(interiors *self, uint32_t id) {
    cached_landblock *landblock = is_room_id(id) ? load_landblock(self, id) : NULL;
    if (!landblock || !open_cells(self, landblock)) return NULL;
    return load_cell_at(self, landblock, cell_index_of(self, landblock, number_of(id)));
}

acp_result load_start(interiors *self, uint32_t id, cached_cell **cell) {
    *cell = load_cell(self, id);
    bool is_missing = !*cell && is_room_id(id) && self->result == ACP_OK;
    return is_missing ? pack_explain_absence(self->pack, ACP_KIND_CELL, id) : self->result;
}

bool portal_surrounds(const cached_portal *portal, acp_vector point, float margin) {
    bool is_left = false, is_right = false;
    acp_vector from = portal->corner_count ? portal->corners[portal->corner_count - 1] : point;
    for (uint32_t i = 0; i < portal->corner_count; from = portal->corners[i++]) {
        float side =
            vector_dot(unit(cross(portal->normal, minus(portal->corners[i], from))), minus(point, from));
        is_left |= !(side <= margin);
        is_right |= !(side >= -margin);
    }
    return portal->corner_count && !(is_left && is_right);
}
