#include "format/texels/bands.h"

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
