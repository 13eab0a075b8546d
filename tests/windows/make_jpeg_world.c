/* Writes DATs with a JPEG texture of each chroma subsampling, which the conformance sets lack.
 * Usage: make-jpeg-world DIRECTORY */
#include "examples/dat_writer/dat_writer.h"

#include <stdio.h>
#include <turbojpeg.h>

/* Odd sides, so that blocks are cut at both edges. */
enum { WIDTH = 131, HEIGHT = 77, QUALITY = 85 };

static bool add_jpeg(dat_writer *world, tjhandle encoder, int subsampling) {
    uint8_t pixels[WIDTH * HEIGHT * 3];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)(i * i / 97 + i % 3 * 80);
    unsigned char *jpeg = NULL;
    unsigned long size = 0;
    bool encoded =
        tjCompress2(encoder, pixels, WIDTH, 0, HEIGHT, TJPF_RGB, &jpeg, &size, subsampling, QUALITY, 0) == 0;
    if (encoded) {
        uint32_t number = (uint32_t)subsampling + 1, image_id = 0x06000000 + number;
        dat_add_render_surface(world, image_id,
                               &(render_surface_def){.format = STORED_JPEG, .bytes = jpeg, .size = size});
        dat_add_surface_texture(world, 0x05000000 + number, &(surface_texture_def){{&image_id, 1}});
    }
    tjFree(jpeg);
    return encoded;
}

int main(int argument_count, char **arguments) {
    dat_writer *world = dat_writer_create();
    tjhandle encoder = tjInitCompress();
    bool done = argument_count == 2 && world && encoder;
    if (done) dat_add_region(world, &(region_def){0});
    for (int subsampling = TJSAMP_444; done && subsampling <= TJSAMP_411; subsampling++)
        done = add_jpeg(world, encoder, subsampling);
    done = done && dat_writer_save(world, arguments[1], NULL);
    if (!done) perror("make-jpeg-world DIRECTORY");
    tjDestroy(encoder);
    dat_writer_destroy(world);
    return !done;
}
