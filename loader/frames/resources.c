#include "loader/frames/resources.h"

#include "loader/motion/facing.h"
#include "loader/render/batch_state.h"

/* ---- Lookups ---- */

static bool found(resources *self, acp_result result) {
    if (result != ACP_OK && ignore_absence(result) != ACP_OK) self->failure = result;
    return result == ACP_OK;
}

/* Checks no more than holding a shape needs. Most shapes in range are not drawn soon, so their vertices and
 * indices wait until the client is told of them. With whole pools it never is. */
static const acp_draw *find_draws(const resources *self, const pack_shape *shape, uint32_t index) {
    if (self->whole_pools) return shape_geometry(self->pack, shape, index, &(acp_geometry){0});
    const pack_reader *reader = &self->pack->reader;
    const acp_draw *draws =
        READER_ITEMS(reader, SECTION_DRAWS, acp_draw, shape->first_draw, shape->draw_count);
    for (uint32_t i = 0; draws && i < shape->draw_count; i++)
        if (draws[i].material_index >= READER_COUNT(reader, SECTION_MATERIALS, acp_material)) return NULL;
    return draws;
}

static uint32_t look_up_shape(resources *self, const pack_shape *stored, uint32_t number) {
    shape_model *shape = &self->shapes[number];
    shape->draw_count = stored->draw_count;
    if (!shape->draws) shape->draws = find_draws(self, stored, number);
    return found(self, shape->draws ? ACP_OK : ACP_DAMAGED) ? number : ACP_NO_INDEX;
}

static uint32_t find_shape(resources *self, uint32_t mesh_id) {
    const void *record;
    uint32_t index;
    if (!found(self, pack_find(self->pack, ACP_KIND_MESH, mesh_id, &record, &index))) return ACP_NO_INDEX;
    return look_up_shape(self, &stored_mesh(self, index)->shape, index);
}

static float reach_of(acp_sphere sphere) {
    return vector_size_of(sphere.center) + sphere.radius;
}

/* Written so that a NaN wins, since nothing culls a sphere that has one. */
static float larger(float a, float b) {
    return a > b || isnan(a) ? a : b;
}

static void look_up_levels(resources *self, part_model *part) {
    bool turns = false;
    for (uint32_t i = 0; i < part->level_count; i++) turns |= mode_faces_camera(part->levels[i].mode);
    if (turns) part->sphere.center = (acp_vector){0};
    part->sphere.radius = 0;

    for (uint32_t i = 0; i < part->level_count; i++) {
        uint32_t index = *level_shape(self, &part->levels[i]) = find_shape(self, part->levels[i].mesh_id);
        if (index == ACP_NO_INDEX) continue;
        acp_sphere sphere = sphere_around(&stored_mesh(self, index)->shape.bounds);
        sphere.center = minus(sphere.center, part->sphere.center);
        part->sphere.radius = larger(part->sphere.radius, reach_of(sphere));
    }
}

static void note_nearest_level(const resources *self, part_model *part) {
    const acp_lod *nearest = level_of_part(part, 0);
    part->nearest.shape = mode_faces_camera(nearest->mode) ? ACP_NO_INDEX : *level_shape(self, nearest);
    /* Every mesh keeps its nearest level for 50 m, which a metre less keeps clear of rounding. */
    float limit = 49 + fmaxf(0, 0.999f * nearest->max_distance);
    part->nearest.limit = limit * limit;
}

uint32_t look_up_part(resources *self, uint32_t mesh_id) {
    uint32_t index = find_shape(self, mesh_id);
    if (index == ACP_NO_INDEX) return index;
    const pack_mesh *mesh = stored_mesh(self, index);
    const acp_lod *levels = reader_blob(&self->pack->reader, SECTION_LODS, mesh->lods);
    if (!found(self, levels ? ACP_OK : ACP_DAMAGED)) return ACP_NO_INDEX;
    self->recent_parts[mesh_id & self->recent_mask] = index;
    part_model *part = &self->parts[index];
    if (part->id) return index;
    *part = (part_model){.id = mesh_id,
                         .level_count = mesh->lods.size / sizeof *levels,
                         .levels = levels,
                         .nearest = {mesh->sort_center, index, INFINITY},
                         .sphere = sphere_around(&mesh->shape.bounds)};
    if (part->level_count) {
        look_up_levels(self, part);
        note_nearest_level(self, part);
    }
    part->reach = reach_of(part->sphere);
    return index;
}

