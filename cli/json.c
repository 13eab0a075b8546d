#include "cli/json.h"

#include "cli/console.h"
#include "cli/decimal.h"
#include "cli/words.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <uv.h>

static const char replacement_character[3] = "\xEF\xBF\xBD";

/* The length of the well-formed UTF-8 sequence at `text`, or 0. The second byte's range rules out
 * overlong forms, surrogates and code points past U+10FFFF. */
static size_t sequence_length(const uint8_t *text) {
    uint8_t lead = text[0];
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    uint8_t lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (text[1] < lowest || text[1] > highest) return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++)
        if ((text[i] & 0xC0) != 0x80) return 0;
    return length;
}

json_t *json_text(const char *text) {
    char *valid = malloc(strlen(text) * sizeof replacement_character + 1);
    if (!valid) return NULL;
    size_t size = 0;
    while (*text) {
        size_t length = sequence_length((const uint8_t *)text);
        size_t copied = length ? length : sizeof replacement_character;
        memcpy(valid + size, length ? text : replacement_character, copied);
        size += copied;
        text += length ? length : 1;
    }
    json_t *value = json_stringn(valid, size);
    free(valid);
    return value;
}

json_t *json_id(uint32_t id) {
    return id ? json_sprintf("0x%08" PRIX32, id) : json_null();
}

json_t *json_hash(uint64_t hash) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return json_string(digits);
}

json_t *json_float(float value) {
    decimal found;
    if (find_short_decimal(value, &found)) return json_real(copysign(found.size, value));
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_floats(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) array = json_extended(array, json_float(values[i]));
    return array;
}

json_t *json_problem(const acp_problem *problem) {
    acp_problem_text text;
    acp_describe_problem(problem, &text);
    return json_pack("{s:s, s:o, s:s, s:b, s:s}", "kind", "problem", "id",
                     json_sprintf("0x%08" PRIX32, problem->id), "dat", dat_names[problem->dat], "left_out",
                     problem->left_out, "reason", text.reason);
}

json_t *json_with(json_t *object, const char *key, json_t *item) {
    if (json_object_set_new(object, key, item) == 0) return object;
    json_decref(object);
    return NULL;
}

json_t *json_extended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

/* Not json_dumps, which drops a key without a word if memory runs out while it writes one. */
char *spell_json(const json_t *value) {
    /* Nine digits tell any two floats apart. */
    const size_t style = JSON_COMPACT | JSON_REAL_PRECISION(9);
    size_t size = json_dumpb(value, NULL, 0, style);
    char *text = size ? calloc(size + 1, 1) : NULL;
    if (text && json_dumpb(value, text, size, style) == size) return text;
    free(text);
    return NULL;
}

void print_json(json_t *value) {
    char *text = spell_json(value);
    json_decref(value);
    if (!text) {
        console_fail(UV_ENOMEM);
        return;
    }
    print_bytes(text, strlen(text));
    print_bytes("\n", 1);
    free(text);
}
