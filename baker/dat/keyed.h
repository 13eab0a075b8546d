#ifndef BAKER_DAT_KEYED_H
#define BAKER_DAT_KEYED_H

#include "baker/dat/cursor.h"

/* For items that start with a 32-bit key: gives them in ascending order of key, and of those that
 * share one, only the last. */
void *sort_by_key(cursor *in, const void *items, uint32_t *count, size_t item_size);

#define SORT_BY_KEY(in, items, count) ((items) = sort_by_key(in, items, &(count), sizeof *(items)))

#endif
