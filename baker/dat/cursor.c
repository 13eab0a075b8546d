#include "baker/dat/cursor.h"

#include <stdlib.h>

static int compare_tickets(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void *sort_by_key(cursor *in, const void *items, uint32_t *count, size_t item_size) {
    const uint8_t *source = items;
    uint64_t *tickets = cursor_allocate(in, count, sizeof *tickets); /* the key, then the stored place */
    uint8_t *sorted = cursor_allocate(in, count, item_size);
    if (*count == 0) return sorted;
    for (uint32_t i = 0; i < *count; i++) {
        uint32_t key;
        memcpy(&key, source + i * item_size, sizeof key);
        tickets[i] = (uint64_t)key << 32 | i;
    }
    if (*count > 1) qsort(tickets, *count, sizeof *tickets, compare_tickets);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++)
        if (i + 1 == *count || tickets[i] >> 32 != tickets[i + 1] >> 32)
            memcpy(sorted + kept++ * item_size, source + (uint32_t)tickets[i] * item_size, item_size);
    *count = kept;
    return sorted;
}
