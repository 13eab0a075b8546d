/* Surface, Palette, SurfaceTexture and RenderSurface. */
#include "examples/dat_writer/pieces.h"

void dat_add_surface(dat_writer *writer, uint32_t id, const surface_def *def) {
    const uint32_t textured = ACP_SURFACE_IMAGE | ACP_SURFACE_CLIP_MAP;
    uint32_t type = def->type;
    if (def->texture_id && !(type & textured)) type |= ACP_SURFACE_IMAGE;
    buffer out = {0};
    emit_u32(&out, type ? type : ACP_SURFACE_SOLID);
    emit_u32(&out, type & textured ? def->texture_id : def->color);
    if (type & textured) emit_u32(&out, 0);
    EMIT(&out, def->translucency);
    EMIT(&out, def->luminosity);
    EMIT(&out, def->diffuse);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

void dat_add_palette(dat_writer *writer, uint32_t id, const palette_def *def) {
    buffer out = begin_record(id);
    EMIT_LIST(&out, def->colors);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

void dat_add_surface_texture(dat_writer *writer, uint32_t id, const surface_texture_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, 0);
    emit_u8(&out, 2);
    EMIT_LIST(&out, def->image_ids);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

static size_t natural_size(uint32_t format, size_t width, size_t height) {
    size_t texels = width * height, blocks = ((width + 3) / 4) * ((height + 3) / 4);
    switch (format) {
    case STORED_A8:
    case STORED_P8:
    case STORED_LANDSCAPE_ALPHA: return texels;
    case STORED_R5G6B5:
    case STORED_X1R5G5B5:
    case STORED_A1R5G5B5:
    case STORED_X4R4G4B4:
    case STORED_A4R4G4B4:
    case STORED_INDEX16: return texels * 2;
    case STORED_R8G8B8:
    case STORED_LANDSCAPE_RGB: return texels * 3;
    case STORED_DXT1: return blocks * 8;
    case STORED_DXT3:
    case STORED_DXT5: return blocks * 16;
    default: return texels * 4;
    }
}

void dat_add_render_surface(dat_writer *writer, uint32_t id, const render_surface_def *def) {
    uint32_t format = def->format ? def->format : STORED_A8R8G8B8;
    size_t size = def->size ? def->size : natural_size(format, (size_t)def->width, (size_t)def->height);
    buffer out = begin_record(id);
    emit_u32(&out, 0);
    EMIT(&out, def->width);
    EMIT(&out, def->height);
    emit_u32(&out, format);
    emit_u32(&out, (uint32_t)size);
    buffer_append(&out, def->bytes, size);
    if (format == STORED_P8 || format == STORED_INDEX16) emit_u32(&out, def->palette_id);
    store_record(writer, def->high_res ? ACP_DAT_HIGHRES : ACP_DAT_PORTAL, id, out);
}
