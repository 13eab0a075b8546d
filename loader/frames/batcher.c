#include "loader/frames/batcher.h"

#include "loader/frames/camera.h"
#include "loader/frames/pipelines.h"
#include "loader/render/radix.h"

#include <assert.h>

static_assert(sizeof(acp_frame_instance) == sizeof(acp_transform) + sizeof(surface),
              "a surface ends an instance");

static const run_state binding_mask = STATE_FIELD(BINDING, NO_BINDING);

/* NULL if it is not uploaded. */
static const resource *use_texture(batcher *self, uint32_t number) {
    resource *texture = &self->held->all[number];
    self->texture_count += texture->last_frame != self->held->frame && texture->flags & RESOURCE_UPLOADED;
    return use_resource(self->held, number);
}

void batcher_begin_frame(batcher *self, uint32_t target, const acp_region *detail) {
    self->target = target & ~(uint32_t)ACP_TARGET_CELL;
    self->batch_count = self->first_open_batch = self->blended_count = 0;
    self->missing_count = self->texture_count = 0;
    self->has_bad_handle = false;
    for (detail_kind kind = DETAIL_NONE; kind < DETAIL_KIND_COUNT; kind++) {
        self->output->details[kind] = (bound_detail){.binding = ACP_NO_INDEX};
        if (!detail || kind == DETAIL_NONE) continue;
        const acp_detail *texture = kind == DETAIL_SHELL ? &detail->building_detail : &detail->cell_detail;
        if (!texture->texture_id) continue;
        const resource *uploaded = use_texture(self, texture_number(self->held, texture->texture_index));
        if (uploaded)
            self->output->details[kind] = (bound_detail){texture, uploaded->binding, uploaded->layer};
        self->missing_count += !uploaded;
    }
}

/* After 2^32 stages the numbers come round again, and what was kept under them must not be believed. */
static void forget_stages(batcher *self) {
    for (uint32_t i = 0; i < self->held->firsts[RESOURCE_TEXTURE]; i++)
        memset(self->held->shapes[i].groups, 0, sizeof self->held->shapes[i].groups);
    self->stage = 1;
}

uint32_t begin_stage(batcher *self, bool casts) {
    if (++self->stage == 0) forget_stages(self);
    self->casts = casts;
    self->first_open_batch = self->batch_count;
    self->group_count = self->copy_count = self->solid_single_count = self->swapped_count = 0;
    return self->blended_count;
}

/* ---- Batches ---- */

static bool is_blended(run_state state) {
    return state >> STATE_BLENDED_SHIFT;
}

/* Sets all of the state but its binding. The batch's look must say already whether it repeats. */
static void choose_state(const batcher *self, batch *made, const acp_material *material, shape_use use,
                         bool fading) {
    detail_kind detail = use == USE_ROOM ? DETAIL_ROOM : use == USE_SHELL ? DETAIL_SHELL : DETAIL_NONE;
    batch_use how = {use == USE_ROOM ? ACP_TARGET_CELL : self->target,
                     self->output->details[detail].texture != NULL, fading};
    batch_state chosen = choose_batch_state(material, made->draw->mask, 0, how);
    made->state = (made->state & binding_mask) |
                  STATE_FIELD(BLENDED, chosen.pipeline % STEM_COUNT >= STEM_ALPHA) |
                  STATE_FIELD(REPEAT, made->look.style & ACP_STYLE_REPEAT && !self->any_wrap);
    if (self->casts)
        made->state |= STATE_FIELD(PIPELINE, PIPELINE_MESH_CASTER);
    else
        made->state |= STATE_FIELD(PIPELINE, chosen.pipeline) | STATE_FIELD(NO_FOG, chosen.no_fog) |
                       STATE_FIELD(DETAIL, chosen.armed ? detail : DETAIL_NONE);
    if (self->any_reference)
        made->look.layer = (made->look.layer & ACP_MAX_LAYER) | chosen.alpha_reference << 24;
    else
        made->state |= STATE_FIELD(REFERENCE, chosen.alpha_reference);
}

static void bind_texture(batcher *self, batch *bound, uint32_t texture_key) {
    const resource *texture = use_texture(self, texture_number(self->held, texture_key));
    bound->is_missing = !texture;
    if (!texture) return;
    bound->state = (bound->state & ~binding_mask) | STATE_FIELD(BINDING, texture->binding);
    bound->look.layer |= texture->layer;
}

