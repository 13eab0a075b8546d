/* Records that are added in ascending order of id, with the index that finds them. */
#ifndef BAKER_TABLE_H
#define BAKER_TABLE_H

#include "format/buffer.h"
#include "format/tables.h"

typedef struct table {
    table_layout layout;
    buffer records, index;
} table;

/* The record starts with its id. */
void table_add(table *target, const void *record);

/* ACP_NO_INDEX for an id that is absent, or of another type. */
uint32_t table_place(const table *source, uint32_t id);

/* NULL for such an id. */
const void *table_find(const table *source, uint32_t id);

void table_free(table *target);

#endif
