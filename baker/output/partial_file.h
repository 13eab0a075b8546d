/* PACK.acbake-partial, where the next pack is written. It is also the lock on the output: the run that
 * writes it holds it, so one that nobody holds was left by a dead run. */
#ifndef BAKER_OUTPUT_PARTIAL_FILE_H
#define BAKER_OUTPUT_PARTIAL_FILE_H

#include "baker/progress_span.h"

#include <stdbool.h>
#include <uv.h>

typedef struct partial_file {
    acb_path path;
    uv_file descriptor;
} partial_file;

/* Creates it empty. Waits for another run for as long as that run keeps writing. */
acp_result partial_create(partial_file *partial, const char *pack_path, progress_span *progress,
                          acp_error *error);

/* Whether the name still leads to this file. Where locks do not work, another run may have taken it. */
bool partial_has_its_name(const partial_file *partial);

/* Removes the file unless it has been renamed. Accepts one whose creation failed. */
void partial_close(partial_file *partial);

/* Removes what a dead run left, if it can. */
void partial_sweep(const char *pack_path);

#endif
