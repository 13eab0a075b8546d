/* Values as people type them. Each parser returns false for text that is not wholly what it reads. */
#ifndef FRONTEND_VALUES_H
#define FRONTEND_VALUES_H

#include "acpack/records.h"

#include <stdbool.h>

/* Up to 8 hex digits in either case, with or without 0x. */
bool parse_hex(const char *text, uint32_t *value);

/* The same, except that four digits are a landblock, as players write it: A9B4 gives 0xA9B4FFFF. */
bool parse_id(const char *text, uint32_t *id);

/* Whether an id has the form of an outdoor square, 0xXXYY0001 to 0xXXYY0040, or of a landblock's list of
 * objects, 0xXXYYFFFE. Both stand for the landblock `id | 0xFFFF`, unless an asset has that very id. */
bool stands_for_landblock(uint32_t id);

/* Whether a square's id, such as 0x01000005, is more likely a portal record's. Those have the form of the
 * world's southern edge, which is open sea, and a missing mesh must not turn into a landblock. */
bool resembles_portal_id(uint32_t id);

bool parse_count(const char *text, uint32_t least, uint32_t most, uint32_t *count);

/* WxH, each from 1 to `most`. */
bool parse_size(const char *text, uint32_t most, uint32_t *width, uint32_t *height);

/* Numbers with commas between them, each no larger than the world could need. */
bool parse_numbers(const char *text, uint32_t count, float *numbers);
bool parse_point(const char *text, acp_vector *point);

/* A fraction of the day: at least 0, and below 1. */
bool parse_time_of_day(const char *text, float *time);

#endif
