/* Prints JSON value by value. Not as Jansson's trees, which take 3.0 us for a row that takes 0.45 here.
 * Keys and words are the program's own, so only put_text escapes. Inside an array, the key is NULL. */
#ifndef CLI_OUTPUT_JSON_H
#define CLI_OUTPUT_JSON_H

#include "acpack.h"

#include <stdbool.h>
#include <stddef.h>

/* One object on a line of its own. */
void begin_line(void);
void end_line(void);

void begin_object(const char *key);
void end_object(void);
void begin_array(const char *key);
void end_array(void);

void put_null(const char *key);
void put_bool(const char *key, bool value);
void put_word(const char *key, const char *word);
void put_text(const char *key, const char *text); /* a byte that is not valid UTF-8 becomes U+FFFD */
void put_integer(const char *key, int64_t value);
void put_hex(const char *key, uint32_t value);
void put_id(const char *key, uint32_t id); /* null for 0 */
void put_hash(const char *key, uint64_t hash);

/* With enough digits to read the same bits back; null unless finite. */
void put_float(const char *key, float value);
void put_double(const char *key, double value);

/* A record that holds only floats, as an array of them. */
void put_floats(const char *key, const void *record, size_t size);
#define PUT_FLOATS(key, record) put_floats(key, &(record), sizeof(record))

/* As the 12 numbers of its transform. */
void put_frame(const char *key, const acp_frame *frame);

/* The keys of a problem's row. */
void put_problem(const acp_problem *problem);

typedef struct id_text {
    char text[11];
} id_text;

/* "0x" and 8 upper-case digits. */
id_text spell_id(uint32_t id);

/* The number that put_float prints for a finite value. */
double shortest_decimal(float value);

#endif
