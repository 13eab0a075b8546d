#include "viewer/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void print_message(const char *format, va_list arguments) {
    fputs("acview: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

/* Both end with _Exit: a driver's exit handlers are not meant to run while its device is open. */
void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    _Exit(STATUS_FAILED);
}

void fail_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    fputs("Try 'acview --help'.\n", stderr);
    _Exit(STATUS_WRONG_USAGE);
}

void fail_with(const acp_error *error) {
    if (error->code == ACP_DAMAGED) require(error->code, "what the frame needs");
    fail("%s", error->message);
}

void require(acp_result result, const char *what) {
    if (result == ACP_DAMAGED) fail("the pack is damaged, in %s. 'acbake update' repairs it.", what);
    if (result != ACP_OK) fail("%s: %s", what, acp_result_text(result));
}

int found(acp_result result, const char *what) {
    if (result == ACP_NOT_FOUND || result == ACP_LEFT_OUT) return 0;
    require(result, what);
    return 1;
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) fail("out of memory");
    return memory;
}

void *grow(void *items, uint32_t *capacity, uint32_t count, size_t size) {
    if (items && count <= *capacity) return items;
    uint64_t wanted = (uint64_t)count + count / 2 + 8;
    items = wanted <= UINT32_MAX && wanted <= SIZE_MAX / size ? realloc(items, (size_t)wanted * size) : NULL;
    if (!items) fail("out of memory");
    *capacity = (uint32_t)wanted;
    return items;
}
