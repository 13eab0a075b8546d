#include "baker/images/image.h"

#include "format/texels/source_format.h"

#include <stdbool.h>
#include <string.h>
#include <turbojpeg.h>

/* The accurate transform gives the same texels on every processor. A warning means that the library is
 * about to guess. */
enum { DECODE_FLAGS = TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS };

/* Each scan is a pass over the whole image, however few bytes it has. Encoders make about ten, and the
 * library's own limit of 500 lets one image take many seconds. */
enum { MAX_SCANS = 64 };

enum { MARKER = 0xFF, FIRST_SEGMENT = 0xC0, FIRST_RESTART = 0xD0, END_OF_IMAGE = 0xD9, START_OF_SCAN = 0xDA };

/* Steps over each segment by its length, because metadata may hold any bytes. */
static uint32_t count_scans(const uint8_t *bytes, size_t size) {
    uint32_t count = 0;
    for (size_t at = 0; at + 3 < size; at++) {
        uint8_t code = bytes[at + 1];
        if (bytes[at] != MARKER || code == MARKER || code < FIRST_SEGMENT) continue;
        if (code == END_OF_IMAGE) break;
        count += code == START_OF_SCAN;
        bool has_length = code < FIRST_RESTART || code > END_OF_IMAGE;
        if (has_length) at += 1 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
    }
    return count;
}

/* Only its message tells a lack of memory, which must not pass for a damaged image. */
static uint16_t explain_failure(tjhandle decoder, buffer *rgb) {
    const char *message = tjGetErrorStr2(decoder);
    if (strstr(message, "Insufficient memory") || strstr(message, "Memory allocation")) rgb->failed = true;
    return rgb->failed ? ACP_CAUSE_NONE : ACP_CAUSE_BAD_JPEG;
}

static uint16_t decode_with(tjhandle decoder, source_image *image, buffer *rgb) {
    int width = 0, height = 0, subsampling, color_space;
    if (tjDecompressHeader3(decoder, image->bytes, image->size, &width, &height, &subsampling, &color_space))
        return explain_failure(decoder, rgb);
    if (width < 1 || height < 1) return ACP_CAUSE_BAD_JPEG; /* a file of tables alone */
    if (!is_image_size((uint32_t)width, (uint32_t)height)) return ACP_CAUSE_PAST_LIMIT;
    if (count_scans(image->bytes, image->size) > MAX_SCANS) return ACP_CAUSE_BAD_JPEG;
    image->width = width;
    image->height = height;
    uint8_t *texels = buffer_extend(rgb, (size_t)width * (size_t)height * 3);
    if (texels &&
        tjDecompress2(decoder, image->bytes, image->size, texels, width, 0, height, TJPF_RGB, DECODE_FLAGS))
        return explain_failure(decoder, rgb);
    return ACP_CAUSE_NONE;
}

uint32_t jpeg_texel_count(const source_image *image) {
    int width = 0, height = 0, subsampling, color_space;
    tjhandle decoder = tjInitDecompress();
    if (!decoder) return 0;
    int failed =
        tjDecompressHeader3(decoder, image->bytes, image->size, &width, &height, &subsampling, &color_space);
    tjDestroy(decoder);
    return !failed && is_image_size((uint32_t)width, (uint32_t)height) ? (uint32_t)(width * height) : 0;
}

uint16_t decode_jpeg(source_image *image, buffer *rgb) {
    /* A decoder of its own, or a file that lacks its tables would borrow those of the one before. */
    tjhandle decoder = tjInitDecompress();
    if (!decoder) {
        rgb->failed = true;
        return ACP_CAUSE_NONE;
    }
    uint16_t cause = decode_with(decoder, image, rgb);
    tjDestroy(decoder);
    return cause;
}
