/* Prints a row value by value. A pack has tens of millions of them, too many to build as Jansson's trees.
 * Keys and words are the program's own, so nothing is escaped. Inside an array, the key is NULL. */
#ifndef CLI_DUMP_ROW_H
#define CLI_DUMP_ROW_H

#include "acpack.h"
#include "cli/kinds.h"

#include <stdbool.h>
#include <stddef.h>

void begin_row(row_kind kind, uint32_t id);
void end_row(void);

void begin_object(const char *key);
void end_object(void);
void begin_array(const char *key);
void end_array(void);

void put_null(const char *key);
void put_bool(const char *key, bool value);
void put_word(const char *key, const char *word);
void put_integer(const char *key, int64_t value);
void put_hex(const char *key, uint32_t value);
void put_id(const char *key, uint32_t id); /* null for 0 */
void put_hash(const char *key, uint64_t hash);

/* With enough digits to read the same bits back; null unless finite. */
void put_float(const char *key, float value);

/* A record that holds only floats, as an array of them. */
void put_floats(const char *key, const void *record, size_t size);
#define PUT_FLOATS(key, record) put_floats(key, &(record), sizeof(record))

/* As the 12 numbers of its transform. */
void put_frame(const char *key, const acp_frame *frame);

#endif
