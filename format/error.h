#ifndef FORMAT_ERROR_H
#define FORMAT_ERROR_H

#include "acpack/result.h"

/* Fills `error`, which may be NULL. */
__attribute__((format(printf, 3, 4))) void error_set(acp_error *error, acp_result code, const char *format,
                                                     ...);

/* For `return FAIL(error, code, "...")`. A macro, so that analysers see which code comes back. */
#define FAIL(error, code, ...) (error_set(error, code, __VA_ARGS__), code)

#define FAIL_OUT_OF_MEMORY(error) FAIL(error, ACP_OUT_OF_MEMORY, "out of memory")

#endif
