/* The picture's file. */
#ifndef VIEWER_PNG_H
#define VIEWER_PNG_H

#include "acpack.h"

#include <stdbool.h>

/* Writes RGBA pixels without their alpha, which is what blending left there and not coverage.
 * A failure leaves what was at the path as it was. */
bool write_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, acp_error *error);

#endif
