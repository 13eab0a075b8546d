/* Which textures each square of ground is blended from. */
#include "loader/world/ground.h"

#include <string.h>

/* ---- Tables ---- */

static uint32_t entry_of(const acp_region *region, uint32_t type) {
    for (uint32_t entry = 0; entry < region->terrain_texture_count; entry++)
        if (region->terrain_textures[entry].terrain_type == type) return entry;
    return region->terrain_texture_count ? 0 : ACP_NO_INDEX;
}

/* Types that share an entry share a layer. */
static void plan_color(const acp_region *region, uint32_t type, acp_ground *ground) {
    uint32_t entry = entry_of(region, type), layer = 0;
    while (layer < ground->colors.layer_count && ground->color_entries[layer] != entry) layer++;
    if (layer == ground->colors.layer_count) ground->colors.layer_count++;
    ground->color_entries[layer] = entry;
    ground->type_layers[type] = (uint8_t)layer;
    if (entry == ACP_NO_INDEX) return;
    const acp_terrain_texture *texture = &region->terrain_textures[entry];
    ground->color_ids[layer] = texture->texture_id;
    ground->type_tilings[type] = (uint8_t)(texture->tiling < UINT8_MAX ? texture->tiling : UINT8_MAX);
}

static uint8_t plan_masks(const acp_blend_mask *masks, uint32_t count, acp_ground *ground) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t layer = ground->masks.layer_count++;
        ground->mask_ids[layer] = masks[i].texture_id;
        ground->mask_corners[layer] = (uint8_t)(masks[i].code <= ALL_CORNERS ? masks[i].code : 0);
    }
    return (uint8_t)count;
}

acp_result plan_ground(const acp_region *region, acp_ground *ground) {
    *ground = (acp_ground){0};
    uint64_t mask_count =
        (uint64_t)region->corner_mask_count + region->side_mask_count + region->road_mask_count;
    if (mask_count > ACP_MAX_GROUND_MASKS) return ACP_BAD_DATS;
    for (uint32_t type = 0; type <= ROAD_TYPE; type++) plan_color(region, type, ground);
    ground->corner_mask_count = plan_masks(region->corner_masks, region->corner_mask_count, ground);
    ground->side_mask_count = plan_masks(region->side_masks, region->side_mask_count, ground);
    ground->road_mask_count = plan_masks(region->road_masks, region->road_mask_count, ground);
    /* A GPU has no empty arrays. */
    if (mask_count == 0) ground->masks.layer_count = 1;
    return ACP_OK;
}

/* ---- Squares ---- */

static void set_color(const acp_ground *ground, uint32_t slot, uint32_t type, acp_ground_square *square) {
    square->colors[slot] |= ground->type_layers[type];
    square->tilings[slot] = ground->type_tilings[type];
}

/* Makes an overlay if some turn of the mask has its corners. */
static bool try_mask(const acp_ground *ground, uint32_t overlay, uint32_t type, uint32_t corners,
                     uint32_t mask, acp_ground_square *square) {
    /* Hexadecimal digit n of `turned` is the mask's corner set after n turns. Where that equals `corners`,
     * `differences` has a zero digit, and subtracting 1 from every digit borrows first at the lowest zero. */
    uint32_t twice = ground->mask_corners[mask] * 0x11u;
    uint32_t turned = (twice & 0xF) | (twice << 1 & 0xF0) | (twice << 6 & 0xF00) | (twice << 11 & 0xF000);
    uint32_t differences = turned ^ corners * 0x1111, equal = (differences - 0x1111) & ~differences & 0x8888;
    if (!equal) return false;
    set_color(ground, color_of_overlay(overlay), type, square);
    square->colors[overlay] |= (uint8_t)(__builtin_ctz(equal) / 4 << ACP_GROUND_TURNS_SHIFT);
    square->masks[overlay] = (uint8_t)mask;
    bool has_textures = (ground->mask_ids[mask] != 0) & (ground->color_ids[ground->type_layers[type]] != 0);
    square->drawn |= (uint8_t)(has_textures << overlay);
    return true;
}

