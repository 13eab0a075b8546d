#include "cli/export/pieces.h"

#include <stdlib.h>

void *add_piece(pieces *list, size_t size) {
    piece *added = calloc(1, sizeof *added + size);
    if (!added) return NULL;
    added->size = size;
    join_pieces(list, &(pieces){added, added, size});
    return added->bytes;
}

void join_pieces(pieces *list, pieces *tail) {
    if (!tail->first) return;
    *(list->last ? &list->last->next : &list->first) = tail->first;
    list->last = tail->last;
    list->size += tail->size;
    *tail = (pieces){0};
}

void free_pieces(pieces *list) {
    for (piece *each = list->first, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    *list = (pieces){0};
}