static float playing_reach(resources *self, const acp_setup *setup, const ambient *playing) {
    float widest = 0;
    for (const acp_part *part = setup->parts; part < setup->parts + setup->part_count; part++) {
        uint32_t index = find_part(self, part->mesh_id);
        float scale = fmaxf(fmaxf(fabsf(part->scale.x), fabsf(part->scale.y)), fabsf(part->scale.z));
        if (index != ACP_NO_INDEX) widest = larger(widest, scale * self->parts[index].reach);
    }
    float at_rest = reach_of(sphere_around(&setup->bounds)) + widest;
    float moving = larger(playing->reach + widest * fabsf(playing->scale), playing->particle_reach);
    /* Quaternions are not quite of length 1, so a turned part can be a little larger. */
    const float slack = 1.05f;
    return slack * larger(at_rest, moving);
}

uint32_t find_setup(resources *self, uint32_t id) {
    const void *record;
    uint32_t index;
    if (!found(self, pack_find(self->pack, ACP_KIND_SETUP, id, &record, &index))) return ACP_NO_INDEX;
    if (self->setup_places[index]) return self->setup_places[index] - 1;

    setup_model *model = &self->setups[self->setup_count];
    acp_setup setup;
    if (!found(self, acp_find_setup(self->pack, id, &setup)) ||
        !found(self, setup.part_count <= self->part_limit ? ACP_OK : ACP_TOO_SMALL) ||
        !found(self, ambient_find(self->pack, &setup, &model->playing)))
        return ACP_NO_INDEX;
    if (model->playing.does) model->reach = playing_reach(self, &setup, &model->playing);
    model->rest_frames = rest_frames_of(&setup);
    model->part_count = setup.part_count;
    model->parts = setup.parts;
    self->setup_places[index] = ++self->setup_count;
    return self->setup_count - 1;
}

uint32_t look_up_room(resources *self, uint32_t shape_index) {
    const pack_shape *stored = READER_ITEMS(&self->pack->reader, SECTION_SHAPES, pack_shape, shape_index, 1);
    uint32_t number = resource_number(self, RESOURCE_ROOM, shape_index);
    return found(self, stored ? ACP_OK : ACP_DAMAGED) && stored ? look_up_shape(self, stored, number)
                                                                : ACP_NO_INDEX;
}

/* ---- Queues ---- */

static void enqueue(resources *self, resource_queue *queue, uint32_t number, uint32_t flag) {
    if (self->all[number].flags & flag) return;
    self->all[number].flags |= flag;
    *queue_place(self, queue, queue->count++) = number;
}

static uint32_t dequeue(resources *self, resource_queue *queue, uint32_t flag) {
    uint32_t number = queue->numbers[queue->first];
    queue->first = --queue->count ? (queue->first + 1) % self->firsts[RESOURCE_KIND_COUNT] : 0;
    self->all[number].flags &= ~flag;
    return number;
}

/* ---- Holding ---- */

/* True if this was the first hold or the last. */
static bool count_hold(resources *self, uint32_t number, int change) {
    uint32_t *holds = &self->all[number].holds;
    *holds += (uint32_t)change;
    return *holds == (change > 0);
}

static void note_change(resources *self, uint32_t number, int change) {
    if (change > 0)
        enqueue(self, &self->arriving, number, RESOURCE_ARRIVING);
    else
        enqueue(self, &self->departing, number, RESOURCE_DEPARTING);
}

static void hold_upload(resources *self, uint32_t number, int change) {
    if (count_hold(self, number, change)) note_change(self, number, change);
}

static void hold_shape(resources *self, uint32_t number, int change) {
    const shape_model *held = &self->shapes[number];
    if (!count_hold(self, number, change)) return;
    if (self->whole_pools || !held->draw_count)
        self->all[number].flags |= RESOURCE_UPLOADED;
    else
        note_change(self, number, change);
    for (const acp_draw *draw = held->draws; draw < held->draws + held->draw_count; draw++) {
        uint32_t key = texture_key_of(&self->materials[draw->material_index], 0, 0);
        if (key) hold_upload(self, texture_number(self, key), change);
    }
}

