/* Clothing tables, and the palette sets that they dye with. */
#ifndef BAKER_DAT_CLOTHING_H
#define BAKER_DAT_CLOTHING_H

#include "acpack/motion_records.h"
#include "baker/dat/cursor.h"

typedef struct dat_palette_set {
    uint32_t *palette_ids;
    uint32_t palette_count;
} dat_palette_set;

dat_palette_set read_palette_set(cursor *in);

typedef struct dat_clothing_part {
    uint32_t part, mesh_id, swap_count;
    acp_clothing_swap *swaps;
} dat_clothing_part;

typedef struct dat_body {
    uint32_t setup_id, part_count;
    dat_clothing_part *parts;
} dat_body;

typedef struct dat_dye {
    uint32_t palette_set_id, range_count;
    acp_dye_range *ranges;
} dat_dye;

typedef struct dat_template {
    uint32_t key, icon_id, dye_count;
    dat_dye *dyes;
} dat_template;

/* Both lists ascend by key. */
typedef struct dat_clothing {
    dat_body *bodies;
    dat_template *templates;
    uint32_t body_count, template_count;
} dat_clothing;

dat_clothing read_clothing(cursor *in);

#endif
