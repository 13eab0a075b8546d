#include "loader/frames/range.h"

#include "loader/render/radix.h"
#include "loader/world/cells.h"
#include "loader/world/pieces.h"

#include <stdlib.h>

void range_order_steps(range *self, uint64_t *scratch) {
    int radius = (int)self->ground_radius;
    uint32_t count = 0;
    for (int x = -radius; x <= radius; x++)
        for (int y = -radius; y <= radius; y++)
            scratch[count++] = (uint64_t)((x * x + y * y) << 16 | (x + radius) << 8 | (y + radius));
    const uint64_t *sorted = sort_words(scratch, scratch + count, count, 16);
    for (uint32_t i = 0; i < count; i++)
        self->steps[i] = (step){(int)(sorted[i] >> 8 & 0xFF) - radius, (int)(sorted[i] & 0xFF) - radius};
}

/* ---- Cells ---- */

/* Only the records are read here. All else about a cell waits until it is seen. */
static acp_result hold_cells(range *self, slot *landblock, int change) {
    resources *held = self->held;
    const pack_landblock *record;
    acp_result result = find_landblock_record(held->pack, landblock->id, &record);
    landblock->loaded ^= LOADED_CELLS;
    if (result != ACP_OK || !record) return ignore_absence(result);
    for (uint32_t i = 0; i < record->cell_count; i++) {
        const pack_cell *cell = pack_cell_at(held->pack, record, i);
        const acp_placed *placed = cell ? placed_in_cell(held->pack, record, cell) : NULL;
        uint32_t room = placed ? find_room(held, cell->shape_index) : ACP_NO_INDEX;
        if (room == ACP_NO_INDEX) return ACP_DAMAGED;
        hold_resource(held, room, change);
        for (uint32_t k = 0; k < cell->placed_count; k++) hold_model(held, placed[k].model_id, change);
    }
    return ACP_OK;
}

/* ---- Outdoor objects ---- */

typedef struct unpacking {
    range *owner;
    slot *landblock;
    float4 min, max;
    uint32_t part_count;
} unpacking;

static uint32_t held_number(const resources *held, part_list list, uint32_t index) {
    return resource_number(held, list == LIST_PLAYING ? RESOURCE_SETUP : RESOURCE_PART, index);
}

static part_page *page_with_room(range *self, uint32_t *list) {
    if (*list && self->pages[*list].count < PAGE_PARTS) return &self->pages[*list];
    uint32_t number = self->free_page;
    if (number)
        self->free_page = self->pages[number].next;
    else if (self->used_pages + 1 < self->page_capacity)
        number = ++self->used_pages;
    else
        return NULL;
    self->pages[number].count = 0;
    self->pages[number].next = *list;
    *list = number;
    return &self->pages[number];
}

static void widen(unpacking *work, acp_sphere sphere) {
    float4 center = {sphere.center.x, sphere.center.y, sphere.center.z, 0};
    float4 min = center - sphere.radius, max = center + sphere.radius;
    for (int i = 0; i < 3; i++) {
        work->min[i] = least(work->min[i], min[i]);
        work->max[i] = most(work->max[i], max[i]);
    }
}

static acp_result store(unpacking *work, part_list list, const placed_part *part, acp_sphere sphere) {
    part_page *page = page_with_room(work->owner, &work->landblock->pages[list]);
    if (!page) return ACP_TOO_SMALL;
    sphere = transform_sphere(&part->transform, sphere);
    uint32_t place = page->count++;
    page->parts[place] = *part;
    page->x[place / 4][place % 4] = sphere.center.x;
    page->y[place / 4][place % 4] = sphere.center.y;
    page->z[place / 4][place % 4] = sphere.center.z;
    page->radius[place / 4][place % 4] = sphere.radius;
    widen(work, sphere);
    hold_resource(work->owner->held, held_number(work->owner->held, list, part->index), 1);
    return ACP_OK;
}

