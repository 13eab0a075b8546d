#include "loader/frames/openings.h"

#include "loader/cells/space.h"

static acp_vector center_of(const seen_polygon *polygon) {
    acp_vector sum = {0};
    for (uint32_t i = 0; i < polygon->corner_count; i++) sum = plus(sum, polygon->corners[i]);
    return vector_moved(polygon->offset, sum, 1 / (float)polygon->corner_count);
}

static void add_opening(openings *self, const seen_polygon *polygon) {
    if (self->count == MAX_OPENINGS) return;
    acp_vector center = center_of(polygon);
    float squared = 0;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        squared = most(squared, squared_distance(center, plus(polygon->corners[i], polygon->offset)));
    self->normals[self->count] = polygon->normal;
    uint32_t vector = self->count / 4, lane = self->count++ % 4;
    if (lane == 0) self->x[vector] = (float4){0} + INFINITY;
    self->x[vector][lane] = center.x;
    self->y[vector][lane] = center.y;
    self->z[vector][lane] = center.z;
    self->radius[vector][lane] = sqrtf(squared);
}

static acp_sphere sphere_at(const openings *self, uint32_t index) {
    uint32_t vector = index / 4, lane = index % 4;
    return (acp_sphere){{self->x[vector][lane], self->y[vector][lane], self->z[vector][lane]},
                        self->radius[vector][lane]};
}

/* For the four openings of one vector. */
static inline mask4 touch_openings(const openings *self, uint32_t vector, acp_sphere sphere) {
    float4 x = self->x[vector] - sphere.center.x, y = self->y[vector] - sphere.center.y,
           z = self->z[vector] - sphere.center.z;
    float4 reach = self->radius[vector] + sphere.radius;
    return x * x + y * y + z * z < reach * reach;
}

bool is_near_opening(const openings *self, acp_sphere sphere) {
    mask4 touches = {0};
    for (uint32_t i = 0; i < (self->count + 3) / 4; i++) touches |= touch_openings(self, i, sphere);
    return lanes_of(touches);
}

static bool reaches_past(const placed_box *box, acp_vector normal, acp_vector point) {
    return extent_along(&box->bounds, &box->transform, normal, point) >= 0;
}

bool stands_in_opening(const openings *self, const placed_box *box) {
    acp_sphere sphere = sphere_around_box(box);
    for (uint32_t i = 0; i < (self->count + 3) / 4; i++)
        for (uint32_t lanes = lanes_of(touch_openings(self, i, sphere)); lanes; lanes &= lanes - 1) {
            uint32_t index = 4 * i + (uint32_t)__builtin_ctz(lanes);
            acp_vector normal = self->normals[index], center = sphere_at(self, index).center;
            if (reaches_past(box, normal, center) && reaches_past(box, times(normal, -1), center))
                return true;
        }
    return false;
}

bool may_show_through(const seen_polygon *opening, float nearer, frame_camera camera, const placed_box *box) {
    acp_vector center = center_of(opening), gaze = minus(center, camera.walker.eye);
    acp_vector away = times(opening->normal, vector_dot(opening->normal, gaze) < 0 ? -1 : 1);
    if (!reaches_past(box, away, vector_moved(center, gaze, -nearer))) return false;
    camera.culls = true;
    volume shown = camera_volume(&camera, opening->view);
    return volume_meets_sphere(&shown, sphere_around_box(box));
}

/* ---- Layers ---- */

/* The cell's own slot, or the empty one where it would go. The table is at most half full. */
static uint32_t slot_of(const openings *self, uint32_t cell_id) {
    uint32_t place = cell_id * 0x9E3779B1u >> 20;
    while (self->cells[place].layers && self->cells[place].id != cell_id)
        place = (place + 1) % LAYERED_CELL_SLOTS;
    return place;
}

static void put_in_layer(openings *self, uint32_t cell_id, uint32_t layer) {
    uint32_t place = slot_of(self, cell_id);
    if (!self->cells[place].layers) {
        if (self->used_count == LAYERED_CELL_SLOTS / 2) return;
        self->used_slots[self->used_count++] = (uint16_t)place;
    }
    self->cells[place] = (layered_cell){cell_id, self->cells[place].layers | 1u << layer};
}

