#include "baker/images/jpeg.h"

#include "format/texels/source_format.h"

#include <string.h>
#include <turbojpeg.h>

/* The accurate transform gives the same texels on every processor. A warning means that the library is
 * about to guess. A small progressive file could ask for any number of passes over a large image. */
enum { DECODE_FLAGS = TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS };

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
    image->width = width;
    image->height = height;
    uint8_t *texels = buffer_extend(rgb, (size_t)width * (size_t)height * 3);
    if (texels &&
        tjDecompress2(decoder, image->bytes, image->size, texels, width, 0, height, TJPF_RGB, DECODE_FLAGS))
        return explain_failure(decoder, rgb);
    return ACP_CAUSE_NONE;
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
