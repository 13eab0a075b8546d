#include "cli/output/json.h"

#include "cli/output/console.h"
#include "cli/output/words.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <string.h>
#include <uv.h>

static bool follows_a_value;

static void print_text(const char *text) {
    print_bytes(text, strlen(text));
}

static void print_quoted(const char *text) {
    print_character('"');
    print_text(text);
    print_character('"');
}

static void begin_value(const char *key) {
    if (follows_a_value) print_character(',');
    follows_a_value = true;
    if (!key) return;
    print_quoted(key);
    print_character(':');
}

/* ---- Structure ---- */

static void open_with(const char *key, char bracket) {
    begin_value(key);
    print_character(bracket);
    follows_a_value = false;
}

static void close_with(char bracket) {
    print_character(bracket);
    follows_a_value = true;
}

void begin_object(const char *key) {
    open_with(key, '{');
}

void end_object(void) {
    close_with('}');
}

void begin_array(const char *key) {
    open_with(key, '[');
}

void end_array(void) {
    close_with(']');
}

void begin_line(void) {
    follows_a_value = false;
    begin_object(NULL);
}

void end_line(void) {
    end_object();
    print_character('\n');
}

/* ---- Words ---- */

void put_null(const char *key) {
    begin_value(key);
    print_text("null");
}

void put_bool(const char *key, bool value) {
    begin_value(key);
    print_text(value ? "true" : "false");
}

void put_word(const char *key, const char *word) {
    begin_value(key);
    print_quoted(word);
}

/* Prints the character at `text` as Jansson escapes it, and gives its length: the least that is valid. */
static size_t print_escaped(const char *text) {
    enum { LONGEST_CHARACTER = 4 };
    for (size_t length = 1; length <= LONGEST_CHARACTER && text[length - 1]; length++) {
        json_t *character = json_stringn(text, length);
        if (!character) continue;
        char quoted[sizeof "'\\u0000'"];
        size_t size = json_dumpb(character, quoted, sizeof quoted, JSON_ENCODE_ANY);
        json_decref(character);
        if (size)
            print_bytes(quoted + 1, size - 2);
        else
            console_fail(UV_ENOMEM);
        return length;
    }
    print_text("\xEF\xBF\xBD");
    return 1;
}

void put_text(const char *key, const char *text) {
    begin_value(key);
    print_character('"');
    while (*text) text += print_escaped(text);
    print_character('"');
}

static void write_hex(char *end, uint64_t value, int count, const char *digits) {
    for (int i = 0; i < count; i++, value >>= 4) *--end = digits[value & 15];
}

id_text spell_id(uint32_t id) {
    id_text spelled = {"0x"};
    write_hex(spelled.text + 10, id, 8, "0123456789ABCDEF");
    return spelled;
}

void put_hex(const char *key, uint32_t value) {
    put_word(key, spell_id(value).text);
}

void put_id(const char *key, uint32_t id) {
    if (id)
        put_hex(key, id);
    else
        put_null(key);
}

void put_hash(const char *key, uint64_t hash) {
    char text[17] = "";
    write_hex(text + 16, hash, 16, "0123456789abcdef");
    put_word(key, text);
}

/* ---- Numbers ---- */

/* A size without its sign: digits / 10^places. */
typedef struct decimal {
    uint64_t digits;
    int places;
    double size;
} decimal;

/* The fewest places, at least one, that read back as `value`. False if it is too large or too small for that.
 * The digits and the power of ten are exact as doubles, so their quotient is just what a reader will parse.
 * Not snprintf, which takes 160 ns for a float that takes 35 here. */
static bool find_short_decimal(float value, decimal *found) {
    enum { MOST_PLACES = 12 };
    float size = fabsf(value);
    double scale = 10;
    for (int places = 1; places <= MOST_PLACES && size < 1e9f; places++) {
        int64_t digits = llrint(size * scale);
        /* Saves most of the divisions, which are slow. */
        if (fabs(size * scale - (double)digits) <= size * scale * FLT_EPSILON) {
            *found = (decimal){(uint64_t)digits, places, (double)digits / scale};
            if ((float)found->size == size) return true;
        }
        scale *= 10;
    }
    return false;
}

double shortest_decimal(float value) {
    decimal found;
    return find_short_decimal(value, &found) ? copysign(found.size, value) : value;
}

/* Prints digits / 10^decimals. */
static void print_decimal(bool is_negative, uint64_t digits, int decimals) {
    char text[48];
    char *end = text + sizeof text, *first = end;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place) *--first = '.';
        *--first = (char)('0' + digits % 10);
    }
    if (is_negative) *--first = '-';
    print_bytes(first, (size_t)(end - first));
}

void put_integer(const char *key, int64_t value) {
    begin_value(key);
    print_decimal(value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

void put_float(const char *key, float value) {
    if (!isfinite(value)) {
        put_null(key);
        return;
    }
    begin_value(key);
    decimal found;
    if (find_short_decimal(value, &found))
        print_decimal(signbit(value), found.digits, found.places);
    else
        print("%.8e", value);
}

void put_double(const char *key, double value) {
    if (!isfinite(value)) {
        put_null(key);
        return;
    }
    begin_value(key);
    decimal found;
    if (fabs(value) <= FLT_MAX && find_short_decimal((float)value, &found) && found.size == fabs(value))
        print_decimal(signbit(value), found.digits, found.places);
    else
        print("%.16e", value);
}

void put_floats(const char *key, const void *record, size_t size) {
    begin_array(key);
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)record + offset, sizeof value);
        put_float(NULL, value);
    }
    end_array();
}

void put_frame(const char *key, const acp_frame *frame) {
    acp_transform transform;
    acp_frame_transform(frame, &transform);
    PUT_FLOATS(key, transform);
}

void put_problem(const acp_problem *problem) {
    acp_problem_text text;
    acp_describe_problem(problem, &text);
    put_word("kind", "problem");
    put_hex("id", problem->id);
    put_word("dat", dat_names[problem->dat]);
    put_bool("left_out", problem->left_out);
    put_word("reason", text.reason);
}
