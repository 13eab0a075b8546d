/* A file that a program makes for its user: gathered in memory, then saved whole or not at all. */
#ifndef FRONTEND_OUTPUT_H
#define FRONTEND_OUTPUT_H

#include "acpack/result.h"
#include "files/path.h"

#include <stdbool.h>
#include <stddef.h>

/* ---- The bytes, as a list, so that adding to them moves nothing ---- */

typedef struct piece {
    struct piece *next;
    size_t size;
    _Alignas(8) uint8_t bytes[];
} piece;

/* Zeroed is empty. */
typedef struct pieces {
    piece *first, *last;
    uint64_t size;
} pieces;

/* Adds `size` zero bytes and returns them, or NULL when out of memory. */
void *add_piece(pieces *list, size_t size);

/* Moves all of `tail` to the end of `list`. */
void join_pieces(pieces *list, pieces *tail);

void free_pieces(pieces *list);

/* Adds a PNG file of 3 or 4 bytes a pixel, top row first. False when out of memory. Safe from many threads.
 */
bool add_picture(pieces *out, const void *pixels, uint32_t width, uint32_t height, uint32_t channels);

/* ---- Saving ---- */

typedef enum output_format { OUTPUT_PNG, OUTPUT_GLB, OUTPUT_BYTES, OUTPUT_PACK } output_format;

/* Call it before the work. Gives ACP_BAD_ARGUMENT, which is wrong usage, for a name with another format's
 * extension, and ACP_IO_ERROR if what is there may not be replaced. A stream may have any name. */
acp_result check_output_path(const char *path, output_format format, acp_error *error);

/* A pipe, a device or a descriptor such as /dev/stdout, which may keep a writer waiting for good. */
bool is_stream(const char *path);

/* Follows links, writes into a pipe or a device, and replaces a file only once the new one is whole.
 * It never replaces a DAT or a pack, and saves nothing if a watched pack has changed (packs.h).
 * `is_cancelled` may be NULL. */
acp_result save_output(const char *path, const pieces *content, bool (*is_cancelled)(void), acp_error *error);

#endif
