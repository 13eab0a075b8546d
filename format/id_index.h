/* Finds a record's place in a sorted table with one load: a bit for each key, and a running count. */
#ifndef FORMAT_ID_INDEX_H
#define FORMAT_ID_INDEX_H

#include "format/buffer.h"
#include "format/layout.h"

enum { KEYS_IN_A_WORD = 32 };

/* `words` is an array of pack_index_word. Keys must come in ascending order. */
void index_add(buffer *words, uint32_t key);

/* `word` is the one at key / KEYS_IN_A_WORD. Gives ACP_NO_INDEX for an absent key. */
static inline uint32_t index_place(pack_index_word word, uint32_t key) {
    uint32_t bit = 1u << key % KEYS_IN_A_WORD;
    return word.present & bit ? word.rank + (uint32_t)__builtin_popcount(word.present & (bit - 1))
                              : ACP_NO_INDEX;
}

#endif