/* Sets all but the geometry. With `binds` false, the texture is left for the caller to bind. */
static void dress_batch(batcher *self, batch *made, const acp_material *material, shape_use use, bool binds) {
    uint32_t mask = made->draw->mask;
    made->state = binding_mask;
    made->count = made->variant = 0;
    made->texture_id = material->texture_id;
    made->is_missing = false;
    /* Only a cut-out's shadow depends on its texture. */
    bool samples = material->texture_id && (!self->casts || material->alpha_reference);
    uint32_t style =
        samples ? ACP_STYLE_TEXTURED | ACP_STYLE_COLOR | (mask & ACP_MASK_REPEAT ? ACP_STYLE_REPEAT : 0)
                : material->color & ACP_STYLE_COLOR;
    made->look = (surface){.style = style | (self->casts ? ACP_STYLE_CASTER : 0),
                           .opacity = material->opacity,
                           .luminosity = material->luminosity,
                           .sun_share = 1};
    choose_state(self, made, material, use, false);
    if (samples && binds) bind_texture(self, made, texture_key_of(material, mask, 0));
}

static bool has_room_for_batches(batcher *self, uint32_t count) {
    bool fits = count <= self->batch_capacity - self->batch_count;
    self->output->overflowed |= !fits;
    return fits;
}

static bool is_solid(const acp_material *material) {
    return material->blend == ACP_BLEND_OPAQUE || material->blend == ACP_BLEND_CLIP;
}

/* Adds the shape's solid batches, or its blended ones, in stored order, and returns how many are ready. Those
 * that are not are put aside, at the far end of the group's room. `geometry` is NULL if it is not uploaded.
 */
static uint32_t add_batches(batcher *self, batch_group *group, const shape_model *drawn,
                            const resource *geometry, bool solid) {
    batch *batches = &self->batches[group->first];
    uint32_t before = group->count;
    for (const acp_draw *draw = drawn->draws; draw < drawn->draws + drawn->draw_count; draw++) {
        const acp_material *material = &self->held->materials[draw->material_index];
        if (is_solid(material) != solid || (group->use == USE_SHELL && !material->texture_id)) continue;
        batch *made = &batches[group->count];
        made->draw = draw;
        made->shape = (uint32_t)(drawn - self->held->shapes);
        dress_batch(self, made, material, group->use, true);
        made->command = draw->command;
        if (geometry) {
            made->command.first_index += geometry->shift.first_index;
            made->command.vertex_offset =
                (int32_t)((uint32_t)draw->command.vertex_offset + geometry->shift.first_vertex);
        }
        if (geometry && !made->is_missing)
            group->count++;
        else
            batches[drawn->draw_count - ++group->missing_count] = *made;
    }
    return group->count - before;
}

uint32_t make_group(batcher *self, uint32_t number, shape_use use) {
    shape_model *drawn = &self->held->shapes[number];
    if (!has_room_for_batches(self, drawn->draw_count) || self->group_count == self->output->capacity) {
        self->output->overflowed = true;
        return ACP_NO_INDEX;
    }
    const resource *geometry = use_resource(self->held, number);
    batch_group *group = &self->groups[self->group_count];
    *group = (batch_group){.first = self->batch_count, .use = use};
    group->solid_count = add_batches(self, group, drawn, geometry, true);
    if (group->count < drawn->draw_count && !self->casts)
        group->blended_count = add_batches(self, group, drawn, geometry, false);
    /* A swap may yet give these a texture that is there. */
    if (geometry && group->missing_count) {
        batch *batches = &self->batches[group->first];
        memmove(batches + group->count, batches + (drawn->draw_count - group->missing_count),
                group->missing_count * sizeof *batches);
        group->count += group->missing_count;
    }
    self->batch_count += group->count;
    drawn->groups[use == USE_SHELL].stage = self->stage;
    return drawn->groups[use == USE_SHELL].index = self->group_count++;
}

/* ---- Single draws ---- */

/* The draw has been promised. A solid one counts towards `counted`, which must have its state. */
static single_draw *next_single(batcher *self, uint32_t counted, run_state state, float distance) {
    bool waits_with_solids = !is_blended(state) && self->output->merges;
    self->batches[counted].count += waits_with_solids;
    single_draw *single = waits_with_solids
                              ? &self->singles[self->output->capacity - ++self->solid_single_count]
                              : &self->singles[self->blended_count++];
    single->state = state;
    single->batch = counted;
    single->sort_key = is_blended(state) ? far_to_near_key(distance) : 0;
    return single;
}

