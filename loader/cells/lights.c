/* Which lights a room or a part takes. */
#include "loader/cells/contents.h"

/* ---- Rooms ---- */

/* Lists the lights of the cells with these numbers, and returns their count. `lights` may be NULL. */
static uint64_t list_lights(interiors *self, cached_landblock *landblock, const uint16_t *numbers,
                            uint32_t number_count, const acp_point_light **lights) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < number_count; i++) {
        uint32_t index = cell_index_of(self, landblock, numbers[i]);
        /* The cell itself is first, and a faulty visible set may name it again. */
        if (index == ACP_NO_INDEX || (i > 0 && (numbers[i] == numbers[0] || numbers[i] == numbers[i - 1])))
            continue;
        const furnishing *lit = furnishing_of(self, landblock, index);
        if (!lit) break;
        for (uint32_t j = 0; lights && j < lit->light_count; j++) lights[count + j] = &lit->lights[j];
        count += lit->light_count;
    }
    return count;
}

static bool burns_into(const acp_point_light *light, const acp_bounds *box) {
    const float reach_in_falloffs = 1.3f, rounding = 0.001f;
    acp_vector beyond = minus(absolute(minus(light->position, box_center(box))), box_reach(box));
    acp_vector gap = {most(0, beyond.x), most(0, beyond.y), most(0, beyond.z)};
    return sqrtf(vector_dot(gap, gap)) - rounding < reach_in_falloffs * light->falloff;
}

bool light_cell(interiors *self, cached_cell *cell) {
    if (cell->burnt) return true;
    uint8_t *high = self->high;
    uint32_t number_count = cell->view.visible.count + 1;
    uint16_t *numbers = CACHE_SCRATCH(self, uint16_t, number_count);
    if (!numbers) return false;
    numbers[0] = number_of(cell->view.id);
    acp_list_visible(&cell->view, numbers + 1);
    cell->lights = CACHE_TAKE(self, const acp_point_light *,
                              list_lights(self, cell->landblock, numbers, number_count, NULL));
    if (!cell->lights) return false;
    cell->light_count = (uint32_t)list_lights(self, cell->landblock, numbers, number_count, cell->lights);
    self->high = high;

    cell->burnt = CACHE_TAKE(self, acp_point_light, 0);
    for (uint32_t i = 0; i < cell->light_count && cell->burnt_count < ACP_LIGHT_COUNT; i++)
        if (burns_into(cell->lights[i], &cell->box) && CACHE_TAKE(self, acp_point_light, 1))
            cell->burnt[cell->burnt_count++] = *cell->lights[i];
    return self->result == ACP_OK;
}

/* ---- Parts ---- */

static bool reaches(const acp_point_light *light, float squared, float radius) {
    float reach = light->falloff + radius;
    return reach > 0 && squared < reach * reach;
}

static part_lights nearest_of(const acp_point_light *const *lights, uint32_t count, acp_sphere sphere) {
    part_lights chosen = {0};
    float distances[PART_LIGHTS];
    for (uint32_t i = 0; i < count; i++) {
        float squared = squared_distance(lights[i]->position, sphere.center);
        if (!reaches(lights[i], squared, sphere.radius)) continue;
        if (chosen.count == PART_LIGHTS && squared >= distances[PART_LIGHTS - 1]) continue;
        uint32_t place = chosen.count < PART_LIGHTS ? chosen.count++ : PART_LIGHTS - 1;
        for (; place > 0 && distances[place - 1] > squared; place--) {
            distances[place] = distances[place - 1];
            chosen.nearest[place] = chosen.nearest[place - 1];
        }
        distances[place] = squared;
        chosen.nearest[place] = lights[i];
    }
    return chosen;
}

static bool holds_sphere(acp_sphere outer, acp_sphere inner) {
    const float rounding = 0.1f;
    float room = outer.radius - inner.radius - rounding;
    return room > 0 && squared_distance(outer.center, inner.center) < room * room;
}

