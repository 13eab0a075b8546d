/* Textures and palettes. Texels are the one thing that is decoded rather than mapped. */
#ifndef ACPACK_TEXTURES_H
#define ACPACK_TEXTURES_H

#include "acpack/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A SurfaceTexture. */
typedef struct acp_texture {
    uint32_t id, index;
    uint32_t image_id;   /* the RenderSurface that it came from */
    uint32_t palette_id; /* 0 unless it is paletted */
    uint32_t width, height;
    uint32_t format;      /* ACP_FORMAT_*, as delivered */
    uint32_t level_count; /* of the whole chain */
} acp_texture;

ACP_API acp_result acp_find_texture(const acp_pack *pack, uint32_t id, acp_texture *texture);

/* A hash of the image that the texture came from, without its palette. It does not depend on the pack, so it
 * tells which textures a patch has changed without decoding any. */
ACP_API acp_result acp_get_texture_hash(const acp_pack *pack, uint32_t id, uint64_t *hash);

typedef struct acp_palette {
    const uint32_t *colors;
    uint32_t id, color_count;
} acp_palette;

ACP_API acp_result acp_find_palette(const acp_pack *pack, uint32_t id, acp_palette *palette);

/* Bits of acp_read_options.flags. */
enum {
    ACP_READ_ALL_LEVELS = 0x1, /* the whole mip chain, not level 0 alone */
    ACP_READ_CLIP_MAP = 0x2,   /* for materials with ACP_STATE_CLIP_TEXELS; only paletted textures differ */
    /* RGBA8 even for a BC texture. WebGPU and Direct3D 12 need it when a side is not a multiple of 4. */
    ACP_READ_AS_RGBA8 = 0x4,
};

/* Colours to copy from another palette, as the game sends them: in units of 8, length 0 meaning all. */
typedef struct acp_palette_range {
    uint32_t palette_id;
    uint8_t offset, length;
    uint8_t reserved[2];
} acp_palette_range;

/* Zeroed, or a NULL pointer, reads level 0 tightly packed. */
typedef struct acp_read_options {
    uint32_t flags;
    uint32_t row_pitch;       /* bytes between level 0's rows (of blocks, for BC); 0 to have it worked out */
    uint32_t row_alignment;   /* every pitch that is worked out is a multiple of this; 256 for Direct3D 12 */
    uint32_t level_alignment; /* every level starts on a multiple of this; 512 for Direct3D 12 */
    const acp_palette_range *overrides; /* applied in order; ignored unless the texture is paletted */
    uint32_t override_count;
} acp_read_options;

enum { ACP_MAX_LEVELS = 16 };

typedef struct acp_level {
    uint64_t offset;
    uint32_t width, height;
    uint32_t row_pitch, row_count;
} acp_level;

typedef struct acp_texture_layout {
    uint64_t size;
    uint32_t level_count;
    acp_level levels[ACP_MAX_LEVELS];
} acp_texture_layout;

/* Where a read with these options puts each level, and how large its buffer must be.
 * ACP_BAD_ARGUMENT for an unknown flag, or a row pitch that is shorter than a row. */
ACP_API acp_result acp_get_texture_layout(const acp_texture *texture, const acp_read_options *options,
                                          acp_texture_layout *layout);

typedef struct acp_extent {
    uint32_t width, height;
} acp_extent;

/* What a copy to the GPU needs to know, beside the layout. */
typedef struct acp_texture_copy {
    uint32_t format; /* ACP_FORMAT_*, as these options deliver it */
    /* Each level's size in whole blocks, which WebGPU and Direct3D 12 ask for: a 2 x 1 level of a BC texture
     * is copied as 4 x 4. Vulkan and OpenGL take the size in acp_level. Zero past the levels that are read.
     */
    acp_extent extents[ACP_MAX_LEVELS];
} acp_texture_copy;

/* Fails as acp_get_texture_layout does. */
ACP_API acp_result acp_get_texture_copy(const acp_texture *texture, const acp_read_options *options,
                                        acp_texture_copy *copy);

/* Working memory for texture reads. One thread uses it at a time, with any pack. */
typedef struct acp_decoder acp_decoder;

ACP_API acp_decoder *acp_create_decoder(void); /* NULL when out of memory */
ACP_API void acp_destroy_decoder(acp_decoder *decoder);

/* Decodes a texture into `out`, which is only written, never read, so it may be write-combined
 * staging memory. Bytes between rows and levels are left alone. With a NULL decoder, the call makes
 * and destroys one; with one of yours it allocates nothing. ACP_TOO_SMALL if `size` is below the layout's.
 * An override whose palette is absent fails the read as acp_find_palette would. After ACP_DAMAGED, part of
 * `out` may have been written. */
ACP_API acp_result acp_read_texture(const acp_pack *pack, acp_decoder *decoder, uint32_t id,
                                    const acp_read_options *options, void *out, uint64_t size);

#ifdef __cplusplus
}
#endif

#endif
