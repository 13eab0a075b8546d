#include "baker/dat/record_reader.h"

#include "baker/dat/limits.h"
#include "baker/dat/record_types.h"
#include "format/error.h"
#include "format/ids.h"

#include <libdeflate.h>

enum {
    DEFLATE_BEST_RATIO = 1032,
    INFLATION_SLACK = 320, /* libdeflate leaves its fast loop this near the end of its room */
};

static uint32_t size_limit(uint32_t role, uint32_t id) {
    const record_type *type = record_type_of(role, id);
    return type ? type->size_limit : MAX_OTHER_RECORD_SIZE;
}

static void fetch(record_reader *reader, chain_reader *chains, const dat_entry *entry, cursor *in) {
    uint32_t size = entry->size;
    uint8_t *bytes = cursor_allocate(in, &size, 1);
    if (!bytes) return;
    acp_result result = chain_read(chains, entry->offset, bytes, size, &reader->failure);
    if (result == ACP_OK)
        *in = (cursor){.bytes = bytes, .size = size, .memory = in->memory};
    else
        cursor_fail(in, ACP_CAUSE_BROKEN_CHAIN);
}

/* The most that a record may inflate to, under its limit on size. */
static uint64_t most_plain_size(uint32_t stored_size, uint32_t limit) {
    uint64_t ratio = limit == MAX_IMAGE_RECORD_SIZE ? DEFLATE_BEST_RATIO : MAX_INFLATION_RATIO;
    uint64_t most = limit / FREE_INFLATION_DIVISOR + ratio * stored_size;
    return most < limit ? most : limit;
}

/* An inflater builds its tables for deflate's fixed codes again whenever it has met others in between. That
 * takes longer than a small record does, so streams that start with those have their own. */
static struct libdeflate_decompressor *inflater_for(record_reader *reader, const uint8_t *stream,
                                                    uint32_t size) {
    enum { ZLIB_HEADER_SIZE = 2, BLOCK_TYPE_BITS = 0x6, FIXED_CODES = 0x2 };
    bool is_fixed = size > ZLIB_HEADER_SIZE && (stream[ZLIB_HEADER_SIZE] & BLOCK_TYPE_BITS) == FIXED_CODES;
    if (!reader->inflaters[is_fixed]) reader->inflaters[is_fixed] = libdeflate_alloc_decompressor();
    return reader->inflaters[is_fixed];
}

static void inflate_record(record_reader *reader, uint32_t limit, cursor *in) {
    uint32_t plain_size = read_u32(in), stored_size = in->size - in->at;
    if (plain_size > most_plain_size(stored_size, limit)) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    if (in->fault) return;
    const uint8_t *stream = in->bytes + in->at;
    struct libdeflate_decompressor *inflater = inflater_for(reader, stream, stored_size);
    uint32_t room = plain_size + INFLATION_SLACK;
    uint8_t *plain = cursor_allocate(in, &room, 1);
    size_t size;
    if (!inflater || !plain)
        cursor_fail_for_memory(in);
    else if (libdeflate_zlib_decompress(inflater, stream, stored_size, plain, room, &size) ==
                 LIBDEFLATE_SUCCESS &&
             size == plain_size)
        *in = (cursor){.bytes = plain, .size = plain_size, .memory = in->memory};
    else
        cursor_fail(in, ACP_CAUSE_BAD_COMPRESSION);
}

static bool starts_with_id(uint32_t role, uint32_t id) {
    return id != DAT_ITERATION_ID && (role == ACP_DAT_CELL || type_of(id) != TYPE_MATERIAL);
}

cursor record_fetch(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role,
                    const dat_entry *entry, uint32_t limit) {
    static const uint8_t nothing[1];
    cursor in = {.bytes = nothing, .memory = &reader->memory};
    arena_reset(&reader->memory.records);
    chain_reader *chains = &reader->chains[role];
    chains->file = dats[role].file;
    chains->block_size = dats[role].block_size;

    if (entry->size > limit)
        cursor_fail(&in, ACP_CAUSE_PAST_LIMIT);
    else if (entry->size > chains->file->size)
        cursor_fail(&in, ACP_CAUSE_BROKEN_CHAIN);
    else
        fetch(reader, chains, entry, &in);
    if (entry->compressed && !in.fault) inflate_record(reader, limit, &in);
    return in;
}

