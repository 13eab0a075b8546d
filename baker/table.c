#include "baker/table.h"

#include "format/id_index.h"

void table_add(table *target, const void *record) {
    buffer_append(&target->records, record, target->layout.record_size);
    index_add(&target->index, table_key(target->layout, *(const uint32_t *)record));
}

uint32_t table_place(const table *source, uint32_t id) {
    uint32_t key = table_key(source->layout, id);
    if (key / KEYS_IN_A_WORD >= BUFFER_COUNT(source->index, pack_index_word)) return ACP_NO_INDEX;
    return index_place(BUFFER_ITEMS(source->index, pack_index_word)[key / KEYS_IN_A_WORD], key);
}

const void *table_find(const table *source, uint32_t id) {
    uint32_t place = table_place(source, id);
    return place == ACP_NO_INDEX ? NULL : source->records.bytes + (size_t)place * source->layout.record_size;
}

void table_free(table *target) {
    buffer_free(&target->records);
    buffer_free(&target->index);
}
