/* A program's own malloc takes the place of the C library's for every shared library too. These pass each
 * call on to a sanitizer's allocator if there is one, and otherwise to glibc's. */
#include "tests/support/allocations.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* The C library allocates before a sanitizer is ready for instrumented code. */
#if defined(__clang__)
#define UNINSTRUMENTED __attribute__((disable_sanitizer_instrumentation, no_sanitize("address", "coverage")))
#else
#define UNINSTRUMENTED __attribute__((no_sanitize("address", "thread")))
#endif

/* Declared here because the C library's headers give the parameters reserved names. */
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
void *aligned_alloc(size_t alignment, size_t size);
int posix_memalign(void **block, size_t alignment, size_t size);
void free(void *block);
size_t malloc_usable_size(void *block);
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes);

#define DECLARE_NEXT(result, name, ...)                                                                      \
    __attribute__((weak)) result sanitizer_##name(__VA_ARGS__) __asm__("__interceptor_" #name);              \
    result glibc_##name(__VA_ARGS__) __asm__("__libc_" #name)
#define NEXT(name) (sanitizer_##name ? sanitizer_##name : glibc_##name)

DECLARE_NEXT(void *, malloc, size_t);
DECLARE_NEXT(void *, calloc, size_t, size_t);
DECLARE_NEXT(void *, realloc, void *, size_t);
DECLARE_NEXT(void *, memalign, size_t, size_t);
DECLARE_NEXT(void, free, void *);

static _Atomic bool counting;
static _Atomic uint64_t asked_count, asked_bytes, failing_number;
static _Atomic int64_t live_count, live_bytes, peak_bytes;
static _Thread_local bool exempt;

void allocations_start_failing(uint64_t number) {
    asked_count = asked_bytes = 0;
    live_count = live_bytes = peak_bytes = 0;
    failing_number = number;
    counting = true;
}

void allocations_start(void) {
    allocations_start_failing(0);
}

allocation_totals allocations_stop(void) {
    counting = false;
    return (allocation_totals){.count = asked_count,
                               .bytes = asked_bytes,
                               .live_count = live_count,
                               .peak_bytes = peak_bytes,
                               .failed_count = failing_number && asked_count >= failing_number};
}

UNINSTRUMENTED static bool is_granted(size_t size) {
    if (!counting || exempt) return true;
    asked_bytes += size;
    if (++asked_count != failing_number) return true;
    errno = ENOMEM;
    return false;
}

/* `change` is 1 for a block that is now held, and -1 for one that is about to go. */
UNINSTRUMENTED static void *note(void *block, int64_t change) {
    if (!counting || !block) return block;
    live_count += change;
    live_bytes += change * (int64_t)malloc_usable_size(block);
    int64_t held = live_bytes;
    if (held > peak_bytes) peak_bytes = held;
    return block;
}

UNINSTRUMENTED void *malloc(size_t size) {
    return is_granted(size) ? note(NEXT(malloc)(size), 1) : NULL;
}

UNINSTRUMENTED void *calloc(size_t count, size_t size) {
    return is_granted(count * size) ? note(NEXT(calloc)(count, size), 1) : NULL;
}

UNINSTRUMENTED void *realloc(void *block, size_t size) {
    if (!is_granted(size)) return NULL;
    void *moved = NEXT(realloc)(note(block, -1), size);
    note(moved || !size ? moved : block, 1);
    return moved;
}

UNINSTRUMENTED void *aligned_alloc(size_t alignment, size_t size) {
    return is_granted(size) ? note(NEXT(memalign)(alignment, size), 1) : NULL;
}

UNINSTRUMENTED int posix_memalign(void **block, size_t alignment, size_t size) {
    void *aligned = aligned_alloc(alignment, size);
    if (aligned) *block = aligned;
    return aligned ? 0 : ENOMEM;
}

UNINSTRUMENTED void free(void *block) {
    NEXT(free)(note(block, -1));
}

/* A sanitizer calls this in each new thread, and aborts if the allocation inside it fails. */
UNINSTRUMENTED int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    exempt = true;
    int (*next)(pthread_t, pthread_attr_t *) =
        __extension__(int (*)(pthread_t, pthread_attr_t *)) dlsym(RTLD_NEXT, __func__);
    int result = next(thread, attributes);
    exempt = false;
    return result;
}