cursor record_open(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role,
                   const dat_entry *entry) {
    cursor in = record_fetch(reader, dats, role, entry, size_limit(role, entry->id));
    if (starts_with_id(role, entry->id) && read_u32(&in) != entry->id) cursor_fail(&in, ACP_CAUSE_WRONG_ID);
    return in;
}

acp_result record_reader_check(const record_reader *reader, acp_error *error) {
    if (reader->failure.code == ACP_OK)
        return reader->memory.records.failed ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
    if (error) *error = reader->failure;
    return reader->failure.code;
}

void record_reader_free(record_reader *reader) {
    for (uint32_t role = 0; role < ACB_DAT_COUNT; role++) chain_reader_free(&reader->chains[role]);
    libdeflate_free_decompressor(reader->inflaters[0]);
    libdeflate_free_decompressor(reader->inflaters[1]);
    arena_free(&reader->memory.records);
    buffer_free(&reader->memory.nodes);
    buffer_free(&reader->memory.references);
}

/* 0 for a record past its limit, which is never read. */
static uint32_t read_plain_size(record_reader *reader, const dat_file *dat, uint32_t role,
                                const dat_entry *entry) {
    uint32_t size = entry->size;
    uint64_t first_word = (uint64_t)entry->offset + CHAIN_LINK_SIZE;
    if (entry->compressed && first_word + sizeof size <= dat->file->size)
        dat->file->read(dat->file, first_word, &size, sizeof size, &reader->failure);
    return size <= MAX_OTHER_RECORD_SIZE || size <= size_limit(role, entry->id) ? size : 0;
}

uint32_t record_weight(record_reader *reader, const dat_file *dat, uint32_t role, const dat_entry *entry) {
    enum { USUAL_INFLATION = 4, WORTH_A_READ = 1024 };
    if (entry->compressed && entry->size < WORTH_A_READ) return USUAL_INFLATION * entry->size;
    return read_plain_size(reader, dat, role, entry);
}

/* What its directory entry alone can promise. A record of an unknown type is never inflated. */
static uint64_t worst_inflation(uint32_t role, const dat_entry *entry) {
    const record_type *type = entry->compressed ? record_type_of(role, entry->id) : NULL;
    if (!type) return 0;
    uint64_t possible = (uint64_t)DEFLATE_BEST_RATIO * entry->size;
    uint64_t allowed = most_plain_size(entry->size, type->size_limit);
    return possible < allowed ? possible : allowed;
}

acp_result check_inflation(record_reader *reader, const dat_file *dat, uint32_t role, acp_error *error) {
    const dat_entry *entries = BUFFER_ITEMS(dat->entries, dat_entry);
    uint32_t count = BUFFER_COUNT(dat->entries, dat_entry);
    uint64_t limit = FREE_INFLATED_BYTES + MAX_INFLATED_FILES * dat->file->size, most = 0;
    for (uint32_t i = 0; i < count; i++) most += worst_inflation(role, &entries[i]);
    /* Each read replaces a worst case with the truth, so few files need many. */
    for (uint32_t i = 0; i < count && most > limit; i++) {
        uint64_t worst = worst_inflation(role, &entries[i]);
        uint64_t stated = worst ? read_plain_size(reader, dat, role, &entries[i]) : 0;
        if (stated < worst) most -= worst - stated;
    }
    if (most <= limit) return ACP_OK;
    return FAIL(error, ACP_BAD_DATS,
                "%s is past a limit: its records inflate to more than 1 GiB plus %d times its size",
                dat->file->path, MAX_INFLATED_FILES);
}

int32_t read_iteration(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role) {
    const dat_entry *entry = dat_find(&dats[role], DAT_ITERATION_ID);
    if (!entry) return 0;
    cursor in = record_open(reader, dats, role, entry);
    return (int32_t)read_u32(&in);
}
