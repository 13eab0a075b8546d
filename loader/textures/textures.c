/* What can be said of a texture or a palette without decoding anything. */
#include "acpack/textures.h"
#include "format/layout.h"
#include "format/texels/source_format.h"
#include "loader/pack/pack.h"
#include "loader/textures/blocks.h"

static bool texture_is_valid(const pack_texture *texture) {
    return source_format_is_known(texture->source_format) &&
           source_format_is_paletted(texture->source_format) == (texture->palette_id != 0) &&
           is_image_size(texture->width, texture->height);
}

acp_result acp_find_texture(const acp_pack *pack, uint32_t id, acp_texture *texture) {
    const void *found;
    acp_result result = pack_find(pack, ACP_KIND_TEXTURE, id, &found, &texture->index);
    if (result != ACP_OK) return result;
    const pack_texture *record = found;
    if (!texture_is_valid(record)) return ACP_DAMAGED;
    texture->id = id;
    texture->image_id = record->image_id;
    texture->palette_id = record->palette_id;
    texture->width = record->width;
    texture->height = record->height;
    texture->format = source_format_delivered(record->source_format);
    texture->level_count = level_count(record->width, record->height);
    return ACP_OK;
}

acp_result acp_get_texture_hash(const acp_pack *pack, uint32_t id, uint64_t *hash) {
    const void *found;
    acp_result result = pack_find(pack, ACP_KIND_TEXTURE, id, &found, &(uint32_t){0});
    if (result == ACP_OK) *hash = ((const pack_texture *)found)->source_hash[0];
    return result;
}

acp_result acp_find_palette(const acp_pack *pack, uint32_t id, acp_palette *palette) {
    const void *colors;
    uint32_t size;
    acp_result result = pack_find_blob(pack, ACP_KIND_PALETTE, id, &colors, &size);
    if (result == ACP_OK) *palette = (acp_palette){colors, id, size / sizeof(uint32_t)};
    return result;
}

static uint64_t align_to(uint64_t value, uint32_t alignment) {
    return alignment ? align_up(value, alignment) : value;
}

static uint32_t format_read(const acp_texture *texture, const acp_read_options *options) {
    return options && options->flags & ACP_READ_AS_RGBA8 ? ACP_FORMAT_RGBA8 : texture->format;
}

acp_result acp_get_texture_layout(const acp_texture *texture, const acp_read_options *options,
                                  acp_texture_layout *layout) {
    acp_read_options wanted = options ? *options : (acp_read_options){0};
    *layout = (acp_texture_layout){0};
    if (texture->format > ACP_FORMAT_BC3 || !is_image_size(texture->width, texture->height) ||
        wanted.flags & ~(uint32_t)(ACP_READ_ALL_LEVELS | ACP_READ_CLIP_MAP | ACP_READ_AS_RGBA8))
        return ACP_BAD_ARGUMENT;

    uint32_t count = wanted.flags & ACP_READ_ALL_LEVELS ? level_count(texture->width, texture->height) : 1;
    for (uint32_t level = 0; level < count; level++) {
        level_shape shape =
            level_shape_of(format_read(texture, options), texture->width, texture->height, level);
        uint32_t pitch = level == 0 && wanted.row_pitch
                             ? wanted.row_pitch
                             : (uint32_t)align_to(shape.row_size, wanted.row_alignment);
        if (pitch < shape.row_size) return ACP_BAD_ARGUMENT;
        uint64_t offset = align_to(layout->size, wanted.level_alignment);
        layout->levels[level] = (acp_level){offset, shape.width, shape.height, pitch, shape.rows};
        layout->size = offset + (uint64_t)pitch * shape.rows;
    }
    layout->level_count = count;
    return ACP_OK;
}

acp_result acp_get_texture_copy(const acp_texture *texture, const acp_read_options *options,
                                acp_texture_copy *copy) {
    acp_texture_layout layout;
    acp_result result = acp_get_texture_layout(texture, options, &layout);
    *copy = (acp_texture_copy){.format = format_read(texture, options)};
    uint32_t side = copy->format == ACP_FORMAT_RGBA8 ? 1 : BLOCK_SIDE;
    for (uint32_t level = 0; level < layout.level_count; level++)
        copy->extents[level] = (acp_extent){(uint32_t)align_to(layout.levels[level].width, side),
                                            (uint32_t)align_to(layout.levels[level].height, side)};
    return result;
}
