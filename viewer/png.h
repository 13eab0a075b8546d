/* The picture's file. */
#ifndef VIEWER_PNG_H
#define VIEWER_PNG_H

#include <stdint.h>

/* Fails if something other than a PNG is at the path, so that a slip cannot cost a pack or a DAT. */
void check_output(const char *path);

/* Writes RGBA pixels without their alpha, which is what blending left there and not coverage.
 * The pixels are spoilt. */
void write_png(const char *path, uint8_t *pixels, uint32_t width, uint32_t height);

#endif
