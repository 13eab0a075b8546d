/* Finding a row in one of the sorted arrays of motion tables, clothing and script tables. */
#ifndef LOADER_MOTION_SEARCH_H
#define LOADER_MOTION_SEARCH_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline int compare_first_words(const void *a, const void *b) {
    uint32_t left, right;
    memcpy(&left, a, sizeof left);
    memcpy(&right, b, sizeof right);
    return (left > right) - (left < right);
}

/* The row that starts with this word, or NULL. */
#define FIND_ROW(rows, count, key) bsearch(&(uint32_t){key}, rows, count, sizeof *(rows), compare_first_words)

#endif
