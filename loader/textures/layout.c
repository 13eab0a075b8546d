#include "acpack/textures.h"

#include "format/layout.h"
#include "format/texels/source_format.h"

static uint64_t align_to(uint64_t value, uint32_t alignment) {
    return alignment ? align_up(value, alignment) : value;
}

acp_result acp_get_texture_layout(const acp_texture *texture, const acp_read_options *options,
                                  acp_texture_layout *layout) {
    acp_read_options wanted = options ? *options : (acp_read_options){0};
    *layout = (acp_texture_layout){0};
    if (texture->format > ACP_FORMAT_BC3 || !is_image_size(texture->width, texture->height) ||
        wanted.flags & ~(uint32_t)(ACP_READ_ALL_LEVELS | ACP_READ_CLIP_MAP))
        return ACP_BAD_ARGUMENT;

    uint32_t count = wanted.flags & ACP_READ_ALL_LEVELS ? level_count(texture->width, texture->height) : 1;
    for (uint32_t level = 0; level < count; level++) {
        level_shape shape = level_shape_of(texture->format, texture->width, texture->height, level);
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
