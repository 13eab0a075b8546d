/* From the 128-bit hash of some bytes to a number. Equal hashes are taken to mean equal bytes.
 * Not stb_ds, which cannot report a failed allocation, and is hardly faster (89 ns a key against 103). */
#ifndef BAKER_PACK_HASH_MAP_H
#define BAKER_PACK_HASH_MAP_H

#include "format/hash.h"

#include <stdbool.h>
#include <stdint.h>

/* Zeroed is empty. */
typedef struct hash_map {
    struct hash_slot *slots;
    uint32_t capacity, count;
    bool failed; /* sticky: an addition was dropped for want of memory */
} hash_map;

bool hash_map_find(const hash_map *map, XXH128_hash_t key, uint64_t *value);

/* Starts to fetch what a search for the key will read. Many such fetches take little longer than one. */
void hash_map_prefetch(const hash_map *map, XXH128_hash_t key);

/* Makes room for this many keys in all, which is at most 2^30. */
void hash_map_reserve(hash_map *map, uint32_t count);

/* The key must be new, and the value below UINT64_MAX. */
void hash_map_add(hash_map *map, XXH128_hash_t key, uint64_t value);

void hash_map_free(hash_map *map);

#endif
