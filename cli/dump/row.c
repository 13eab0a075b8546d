#include "cli/dump/row.h"

#include "cli/console.h"
#include "cli/decimal.h"

#include <math.h>
#include <string.h>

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

void begin_row(row_kind kind, uint32_t id) {
    follows_a_value = false;
    begin_object(NULL);
    put_word("kind", row_kind_names[kind]);
    put_hex("id", id);
}

void end_row(void) {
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

static void write_hex(char *end, uint64_t value, int count, const char *digits) {
    for (int i = 0; i < count; i++, value >>= 4) *--end = digits[value & 15];
}

void put_hex(const char *key, uint32_t value) {
    char text[11] = "0x";
    write_hex(text + 10, value, 8, "0123456789ABCDEF");
    put_word(key, text);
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