static void add_roads(const acp_ground *ground, uint32_t roads, uint32_t hash, acp_ground_square *square) {
    uint32_t first = (uint32_t)ground->corner_mask_count + ground->side_mask_count;
    uint32_t count = ground->road_mask_count;
    for (uint32_t half = 0; half < 2 && road_half(roads, half); half++)
        for (uint32_t tried = 0, mask = pick(hash, count); tried < count; tried++) {
            if (try_mask(ground, TERRAIN_OVERLAYS + half, ROAD_TYPE, road_half(roads, half), first + mask,
                         square))
                break;
            if (++mask == count) mask = 0;
        }
}

/* The base is the first type that two corners have, or else corner 0's. The other corners are overlays. */
static void add_terrain(const acp_ground *ground, const uint32_t *types, uint32_t hash,
                        acp_ground_square *square) {
    bool first_repeats = (types[0] == types[1]) | (types[0] == types[2]) | (types[0] == types[3]);
    bool second_repeats = (types[1] == types[2]) | (types[1] == types[3]);
    uint32_t base = types[first_repeats ? 0 : second_repeats ? 1 : types[2] == types[3] ? 2 : 0];
    set_color(ground, 0, base, square);

    uint32_t others = 0;
    for (uint32_t corner = 0; corner < CORNERS; corner++)
        others |= (uint32_t)(types[corner] != base) << corner;
    const uint32_t east_side = 1 << CORNER_SE | 1 << CORNER_NE, north_side = 1 << CORNER_NE | 1 << CORNER_NW;
    bool is_side = ((others == east_side) & (types[CORNER_SE] == types[CORNER_NE])) |
                   ((others == north_side) & (types[CORNER_NE] == types[CORNER_NW]));
    if (is_side) {
        uint32_t mask = ground->corner_mask_count + pick(hash, ground->side_mask_count);
        if (ground->side_mask_count) try_mask(ground, 0, types[CORNER_NE], others, mask, square);
        return;
    }
    uint32_t mask = pick(hash, ground->corner_mask_count);
    for (uint32_t overlay = 0; others && ground->corner_mask_count; others &= others - 1, overlay++)
        try_mask(ground, overlay, types[__builtin_ctz(others)], others & -others, mask, square);
}

static acp_ground_square layers_of(const acp_ground *ground, const acp_terrain *terrain, uint32_t x,
                                   uint32_t y) {
    acp_ground_square square = {0};
    memset(square.masks, ACP_GROUND_NO_MASK, sizeof square.masks);
    uint32_t types[CORNERS], roads = road_set(terrain, x, y);
    for (uint32_t corner = 0; corner < CORNERS; corner++)
        types[corner] = terrain_type_of(terrain->words[corner_vertex(x, y, corner)]);

    bool is_uniform = ((types[0] ^ types[1]) | (types[0] ^ types[2]) | (types[0] ^ types[3]) | roads) == 0;
    if (is_uniform || roads == ALL_CORNERS) {
        set_color(ground, 0, roads ? ROAD_TYPE : types[0], &square);
        return square;
    }
    uint32_t hash = 1379576222u * palette_code(terrain, x, y) - 1372186442u;
    add_terrain(ground, types, hash, &square);
    add_roads(ground, roads, hash, &square);
    return square;
}

acp_result acp_ground_squares(const acp_ground *ground, const acp_landblock *landblock,
                              acp_ground_square *squares) {
    if (!landblock->terrain) return ACP_NOT_FOUND;
    for (uint32_t x = 0; x < SQUARES; x++)
        for (uint32_t y = 0; y < SQUARES; y++) *squares++ = layers_of(ground, landblock->terrain, x, y);
    return ACP_OK;
}
