/* The ground's textures as two arrays, whose layers must be alike whatever the DATs hold. */
#include "format/texels/source_format.h"
#include "loader/pack/pack.h"
#include "loader/world/ground.h"

#include <stdlib.h>
#include <string.h>

enum { TEXEL_SIZE = 4 };

/* A layer is as wide as the widest texture and as high as the highest. Ids that the pack lacks become 0. */
static acp_result measure_array(const acp_pack *pack, uint32_t *ids, acp_ground_array *array) {
    uint32_t width = 1, height = 1;
    for (uint32_t layer = 0; layer < array->layer_count; layer++) {
        acp_texture texture = {0};
        acp_result result = acp_find_texture(pack, ids[layer], &texture);
        if (ignore_absence(result) != ACP_OK) return result;
        ids[layer] = texture.id;
        if (texture.width > width) width = texture.width;
        if (texture.height > height) height = texture.height;
    }
    if (width > ACP_MAX_GROUND_SIDE) width = ACP_MAX_GROUND_SIDE;
    if (height > ACP_MAX_GROUND_SIDE) height = ACP_MAX_GROUND_SIDE;
    array->layer = (acp_texture){.index = ACP_NO_INDEX,
                                 .width = width,
                                 .height = height,
                                 .format = ACP_FORMAT_RGBA8,
                                 .level_count = level_count(width, height)};
    return ACP_OK;
}

acp_result acp_get_ground(const acp_pack *pack, acp_ground *ground) {
    acp_region region;
    acp_result result = acp_get_region(pack, &region);
    if (result == ACP_OK) result = plan_ground(&region, ground);
    if (result == ACP_OK) result = measure_array(pack, ground->color_ids, &ground->colors);
    if (result == ACP_OK) result = measure_array(pack, ground->mask_ids, &ground->masks);
    return result;
}

/* ---- Reading ---- */

/* A missing texture has an id of 0 and one texel. */
static acp_result find_source(const acp_pack *pack, const acp_ground *ground, uint32_t array, uint32_t layer,
                              acp_texture *texture) {
    *texture = (acp_texture){.width = 1, .height = 1, .format = ACP_FORMAT_RGBA8};
    uint32_t id = array == ACP_GROUND_COLORS ? ground->color_ids[layer] : ground->mask_ids[layer];
    return id ? acp_find_texture(pack, id, texture) : ACP_OK;
}

acp_result read_layer_source(const acp_pack *pack, acp_decoder *decoder, const acp_ground *ground,
                             uint32_t array, uint32_t layer, uint32_t flags, acp_texture_layout *layout,
                             uint8_t **texels) {
    static const uint8_t plain[][TEXEL_SIZE] = {
        [ACP_GROUND_COLORS] = {0, 128, 0, 255}, [ACP_GROUND_MASKS] = {255, 255, 255, 255}};
    acp_read_options options = {.flags = flags | ACP_READ_AS_RGBA8};
    acp_texture texture;
    acp_result result = find_source(pack, ground, array, layer, &texture);
    if (result == ACP_OK) result = acp_get_texture_layout(&texture, &options, layout);
    *texels = result == ACP_OK ? malloc((size_t)layout->size) : NULL;
    if (!*texels) return result == ACP_OK ? ACP_OUT_OF_MEMORY : result;
    if (texture.id) return acp_read_texture(pack, decoder, texture.id, &options, *texels, layout->size);
    memcpy(*texels, plain[array], TEXEL_SIZE);
    return ACP_OK;
}

/* Which of `side` texels lies under the centre of number `place` of `count`. */
static size_t texel_under(uint32_t place, uint32_t count, uint32_t side) {
    return (2 * place + 1) * side / (2 * count);
}

/* Fills a level from the smallest of the source's levels that has as much detail as it can show. */
static void stretch_level(const acp_texture_layout *source, const uint8_t *texels, const acp_level *level,
                          uint8_t *out) {
    const acp_level *from = source->levels, *last = &source->levels[source->level_count - 1];
    while (from < last && from[1].width >= level->width && from[1].height >= level->height) from++;
    for (uint32_t y = 0; y < level->height; y++) {
        const uint8_t *row =
            texels + from->offset + texel_under(y, level->height, from->height) * from->row_pitch;
        uint8_t *target = out + level->offset + (size_t)y * level->row_pitch;
        for (uint32_t x = 0; x < level->width; x++, target += TEXEL_SIZE)
            memcpy(target, row + texel_under(x, level->width, from->width) * TEXEL_SIZE, TEXEL_SIZE);
    }
}

acp_result acp_read_ground_layer(const acp_pack *pack, acp_decoder *decoder, const acp_ground *ground,
                                 uint32_t array, uint32_t layer, const acp_read_options *options, void *out,
                                 uint64_t size) {
    const acp_ground_array *target = array == ACP_GROUND_COLORS ? &ground->colors : &ground->masks;
    if (array > ACP_GROUND_MASKS || layer >= target->layer_count) return ACP_BAD_ARGUMENT;
    /* Ground is never dyed or clipped. */
    acp_read_options wanted = options ? *options : (acp_read_options){0};
    wanted.flags = (wanted.flags | ACP_READ_AS_RGBA8) & ~(uint32_t)ACP_READ_CLIP_MAP;
    wanted.override_count = 0;

    acp_texture texture;
    acp_texture_layout layout, source;
    acp_result result = acp_get_texture_layout(&target->layer, &wanted, &layout);
    if (result == ACP_OK) result = find_source(pack, ground, array, layer, &texture);
    if (result != ACP_OK) return result;
    if (size < layout.size) return ACP_TOO_SMALL;
    if (!out) return ACP_BAD_ARGUMENT;
    if (texture.id && texture.width == target->layer.width && texture.height == target->layer.height)
        return acp_read_texture(pack, decoder, texture.id, &wanted, out, size);

    uint8_t *texels;
    result = read_layer_source(pack, decoder, ground, array, layer, ACP_READ_ALL_LEVELS, &source, &texels);
    for (uint32_t level = 0; result == ACP_OK && level < layout.level_count; level++)
        stretch_level(&source, texels, &layout.levels[level], out);
    free(texels);
    return result;
}
