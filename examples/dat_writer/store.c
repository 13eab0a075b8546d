#include "examples/dat_writer/store.h"

#include <stdlib.h>
#include <string.h>

dat_writer *dat_writer_create(void) {
    dat_writer *writer = calloc(1, sizeof *writer);
    if (!writer) return NULL;
    dat_set_iteration(writer, ACP_DAT_PORTAL, 1);
    dat_set_iteration(writer, ACP_DAT_CELL, 1);
    return writer;
}

void dat_writer_destroy(dat_writer *writer) {
    if (!writer) return;
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++) {
        written_record *record;
        for (uint32_t i = 0; (record = dat_written_at(writer, file, i)); i++) buffer_free(&record->bytes);
        buffer_free(&writer->records[file]);
    }
    free(writer);
}

written_record *dat_written_at(dat_writer *writer, uint32_t file, uint32_t index) {
    buffer records = writer->records[file];
    return index < BUFFER_COUNT(records, written_record) ? BUFFER_ITEMS(records, written_record) + index
                                                         : NULL;
}

static uint32_t count_ids_below(buffer records, uint32_t id) {
    uint32_t low = 0, high = BUFFER_COUNT(records, written_record);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (BUFFER_ITEMS(records, written_record)[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

written_record *dat_find_written(dat_writer *writer, uint32_t file, uint32_t id) {
    written_record *record = dat_written_at(writer, file, count_ids_below(writer->records[file], id));
    return record && record->id == id ? record : NULL;
}

void dat_remove(dat_writer *writer, uint32_t file, uint32_t id) {
    written_record *record = dat_find_written(writer, file, id);
    if (!record) return;
    buffer *records = &writer->records[file];
    buffer_free(&record->bytes);
    records->size -= sizeof *record;
    memmove(record, record + 1, (size_t)(records->bytes + records->size - (uint8_t *)record));
}

static void insert_record(dat_writer *writer, uint32_t file, uint32_t id, buffer bytes) {
    dat_remove(writer, file, id);
    buffer *records = &writer->records[file];
    uint32_t place = count_ids_below(*records, id);
    written_record *last = bytes.failed ? NULL : buffer_extend(records, sizeof *last);
    if (!last) {
        writer->failed = true;
        buffer_free(&bytes);
        return;
    }
    written_record *record = BUFFER_ITEMS(*records, written_record) + place;
    memmove(record + 1, record, (size_t)(last - record) * sizeof *record);
    *record = (written_record){.id = id, .bytes = bytes};
}

void dat_set_iteration(dat_writer *writer, uint32_t file, int32_t iteration) {
    buffer bytes = {0};
    buffer_append(&bytes, &iteration, sizeof iteration);
    insert_record(writer, file, ITERATION_RECORD_ID, bytes);
}

bool dat_writer_has_file(const dat_writer *writer, uint32_t file) {
    return file != ACP_DAT_HIGHRES || writer->records[file].size;
}

void store_record(dat_writer *writer, uint32_t file, uint32_t id, buffer bytes) {
    if (!dat_writer_has_file(writer, file)) dat_set_iteration(writer, file, 1);
    insert_record(writer, file, id, bytes);
}

void dat_add_raw(dat_writer *writer, uint32_t file, uint32_t id, const void *bytes, size_t size) {
    buffer copy = {0};
    buffer_append(&copy, bytes, size);
    store_record(writer, file, id, copy);
}
