#include "baker/pack/hash_map.h"

#include "platform/mapping.h"

#include <stdlib.h>
#include <string.h>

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

void hash_map_prefetch(const hash_map *map, XXH128_hash_t key) {
    if (!map->count) return;
    /* Most searches end by the third slot. */
    __builtin_prefetch(&map->slots[key.low64 & (map->capacity - 1)]);
    __builtin_prefetch(&map->slots[(key.low64 + 2) & (map->capacity - 1)].value_plus_one);
}

static bool has_room(const hash_map *map, uint32_t count) {
    return count <= map->capacity / 4 * 3;
}

void hash_map_reserve(hash_map *map, uint32_t count) {
    if (has_room(map, count)) return;
    hash_map larger = {.capacity = SMALLEST_CAPACITY, map->count, map->failed};
    while (!has_room(&larger, count)) larger.capacity *= 2;
    size_t size = larger.capacity * sizeof *larger.slots;
    larger.slots = malloc(size);
    map->failed |= !larger.slots;
    if (!larger.slots) return;
    prefer_huge_pages(larger.slots, size);
    /* Not calloc: a fresh page that is read before it is written faults twice. */
    memset(larger.slots, 0, size);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value_plus_one) *probe(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
}

void hash_map_add(hash_map *map, XXH128_hash_t key, uint64_t value) {
    hash_map_reserve(map, map->count + 1);
    if (map->failed) return;
    *probe(map, key) = (hash_slot){key, value + 1};
    map->count++;
}

void hash_map_free(hash_map *map) {
    free(map->slots);
    *map = (hash_map){0};
}
