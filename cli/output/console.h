/* Results go to stdout, byte for byte on every system. Messages go to stderr. */
#ifndef CLI_OUTPUT_CONSOLE_H
#define CLI_OUTPUT_CONSOLE_H

#include <stddef.h>

/* Call before any file is opened. */
void console_open(void);

void print_bytes(const void *bytes, size_t size);
void print_character(char character);

/* For one line or less: at most a few thousand bytes. */
__attribute__((format(printf, 1, 2))) void print(const char *format, ...);

void console_flush(void);

/* Drops all further output, for a reason that is a libuv error. */
void console_fail(int reason);

/* The libuv error that stopped the output, or 0. */
int console_failure(void);

/* Writes a line to stderr, after the program's name. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* The width of the terminal on stderr, or 0 if there is none that can redraw a line. */
int terminal_columns(void);

#endif