/* Without merging, what is opaque is drawn as it comes, and rooms' cut-outs ahead of what is blended. */
static void draw_if_unmerged(batcher *self, const single_draw *single) {
    uint32_t pipeline = single->state >> STATE_PIPELINE_SHIFT & 0x7F;
    if (self->output->merges || is_blended(single->state) || pipeline == SET_CELL * STEM_COUNT + STEM_CUT_OUT)
        return;
    add_draw(self->output, single->state, &self->batches[single->batch].command, &single->instance);
    self->blended_count--;
}

void add_singles(batcher *self, const shape_copy *copy, uint32_t first, uint32_t count, float distance) {
    for (uint32_t index = first; index < first + count; index++) {
        single_draw *single = next_single(self, index, self->batches[index].state, distance);
        write_instance(&single->instance, copy, &self->batches[index].look);
        draw_if_unmerged(self, single);
    }
}

/* ---- Variants of batches. Swaps have odd keys, and states even ones. ---- */

/* 0 if there is none. Only the newest few are tried: equal ones share a command in the end all the same. */
static uint32_t find_variant(const batcher *self, uint32_t base, uint64_t key) {
    uint32_t index = self->batches[base].variant;
    for (int tries = 0; index && tries < 4; tries++, index = self->batches[index].sibling)
        if (self->batches[index].key == key) return index;
    return 0;
}

/* A copy of the base, for the caller to change. 0 if the frame is full. */
static uint32_t add_variant(batcher *self, uint32_t base, uint64_t key) {
    if (!has_room_for_batches(self, 1)) return 0;
    batch *variant = &self->batches[self->batch_count];
    *variant = self->batches[base];
    variant->key = key;
    variant->sibling = variant->variant;
    variant->count = variant->variant = 0;
    return self->batches[base].variant = self->batch_count++;
}

/* ACP_NO_INDEX if the frame is full. */
static uint32_t batch_in_state(batcher *self, uint32_t base, run_state state) {
    if (self->batches[base].state == state) return base;
    uint32_t index = find_variant(self, base, state);
    if (!index) index = add_variant(self, base, state);
    if (index) self->batches[index].state = state;
    return index ? index : ACP_NO_INDEX;
}

/* A new texture that the pack lacks leaves the material as it was. */
static bool swap_material(batcher *self, const batch *base, const acp_texture_swap *swap,
                          acp_material *material) {
    const acp_material *baked = &self->held->materials[base->draw->material_index];
    acp_result result = swap && swap->new_texture_id
                            ? acp_swap_texture(self->held->pack, baked, swap->new_texture_id, material)
                            : ACP_NOT_FOUND;
    if (result == ACP_DAMAGED) self->held->failure = result;
    if (result != ACP_OK) *material = *baked;
    return result == ACP_OK || !swap || !swap->new_texture_id;
}

/* Its texture_id is 0 if the swap names a texture that the pack lacks. */
static uint32_t add_swapped_variant(batcher *self, uint32_t base, const acp_texture_swap *swap, shape_use use,
                                    uint64_t key) {
    uint32_t index = add_variant(self, base, key);
    if (!index) return 0;
    acp_material material;
    bool is_swapped = swap_material(self, &self->batches[index], swap, &material);
    dress_batch(self, &self->batches[index], &material, use, !swap->handle || !is_swapped);
    if (!is_swapped) self->batches[index].texture_id = 0;
    return index;
}

/* The batch is ACP_NO_INDEX if there is nothing to draw it with. `swap` may be NULL. */
SPECIALIZED swapped_draw swap_batch(batcher *self, uint32_t index, const acp_texture_swap *swap,
                                    shape_use use) {
    const swapped_draw nothing = {.batch = ACP_NO_INDEX};
    if (swap) {
        uint64_t key = (uint64_t)swap->new_texture_id << 2 | (swap->handle ? 3u : 1u);
        uint32_t base = index;
        index = find_variant(self, base, key);
        if (!index) index = add_swapped_variant(self, base, swap, use, key);
        if (!index) return nothing;
        self->missing_count += !self->batches[index].texture_id;
    }
    batch *variant = &self->batches[index];
    if (!swap || !swap->handle || !variant->texture_id || !(variant->look.style & ACP_STYLE_TEXTURED)) {
        self->missing_count += variant->is_missing;
        return variant->is_missing ? nothing : (swapped_draw){.batch = index, variant->look.layer};
    }
    if (swap->handle >= resource_count(self->held, RESOURCE_HANDLE)) {
        self->has_bad_handle = true;
        return nothing;
    }
    const resource *dyed = use_texture(self, resource_number(self->held, RESOURCE_HANDLE, swap->handle));
    self->missing_count += !dyed;
    if (!dyed) return nothing;
    /* The variant takes the binding of its first handle, which is usually that of all. */
    run_state state = (variant->state & ~binding_mask) | STATE_FIELD(BINDING, dyed->binding);
    if ((variant->state & binding_mask) == binding_mask) variant->state = state;
    return (swapped_draw){.batch = batch_in_state(self, index, state), variant->look.layer | dyed->layer};
}

