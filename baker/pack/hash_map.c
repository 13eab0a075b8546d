#include "baker/pack/hash_map.h"

#include "platform/mapping.h"

#include <stdlib.h>

enum { SMALLEST_CAPACITY = 128 };

typedef struct hash_slot {
    XXH128_hash_t key;
    uint64_t value_plus_one; /* 0 marks an empty slot */
} hash_slot;

/* The key's slot, or the empty one where it would go. */
static hash_slot *probe(const hash_map *map, XXH128_hash_t key) {
    for (uint64_t place = key.low64;; place++) {
        hash_slot *slot = &map->slots[place & (map->capacity - 1)];
        if (!slot->value_plus_one || (slot->key.low64 == key.low64 && slot->key.high64 == key.high64))
            return slot;
    }
}

bool hash_map_find(const hash_map *map, XXH128_hash_t key, uint64_t *value) {
    uint64_t found = map->count ? probe(map, key)->value_plus_one : 0;
    *value = found - 1;
    return found != 0;
}

static bool grow(hash_map *map) {
    hash_map larger = *map;
    larger.capacity = map->capacity ? 2 * map->capacity : SMALLEST_CAPACITY;
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    prefer_huge_pages(larger.slots, larger.capacity * sizeof *larger.slots);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value_plus_one) *probe(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
    return true;
}

void hash_map_add(hash_map *map, XXH128_hash_t key, uint64_t value) {
    if (map->count >= map->capacity / 4 * 3 && !grow(map)) {
        map->failed = true;
        return;
    }
    *probe(map, key) = (hash_slot){key, value + 1};
    map->count++;
}

void hash_map_free(hash_map *map) {
    free(map->slots);
    *map = (hash_map){0};
}
