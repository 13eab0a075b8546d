/* Files for tests, in a directory that goes when the test program ends. Failures fail the test. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "format/buffer.h"

typedef struct path {
    char text[1024];
} path;

void scratch_create(void);
void scratch_remove(void);

/* A new, empty directory. */
path scratch_directory(void);

path path_join(const char *directory, const char *name);

/* Release the result with buffer_free. A zero byte follows it, outside its size. */
buffer read_file(const char *file);
void write_file(const char *file, const void *bytes, size_t size);

#endif
