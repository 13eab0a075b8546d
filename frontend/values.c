#include "frontend/values.h"

#include "format/ids.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Digits up to the character `last`. Stricter than strtoull alone, which takes spaces and signs. */
static bool parse_digits(const char *text, int base, char last, uint32_t *value) {
    size_t length = strspn(text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    unsigned long long wide = strtoull(text, NULL, base);
    *value = (uint32_t)wide;
    return length > 0 && text[length] == last && wide <= UINT32_MAX;
}

static const char *without_prefix(const char *text) {
    return text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? text + 2 : text;
}

bool parse_hex(const char *text, uint32_t *value) {
    return parse_digits(without_prefix(text), 16, '\0', value);
}

bool parse_id(const char *text, uint32_t *id) {
    if (!parse_hex(text, id)) return false;
    /* The world ends at FEFE, so FFFF is the first landblock without its leading zeros. */
    if (strlen(without_prefix(text)) == 4 && *id != NUMBER_LANDBLOCK) *id = *id << 16 | NUMBER_LANDBLOCK;
    return true;
}

bool stands_for_landblock(uint32_t id) {
    enum { LAST_SQUARE = 0x40 };
    return (number_of(id) >= 1 && number_of(id) <= LAST_SQUARE) || number_of(id) == NUMBER_LANDBLOCK_INFO;
}

bool resembles_portal_id(uint32_t id) {
    enum { LAST_TYPE = 0x7F };
    return type_of(id) >= 1 && type_of(id) <= LAST_TYPE && portal_key(id) < NUMBER_FIRST_CELL;
}

bool parse_count(const char *text, uint32_t least, uint32_t most, uint32_t *count) {
    return parse_digits(text, 10, '\0', count) && *count >= least && *count <= most;
}

bool parse_size(const char *text, uint32_t most, uint32_t *width, uint32_t *height) {
    return parse_digits(text, 10, 'x', width) && *width >= 1 && *width <= most &&
           parse_count(strchr(text, 'x') + 1, 1, most, height);
}

bool parse_numbers(const char *text, uint32_t count, float *numbers) {
    for (uint32_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtof(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') || !(fabsf(numbers[i]) <= 1e6f)) return false;
        text = end + 1;
    }
    return true;
}

bool parse_point(const char *text, acp_vector *point) {
    float numbers[3];
    if (!parse_numbers(text, 3, numbers)) return false;
    *point = (acp_vector){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool parse_time_of_day(const char *text, float *time) {
    return parse_numbers(text, 1, time) && *time >= 0 && *time < 1;
}
