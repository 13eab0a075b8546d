#include "viewer/png.h"

#include "frontend/output.h"
#include "viewer/fail.h"

#include <string.h>

void check_output(const char *path) {
    if (would_replace_content(path) && !file_starts_with(path, "\x89PNG"))
        fail("%s exists and is not a PNG. Remove it, or give another --out.", path);
}

void write_png(const char *path, uint8_t *pixels, uint32_t width, uint32_t height) {
    for (size_t i = 0; i < (size_t)width * height; i++) memmove(pixels + 3 * i, pixels + 4 * i, 3);
    pieces file = {0};
    if (!add_picture(&file, pixels, width, height, 3)) fail("out of memory");
    acp_error error;
    acp_result result = save_output(path, &file, NULL, &error);
    free_pieces(&file);
    if (result != ACP_OK) fail("%s", error.message);
}
