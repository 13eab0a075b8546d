/* The bytes of a file to come, as a list, so that adding to them moves nothing. */
#ifndef CLI_EXPORT_PIECES_H
#define CLI_EXPORT_PIECES_H

#include <stddef.h>
#include <stdint.h>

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

#endif
