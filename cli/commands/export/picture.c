#include "cli/commands/export/picture.h"

#include <stdbool.h>
#include <stdlib.h>

/* Release the texels with free, whatever the result. */
static acp_result read_texels(const acp_pack *pack, const acp_texture *texture, uint32_t flags,
                              texel **texels) {
    acp_read_options options = {.flags = flags};
    size_t size = (size_t)texture->width * texture->height * sizeof(texel);
    *texels = calloc(1, size);
    if (!*texels) return ACP_OUT_OF_MEMORY;
    if (texture->format == ACP_FORMAT_RGBA8)
        return acp_read_texture(pack, NULL, texture->id, &options, *texels, size);

    acp_texture_layout layout;
    acp_result result = acp_get_texture_layout(texture, &options, &layout);
    if (result != ACP_OK) return result;
    uint8_t *blocks = malloc((size_t)layout.size);
    if (!blocks) return ACP_OUT_OF_MEMORY;
    result = acp_read_texture(pack, NULL, texture->id, &options, blocks, layout.size);
    if (result == ACP_OK) decode_blocks(texture, blocks, *texels);
    free(blocks);
    return result;
}

/* Moves the brightness into the alpha. Over black, the result looks just as the addition would. */
static texel as_glow(texel plain) {
    unsigned peak = plain.red > plain.green ? plain.red : plain.green;
    if (plain.blue > peak) peak = plain.blue;
    if (!peak) return (texel){0};
    return (texel){(uint8_t)(plain.red * 255u / peak), (uint8_t)(plain.green * 255u / peak),
                   (uint8_t)(plain.blue * 255u / peak), (uint8_t)(plain.alpha * peak / 255)};
}

static void change_texels(texel *texels, size_t count, uint32_t changes) {
    for (size_t i = 0; i < count; i++) {
        if (changes & PICTURE_INVERTED_ALPHA) texels[i].alpha = UINT8_MAX - texels[i].alpha;
        if (changes & PICTURE_IGNORED_ALPHA) texels[i].alpha = UINT8_MAX;
        if (changes & PICTURE_GLOW) texels[i] = as_glow(texels[i]);
    }
}

acp_result add_png(pieces *out, const acp_pack *pack, const acp_texture *texture, uint32_t changes) {
    texel *texels;
    acp_result result =
        read_texels(pack, texture, changes & PICTURE_CLIP_MAP ? ACP_READ_CLIP_MAP : 0, &texels);
    if (result == ACP_OK) {
        if (changes) change_texels(texels, (size_t)texture->width * texture->height, changes);
        if (!add_picture(out, texels, texture->width, texture->height, sizeof(texel)))
            result = ACP_OUT_OF_MEMORY;
    }
    free(texels);
    return result;
}
