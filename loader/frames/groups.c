#include "loader/frames/groups.h"

#include "loader/frames/pipelines.h"
#include "loader/render/batch_state.h"

void forget_groups(group_table *self) {
    for (; self->last_group > EMPTY_GROUP; self->last_group--) {
        shape_model *drawn = &self->held->shapes[self->groups[self->last_group].shape];
        memset(drawn->groups, 0, sizeof drawn->groups);
    }
    self->last_group = EMPTY_GROUP;
    self->groups[EMPTY_GROUP] = (group){0};
    self->draw_count = self->batch_count = 0;
    self->is_full = self->has_bad_handle = false;
}

/* ---- Batches ---- */

static const acp_draw *baked_draw(const group_table *self, const batch *made) {
    return &self->held->shapes[made->shape].draws[made->draw];
}

const acp_material *baked_material(const group_table *self, const batch *made) {
    return &self->held->materials[baked_draw(self, made)->material_index];
}

/* The batch's look must say already whether it repeats. */
static void choose_state(const group_table *self, batch *made, const acp_material *material, shape_use use,
                         bool fading) {
    const batch_settings *settings = &self->settings;
    bool is_room = use == USE_ROOM;
    batch_use how = {is_room ? ACP_TARGET_CELL : settings->target,
                     is_room ? settings->rooms_have_detail : use == USE_SHELL && settings->shells_have_detail,
                     fading};
    batch_state chosen = choose_batch_state(material, baked_draw(self, made)->mask, 0, how);
    made->state = STATE_FIELD(BLENDED, chosen.pipeline % STEM_COUNT >= STEM_ALPHA) |
                  STATE_FIELD(REPEAT, made->look.style & ACP_STYLE_REPEAT && !self->any_wrap);
    if (self->casts)
        made->state |= STATE_FIELD(PIPELINE, PIPELINE_MESH_CASTER);
    else
        made->state |= STATE_FIELD(PIPELINE, chosen.pipeline) | STATE_FIELD(NO_FOG, chosen.no_fog);
    if (chosen.armed && !self->casts)
        made->state |= STATE_FIELD(DETAIL, is_room ? DETAIL_ROOM : DETAIL_SHELL);
    if (self->any_reference)
        made->look.layer = chosen.alpha_reference << 24;
    else
        made->state |= STATE_FIELD(REFERENCE, chosen.alpha_reference);
}

/* Sets all that the material decides, and returns the texture's number. */
static uint32_t apply_material(const group_table *self, batch *made, const acp_material *material,
                               shape_use use) {
    uint32_t mask = baked_draw(self, made)->mask;
    /* Only a cut-out's shadow depends on its texture. */
    bool samples = material->texture_id && (!self->casts || material->alpha_reference);
    uint32_t style =
        samples ? ACP_STYLE_TEXTURED | ACP_STYLE_COLOR | (mask & ACP_MASK_REPEAT ? ACP_STYLE_REPEAT : 0)
                : material->color & ACP_STYLE_COLOR;
    made->look = (batch_look){.style = style | (self->casts ? ACP_STYLE_CASTER : 0),
                              .opacity = material->opacity,
                              .luminosity = material->luminosity};
    made->texture_id = material->texture_id;
    choose_state(self, made, material, use, false);
    return samples ? texture_number(self->held, texture_key_of(material, mask, 0)) : ACP_NO_INDEX;
}

void fade_batch(const group_table *self, batch *faded, shape_use use) {
    const acp_material *baked = baked_material(self, faded);
    acp_material material = *baked;
    /* This swap worked when the batch was made. */
    if (faded->texture_id != baked->texture_id)
        acp_swap_texture(self->held->pack, baked, faded->texture_id, &material);
    choose_state(self, faded, &material, use, true);
}

/* ---- Groups ---- */

static bool has_room_for_draws(group_table *self, uint32_t count) {
    self->is_full |= count > self->capacity - self->draw_count;
    return !self->is_full;
}

/* Its draws are the last that were added. 0 if they did not fit. */
static uint32_t add_group(group_table *self, group made) {
    if (self->is_full) return 0;
    if (made.first == self->draw_count) return EMPTY_GROUP;
    self->groups[++self->last_group] = made;
    return self->last_group;
}

static bool is_solid(const acp_material *material) {
    return material->blend == ACP_BLEND_OPAQUE || material->blend == ACP_BLEND_CLIP;
}

