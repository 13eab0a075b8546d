#ifndef BAKER_INPUT_FILE_H
#define BAKER_INPUT_FILE_H

#include "acpack/records.h"
#include "acpack/result.h"

#include <stddef.h>

/* A source of bytes, so that the DAT reader works on a file and on memory alike. Files are read rather
 * than mapped: one that shrinks then gives an error, not a signal. */
typedef struct input_file {
    const char *path;
    uint64_t size;
    /* Reads exactly these bytes, which lie within `size`. Safe from many threads. */
    acp_result (*read)(const struct input_file *file, uint64_t offset, void *bytes, size_t size,
                       acp_error *error);
} input_file;

#endif
