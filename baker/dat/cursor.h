/* A bounds-checked place in one record. Its fault is sticky, and after one every read gives zeros and
 * every list is empty, so a parser reads like the layout and is checked once, at its end. */
#ifndef BAKER_DAT_CURSOR_H
#define BAKER_DAT_CURSOR_H

#include "acpack/records.h"
#include "baker/dat/arena.h"
#include "format/buffer.h"

#include <string.h>

/* One thread's memory for parsing. Start it zeroed. */
typedef struct parse_memory {
    arena records; /* holds the record and all that its parser returns */
    buffer nodes, references;
    uint16_t vertex_places[1 << 16], polygon_places[1 << 16]; /* by key; stale places are told by their key */
} parse_memory;

typedef struct cursor {
    const uint8_t *bytes;
    uint32_t at, size;
    uint16_t fault; /* ACP_CAUSE_* */
    parse_memory *memory;
} cursor;

static inline void cursor_fail(cursor *in, uint16_t cause) {
    if (!in->fault) in->fault = cause;
    in->at = in->size;
}

/* The arena's own flag then ends the bake, so the cause is never reported. */
static inline void cursor_fail_for_memory(cursor *in) {
    in->memory->records.failed = true;
    cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
}

static inline bool cursor_has(cursor *in, uint64_t size) {
    if (size <= in->size - in->at) return true;
    cursor_fail(in, ACP_CAUSE_TOO_SHORT);
    return false;
}

/* Steps over bytes and gives their address, which is not aligned; NULL if they are not there. */
static inline const uint8_t *skip(cursor *in, uint64_t size) {
    if (!cursor_has(in, size)) return NULL;
    in->at += (uint32_t)size;
    return in->bytes + in->at - size;
}

/* Padding that the end of the record cuts short is let pass. */
static inline void skip_padding(cursor *in) {
    uint32_t aligned = (in->at + 3) & ~3u;
    in->at = aligned < in->size ? aligned : in->size;
}

static inline void read_bytes(cursor *in, void *value, size_t size) {
    if (cursor_has(in, size))
        memcpy(value, skip(in, size), size);
    else
        memset(value, 0, size);
}

/* For a number, or a struct whose fields are those of the record. */
#define READ(in, value) read_bytes(in, &(value), sizeof(value))

static inline uint8_t read_u8(cursor *in) {
    uint8_t value;
    READ(in, value);
    return value;
}

static inline uint16_t read_u16(cursor *in) {
    uint16_t value;
    READ(in, value);
    return value;
}

static inline uint32_t read_u32(cursor *in) {
    uint32_t value;
    READ(in, value);
    return value;
}

/* Gives `count` if that many items of at least `least_size` bytes could follow, else 0. */
static inline uint32_t possible_count(cursor *in, uint32_t count, uint64_t least_size) {
    return cursor_has(in, count * least_size) ? count : 0;
}

static inline uint32_t read_count(cursor *in, uint64_t least_size) {
    return possible_count(in, read_u32(in), least_size);
}

static inline uint32_t read_limited_count(cursor *in, uint64_t least_size, uint32_t limit) {
    uint32_t count = read_count(in, least_size);
    if (count > limit) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    return in->fault ? 0 : count;
}

/* Room for a list whose count is known to be possible. If there is none, the count becomes 0. */
static inline void *cursor_allocate(cursor *in, uint32_t *count, size_t item_size) {
    void *items = arena_take(&in->memory->records, *count * item_size);
    if (!items) {
        cursor_fail_for_memory(in);
        *count = 0;
    }
    return items;
}

#define ALLOCATE(in, items, count) ((items) = cursor_allocate(in, &(count), sizeof *(items)))

/* Copies items whose fields are those of the record. If they are not there, the count becomes 0. */
static inline void *read_items(cursor *in, uint32_t *count, size_t item_size) {
    *count = possible_count(in, *count, item_size);
    void *items = cursor_allocate(in, count, item_size);
    if (*count) read_bytes(in, items, *count * item_size);
    return items;
}

#define READ_ITEMS(in, items, count) ((items) = read_items(in, &(count), sizeof *(items)))
#define READ_LIST(in, items, count) ((count) = read_u32(in), READ_ITEMS(in, items, count))

static inline void skip_list(cursor *in, uint64_t item_size) {
    skip(in, read_u32(in) * item_size);
}

/* For items that start with a 32-bit key: gives them in ascending order of key, and of those that
 * share one, only the last. */
void *sort_by_key(cursor *in, const void *items, uint32_t *count, size_t item_size);

#define SORT_BY_KEY(in, items, count) ((items) = sort_by_key(in, items, &(count), sizeof *(items)))

#endif
