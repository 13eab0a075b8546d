#include "baker/dat/clothing.h"

enum { WORD = sizeof(uint32_t) };

dat_palette_set read_palette_set(cursor *in) {
    dat_palette_set set;
    READ_LIST(in, set.palette_ids, set.palette_count);
    return set;
}

static uint32_t read_table_count(cursor *in, uint32_t least_size) {
    uint32_t count = read_u16(in);
    read_u16(in); /* the buckets of the game's hash table */
    return possible_count(in, count, least_size);
}

static dat_body read_body(cursor *in) {
    dat_body body = {.setup_id = read_u32(in)};
    body.part_count = read_count(in, 3 * WORD);
    ALLOCATE(in, body.parts, body.part_count);
    for (uint32_t i = 0; i < body.part_count; i++) {
        dat_clothing_part *part = &body.parts[i];
        READ(in, part->part);
        READ(in, part->mesh_id);
        READ_LIST(in, part->swaps, part->swap_count);
    }
    return body;
}

static dat_template read_template(cursor *in) {
    dat_template scheme = {.key = read_u32(in)};
    READ(in, scheme.icon_id);
    scheme.dye_count = read_count(in, 2 * WORD);
    ALLOCATE(in, scheme.dyes, scheme.dye_count);
    for (uint32_t i = 0; i < scheme.dye_count; i++) {
        READ_LIST(in, scheme.dyes[i].ranges, scheme.dyes[i].range_count);
        READ(in, scheme.dyes[i].palette_set_id);
    }
    return scheme;
}

dat_clothing read_clothing(cursor *in) {
    dat_clothing clothing = {.body_count = read_table_count(in, 2 * WORD)};
    ALLOCATE(in, clothing.bodies, clothing.body_count);
    for (uint32_t i = 0; i < clothing.body_count; i++) clothing.bodies[i] = read_body(in);
    SORT_BY_KEY(in, clothing.bodies, clothing.body_count);

    clothing.template_count = read_table_count(in, 3 * WORD);
    ALLOCATE(in, clothing.templates, clothing.template_count);
    for (uint32_t i = 0; i < clothing.template_count; i++) clothing.templates[i] = read_template(in);
    SORT_BY_KEY(in, clothing.templates, clothing.template_count);
    return clothing;
}
