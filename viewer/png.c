#include "viewer/png.h"

#include "frontend/output.h"
#include "viewer/fail.h"

#include <stdlib.h>
#include <string.h>

bool write_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, acp_error *error) {
    /* GPU memory may be slow to read in small pieces. */
    size_t count = (size_t)width * height;
    uint8_t *copy = memcpy(allocate(count, 4), pixels, count * 4);
    for (size_t i = 0; i < count; i++) memmove(copy + 3 * i, copy + 4 * i, 3);
    pieces file = {0};
    if (!add_picture(&file, copy, width, height, 3)) fail("out of memory");
    free(copy);
    acp_result result = save_output(path, &file, NULL, error);
    free_pieces(&file);
    return result == ACP_OK;
}
