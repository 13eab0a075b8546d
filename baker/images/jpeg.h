#ifndef BAKER_IMAGES_JPEG_H
#define BAKER_IMAGES_JPEG_H

#include "baker/images/image.h"

/* Appends a JPEG's texels to `rgb` and sets the image's sides. Returns ACP_CAUSE_NONE, or why the file is
 * refused. Running out of memory sets rgb->failed. */
uint16_t decode_jpeg(source_image *image, buffer *rgb);

#endif
