/* Whatever goes wrong in acview ends it with a message. */
#ifndef VIEWER_FAIL_H
#define VIEWER_FAIL_H

#include "acpack.h"

#include <stddef.h>

/* Ends each message about a window that cannot be had. */
#define WINDOWLESS_ADVICE "With --out FILE.png, acview draws a picture and needs no display."

enum { STATUS_FAILED = 1, STATUS_WRONG_USAGE = 2 };

__attribute__((format(printf, 1, 2))) _Noreturn void fail(const char *format, ...);
__attribute__((format(printf, 1, 2))) _Noreturn void fail_usage(const char *format, ...);

/* With a message of the loader's. */
_Noreturn void fail_with(const acp_error *error);

/* Fails unless a call of the loader gave ACP_OK. `what` is a noun, such as "the Region". */
void require(acp_result result, const char *what);

/* The same for an asset that the world only refers to, which may be absent. Returns 1 if it is there. */
int found(acp_result result, const char *what);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

/* An array, or NULL with a capacity of 0, made large enough for `count` items. New ones are not zeroed. */
void *grow(void *items, uint32_t *capacity, uint32_t count, size_t size);

#endif