static void hold_part(resources *self, uint32_t index, int change) {
    if (index == ACP_NO_INDEX || !count_hold(self, resource_number(self, RESOURCE_PART, index), change))
        return;
    const part_model *part = &self->parts[index];
    if (!part->level_count) hold_shape(self, index, change);
    for (uint32_t i = 0; i < part->level_count; i++) {
        uint32_t number = *level_shape(self, &part->levels[i]);
        if (number != ACP_NO_INDEX) hold_shape(self, number, change);
    }
}

static void hold_setup(resources *self, uint32_t index, int change) {
    if (index == ACP_NO_INDEX || !count_hold(self, resource_number(self, RESOURCE_SETUP, index), change))
        return;
    const setup_model *setup = &self->setups[index];
    for (uint32_t i = 0; i < setup->part_count; i++)
        hold_part(self, find_part(self, setup->parts[i].mesh_id), change);
    for (uint32_t i = 0; setup->playing.does & AMBIENT_EMITS && i < setup->playing.emitter_count; i++)
        hold_part(self, find_part(self, ambient_particle_mesh(&setup->playing, i)), change);
}

void hold_resource(resources *self, uint32_t number, int change) {
    if (number >= self->firsts[RESOURCE_SETUP])
        hold_setup(self, number - self->firsts[RESOURCE_SETUP], change);
    else if (number >= self->firsts[RESOURCE_PART])
        hold_part(self, number - self->firsts[RESOURCE_PART], change);
    else if (number < self->firsts[RESOURCE_TEXTURE])
        hold_shape(self, number, change);
    else
        hold_upload(self, number, change);
}

void hold_model(resources *self, uint32_t id, int change) {
    if (type_of(id) == TYPE_SETUP)
        hold_setup(self, find_setup(self, id), change);
    else
        hold_part(self, find_part(self, id), change);
}

void borrow_resource(resources *self, uint32_t number) {
    /* A handle is the client's own, so it is held for good and never announced. */
    if (number >= self->firsts[RESOURCE_HANDLE] && number < self->firsts[RESOURCE_PART]) {
        self->all[number].holds = 1;
        return;
    }
    hold_resource(self, number, 1);
    enqueue(self, &self->borrowed, number, RESOURCE_BORROWED);
}

void lease_resource(resources *self, uint32_t number) {
    self->all[number].last_frame = self->frame + LEASE_FRAMES;
    if (!(self->all[number].flags & RESOURCE_BORROWED)) borrow_resource(self, number);
}

void miss_resource(resources *self, uint32_t number) {
    if (number < self->firsts[RESOURCE_HANDLE]) enqueue(self, &self->missed, number, RESOURCE_MISSED);
}

void resources_begin_frame(resources *self) {
    self->frame++;
    while (self->missed.count) dequeue(self, &self->missed, RESOURCE_MISSED);
    /* A share each frame, so that all are looked at several times within the limit. */
    for (uint32_t left = (self->borrowed.count + 63) / 64; left > 0; left--) {
        uint32_t number = dequeue(self, &self->borrowed, RESOURCE_BORROWED);
        if ((int32_t)(self->frame - self->all[number].last_frame) > ACP_IDLE_FRAMES)
            hold_resource(self, number, -1);
        else
            enqueue(self, &self->borrowed, number, RESOURCE_BORROWED);
    }
}

void renew_resource(resources *self, uint32_t number) {
    self->all[number].flags &= ~(uint32_t)(RESOURCE_ANNOUNCED | RESOURCE_UPLOADED);
}

/* A resource may have come and gone, or gone and come back, since it joined the queue. */
static uint32_t next_in(resources *self, resource_queue *queue, uint32_t flag) {
    bool arrives = flag != RESOURCE_DEPARTING;
    while (queue->count) {
        uint32_t number = dequeue(self, queue, flag);
        resource *next = &self->all[number];
        bool announced = next->flags & RESOURCE_ANNOUNCED;
        if (announced == arrives || (next->holds > 0) != arrives) continue;
        renew_resource(self, number);
        if (arrives) next->flags |= RESOURCE_ANNOUNCED;
        return number;
    }
    return ACP_NO_INDEX;
}

uint32_t next_changed_resource(resources *self, bool only_missed) {
    uint32_t number = next_in(self, &self->departing, RESOURCE_DEPARTING);
    if (number == ACP_NO_INDEX) number = next_in(self, &self->missed, RESOURCE_MISSED);
    if (number == ACP_NO_INDEX && !only_missed) number = next_in(self, &self->arriving, RESOURCE_ARRIVING);
    return number;
}
