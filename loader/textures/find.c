/* Finds textures and palettes. */
#include "acpack/textures.h"
#include "format/texels/source_format.h"
#include "loader/pack.h"

static bool texture_is_sound(const pack_texture *texture) {
    return source_format_is_known(texture->source_format) &&
           source_format_is_paletted(texture->source_format) == (texture->palette_id != 0) &&
           is_image_size(texture->width, texture->height);
}

acp_result acp_find_texture(const acp_pack *pack, uint32_t id, acp_texture *texture) {
    const void *found;
    acp_result result = pack_find(pack, ACP_KIND_TEXTURE, id, &found, &texture->index);
    if (result != ACP_OK) return result;
    const pack_texture *record = found;
    if (!texture_is_sound(record)) return ACP_DAMAGED;
    texture->id = id;
    texture->image_id = record->image_id;
    texture->palette_id = record->palette_id;
    texture->width = record->width;
    texture->height = record->height;
    texture->format = source_format_delivered(record->source_format);
    texture->level_count = level_count(record->width, record->height);
    return ACP_OK;
}

acp_result acp_find_palette(const acp_pack *pack, uint32_t id, acp_palette *palette) {
    const void *found;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_PALETTE, id, &found, &index);
    if (result != ACP_OK) return result;
    pack_blob colors = ((const pack_palette *)found)->colors;
    *palette =
        (acp_palette){reader_blob(&pack->reader, SECTION_COLORS, colors), id, colors.size / sizeof(uint32_t)};
    return palette->colors ? ACP_OK : ACP_DAMAGED;
}
