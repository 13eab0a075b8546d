#include "cli/commands/export/picture.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct texel {
    uint8_t red, green, blue, alpha;
} texel;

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
    size_t count = (size_t)texture->width * texture->height;
    texel *texels = calloc(count, sizeof *texels);
    if (!texels) return ACP_OUT_OF_MEMORY;
    acp_read_options options = {.flags =
                                    ACP_READ_AS_RGBA8 | (changes & PICTURE_CLIP_MAP ? ACP_READ_CLIP_MAP : 0)};
    acp_result result = acp_read_texture(pack, NULL, texture->id, &options, texels, count * sizeof *texels);
    if (result == ACP_OK) {
        if (changes) change_texels(texels, count, changes);
        if (!add_picture(out, texels, texture->width, texture->height, sizeof(texel)))
            result = ACP_OUT_OF_MEMORY;
    }
    free(texels);
    return result;
}
