#include "format/texels/source_format.h"

bool source_format_is_known(uint32_t format) {
    return source_format_unit_size(format) != 0;
}

bool source_format_is_paletted(uint32_t format) {
    return format == SOURCE_P8 || format == SOURCE_INDEX16;
}

uint32_t source_format_delivered(uint32_t format) {
    switch (format) {
    case SOURCE_DXT1: return ACP_FORMAT_BC1;
    case SOURCE_DXT3: return ACP_FORMAT_BC2;
    case SOURCE_DXT5: return ACP_FORMAT_BC3;
    default: return ACP_FORMAT_RGBA8;
    }
}

uint32_t source_format_unit_size(uint32_t format) {
    switch (format) {
    case SOURCE_A8:
    case SOURCE_LANDSCAPE_ALPHA:
    case SOURCE_P8: return 1;
    case SOURCE_R5G6B5:
    case SOURCE_A4R4G4B4:
    case SOURCE_INDEX16: return 2;
    case SOURCE_R8G8B8:
    case SOURCE_LANDSCAPE_RGB:
    case SOURCE_JPEG: return 3;
    case SOURCE_A8R8G8B8:
    case SOURCE_X8R8G8B8: return 4;
    case SOURCE_DXT1: return 8;
    case SOURCE_DXT3:
    case SOURCE_DXT5: return 16;
    default: return 0;
    }
}

uint32_t level_count(uint32_t width, uint32_t height) {
    uint32_t count = 1;
    for (uint32_t sides = width | height; sides > 1; sides /= 2) count++;
    return count;
}

static uint32_t level_side(uint32_t side, uint32_t level) {
    return side >> level ? side >> level : 1;
}

level_shape level_shape_of(uint32_t delivered, uint32_t width, uint32_t height, uint32_t level) {
    width = level_side(width, level);
    height = level_side(height, level);
    if (delivered == ACP_FORMAT_RGBA8) return (level_shape){width, height, width, height, width * 4};
    uint32_t columns = (width + 3) / 4, block_size = delivered == ACP_FORMAT_BC1 ? 8 : 16;
    return (level_shape){width, height, columns, (height + 3) / 4, columns * block_size};
}

uint32_t baked_mips_size(uint32_t delivered, uint32_t width, uint32_t height) {
    if (delivered == ACP_FORMAT_RGBA8) return 0;
    uint32_t size = 0;
    for (uint32_t level = 1; level < level_count(width, height); level++) {
        level_shape shape = level_shape_of(delivered, width, height, level);
        size += shape.rows * shape.row_size;
    }
    return size;
}

/* ---- Bands ---- */

static uint32_t plane_count(uint32_t format) {
    switch (format) {
    case SOURCE_X8R8G8B8: return 3;
    case SOURCE_DXT1: return 5;
    case SOURCE_DXT3:
    case SOURCE_DXT5: return 6;
    default: return source_format_unit_size(format);
    }
}

band_plan plan_bands(uint32_t format, uint32_t width, uint32_t height) {
    if (!source_format_is_known(format)) __builtin_unreachable();
    level_shape shape = level_shape_of(source_format_delivered(format), width, height, 0);
    return (band_plan){
        .format = format,
        .shape = shape,
        .band_rows = BAND_SIZE / (shape.columns * source_format_unit_size(format)),
        .plane_count = plane_count(format),
        /* Only blocks reach the last two: their colour selectors, and their alpha. */
        .plane_widths = {1, 1, 1, 1, 4, 8},
    };
}