uint32_t pack_scroll(float u, float v) {
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) {
        u = isfinite(u) ? u - floorf(u) : 0;
        v = isfinite(v) ? v - floorf(v) : 0;
    }
    return ((uint32_t)(u * 65536 + 0.5f) & 0xFFFF) | (uint32_t)(v * 65536 + 0.5f) << 16;
}

static void apply_look(batcher *self, const acp_part_look *look, const acp_texture_swap *swap, shape_use use,
                       batch *changed) {
    if (look->opacity < 1) {
        acp_material material;
        swap_material(self, changed, swap, &material);
        choose_state(self, changed, &material, use, true);
        changed->look.opacity *= look->opacity;
    }
    if (look->luminosity >= 0) changed->look.luminosity = look->luminosity;
    if ((look->u == 0 && look->v == 0) || !(changed->look.style & ACP_STYLE_TEXTURED)) return;
    /* A texture that scrolls has to repeat. */
    changed->look.scroll = pack_scroll(look->u, look->v);
    changed->look.style |= ACP_STYLE_REPEAT;
    changed->state |= STATE_FIELD(REPEAT, !self->any_wrap);
}

static const acp_texture_swap *swap_for(const batcher *self, const restyling *changes, uint32_t index) {
    return find_texture_swap(changes->swaps, changes->swap_count, changes->part,
                             self->batches[index].texture_id);
}

static void add_restyled_draw(batcher *self, const shape_copy *copy, uint32_t base, const restyling *changes,
                              float distance) {
    shape_use use = self->groups[copy->group].use;
    const acp_texture_swap *swap = swap_for(self, changes, base);
    swapped_draw swapped = swap_batch(self, base, swap, use);
    if (swapped.batch == ACP_NO_INDEX) return;
    batch changed = self->batches[swapped.batch];
    changed.look.layer = swapped.layer;
    apply_look(self, &changes->look, swap, use, &changed);
    uint32_t counted = is_blended(changed.state) ? base : batch_in_state(self, swapped.batch, changed.state);
    if (counted == ACP_NO_INDEX || !promise_draws(self->output, 1)) return;
    single_draw *single = next_single(self, counted, changed.state, distance);
    write_instance(&single->instance, copy, &changed.look);
    draw_if_unmerged(self, single);
}

/* The common case of a dressed creature, whose solid draws need no instances of their own yet. */
static void add_swapped_solids(batcher *self, const shape_copy *copy, const restyling *changes) {
    const batch_group *group = &self->groups[copy->group];
    uint32_t first = self->swapped_count;
    for (uint32_t base = group->first; base < group->first + group->solid_count; base++) {
        swapped_draw swapped = swap_batch(self, base, swap_for(self, changes, base), group->use);
        if (swapped.batch == ACP_NO_INDEX || !promise_draws(self->output, 1)) continue;
        self->batches[swapped.batch].count++;
        swapped.copy = self->copy_count;
        self->swapped[self->swapped_count++] = swapped;
    }
    self->copies[self->copy_count] = *copy;
    self->copies[self->copy_count].group = ACP_NO_INDEX;
    self->copy_count += self->swapped_count > first;
}

void add_restyled_copy(batcher *self, const shape_copy *copy, const restyling *changes, float distance) {
    if (copy->group == ACP_NO_INDEX || (self->casts && changes->look.opacity < 1)) return;
    const batch_group *group = &self->groups[copy->group];
    if (!group->count) self->missing_count += group->missing_count;
    uint32_t done = 0;
    if (self->output->merges && !look_changes_anything(&changes->look)) {
        add_swapped_solids(self, copy, changes);
        done = group->solid_count;
    }
    for (; done < group->count; done++) add_restyled_draw(self, copy, group->first + done, changes, distance);
}

/* ---- Writing ---- */

/* Rooms and meshes share their vertices, so batches of one state may differ only in their instances. The
 * first of them takes the others into its command. Returns that one. */
