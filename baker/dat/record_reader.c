#include "baker/dat/record_reader.h"

#include "baker/dat/limits.h"
#include "baker/dat/record_types.h"
#include "format/error.h"
#include "format/ids.h"

#include <libdeflate.h>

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
    const uint64_t deflate_best_ratio = 1032;
    uint32_t plain_size = read_u32(in), stored_size = in->size - in->at;
    uint64_t ratio = limit == MAX_IMAGE_RECORD_SIZE ? deflate_best_ratio : MAX_INFLATION_RATIO;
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

cursor record_open(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role,
                   const dat_entry *entry) {
    static const uint8_t nothing[1];
    cursor in = {.bytes = nothing, .memory = &reader->memory};
    arena_reset(&reader->memory.records);
    chain_reader *chains = &reader->chains[role];
    chains->file = dats[role].file;
    chains->block_size = dats[role].block_size;

    uint32_t limit = size_limit(role, entry->id);
    if (entry->size > limit)
        cursor_fail(&in, ACP_CAUSE_PAST_LIMIT);
    else if (entry->size > chains->file->size)
        cursor_fail(&in, ACP_CAUSE_BROKEN_CHAIN);
    else
        fetch(reader, chains, entry, &in);
    if (entry->compressed && !in.fault) inflate_record(reader, limit, &in);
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
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) chain_reader_free(&reader->chains[role]);
    libdeflate_free_decompressor(reader->inflater);
    arena_free(&reader->memory.records);
    buffer_free(&reader->memory.nodes);
    buffer_free(&reader->memory.references);
}

uint32_t record_weight(record_reader *reader, const dat_file *dat, uint32_t role, const dat_entry *entry) {
    enum { USUAL_INFLATION = 4, WORTH_A_READ = 1024 };
    uint32_t limit = size_limit(role, entry->id), size = entry->size;
    if (entry->compressed && size < WORTH_A_READ) return USUAL_INFLATION * size;
    uint64_t first_word = (uint64_t)entry->offset + CHAIN_LINK_SIZE;
    if (entry->compressed && first_word + sizeof size <= dat->file->size)
        dat->file->read(dat->file, first_word, &size, sizeof size, &reader->failure);
    return size <= limit ? size : 0;
}

int32_t read_iteration(record_reader *reader, const dat_file dats[ACP_DAT_COUNT], uint32_t role) {
    const dat_entry *entry = dat_find(&dats[role], DAT_ITERATION_ID);
    if (!entry) return 0;
    cursor in = record_open(reader, dats, role, entry);
    return (int32_t)read_u32(&in);
}