/* Adds the shape's solid draws, or its blended ones, in stored order, and returns their count. */
static uint32_t add_draws(group_table *self, uint32_t number, shape_use use, bool solid) {
    const shape_model *drawn = &self->held->shapes[number];
    uint32_t before = self->draw_count;
    for (uint32_t i = 0; i < drawn->draw_count; i++) {
        const acp_material *material = &self->held->materials[drawn->draws[i].material_index];
        if (is_solid(material) != solid || (use == USE_SHELL && !material->texture_id)) continue;
        if (!has_room_for_draws(self, 1)) break;
        batch *made = &self->batches[self->batch_count];
        *made = (batch){.drawn = triangles_of(&drawn->draws[i].command), .shape = number, .draw = i};
        uint32_t texture = apply_material(self, made, material, use);
        self->draws[self->draw_count++] = (group_draw){.batch = self->batch_count++, texture};
    }
    return self->draw_count - before;
}

uint32_t make_group(group_table *self, uint32_t number, shape_use use) {
    group made = {.shape = number, .first = self->draw_count};
    made.solid_count = add_draws(self, number, use, true);
    if (!self->casts) made.blended_count = add_draws(self, number, use, false);
    return *group_place(self, number, use) = add_group(self, made);
}

/* ---- Swaps ---- */

/* A texture affects the state only by whether it has a palette, so a batch has at most two variants. */
static uint32_t find_variant(group_table *self, uint32_t base, const batch *wanted) {
    for (uint32_t index = base;; index = self->batches[index].next_variant) {
        batch *known = &self->batches[index];
        if (known->state == wanted->state && known->look.style == wanted->look.style &&
            known->look.layer == wanted->look.layer)
            return index;
        if (known->next_variant) continue;
        self->batches[self->batch_count] = *wanted;
        return known->next_variant = self->batch_count++;
    }
}

/* False if the pack lacks the new texture, which leaves the draw as it was. */
static bool swap_texture(group_table *self, group_draw *draw, uint32_t texture_id, shape_use use) {
    batch wanted = self->batches[draw->batch];
    acp_material material;
    acp_result result =
        acp_swap_texture(self->held->pack, baked_material(self, &wanted), texture_id, &material);
    if (result == ACP_DAMAGED) self->held->failure = result;
    if (result != ACP_OK) return false;
    wanted.next_variant = 0;
    wanted.joined_in = 0;
    draw->texture = apply_material(self, &wanted, &material, use);
    draw->batch = find_variant(self, draw->batch, &wanted);
    return true;
}

static void dye_texture(group_table *self, group_draw *draw, uint32_t handle) {
    if (handle < resource_count(self->held, RESOURCE_HANDLE))
        draw->texture = resource_number(self->held, RESOURCE_HANDLE, handle);
    else
        self->has_bad_handle = true;
}

uint32_t make_swapped_group(group_table *self, uint32_t number, shape_use use, part_swaps swaps) {
    uint32_t baked_index = group_of(self, number, use);
    const group *baked = &self->groups[baked_index];
    if (!baked_index || !has_room_for_draws(self, baked->solid_count + baked->blended_count)) return 0;
    group made = {number, self->draw_count, baked->solid_count, .blended_count = baked->blended_count};
    for (uint32_t i = 0; i < baked->solid_count + baked->blended_count; i++) {
        group_draw *draw = &self->draws[self->draw_count++];
        *draw = self->draws[baked->first + i];
        const acp_texture_swap *swap =
            find_texture_swap(swaps.swaps, swaps.count, swaps.part, self->batches[draw->batch].texture_id);
        if (!swap) continue;
        if (swap->new_texture_id && !swap_texture(self, draw, swap->new_texture_id, use))
            made.lacking_count++;
        else if (swap->handle && draw->texture != ACP_NO_INDEX)
            dye_texture(self, draw, swap->handle);
    }
    return add_group(self, made);
}

/* ---- Outfits ---- */

uint32_t gather_groups(group_table *self, const uint32_t *groups, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t part = 0; part < count; part++)
        total += groups[part] ? self->groups[groups[part]].solid_count : 0;
    if (!has_room_for_draws(self, total)) return 0;
    group made = {.first = self->draw_count, total};
    for (uint32_t part = 0; part < count; part++)
        for (uint32_t i = 0; groups[part] && i < self->groups[groups[part]].solid_count; i++) {
            self->draws[self->draw_count] = self->draws[self->groups[groups[part]].first + i];
            self->draws[self->draw_count++].part = part;
        }
    return add_group(self, made);
}
