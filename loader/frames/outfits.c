#include "loader/frames/outfits.h"

#include "format/hash.h"

void forget_outfits(outfit_table *self) {
    if (self->last_outfit) memset(self->buckets, 0, sizeof self->buckets);
    self->last_outfit = self->part_count = 0;
}

static void sort_swaps_by_part(const acp_appearance *appearance, swap_span *spans, uint32_t part_count) {
    swap_span shared = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < appearance->texture_swap_count; i++)
        if (appearance->texture_swaps[i].part == ACP_NO_INDEX)
            shared = (swap_span){shared.end ? shared.first : i, i + 1};
    for (uint32_t i = 0; i < part_count; i++) spans[i] = shared;
    for (uint32_t i = 0; i < appearance->texture_swap_count; i++) {
        if (appearance->texture_swaps[i].part >= part_count) continue;
        swap_span *span = &spans[appearance->texture_swaps[i].part];
        *span = (swap_span){i < span->first ? i : span->first, i < span->end ? span->end : i + 1};
    }
}

static void find_meshes(outfit_table *self, outfit *worn, const setup_model *model,
                        const acp_appearance *appearance) {
    resources *held = self->groups->held;
    worn_part *parts = &self->parts[worn->first_part];
    /* Until the last loop, `index` is the mesh's id, and `group` is 1 if its lack counts as missing. */
    bool is_mesh = type_of(worn->key.model_id) != TYPE_SETUP;
    for (uint32_t i = 0; i < worn->part_count; i++)
        parts[i] = (worn_part){.index = model->parts[i].mesh_id, .group = is_mesh};
    for (uint32_t i = 0; i < appearance->part_swap_count; i++) {
        acp_part_swap swap = appearance->part_swaps[i];
        if (swap.part < worn->part_count)
            parts[swap.part] = (worn_part){.index = swap.mesh_id, .group = swap.mesh_id != 0};
    }
    for (worn_part *part = parts; part < parts + worn->part_count; part++) {
        uint32_t index = find_part(held, part->index);
        worn->missing_count += index == ACP_NO_INDEX && part->group;
        *part = (worn_part){.index = index};
        if (index == ACP_NO_INDEX) continue;
        self->spheres[part - self->parts] = stored_mesh(held, index)->sphere;
        part->nearest = held->parts[index].nearest;
        if (held->parts[index].level_count && part - parts < MOST_PLAIN_PARTS)
            worn->levelled_parts |= UINT64_C(1) << (part - parts);
        worn->reach = most(worn->reach, held->parts[index].reach);
    }
}

outfit *find_outfit(outfit_table *self, uint32_t model_id, const setup_model *model,
                    const acp_appearance *appearance, shape_use use) {
    const outfit_key key = {
        XXH3_64bits(appearance->part_swaps, appearance->part_swap_count * sizeof(acp_part_swap)),
        XXH3_64bits(appearance->texture_swaps, appearance->texture_swap_count * sizeof(acp_texture_swap)),
        appearance->texture_swap_count,
        model_id,
        .use = use,
        .casts = self->groups->casts};
    uint32_t *bucket = &self->buckets[(key.part_swaps + key.texture_swaps + model_id) % OUTFIT_BUCKETS];
    for (uint32_t index = *bucket; index; index = self->outfits[index].next)
        if (memcmp(&self->outfits[index].key, &key, sizeof key) == 0) return &self->outfits[index];

    if (self->last_outfit + 1 == self->outfit_capacity ||
        model->part_count > self->part_capacity - self->part_count)
        forget_outfits(self);
    outfit *made = &self->outfits[++self->last_outfit];
    *made = (outfit){key, .first_part = self->part_count, model->part_count,
                     .kept_until = self->groups->held->frame - 1, .next = *bucket};
    *bucket = self->last_outfit;
    self->part_count += made->part_count;
    find_meshes(self, made, model, appearance);
    sort_swaps_by_part(appearance, &self->spans[made->first_part], made->part_count);
    return made;
}

void keep_outfit(outfit_table *self, outfit *worn) {
    resources *held = self->groups->held;
    if (worn->kept_until - held->frame <= LEASE_FRAMES) return;
    worn->kept_until = held->frame + LEASE_FRAMES;
    for (const worn_part *part = &self->parts[worn->first_part], *end = part + worn->part_count; part < end;
         part++)
        if (part->index != ACP_NO_INDEX)
            lease_resource(held, resource_number(held, RESOURCE_PART, part->index));
}

uint32_t wear_shape(outfit_table *self, const outfit *worn, const acp_appearance *appearance, uint32_t part,
                    uint32_t number) {
    group_table *table = self->groups;
    worn_part *dressed = &self->parts[worn->first_part + part];
    for (uint32_t index = dressed->group; index; index = table->groups[index].next)
        if (table->groups[index].shape == number) return index;

    swap_span span = self->spans[worn->first_part + part];
    uint32_t index = span.end ? make_swapped_group(table, number, worn->key.use,
                                                   (part_swaps){appearance->texture_swaps + span.first,
                                                                span.end - span.first, part})
                              : group_of(table, number, worn->key.use);
    if (!index || index == EMPTY_GROUP) return index;
    /* A baked group is shared, so only those with swaps are chained. */
    if (span.end) table->groups[index].next = dressed->group;
    return dressed->group = index;
}

void gather_plain_parts(outfit_table *self, outfit *worn, const acp_appearance *appearance) {
    uint32_t groups[MOST_PLAIN_PARTS] = {0};
    uint32_t count = worn->part_count < MOST_PLAIN_PARTS ? worn->part_count : MOST_PLAIN_PARTS;
    for (uint32_t i = 0; i < count; i++) {
        worn_part *part = &self->parts[worn->first_part + i];
        if (part->index == ACP_NO_INDEX || part->nearest.shape == ACP_NO_INDEX) continue;
        uint32_t index = wear_shape(self, worn, appearance, i, part->nearest.shape);
        const group *nearest = &self->groups->groups[index];
        if (!index || nearest->blended_count || nearest->lacking_count) continue;
        groups[i] = index;
        part->plain_count = nearest->solid_count;
        worn->plain_parts |= UINT64_C(1) << i;
    }
    worn->group = gather_groups(self->groups, groups, count);
}
