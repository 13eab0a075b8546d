/* From a clothing table to the swaps and ranges that a server would send. */
#include "acpack/dressing.h"
#include "acpack/motion_assets.h"
#include "loader/motion/search.h"
#include "loader/pack/pack.h"

enum { ALL_COLORS = 2048, RANGE_UNIT = 8 };

/* Setups that the game dresses as another when a table has nothing for them. They ascend. */
typedef struct stand_in {
    uint32_t setup_id, wears_id;
} stand_in;

static const stand_in stand_ins[] = {
    {0x02001971, 0x0200196E}, {0x02001972, 0x0200196F}, {0x02001A0D, 0x02001A0C}, {0x02001A0F, 0x02001A0E},
    {0x02001A5C, 0x0200196D}, {0x02001A5D, 0x0200196E}, {0x02001A5E, 0x02001970}, {0x02001A5F, 0x0200196F},
    {0x02001A6E, 0x02001970}, {0x02001A6F, 0x0200196F}, {0x02001A70, 0x0200196E}, {0x02001A71, 0x0200196D},
    {0x02001A96, 0x02001A0E}, {0x02001A9C, 0x02001A0E}, {0x02001A9D, 0x02001A0E}, {0x02001A9E, 0x02001A0E},
    {0x02001A9F, 0x02001A0C}, {0x02001AA0, 0x02001A0C}, {0x02001AA1, 0x02001A0C}, {0x02001AA2, 0x02001A0C},
    {0x02001AA3, 0x02000001}, {0x02001AA4, 0x0200004E},
};

static const acp_clothing_body *find_body(const acp_clothing *clothing, uint32_t setup_id) {
    const acp_clothing_body *own = FIND_ROW(clothing->bodies, clothing->body_count, setup_id);
    const stand_in *other = FIND_ROW(stand_ins, sizeof stand_ins / sizeof *stand_ins, setup_id);
    return own || !other ? own : FIND_ROW(clothing->bodies, clothing->body_count, other->wears_id);
}

/* Counts one more entry, and says whether the array has a place for it. */
static bool count_entry(uint32_t *count, uint32_t capacity) {
    return *count < UINT32_MAX && (*count)++ < capacity;
}

static void add_swaps(const acp_clothing *clothing, const acp_clothing_body *body, acp_outfit *outfit) {
    for (uint32_t i = 0; i < body->part_count; i++) {
        const acp_clothing_part *row = &clothing->parts[body->first_part + i];
        if (count_entry(&outfit->part_swap_count, outfit->capacity))
            outfit->part_swaps[outfit->part_swap_count - 1] = (acp_part_swap){row->part, row->mesh_id};
        const acp_clothing_swap *swaps = clothing->swaps + row->first_swap;
        for (const acp_clothing_swap *swap = swaps; swap < swaps + row->swap_count; swap++)
            if (count_entry(&outfit->texture_swap_count, outfit->capacity))
                outfit->texture_swaps[outfit->texture_swap_count - 1] =
                    (acp_texture_swap){row->part, swap->old_texture_id, swap->new_texture_id, 0};
    }
}

static double shade_for(const acp_garment *garment, uint32_t dye) {
    if (!garment->shade_count) return 0;
    return garment->shades[dye < garment->shade_count ? dye : garment->shade_count - 1];
}

static acp_result choose_palette(const acp_pack *pack, uint32_t set_id, double shade, uint32_t *palette_id) {
    acp_palette_set set;
    acp_result result = acp_find_palette_set(pack, set_id, &set);
    if (result != ACP_OK) return result;
    if (!set.palette_count || !(shade >= 0 && shade <= 1)) return ACP_NOT_FOUND;
    *palette_id = set.palette_ids[(uint32_t)((set.palette_count - 0.000001) * shade)];
    return ACP_OK;
}

static acp_result add_ranges(const acp_pack *pack, const acp_clothing *clothing, const acp_garment *garment,
                             acp_outfit *outfit) {
    const acp_clothing_template *scheme =
        FIND_ROW(clothing->templates, clothing->template_count, garment->template_key);
    if (!garment->template_key || !scheme) return ACP_OK;
    uint32_t shortest = RANGE_UNIT;
    for (uint32_t i = 0; i < scheme->dye_count; i++) {
        const acp_dye *dye = &clothing->dyes[scheme->first_dye + i];
        uint32_t palette_id;
        acp_result result = choose_palette(pack, dye->palette_set_id, shade_for(garment, i), &palette_id);
        if (ignore_absence(result) != ACP_OK) return result;
        for (uint32_t k = 0; result == ACP_OK && k < dye->range_count; k++) {
            acp_dye_range range = clothing->ranges[dye->first_range + k];
            if (range.length < shortest || (uint64_t)range.start + range.length > ALL_COLORS) continue;
            if (range.length == ALL_COLORS) shortest = ALL_COLORS;
            if (count_entry(&outfit->range_count, outfit->capacity))
                outfit->ranges[outfit->range_count - 1] =
                    (acp_palette_range){palette_id,
                                        (uint8_t)(range.start / RANGE_UNIT),
                                        (uint8_t)(range.length / RANGE_UNIT),
                                        {0}};
        }
    }
    return ACP_OK;
}

acp_result acp_wear(const acp_pack *pack, uint32_t setup_id, const acp_garment *garment, acp_outfit *outfit,
                    uint32_t *fits) {
    *fits = 0;
    if (garment->shade_count > ACP_MAX_SHADES) return ACP_BAD_ARGUMENT;
    acp_clothing clothing;
    acp_result result = acp_find_clothing(pack, garment->clothing_id, &clothing);
    if (result != ACP_OK) return result;
    const acp_clothing_body *body = find_body(&clothing, setup_id);
    if (!body) return ACP_OK;

    *fits = 1;
    add_swaps(&clothing, body, outfit);
    result = add_ranges(pack, &clothing, garment, outfit);
    bool overflows = outfit->part_swap_count > outfit->capacity ||
                     outfit->texture_swap_count > outfit->capacity || outfit->range_count > outfit->capacity;
    return result == ACP_OK && overflows ? ACP_TOO_SMALL : result;
}