static void find_nearby_lights(nearby_lights *nearby, const cached_cell *cell, acp_sphere sphere) {
    const float margin = 3;
    sphere.radius += margin;
    nearby->cell = cell;
    nearby->sphere = sphere;
    nearby->count = 0;
    for (uint32_t i = 0; i < cell->light_count && nearby->count <= MOST_NEARBY_LIGHTS; i++) {
        const acp_point_light *light = cell->lights[i];
        if (!reaches(light, squared_distance(light->position, sphere.center), sphere.radius)) continue;
        if (nearby->count < MOST_NEARBY_LIGHTS) nearby->lights[nearby->count] = light;
        nearby->count++;
    }
}

static part_lights nearest_lights(interiors *self, const cached_cell *cell, acp_sphere sphere) {
    nearby_lights *nearby = &self->nearby;
    if (nearby->cell != cell || !holds_sphere(nearby->sphere, sphere))
        find_nearby_lights(nearby, cell, sphere);
    return nearby->count <= MOST_NEARBY_LIGHTS ? nearest_of(nearby->lights, nearby->count, sphere)
                                               : nearest_of(cell->lights, cell->light_count, sphere);
}

void light_object(interiors *self, cached_object *object) {
    if (object->is_lit || !light_cell(self, object->home)) return;
    for (uint32_t i = 0; i < object->part_count; i++)
        object->parts[i].lights = nearest_lights(self, object->home, object->parts[i].sphere);
    object->is_lit = true;
}

acp_result interiors_light_part(interiors *self, uint32_t cell_id, acp_sphere sphere, part_lights *lights) {
    cached_cell *cell = load_cell(self, cell_id);
    *lights = cell && light_cell(self, cell) ? nearest_lights(self, cell, sphere) : (part_lights){0};
    return self->result;
}

/* ---- A frame's lights ---- */

acp_lighting lighting_at_eye(const acp_cell *eye_cell, const acp_sky_light *sky, acp_vector lamp) {
    acp_lighting lighting = {
        .ambient = sky->ambient, .sun_direction = sky->direction, .sun_color = sky->color};
    if (!eye_cell) return lighting;
    if (!(eye_cell->flags & ACP_CELL_SEEN_OUTSIDE)) lighting.ambient = (acp_rgb){0.2f, 0.2f, 0.2f};
    lighting.viewer = (acp_point_light){lamp, .falloff = 10, .color = {1, 1, 1}, .intensity = 2.25f};
    return lighting;
}

static acp_point_light moved(const acp_point_light *light, acp_vector offset) {
    return (acp_point_light){plus(light->position, offset), light->falloff, light->color, light->intensity};
}

static uint32_t light_key(uint32_t kind, uint32_t first, uint32_t end) {
    return kind | (end - first) << ACP_LIGHT_COUNT_SHIFT | first;
}

uint32_t append_room_lights(const seen_cell *room, acp_point_light *table, uint32_t *count) {
    uint32_t first = *count;
    for (uint32_t i = 0; i < room->light_count; i++) table[first + i] = moved(&room->lights[i], room->offset);
    *count += room->light_count;
    return light_key(ACP_LIT_ROOM, first, *count);
}

uint32_t append_part_lights(const part_lights *lights, acp_sphere sphere, acp_vector offset,
                            const acp_lighting *lighting, acp_point_light *table, uint32_t *count) {
    const acp_point_light *viewer = &lighting->viewer;
    uint32_t first = *count, end = first;
    if (viewer->intensity > 0 &&
        reaches(viewer, squared_distance(viewer->position, plus(sphere.center, offset)), sphere.radius))
        table[end++] = *viewer;
    for (uint32_t i = 0; i < lights->count && end - first < PART_LIGHTS; i++)
        table[end++] = moved(lights->nearest[i], offset);
    *count = end;
    return light_key(ACP_LIT_INDOORS, first, end);
}
