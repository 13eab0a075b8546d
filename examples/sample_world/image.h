/* Paints a picture and stores it in one of the game's pixel formats. */
#ifndef SAMPLE_WORLD_IMAGE_H
#define SAMPLE_WORLD_IMAGE_H

#include "examples/dat_writer/dat_writer.h"
#include "examples/sample_world/brush.h"

typedef struct image_recipe {
    painter *paint_at;
    int32_t width, height; /* multiples of 4 */
    uint32_t format;       /* STORED_* */
} image_recipe;

/* Adds a SurfaceTexture, its RenderSurface and any palette, whose ids differ only in their type. */
void add_painted_texture(dat_writer *writer, uint32_t id, const image_recipe *recipe);

#endif
