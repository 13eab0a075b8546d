/* Turns one RenderSurface's bytes into the texels that the pack stores. */
#ifndef BAKER_IMAGES_IMAGE_H
#define BAKER_IMAGES_IMAGE_H

#include "format/buffer.h"

typedef struct source_image {
    uint32_t format;
    int32_t width, height; /* as the record has them, so not yet to be trusted; 0 x 0 for a JPEG */
    const uint8_t *bytes;  /* not aligned */
    uint32_t size;
} source_image;

/* One thread's working memory. */
typedef struct image_encoder image_encoder;

image_encoder *image_encoder_create(void);
void image_encoder_destroy(image_encoder *encoder);

/* The format under which a pack stores an image of this one. */
uint32_t image_coded_format(uint32_t format);

/* Checks the image, and sets its true sides and its coded format. If its bytes are not yet that format's
 * units, it appends those to `units`. Returns ACP_CAUSE_NONE, or why the image is refused. */
uint16_t image_unpack(source_image *image, buffer *units);

/* Appends the coded texels to `out` and sets the image's true width and height, and its coded format. Returns
 * ACP_CAUSE_NONE, or why the image is refused. Running out of memory sets out->failed. */
uint16_t image_encode(image_encoder *encoder, source_image *image, buffer *out);

/* Changes with anything that could change the bytes that image_encode writes. */
uint64_t image_encoder_id(void);

/* Appends a JPEG's texels to `rgb` and sets the image's sides. Returns ACP_CAUSE_NONE, or why the file is
 * refused. Running out of memory sets rgb->failed. */
uint16_t decode_jpeg(source_image *image, buffer *rgb);

/* By its header alone. 0 if that cannot be read, or gives sides that will be refused. */
uint32_t jpeg_texel_count(const source_image *image);

#endif
