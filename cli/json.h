/* Jansson values for our types. Each gives NULL when out of memory, which json_pack passes on. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "acpack.h"

#include <jansson.h>

/* Each byte that is not part of valid UTF-8 becomes U+FFFD. */
json_t *json_text(const char *text);

/* "0x" and 8 digits, or null for 0. */
json_t *json_id(uint32_t id);

/* 16 lower-case digits. */
json_t *json_hash(uint64_t hash);

/* null unless finite. */
json_t *json_float(float value);
json_t *json_floats(const float *values, size_t count);

/* The same as a row of `dump`. */
json_t *json_problem(const acp_problem *problem);

/* Each takes the item and gives the container back. On failure it releases both and gives NULL. */
json_t *json_extended(json_t *array, json_t *item);
json_t *json_with(json_t *object, const char *key, json_t *item);

/* A value as one line, to be released with free. NULL on failure. */
char *spell_json(const json_t *value);

/* Prints a value on one line and releases it. */
void print_json(json_t *value);

#endif
