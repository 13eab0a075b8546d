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
