/* Paints a picture and stores it in one of the game's pixel formats. */
#ifndef SAMPLE_WORLD_IMAGE_H
#define SAMPLE_WORLD_IMAGE_H

#include "examples/dat_writer/dat_writer.h"
#include "examples/sample_world/brush.h"

typedef struct image_recipe {
    painter *paint_at;
    int32_t width, height; /* multiples of 4 */
    uint32_t format;       /* STORED_* */
    bool is_dyeable;       /* a paletted picture that gets DYE_COUNT more palettes */
} image_recipe;

enum { DYE_COUNT = 5 };

static inline uint32_t dyed_palette_id(uint32_t texture_id, uint32_t dye) {
    return 0x04000000 | (dye + 1) << 8 | (texture_id & 0xFF);
}

/* Adds a SurfaceTexture, its RenderSurface and any palette, whose ids differ only in their type. */
void add_painted_texture(dat_writer *writer, uint32_t id, const image_recipe *recipe);

#endif
