#include "baker/dat/record_reader.h"

#include "baker/dat/limits.h"
#include "baker/dat/record_types.h"
#include "format/error.h"
#include "format/ids.h"

#include <libdeflate.h>

enum { DEFLATE_BEST_RATIO = 1032 };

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

static void inflate_record(record_reader *reader, uint32_t limit, cursor *in) {
    uint32_t plain_size = read_u32(in), stored_size = in->size - in->at;
    uint64_t ratio = limit == MAX_IMAGE_RECORD_SIZE ? DEFLATE_BEST_RATIO : MAX_INFLATION_RATIO;
    if (plain_size > limit || plain_size > limit / FREE_INFLATION_DIVISOR + ratio * stored_size)
        cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    if (!reader->inflater) reader->inflater = libdeflate_alloc_decompressor();
    if (!reader->inflater) cursor_fail_for_memory(in);
    uint8_t *plain = in->fault ? NULL : cursor_allocate(in, &plain_size, 1);
    if (!plain) return;
    if (libdeflate_zlib_decompress(reader->inflater, in->bytes + in->at, stored_size, plain, plain_size,
                                   NULL) == LIBDEFLATE_SUCCESS)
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
    libdeflate_free_decompressor(reader->inflater);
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

acp_result check_inflation(record_reader *reader, const dat_file *dat, uint32_t role, acp_error *error) {
    const dat_entry *entries = BUFFER_ITEMS(dat->entries, dat_entry);
    uint32_t count = BUFFER_COUNT(dat->entries, dat_entry);
    uint64_t limit = FREE_INFLATED_BYTES + MAX_INFLATED_FILES * dat->file->size, most = 0;
    for (uint32_t i = 0; i < count; i++)
        if (entries[i].compressed) most += (uint64_t)DEFLATE_BEST_RATIO * entries[i].size;
    /* Each read replaces a worst case with the truth, so few files need many. */
    for (uint32_t i = 0; i < count && most > limit; i++) {
        if (!entries[i].compressed) continue;
        uint64_t worst = (uint64_t)DEFLATE_BEST_RATIO * entries[i].size;
        uint64_t stated =
            record_type_of(role, entries[i].id) ? read_plain_size(reader, dat, role, &entries[i]) : 0;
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
