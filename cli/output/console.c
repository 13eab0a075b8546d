#include "cli/output/console.h"

#include "files/io.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2, LONGEST_LINE = 8192, USUAL_COLUMNS = 80 };

static char pending[1 << 16];
static size_t pending_size;
static int failure;

/* A closed stdout would give its number to the next file opened, and our output would land in that
 * file. A read-only stand-in keeps the number taken and still makes writes fail. */
void console_open(void) {
    uv_file file;
    do file = file_open("/dev/null", UV_FS_O_RDONLY);
    while (file >= 0 && file <= STANDARD_ERROR);
    file_close(&file);
}

void console_flush(void) {
    if (!failure) failure = stream_write(STANDARD_OUTPUT, pending, pending_size);
    pending_size = 0;
}

void print_bytes(const void *bytes, size_t size) {
    if (size > sizeof pending - pending_size) console_flush();
    if (size <= sizeof pending) {
        memcpy(pending + pending_size, bytes, size);
        pending_size += size;
    } else if (!failure) {
        failure = stream_write(STANDARD_OUTPUT, bytes, size);
    }
}

void print_character(char character) {
    if (pending_size == sizeof pending) console_flush();
    pending[pending_size++] = character;
}

void print(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    print_bytes(line, strlen(line));
}

void console_fail(int reason) {
    if (!failure) failure = reason;
}

int console_failure(void) {
    return failure;
}

void say(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    console_flush(); /* keeps the order when both streams go to one place */
    fprintf(stderr, "acbake: %s\n", line);
}

int terminal_columns(void) {
    const char *kind = getenv("TERM");
    if (uv_guess_handle(STANDARD_ERROR) != UV_TTY || (kind && strcmp(kind, "dumb") == 0)) return 0;
    int columns = 0, rows;
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0) return USUAL_COLUMNS;
    uv_tty_t terminal;
    if (uv_tty_init(&loop, &terminal, STANDARD_ERROR, 0) == 0) {
        uv_tty_get_winsize(&terminal, &columns, &rows);
        /* libuv made it non-blocking, which stdio does not expect. */
        uv_stream_set_blocking((uv_stream_t *)&terminal, 1);
        uv_close((uv_handle_t *)&terminal, NULL);
        uv_run(&loop, UV_RUN_DEFAULT);
    }
    uv_loop_close(&loop);
    return columns > 0 ? columns : USUAL_COLUMNS;
}