static batch *join_equal_geometry(batcher *self, uint32_t index) {
    const batch *next = &self->batches[index];
    uint64_t hash = ((next->state ^ next->state >> 32) + next->command.first_index * UINT64_C(0x85EBCA6B)) *
                    0x9E3779B97F4A7C15u;
    for (uint32_t place = (uint32_t)(hash >> 40);; place++) {
        uint32_t *slot = &self->geometries[place & self->geometry_mask];
        if (*slot == ACP_NO_INDEX) *slot = index;
        batch *first = &self->batches[*slot];
        if (first->state == next->state && is_same_geometry(&first->command, &next->command)) return first;
    }
}

/* Afterwards, each batch's count is the place of its first instance. */
static void write_solid_commands(batcher *self) {
    batch *batches = self->batches;
    for (const batch_group *group = self->groups; group < self->groups + self->group_count; group++)
        for (uint32_t i = 0; i < group->solid_count; i++)
            batches[group->first + i].count += group->copy_count;
    uint32_t count = 0, open_count = self->batch_count - self->first_open_batch;
    if (!open_count) return;
    self->geometry_mask = UINT32_MAX >> (__builtin_clz(open_count) - 1);
    memset(self->geometries, 0xFF, (self->geometry_mask + (size_t)1) * sizeof *self->geometries);

    /* For now, a count becomes a place within the joint command, and first_instance names its owner. */
    for (uint32_t i = self->first_open_batch; i < self->batch_count; i++) {
        batch *next = &batches[i];
        uint32_t own_count = next->count;
        next->command.first_instance = ACP_NO_INDEX;
        if (!own_count) continue;
        batch *first = join_equal_geometry(self, i);
        if (first == next) {
            self->words[count++] = next->state | i;
            next->command.instance_count = 0;
        } else {
            next->command.first_instance = (uint32_t)(first - batches);
        }
        next->count = first->command.instance_count;
        first->command.instance_count += own_count;
    }
    const uint64_t *sorted = sort_words(self->words, self->words + count, count, STATE_INDEX_BITS);
    for (uint32_t i = 0; i < count; i++) {
        batch *next = &batches[sorted[i] & ((1u << STATE_INDEX_BITS) - 1)];
        next->count = add_command(self->output, next->state, next->command);
    }
    for (batch *next = &batches[self->first_open_batch]; next < &batches[self->batch_count]; next++)
        if (next->command.first_instance != ACP_NO_INDEX)
            next->count += batches[next->command.first_instance].count;
}

void write_solids(batcher *self) {
    write_solid_commands(self);
    acp_frame_instance *instances = self->output->instances;
    batch *batches = self->batches;
    for (const swapped_draw *draw = self->swapped, *end = draw + self->swapped_count; draw < end; draw++) {
        acp_frame_instance *instance = &instances[batches[draw->batch].count++];
        write_instance(instance, &self->copies[draw->copy], &batches[draw->batch].look);
        instance->layer = draw->layer;
    }
    for (const shape_copy *copy = self->copies, *end = copy + self->copy_count; copy < end; copy++) {
        if (copy->group == ACP_NO_INDEX) continue;
        const batch_group *group = &self->groups[copy->group];
        for (batch *next = &batches[group->first], *last = next + group->solid_count; next < last; next++)
            write_instance(&instances[next->count++], copy, &next->look);
    }
    const single_draw *singles = self->singles + self->output->capacity;
    for (const single_draw *end = singles - self->solid_single_count; singles-- > end;)
        instances[batches[singles->batch].count++] = singles->instance;
}

acp_sphere sphere_of_blended(const batcher *self, uint32_t index) {
    const single_draw *single = &self->singles[index];
    const pack_mesh *mesh = stored_mesh(self->held, self->batches[single->batch].shape);
    return transform_sphere(&single->instance.transform, sphere_around(&mesh->shape.bounds));
}

void repeat_blended(batcher *self, uint32_t index) {
    if (promise_draws(self->output, 1)) self->singles[self->blended_count++] = self->singles[index];
}

void write_blended(batcher *self, uint32_t mark) {
    uint32_t count = self->blended_count - mark;
    for (uint32_t i = 0; i < count; i++)
        self->words[i] = (uint64_t)self->singles[mark + i].sort_key << 32 | (mark + i);
    const uint64_t *sorted = sort_words(self->words, self->words + count, count, 32);
    for (uint32_t i = 0; i < count; i++) {
        const single_draw *single = &self->singles[(uint32_t)sorted[i]];
        add_draw(self->output, single->state, &self->batches[single->batch].command, &single->instance);
    }
    self->blended_count = mark;
}
