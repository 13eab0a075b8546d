#include "frontend/output.h"

#include <libdeflate.h>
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

static void keep_png(void *out, void *bytes, int size) {
    void *copy = add_piece(out, (size_t)size);
    if (copy) memcpy(copy, bytes, (size_t)size);
}

bool add_picture(pieces *out, const void *pixels, uint32_t width, uint32_t height, uint32_t channels) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, choose_filter);
    uint64_t size_before = out->size;
    stbi_write_png_to_func(keep_png, out, (int)width, (int)height, (int)channels, pixels, 0);
    return out->size > size_before;
}