/* A doorway in the exit's own plane counts: that is how buildings adjoin. */
static bool lies_beyond(const seen_polygon *doorway, const seen_polygon *exit) {
    const float tolerance = 0.05f;
    return vector_dot(exit->normal, minus(center_of(doorway), center_of(exit))) < tolerance;
}

static uint32_t choose_layer(const openings *self, const sight *seen, const seen_doorway *doorway,
                             const frame_camera *camera) {
    volume shown = camera_volume(camera, doorway->polygon.view);
    uint32_t layer = 0;
    for (uint32_t i = 0; i < seen->exit_count && i < MAX_OPENINGS; i++) {
        const seen_polygon *exit = &seen->exits[i];
        if (!volume_meets_sphere(&shown, sphere_at(self, i))) continue;
        uint32_t nearer_layers = self->cells[slot_of(self, exit->cell_id)].layers;
        if (nearer_layers >> layer && lies_beyond(&doorway->polygon, exit))
            layer = 32 - (uint32_t)__builtin_clz(nearer_layers);
    }
    return layer < MAX_LAYERS ? layer : MAX_LAYERS - 1;
}

static void assign_layers(openings *self, const sight *seen, frame_camera camera) {
    camera.culls = true;
    while (self->used_count) self->cells[self->used_slots[--self->used_count]].layers = 0;
    for (uint32_t nearness = 0; nearness < seen->doorway_count; nearness++) {
        const seen_doorway *doorway = &seen->doorways[seen->doorway_count - 1 - nearness];
        uint32_t layer = nearness < MAX_OPENINGS ? choose_layer(self, seen, doorway, &camera) : 0;
        if (nearness < MAX_OPENINGS) self->doorway_layers[nearness] = (uint8_t)layer;
        if (layer >= self->layer_count) self->layer_count = layer + 1;
        for (uint32_t i = 0; i < doorway->cell_count; i++) put_in_layer(self, doorway->cell_ids[i], layer);
    }
}

void survey_openings(openings *self, const sight *seen, const frame_camera *camera) {
    self->count = 0;
    for (uint32_t i = 0; i < seen->exit_count; i++) add_opening(self, &seen->exits[i]);
    for (uint32_t i = seen->doorway_count; i-- > 0;) add_opening(self, &seen->doorways[i].polygon);
    self->layer_count = seen->doorway_count > 0;
    if (seen->doorway_count > 1 && seen->exit_count) assign_layers(self, seen, *camera);
}

uint32_t layer_of_doorway(const openings *self, const sight *seen, uint32_t index) {
    uint32_t nearness = seen->doorway_count - 1 - index;
    return self->layer_count > 1 && nearness < MAX_OPENINGS ? self->doorway_layers[nearness] : 0;
}

bool is_cell_in_layer(const openings *self, uint32_t cell_id, uint32_t layer) {
    if (self->layer_count <= 1) return true;
    uint32_t layers = self->cells[slot_of(self, cell_id)].layers;
    return !layers || layers >> layer & 1;
}

/* ---- The outdoors beyond a building ---- */

bool look_through_exits(openings *self, const sight *seen, frame_camera camera, uint32_t layer) {
    camera.culls = true;
    self->beyond_count = 0;
    for (uint32_t i = 0; i < seen->exit_count && i < MAX_OPENINGS; i++) {
        const seen_polygon *exit = &seen->exits[i];
        if (!(exit->ways & SEEN_BY_DOORWAY) || !is_cell_in_layer(self, exit->cell_id, layer)) continue;
        volume *beyond = &self->beyond[self->beyond_count++];
        *beyond = camera_volume(&camera, exit->view);
        beyond->far_plane =
            (acp_plane){times(exit->normal, -1), vector_dot(exit->normal, sphere_at(self, i).center)};
    }
    return self->beyond_count > 0;
}

bool lies_beyond_exit(const openings *self, acp_sphere sphere) {
    for (const volume *beyond = self->beyond; beyond < self->beyond + self->beyond_count; beyond++)
        if (volume_meets_sphere(beyond, sphere) && far_distance_of(beyond, sphere.center) > 0) return true;
    return false;
}