static acp_result store_part(unpacking *work, part_list list, uint32_t mesh_id,
                             const acp_transform *transform) {
    resources *held = work->owner->held;
    uint32_t index = find_part(held, mesh_id);
    if (index == ACP_NO_INDEX) return ACP_OK;
    const part_model *model = &held->parts[index];
    placed_part part = {*transform, transform_point(transform, model->nearest.sort_center), index};
    return store(work, list, &part, model->sphere);
}

/* Parts that play, or that the pack lacks, take no room. But they take time, so they have the same limit. */
static bool count_parts(unpacking *work, uint32_t count) {
    work->part_count += count;
    return work->part_count <= work->owner->page_capacity * PAGE_PARTS;
}

static acp_result store_model(void *context, uint32_t id, const acp_transform *local, uint32_t kind) {
    unpacking *work = context;
    resources *held = work->owner->held;
    part_list list = kind == ACP_INSTANCE_BUILDING ? LIST_SHELLS : LIST_STILL;
    if (type_of(id) != TYPE_SETUP) return store_part(work, list, id, local);
    uint32_t index = find_setup(held, id);
    if (index == ACP_NO_INDEX) return ACP_OK;
    const setup_model *setup = &held->setups[index];
    if (!count_parts(work, setup->part_count)) return ACP_TOO_SMALL;
    if (setup->playing.does && list == LIST_STILL)
        return store(work, LIST_PLAYING, &(placed_part){.transform = *local, .index = index},
                     (acp_sphere){.radius = setup->reach});

    acp_result result = ACP_OK;
    for (uint32_t i = 0; i < setup->part_count && result == ACP_OK; i++) {
        acp_transform rest = rest_transform(setup, i), transform = transform_multiply(local, &rest);
        result = store_part(work, list, setup->parts[i].mesh_id, &transform);
    }
    return result;
}

static void drop_objects(range *self, slot *landblock) {
    for (part_list list = 0; list < LIST_COUNT; list++)
        for (uint32_t *first = &landblock->pages[list]; *first;) {
            uint32_t number = *first;
            part_page *page = &self->pages[number];
            for (uint32_t i = 0; i < page->count; i++)
                hold_resource(self->held, held_number(self->held, list, page->parts[i].index), -1);
            *first = page->next;
            page->next = self->free_page;
            self->free_page = number;
        }
    landblock->loaded &= ~(uint32_t)LOADED_OBJECTS;
}

static box box_between(float4 min, float4 max) {
    float4 center = (min + max) / 2, half = (max - min) / 2;
    return (box){{center[0], center[1], center[2]}, {half[0], half[1], half[2]}};
}

static acp_result load_objects(range *self, slot *landblock, const acp_landblock *view) {
    unpacking work = {self, landblock, (float4){0} + INFINITY, (float4){0} - INFINITY, 0};
    piece_visitor visitor = {store_model, NULL, &work, ACP_WITHOUT_CELLS | self->scenery_flag};
    acp_result result = visit_landblock(self->held->pack, view, &visitor);
    if (result != ACP_OK) {
        drop_objects(self, landblock);
        return result;
    }
    landblock->has_doorways = view->building_portal_count > 0;
    landblock->objects = box_between(work.min, work.max);
    landblock->loaded |= LOADED_OBJECTS;
    return landblock->has_doorways && !(landblock->loaded & LOADED_CELLS) ? hold_cells(self, landblock, 1)
                                                                          : ACP_OK;
}

/* ---- Ground ---- */

static uint32_t ground_number(const range *self, const slot *landblock) {
    return resource_number(self->held, RESOURCE_GROUND, (uint32_t)(landblock - self->slots));
}

static void load_ground(range *self, slot *landblock, const acp_terrain *terrain) {
    landblock->loaded |= LOADED_GROUND;
    landblock->has_terrain = terrain != NULL;
    if (!terrain) return;
    float lowest = INFINITY, highest = -INFINITY;
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        float height = self->region->land_heights[terrain->heights[i]];
        lowest = least(lowest, height);
        highest = most(highest, height);
    }
    /* The ground is drawn a little low. */
    landblock->ground = box_between((float4){0, 0, lowest - 1},
                                    (float4){ACP_LANDBLOCK_METRES, ACP_LANDBLOCK_METRES, highest});
    hold_resource(self->held, ground_number(self, landblock), 1);
}

