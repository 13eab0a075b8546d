#include "format/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(acp_error *error, acp_result code, const char *format, ...) {
    if (!error) return;
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool options_adopt(void *options, size_t size, const void *given) {
    memset(options, 0, size);
    if (!given) return true;
    uint32_t given_size = *(const uint32_t *)given;
    memcpy(options, given, given_size < size ? given_size : size);
    for (size_t i = size; i < given_size; i++)
        if (((const uint8_t *)given)[i]) return false;
    return given_size >= sizeof given_size;
}
