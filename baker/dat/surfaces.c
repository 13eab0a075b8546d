#include "baker/dat/surfaces.h"

#include "format/material_state.h"
#include "format/texels/source_format.h"

dat_palette read_palette(cursor *in) {
    dat_palette palette;
    READ_LIST(in, palette.colors, palette.color_count);
    return palette;
}

dat_surface_texture read_surface_texture(cursor *in) {
    dat_surface_texture texture;
    read_u32(in); /* category */
    read_u8(in);  /* type */
    READ_LIST(in, texture.image_ids, texture.image_count);
    return texture;
}

dat_render_surface read_render_surface(cursor *in) {
    dat_render_surface surface = {0};
    source_image *image = &surface.image;
    read_u32(in); /* category */
    READ(in, image->width);
    READ(in, image->height);
    image->format = read_u32(in);
    image->size = read_u32(in);
    image->bytes = skip(in, image->size);
    if (source_format_is_paletted(image->format)) surface.palette_id = read_u32(in);
    return surface;
}

dat_surface read_surface(cursor *in) {
    dat_surface surface = {.type = read_u32(in)};
    if (material_is_textured(surface.type)) {
        surface.texture_id = read_u32(in);
        read_u32(in); /* a palette id, always 0 */
    } else {
        surface.color = read_u32(in);
    }
    READ(in, surface.translucency);
    READ(in, surface.luminosity);
    READ(in, surface.diffuse);
    return surface;
}
