#include "cli/export/png.h"

#include "cli/export/blocks.h"

#include <libdeflate.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* In place of stb's own, which is slow and aborts when memory runs out. */
static uint8_t *compress_rows(const uint8_t *rows, int size, int *compressed_size, int stb_level) {
    (void)stb_level;
    enum { LEVEL = 1 };
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    if (!compressor) return NULL;
    size_t capacity = libdeflate_zlib_compress_bound(compressor, (size_t)size);
    uint8_t *compressed = malloc(capacity);
    if (compressed)
        *compressed_size =
            (int)libdeflate_zlib_compress(compressor, rows, (size_t)size, compressed, capacity);
    libdeflate_free_compressor(compressor);
    return compressed;
}

#define STBIW_ZLIB_COMPRESS compress_rows
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

/* None. Paletted and BC art repeats exact texels, so it also comes out smaller that way. */
static void choose_filter(void) {
    stbi_write_force_png_filter = 0;
}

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

static void keep_png(void *out, void *bytes, int size) {
    void *copy = add_piece(out, (size_t)size);
    if (copy) memcpy(copy, bytes, (size_t)size);
}

acp_result add_png(pieces *out, const acp_pack *pack, const acp_texture *texture, uint32_t changes) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, choose_filter);
    texel *texels;
    acp_result result =
        read_texels(pack, texture, changes & PICTURE_CLIP_MAP ? ACP_READ_CLIP_MAP : 0, &texels);
    if (result == ACP_OK) {
        if (changes) change_texels(texels, (size_t)texture->width * texture->height, changes);
        uint64_t size_before = out->size;
        stbi_write_png_to_func(keep_png, out, (int)texture->width, (int)texture->height, sizeof(texel),
                               texels, 0);
        if (out->size == size_before) result = ACP_OUT_OF_MEMORY;
    }
    free(texels);
    return result;
}
