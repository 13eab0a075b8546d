/* Palette sets and clothing tables. */
#include "baker/dat/clothing.h"

#include "baker/extract/stages.h"

void extract_palette_set(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_palette_set set = read_palette_set(&in);
    if (!worker_refuses(self, &in, item.role, id))
        SEND(self, SLICE_OF(id), hashed(SLICE_OF_ITEMS(set.palette_ids, set.palette_count)));
}

static void add_body(buffer *const arrays[CLOTHING_ARRAY_COUNT], const dat_body *source) {
    acp_clothing_body body = {source->setup_id, BUFFER_COUNT(*arrays[CLOTHING_PARTS], acp_clothing_part),
                              source->part_count};
    buffer_append(arrays[CLOTHING_BODIES], &body, sizeof body);
    for (uint32_t i = 0; i < source->part_count; i++) {
        const dat_clothing_part *row = &source->parts[i];
        acp_clothing_part part = {row->part, row->mesh_id,
                                  BUFFER_APPEND(arrays[CLOTHING_SWAPS], row->swaps, row->swap_count),
                                  row->swap_count};
        buffer_append(arrays[CLOTHING_PARTS], &part, sizeof part);
    }
}

static void add_template(buffer *const arrays[CLOTHING_ARRAY_COUNT], const dat_template *source) {
    acp_clothing_template scheme = {source->key, source->icon_id,
                                    BUFFER_COUNT(*arrays[CLOTHING_DYES], acp_dye), source->dye_count};
    buffer_append(arrays[CLOTHING_TEMPLATES], &scheme, sizeof scheme);
    for (uint32_t i = 0; i < source->dye_count; i++) {
        const dat_dye *row = &source->dyes[i];
        acp_dye dye = {row->palette_set_id,
                       BUFFER_APPEND(arrays[CLOTHING_RANGES], row->ranges, row->range_count),
                       row->range_count};
        buffer_append(arrays[CLOTHING_DYES], &dye, sizeof dye);
    }
}

void extract_clothing(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_clothing source = read_clothing(&in);
    if (worker_refuses(self, &in, item.role, id)) return;

    static_assert((int)CLOTHING_ARRAY_COUNT <= (int)SCRATCH_ARRAY_COUNT, "each array has a buffer");
    buffer *arrays[CLOTHING_ARRAY_COUNT];
    for (uint32_t i = 0; i < CLOTHING_ARRAY_COUNT; i++) arrays[i] = worker_scratch(self, SCRATCH_ARRAYS + i);
    for (uint32_t i = 0; i < source.body_count; i++) add_body(arrays, &source.bodies[i]);
    for (uint32_t i = 0; i < source.template_count; i++) add_template(arrays, &source.templates[i]);
    bundle_part parts[CLOTHING_ARRAY_COUNT] = {
        [CLOTHING_BODIES] = BUNDLE_BUFFER(*arrays[CLOTHING_BODIES], acp_clothing_body),
        [CLOTHING_PARTS] = BUNDLE_BUFFER(*arrays[CLOTHING_PARTS], acp_clothing_part),
        [CLOTHING_SWAPS] = BUNDLE_BUFFER(*arrays[CLOTHING_SWAPS], acp_clothing_swap),
        [CLOTHING_TEMPLATES] = BUNDLE_BUFFER(*arrays[CLOTHING_TEMPLATES], acp_clothing_template),
        [CLOTHING_DYES] = BUNDLE_BUFFER(*arrays[CLOTHING_DYES], acp_dye),
        [CLOTHING_RANGES] = BUNDLE_BUFFER(*arrays[CLOTHING_RANGES], acp_dye_range),
    };
    SEND(self, SLICE_OF(id), worker_bundle(self, parts, CLOTHING_ARRAY_COUNT));
}
