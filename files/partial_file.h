/* Replaces a file so that nothing is lost: write NAME.acbake-partial beside it, sync, rename.
 * That file is also the lock on NAME: the run that writes it holds it, so one that nobody holds was left
 * by a dead run. Where another user's leftover cannot be removed, the name ends in this user's number. */
#ifndef FILES_PARTIAL_FILE_H
#define FILES_PARTIAL_FILE_H

#include "files/path.h"

#include <stdbool.h>
#include <uv.h>

/* Any result but ACP_OK ends the wait. */
typedef acp_result partial_wait(void *context, acp_error *error);

typedef struct partial_file {
    const char *target;
    file_path path;
    uv_file descriptor;
    partial_wait *on_wait;
    void *context;
} partial_file;

/* Creates it empty. `target` is no link, and outlives it. Waits for another run for as long as that run
 * keeps writing, and calls `on_wait`, which may be NULL, meanwhile. */
acp_result partial_create(partial_file *partial, const char *target, partial_wait *on_wait, void *context,
                          acp_error *error);

/* Once it is written: gives it the target's permissions, and puts it on the disk. */
acp_result partial_sync(const partial_file *partial, acp_error *error);

/* Then renames it over the target. On Windows it waits up to 30 s for whoever holds either file. */
acp_result partial_commit(const partial_file *partial, acp_error *error);

/* Removes the file unless it has been renamed. Accepts one whose creation failed. */
void partial_close(partial_file *partial);

/* Removes what a dead run left, if it can. */
void partial_sweep(const char *target);

#endif