/* ---- Moving ---- */

static uint32_t steps_between(uint32_t a, uint32_t b) {
    int x = abs((int)(a >> 24) - (int)(b >> 24)), y = abs((int)(a >> 16 & 0xFF) - (int)(b >> 16 & 0xFF));
    return (uint32_t)(x > y ? x : y);
}

static acp_result drop_if_far(range *self, slot *landblock) {
    uint32_t distance = self->center_id ? steps_between(landblock->id, self->center_id) : UINT32_MAX;
    if (distance <= self->radius + 1) return ACP_OK;
    if (landblock->loaded & LOADED_OBJECTS) drop_objects(self, landblock);
    acp_result result = landblock->loaded & LOADED_CELLS ? hold_cells(self, landblock, -1) : ACP_OK;
    if (distance <= self->ground_radius + 1) return result;
    if (landblock->has_terrain) {
        hold_resource(self->held, ground_number(self, landblock), -1);
        renew_resource(self->held, ground_number(self, landblock));
    }
    *landblock = (slot){0};
    return result;
}

static slot *claim_slot(range *self, uint32_t id) {
    slot *landblock = &self->slots[(id >> 24) % self->side * self->side + (id >> 16 & 0xFF) % self->side];
    landblock->id = id;
    return landblock;
}

acp_result range_move(range *self, uint32_t cell_id) {
    uint32_t id = cell_id ? with_number(cell_id, NUMBER_LANDBLOCK) : 0;
    if (id == self->center_id) return ACP_OK;
    self->center_id = id;
    self->has_outdoors = false;
    self->near_count = self->pending_count = 0;
    acp_result result = ACP_OK;
    for (slot *landblock = self->slots; landblock < self->slots + (size_t)self->side * self->side;
         landblock++)
        if (landblock->id && drop_if_far(self, landblock) != ACP_OK) result = ACP_DAMAGED;
    if (result != ACP_OK || !id) return result;
    slot *center = claim_slot(self, id);
    return center->loaded & LOADED_CELLS ? ACP_OK : hold_cells(self, center, 1);
}

static acp_result load(range *self, slot *landblock, uint32_t lacking) {
    acp_landblock view;
    acp_result result = acp_find_landblock(self->held->pack, landblock->id, &view);
    if (result != ACP_OK) {
        if (ignore_absence(result) == ACP_OK) landblock->loaded |= lacking;
        return ignore_absence(result);
    }
    if (lacking & LOADED_GROUND) load_ground(self, landblock, view.terrain);
    return lacking & LOADED_OBJECTS ? load_objects(self, landblock, &view) : ACP_OK;
}

acp_result range_fill(range *self, uint32_t limit) {
    if (!self->center_id || (self->has_outdoors && !self->pending_count)) return ACP_OK;
    self->has_outdoors = false;
    self->near_count = self->pending_count = 0;
    uint32_t loaded_count = 0;
    for (uint32_t i = 0; i < range_step_count(self->ground_radius); i++) {
        uint32_t x = (self->center_id >> 24) + (uint32_t)self->steps[i].x;
        uint32_t y = (self->center_id >> 16 & 0xFF) + (uint32_t)self->steps[i].y;
        if (x > 0xFF || y > 0xFF) continue;
        slot *landblock = claim_slot(self, x << 24 | y << 16 | NUMBER_LANDBLOCK);
        bool shows_objects = steps_between(landblock->id, self->center_id) <= self->radius;
        uint32_t lacking = (LOADED_GROUND | (shows_objects ? LOADED_OBJECTS : 0)) & ~landblock->loaded;
        if (lacking && limit && loaded_count == limit) {
            self->pending_count++;
        } else if (lacking) {
            loaded_count++;
            acp_result result = load(self, landblock, lacking);
            if (result != ACP_OK) return result;
        }
        self->near[self->near_count++] =
            (near_slot){landblock, landblock_offset(landblock->id, self->center_id),
                        shows_objects && landblock->loaded & LOADED_OBJECTS};
    }
    self->has_outdoors = true;
    return ACP_OK;
}
