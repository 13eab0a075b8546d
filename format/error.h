/* Failing with a message, and the check that every call with options begins with. */
#ifndef FORMAT_ERROR_H
#define FORMAT_ERROR_H

#include "acpack/result.h"

#include <stdbool.h>
#include <stddef.h>

/* Fills `error`, which may be NULL. */
__attribute__((format(printf, 3, 4))) void error_set(acp_error *error, acp_result code, const char *format,
                                                     ...);

/* For `return FAIL(error, code, "...")`. A macro, so that analysers see which code comes back. */
#define FAIL(error, code, ...) (error_set(error, code, __VA_ARGS__), code)

#define FAIL_OUT_OF_MEMORY(error) FAIL(error, ACP_OUT_OF_MEMORY, "out of memory")

/* Copies a caller's options, which start with their own size as a uint32_t, so that the struct can grow.
 * Fields that the caller's release lacked become zero, as all do for NULL. False if the size was not set,
 * or if a field that this release lacks is in use. */
bool options_adopt(void *options, size_t size, const void *given);

#endif
