#include "baker/images/image.h"

#include "baker/images/block_mips.h"
#include "format/hash.h"
#include "format/texels/encoder.h"

#include <stdlib.h>
#include <zstd.h>

/* Raise it with any change to the bytes that format/texels or this folder write. */
enum { ENCODER_REVISION = 1 };

/* Scratch memory past this is given back, or one huge image would cost every thread its size for good. */
enum { MOST_SCRATCH_KEPT = 2 << 20 };

struct image_encoder {
    texel_encoder *texels;
    block_mip_maker *make_mips;
    buffer scratch; /* a decoded JPEG, a widened image, or the mip that is being encoded */
};

image_encoder *image_encoder_create(void) {
    image_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) return NULL;
    encoder->make_mips = fastest_block_mip_maker();
    encoder->texels = texel_encoder_create(fastest_kernels());
    if (!encoder->texels) {
        free(encoder);
        return NULL;
    }
    return encoder;
}

void image_encoder_destroy(image_encoder *encoder) {
    if (!encoder) return;
    texel_encoder_destroy(encoder->texels);
    buffer_free(&encoder->scratch);
    free(encoder);
}

uint32_t image_coded_format(uint32_t format) {
    switch (format) {
    case SOURCE_A1R5G5B5:
    case SOURCE_A8B8G8R8: return SOURCE_A8R8G8B8;
    case SOURCE_X1R5G5B5:
    case SOURCE_X4R4G4B4:
    case SOURCE_X8B8G8R8: return SOURCE_X8R8G8B8;
    default: return format;
    }
}

static uint32_t stored_unit_size(uint32_t format) {
    bool has_two_bytes = format == SOURCE_X1R5G5B5 || format == SOURCE_A1R5G5B5 || format == SOURCE_X4R4G4B4;
    return has_two_bytes ? 2 : source_format_unit_size(image_coded_format(format));
}

/* To 0xAARRGGBB. A narrow channel's top bits are repeated into its low ones. */
static uint32_t widen_texel(uint32_t format, const uint8_t *stored) {
    uint32_t low = stored[0] | (uint32_t)stored[1] << 8;
    if (format == SOURCE_A8B8G8R8 || format == SOURCE_X8B8G8R8)
        return (uint32_t)stored[3] << 24 | (uint32_t)stored[0] << 16 | (low & 0xFF00) | stored[2];
    if (format == SOURCE_X4R4G4B4) return ((low & 0xF00) << 8 | (low & 0xF0) << 4 | (low & 0xF)) * 17;
    uint32_t channels = (low & 0x7C00) << 6 | (low & 0x3E0) << 3 | (low & 0x1F);
    return (low & 0x8000 ? 0xFF000000 : 0) | channels << 3 | (channels >> 2 & 0x070707);
}

static void widen(source_image *image, buffer *wide) {
    size_t unit_size = stored_unit_size(image->format), count = image->size / unit_size;
    uint32_t *texels = buffer_extend(wide, count * sizeof *texels);
    for (size_t i = 0; texels && i < count; i++)
        texels[i] = widen_texel(image->format, image->bytes + i * unit_size);
    image->format = image_coded_format(image->format);
}

static uint16_t check_size(const source_image *image) {
    if (image->width < 1 || image->height < 1) return ACP_CAUSE_BAD_IMAGE_SIZE;
    uint32_t width = (uint32_t)image->width, height = (uint32_t)image->height;
    level_shape shape = level_shape_of(source_format_delivered(image->format), width, height, 0);
    if ((uint64_t)shape.columns * shape.rows * stored_unit_size(image->format) != image->size)
        return ACP_CAUSE_BAD_IMAGE_SIZE;
    return is_image_size(width, height) ? ACP_CAUSE_NONE : ACP_CAUSE_PAST_LIMIT;
}

static void append_levels(image_encoder *encoder, const source_image *image, const uint8_t *units,
                          buffer *out) {
    uint32_t width = (uint32_t)image->width, height = (uint32_t)image->height;
    band_plan plan = plan_bands(image->format, width, height);
    texel_encode(encoder->texels, &plan, units, out);

    block_image blocks = {source_format_delivered(image->format), width, height, units};
    uint32_t mips_size = baked_mips_size(blocks.format, width, height);
    if (!mips_size) return;
    uint8_t *scratch = buffer_reserve(&encoder->scratch, block_mip_scratch_size(&blocks));
    uint8_t *mips = buffer_extend(out, mips_size);
    if (scratch && mips) encoder->make_mips(&blocks, scratch, mips);
}

uint16_t image_unpack(source_image *image, buffer *units) {
    if (!source_format_is_known(image_coded_format(image->format))) return ACP_CAUSE_UNKNOWN_FORMAT;
    uint16_t cause = image->format == SOURCE_JPEG ? decode_jpeg(image, units) : check_size(image);
    if (cause == ACP_CAUSE_NONE && image_coded_format(image->format) != image->format) widen(image, units);
    return cause;
}

uint16_t image_encode(image_encoder *encoder, source_image *image, buffer *out) {
    buffer *scratch = &encoder->scratch;
    uint16_t cause = image_unpack(image, scratch);
    if (cause == ACP_CAUSE_NONE && !scratch->failed)
        append_levels(encoder, image, scratch->size ? scratch->bytes : image->bytes, out);

    if (scratch->failed) out->failed = true;
    if (scratch->failed || scratch->capacity > MOST_SCRATCH_KEPT) buffer_free(scratch);
    scratch->size = 0;
    return cause;
}

uint64_t image_encoder_id(void) {
    /* The JPEG library cannot be asked for its version, so this is the one that we were built with. */
    return XXH3_64bits_withSeed(TURBOJPEG_VERSION, sizeof TURBOJPEG_VERSION,
                                (uint64_t)ENCODER_REVISION << 32 | ZSTD_versionNumber());
}
